"""A CV and the person's statements, cut into the pieces that can each bear out a requirement."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ...lang.dates import has_date, without_dates
from ...lang.vocabulary import Fields, Term, fields_of, find_terms
from ...lang.words import content_words, fold, is_chinese, is_stop_word, stem, tokens, word_set
from ...model import Cv, Fact, Line, Section
from .mentions import without_mentions
from .qualifiers import Qualifier, find_qualifier
from .wordlists import root

_LISTS = ("skills", "certificates", "languages", "interests", "other", "education", "header")
_SENTENCE = re.compile(r"(?<=[a-zäöüß\d)]{3})\.\s+(?=[A-ZÄÖÜ])|[;；。]|,? \b(?:but|aber|jedoch)\b |，?但是?")
_ITEM = re.compile(r"(?:[,，、|•·]|\s[/–-]\s(?=[A-Z]))(?![^(（]{0,120}[)）])(?!\d{3})")
_NEW_DEED = re.compile(r",? (?:and|then) (?=(?:[a-z]+ed|led|ran|wrote|built|made|took|kept|taught|sold|set)\b)|[，]并?")
_ROLE = (
    r"(?:manager|supervisor|director|leader|nurse|engineer|teacher|accountant|lawyer|solicitor|barrister|attorney|"
    r"developer|analyst|designer|technician|electrician|plumber|chef|assistant|auditor|architect|surveyor|buyer|"
    r"recruiter|driver|photographer|copywriter|translator|carpenter|welder|cleaner|paralegal|[a-z]+(?:ist|ician))s?|"
    r"\w*(?:leiter|meister)(?:in|innen|n)?|经理|主管|总监"
)
JOB_TITLE = re.compile(rf"(?:{_ROLE})$", re.IGNORECASE)
_BYSTANDER = re.compile(
    rf"(?i)\b(?:for|with|by|to|from|alongside) (?:[\w-]+,? ){{0,4}}?(?:teams?|staff|departments?|colleagues|{_ROLE})\b"
    r"|\bsold (?:[\w-]+ ){1,3}software|\bhead of \w+"
    r"|(?<!verantwortlich )(?<!zuständig )\b(?:für|mit|an) d(?:ie|er) (?:geschäfts(?:führung|leitung)|\w+abteilung)"
)
_DESTINATION = re.compile(r"(?i)^((?:delivered|drove|sent|shipped|supplied|took|carried|transported)\b.*?) to .*")
_DONE_BY_OTHERS = re.compile(
    r"(?i)\b(?:\w+ed|built|made|written|led|run|set|drawn) by (?:[\w-]+ ){0,3}?"
    rf"(?:teams?|staff|office|departments?|colleagues|others|{_ROLE})\b(?: manager)?"
)
_ASIDE = re.compile(r" (?:(?<!up )to|during|alongside|from) (?!\d)")
_NEWCOMERS = re.compile(
    r"(?:new|junior|trainee|temporary) (?!custom|suppl|order|user|serv|vend|memb)\w+(?:[eo]r|ist|ant)s"
)
_PHONE = re.compile(r"(?:\d[ ()-]{0,2}){9}")
_PARTICLES = word_set("an ein ab auf aus mit vor nach zurück durch um zu her bereit")
_INNER_GE = re.compile(r"\b(ab|an|auf|aus|bereit|durch|ein|fest|her|nach|um|vor|zu|zusammen)ge(?=\w{3,}(?:t|en)\b)")
_DEED = re.compile(
    r"(?i)(?:i |we )?(?:\w+ly )?(?:\w{2,}ed|led|ran|wrote|built|made|took|kept|taught|sold|gave|dealt|drove|set|grew|"
    r"won|"
    r"cut|did|met|held|drew|oversaw|put|laid|was|spoke|brought|bought|sent|found|fed|paid)\b"
)


def without_ge(folded: str) -> str:
    """A German participle with its verb's root in one piece: "eingeteilt" becomes "einteilt"."""
    return _INNER_GE.sub(r"\1", folded)


@dataclass(frozen=True, eq=False)
class Passage:
    id: str  # of its line or fact
    text: str
    language: str
    section: Section
    fields: Fields
    entry: str | None = None
    job: "Passage | None" = None  # the title, employer and dates above it
    qualifier: Qualifier | None = None
    is_title: bool = False
    is_fact: bool = False

    @property
    def is_work(self) -> bool:
        return self.is_fact or self.section in ("experience", "projects")

    @property
    def tells_a_deed(self) -> bool:
        return bool(_DEED.match(self.text)) and " " in self.text

    @cached_property
    def terms(self) -> list[Term]:
        return find_terms(self.text, self.language, nested=True, fields=self.fields)

    @cached_property
    def folded(self) -> str:
        text = fold(f"{self.text} {self.words[0]}" if self._particle else self.text)
        return f"{text} {without_ge(text)}" if self.language == "de" else text

    @cached_property
    def words(self) -> list[str]:
        text = re.sub(r"(?i)\b(?:present|current|heute)\b", "", self.text) if self.is_title else self.text
        words = [token.text for token in tokens(text) if not is_stop_word(token.text, self.language)]
        return [self._particle + words[0].lower(), *words[1:]] if self._particle else words

    @cached_property
    def _particle(self) -> str:
        """The end of a German verb that has come apart: "Leitete Azubis an" is about "anleiten", not "leiten"."""
        parted = re.match(r"[A-ZÄÖÜ]\w+ [^,]* (\w+)(?:\.?$|,| und )", self.text) if self.language == "de" else None
        return parted[1] if parted and parted[1] in _PARTICLES and not is_stop_word(self.text.split()[0], "de") else ""

    @cached_property
    def own_part(self) -> "Passage":
        """Without those whom the work was done for: "Built dashboards for finance staff" is not work in finance."""
        if self.section != "experience" or self.is_title:
            return self
        return replace(self, text=_BYSTANDER.sub(" ", _DESTINATION.sub(r"\1", self.text)))

    @cached_property
    def active_part(self) -> "Passage":
        """Without what it only mentions: "Passed a security check" is not work in security."""
        text = without_mentions(self.text)
        return self if text == self.text else replace(self, text=text)

    @cached_property
    def gist(self) -> "Passage":
        """Up to where it turns to other things, as in "Took the van | to the garage for repairs"."""
        return replace(self, text=_ASIDE.split(self.text)[0]) if self.tells_a_deed else self

    @cached_property
    def deeds(self) -> "Passage":
        """Only what the person did: the verbs that open its clauses."""
        clauses = re.split(r",? (?:and|then) |, ", self.text)
        return replace(self, text=", ".join(verb[0] for clause in clauses if (verb := _DEED.match(clause))))

    @property
    def is_statement(self) -> bool:
        """Whether it says something, unlike a title or an item in a list."""
        size = len(self.text) / 2 if self.language == "zh" else len(self.text.split())
        worked = self.is_work or self.section == "summary"
        return not self.is_title and (self.tells_a_deed or (worked and size >= (2 if self.language == "de" else 3)))

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where each word stands, by noun and by stem. Another's job title has no stem: a manager is not "managed"."""
        found: dict[str, list[int]] = {}
        for place, word in enumerate(self.words):
            keys = {root(word, "noun")} | (set() if self.names_another(word) else {stem(word, self.language)})
            if place and _NEWCOMERS.fullmatch(f"{self.words[place - 1]} {word}"):
                keys.add("staff")
            for key in keys:
                found.setdefault(key, []).append(place)
        return found

    def names_another(self, words: str) -> bool:
        """Whether a job title here is someone else's, as in "Worked with nurses"."""
        if self.is_title or self.is_fact or self.section != "experience" or not JOB_TITLE.search(words):
            return False
        return not re.search(
            rf"(?i)(?:^|\b(?:as|als|promoted to|担任) ?(?:an? |the )?)(?:\w+ ){{0,1}}?{re.escape(words)}", self.text
        ) or bool(re.match(rf"(?i)(?:\w+ed|led|ran|taught) {re.escape(words)}", self.text))


@dataclass(frozen=True)
class Evidence:
    cv: Cv
    passages: tuple[Passage, ...]
    fields: Fields
    is_bare: bool  # only a list of words, with no job or date behind them


@lru_cache(maxsize=8)
def gather(cv: Cv, facts: tuple[Fact, ...]) -> Evidence:
    lines = [line for line in cv.lines if line.kind != "heading" and line.text != cv.name]
    lines = [line for line in lines if line.section != "header" or not _PHONE.search(line.text)]
    fields = fields_of((line.text for line in lines), cv.language)
    jobs = {
        line.id: Passage(line.id, cv.entry_title(line.id), cv.language, line.section, fields, line.id, is_title=True)
        for line in lines
        if line.id == line.entry
    }
    passages = [
        Passage(
            line.id,
            text,
            cv.language,
            line.section,
            fields,
            line.entry,
            jobs.get(line.entry or ""),
            qualifier,
            line.kind == "entry",
        )
        for line in lines
        for text, qualifier in _pieces(line, cv.language)
    ]
    for fact in facts:
        language = "zh" if is_chinese(fact.text) else "en" if cv.language == "zh" else cv.language
        passages += [
            Passage(
                fact.id,
                text,
                language,
                "other",
                fields,
                fact.entry,
                jobs.get(fact.entry or ""),
                qualifier,
                is_fact=True,
            )
            for text, qualifier in _prose(fact.text, language)
            if not fact.denied
        ]
    has_history = any(has_date(line.text) or (line.entry and line.section == "experience") for line in lines)
    return Evidence(cv, tuple(passages), fields, not has_history)


def _pieces(line: Line, language: str) -> Iterator[tuple[str, Qualifier | None]]:
    text = re.sub(r"(?<!\S)\S*(?:@|://|www\.|\.com/)\S*", "", line.text)
    text = _DONE_BY_OTHERS.sub("", text)
    items = _ITEM.split(text)
    terse = line.kind != "bullet" and line.kind != "entry" and len(items) > 2 and len(text.split()) < 3 * len(items)
    listed = (line.section in _LISTS or (terse and language != "zh")) and not (
        _DEED.match(text) and len(text.split()) > 5
    )
    for piece, qualifier in _items(text, language) if listed else _prose(text, language):
        if line.kind == "entry" and line.section == "experience":
            qualifier = None  # "Assisted Living Ltd" and "No Limits Gym" take nothing back
        if piece.strip():
            yield piece.strip(), qualifier or ("hobby" if line.section == "interests" else None)


def _prose(text: str, language: str) -> Iterator[tuple[str, Qualifier | None]]:
    for sentence in filter(None, map(str.strip, _SENTENCE.split(text))):
        if not find_qualifier(sentence, language):
            yield sentence, None
            continue
        for clause in _NEW_DEED.split(sentence):
            qualifier, reach = find_qualifier(clause, language) or (None, 0)
            if content_words(clause[:reach], language):
                yield clause[:reach], None
            yield clause, qualifier


def _items(text: str, language: str) -> Iterator[tuple[str, Qualifier | None]]:
    """A list's items. A qualifier covers its own item, or all after "Learning:", or those before ", expired 2022"."""
    for sentence in _SENTENCE.split(text):
        label = re.match(r"[^:：,]{1,30}[:：]", sentence)
        opening = find_qualifier(label[0] if label else sentence, language)
        shared = opening[0] if opening and (label or re.match(r"(?i)\s*(?:no|kein\w*) ", sentence)) else None
        items: list[tuple[str, Qualifier | None]] = []
        for item in map(str.strip, _ITEM.split(sentence)):
            found = find_qualifier(item, language)
            if found and items and _is_only_a_remark(item):
                reach = len(items) if len(items) <= 3 and found[0] != "basic" else 1
                items[-reach:] = [(f"{earlier}, {item}", found[0]) for earlier, _ in items[-reach:]]
            else:
                items.append((item, found[0] if found else shared))
        yield from dict.fromkeys(items)


def _is_only_a_remark(item: str) -> bool:
    words = [word for word in re.findall(r"\w+", without_dates(item)) if not is_stop_word(word, "en")]
    rest = " ".join(words)
    if is_chinese(rest):
        return len(rest) <= 3
    remark = r"expired|lapsed|now|not|yet|no|longer|valid|until|complete\w*|finish\w*|progress|expected|pending|basic|"
    return all(
        re.fullmatch(remark + r"renew\w*|abge\w+|ohne|abschluss|gültig|bis|voraussichtlich|grundk\w+", w) for w in words
    )
