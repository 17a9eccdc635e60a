"""What should go or stand elsewhere: repeats, keyword dumps, empty headings, objectives, licences and results."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...changes import is_editable
from ...describe import shortened
from ...lang.words import content_words, is_stop_word, stem
from ...model import Cv, Support
from .english import WORD, can_be, is_ordinary, use, verb
from .fault import Fault, jobs, prose
from .sentences import opens_with_verb, sentences

_SEEKING = re.compile(
    r"(?i)(?:^|,? (?:and |who is |currently |now )?)"
    r"(?:my (?:\w+ )?(?:objective|goal)\b.{0,10} is |i am |i would like |objective:? )?"
    r"(?:seeking|looking (?:for|to)|pursuing|"
    r"(?:^|(?<=is )|(?<=like ))(?:to )?(?:obtain|secure|find|acquire|gain|work as))\b"
    r"(?=.{0,60}?\b(?:position|role|job|career|employment|opportunity|internship|post)\b| an? )"
)
_SOUGHT = re.compile(
    r"(?i)(?:\b(?:as an?|(?:position|role|career|job|employment) (?:in the field of|in|of))"
    r"|\ban?(?=(?: [\w-]+){1,4} (?:position|role|job)\b))"
    r" ((?:[\w/-]+ ?){1,4})"
)
_RESULT = re.compile(r"\d ?%|[$£€] ?\d")
_LEANS = re.compile(r"(?i)\b(?:this|these|those|it|also|then|later|result|further|subsequently|(?:19|20)\d\d)\b")


def repeats(cv: Cv) -> Iterator[Fault]:
    heads: dict[str | None, str] = {}
    for line in cv.lines:
        if line.kind == "entry":
            heads[line.entry] = heads.get(line.entry, "") + _key(line.text)
    in_jobs = {_key(line.text) for job in jobs(cv) for line in job if line.entry}
    seen: dict[str, set[str]] = {}
    cut: set[str] = set()
    for above, line in pairwise(cv.lines):
        key, words = _key(re.sub(r"^[A-Z][A-Z ]{6,30} (?=[A-Z][a-z])", "", line.text)), line.text.count(" ") + 1
        if not is_editable(line) or line.margin or not key or line.text.endswith(":"):
            continue
        # A job that is listed twice is one place. A level or a label may rightly recur under other lines.
        place = heads.get(line.entry) or line.section
        listed = (
            not line.entry and line.section in ("skills", "other", "summary") and (words > 1 or line.kind == "bullet")
        )
        stands_alone = (words > 4 or listed or opens_with_verb(line.text)) and ":" not in above.text[-1] + line.text
        here = place in seen.get(key, ()) and (
            (stands_alone and line.section != "education") or (above.text == line.text and words > 1)
        )
        elsewhere = not line.entry and line.section in ("other", "skills", "interests") and stands_alone
        if here or (elsewhere and words > 4 and (key in seen or key in in_jobs)):
            cut.add(line.id)
            yield Fault(
                "repeat", line, "Your CV says this twice.", 2, None, "", "Takes out a line that your CV has twice."
            )
            continue
        if key in seen and line.entry and words > 6 and line.section == "experience":
            yield Fault(
                "same_duty", line, "This is word for word under another job. What was different here?", ask=True
            )
        seen.setdefault(key, set()).add(place)
    firsts = {head: entry for entry, head in reversed(heads.items())}
    for entry in cv.entries:
        if entry.dates and entry.title and firsts.get(heads.get(entry.id, "")) not in (None, entry.id):
            own = [line for line in cv.lines if line.entry == entry.id]
            whole = all(line.id in cut or line.kind == "entry" for line in own)
            for line in own[: None if whole else 1]:
                if line.kind == "entry":
                    why = "Takes out an entry that your CV has twice."
                    yield Fault(
                        "repeat",
                        line,
                        "This entry is listed twice.",
                        2 if whole else 1,
                        None,
                        "" if whole else None,
                        why,
                    )


def _key(text: str) -> str:
    return re.sub(r"[^\w+#]", "", text.casefold())


def headings(cv: Cv) -> Iterator[Fault]:
    seen = set()
    for line, below in zip(cv.lines, [*cv.lines[1:], None], strict=False):
        if line.kind != "heading":
            continue
        if below is None or below.kind == "heading":
            # It may be the parent of the next heading, or a line that was mistaken for a heading.
            if line.section != "other" and (below is None or below.section not in (line.section, "other")):
                why, sure = (
                    "Takes out a heading with nothing under it.",
                    bool(re.fullmatch(r"\w+(?: \w+)?:?", line.text)),
                )
                yield Fault("empty_heading", line, f"There is nothing under “{line.text}”.", 2, None, "", why, sure)
        elif _key(line.text) in seen:
            yield Fault("repeat", line, f"There are two sections called “{line.text}”. Make them one.")
        else:
            seen.add(_key(line.text))


def keyword_dumps(cv: Cv, supports: Sequence[Support]) -> Iterator[Fault]:
    """Only words that the CV has elsewhere are taken out, so nothing is lost."""
    lists = [
        line
        for line in prose(cv)
        if line.section not in ("summary", "experience", "projects") and line.text.count(", ") > 8
    ]
    rest = {stem(word) for line in cv.lines if line not in lists for word in re.findall(r"\w+", line.text)}
    for line in lists:
        items = [item for item in map(str.strip, re.split(r",(?![^(]{0,80}\))(?!\d)", line.text.rstrip("."))) if item]
        if (
            len(sentences(line.text)) > 1
            or sum(item.count(" ") < 2 for item in items) < 0.7 * len(items)
            or ":" in line.text
            or items[-1].startswith("and ")
        ):
            continue
        cited = (one.requirement.text for one in supports if set(one.evidence) & {line.id, *line.rests_on})
        kept = _without_noise(items, rest, set(content_words(" ".join(cited))))
        untidy = len({item[0].islower() for item in items[1:]}) > 1 and sum(item.islower() for item in items) > 3
        if untidy and len(items) - len(kept) >= max(3, len(items) / 6):
            gone = ", ".join(f"“{item}”" for item in [item for item in items if item not in kept][:3] or items[:1])
            advice = f"This list is padded with loose words such as {gone}. Keep the real skills and tools."
            why = f"Takes repeats and loose words such as {gone} out of this list."
            yield Fault("keyword_dump", line, advice, 3, None, ", ".join(map(_tidy_item, kept)), why)


def _without_noise(items: list[str], elsewhere: set[str], needed: set[str]) -> list[str]:
    stems = [frozenset(stem(word) for word in re.findall(r"[\w+#.]+", item)) for item in items]
    holders: dict[str, list[int]] = {}
    for index, own in enumerate(stems):
        for word in own:
            holders.setdefault(word, []).append(index)
    kept = []
    for index, (item, own) in enumerate(zip(items, stems, strict=True)):
        others = [stems[at] for at in holders.get(min(own, default=""), [])[:50] if at < index or stems[at] != own]
        inside_another = any(own < other for other in others) and not _is_tool(item)
        if (
            own not in others
            and (own <= needed or not inside_another)
            and (_is_skill(item) or own <= needed or not own <= elsewhere)
        ):
            kept.append(item)
    return kept


def _is_tool(item: str) -> bool:
    seen = use(item)
    if " " in item or item.isdigit() or (item.islower() and len(item) < 3):
        return False
    named = seen.is_name and (seen.listed * 15 > seen.documents or seen.documents < 40)
    return (
        named
        or not is_ordinary(item)
        or (item.isupper() and len(item) < 6)
        or (item[0].isupper() and seen.documents < 15)
    )


def _is_skill(item: str) -> bool:
    """A phrase, a tool, an activity, a specialist's word, or one that adverts list."""
    seen = use(item)
    field = not item.endswith("s") or seen.capital * 5 > seen.small
    listed = seen.listed * 30 > seen.documents and field and not can_be(item, "adj")
    return (
        " " in item
        or _is_tool(item)
        or (item.lower().endswith("ing") and verb(item) is not None)
        or listed
        or (seen.documents < 8 and len(item) > 6)
    )


def _tidy_item(item: str) -> str:
    if use(item).is_name:
        return use(item).form
    first, *rest = (word.lower() if _oddly_cased(word) else word for word in item.split(" "))
    return " ".join([first.capitalize() if first.islower() else first, *rest])


def _oddly_cased(word: str) -> bool:
    return is_ordinary(word) and not word.istitle() and not use(word).is_name and len(word) > 3 + 2 * word.isupper()


def objectives(cv: Cv, advert: str) -> Iterator[Fault]:
    wanted = set(content_words(advert))
    for line in (line for line in prose(cv) if line.section in ("summary", "header")):
        for start, end in sentences(line.text):
            if not (wish := _SEEKING.search(line.text[start:end][:600])):
                continue
            text = line.text[start + wish.start() : end]
            named = [word for sought in _SOUGHT.finditer(text[:120]) for word in _role_words(sought[1])]
            span, mend = (start + wish.start(), end), "." if wish.start() else ""
            only_a_wish = not re.search(r"\d|\byears\b", text) and (not wish.start() or wish.start() > 25)
            if advert and named and not any(stem(word) in wanted for word in named):
                advice = f"Your objective asks for another job (“{shortened(' '.join(named), 60)}”)."
                why = "Takes out an objective that was written for another job."
                yield Fault("objective", line, advice, 3, span, mend, why, only_a_wish)
            elif not named and not wish.start():
                advice = "This says what you want. Employers look here for what you bring."
                yield Fault("objective", line, advice, 1, span, mend if only_a_wish else None, advice, False)


def _role_words(phrase: str) -> list[str]:
    words = []
    for word in WORD.findall(phrase):
        if is_stop_word(word, "en") or word.lower() in ("position", "role", "job"):
            break
        if (
            not can_be(word, "adj")
            and (word[0].isupper() or use(word).listed or word.endswith(("er", "or", "ist", "ant", "ian")))
            and use(word).documents < 300
        ):
            words.append(word)
    return words


def buried_licences(cv: Cv, advert: str, supports: Sequence[Support]) -> Iterator[Fault]:
    met = [
        one
        for one in supports
        if one.verdict == "met" and (one.requirement.kind == "credential" or one.requirement.knockout)
    ]
    shown = [{line.id for line in cv.lines if set(one.evidence) & set(line.rests_on)} for one in met]
    if not supports:  # no judge has read the advert, so go by what both texts call it
        asked = " ".join(re.findall(r"(?im)^.{0,300}(?:licen[cs]|certif|regist).{0,300}", advert))
        held = " ".join(line.text for line in cv.lines if line.section == "certificates")
        names = {
            word
            for word in WORD.findall(held)
            if len(word) > 1 and (word.isupper() or use(word).documents < 25) and not is_stop_word(word, cv.language)
        }
        shown = [
            {line.id for line in cv.lines if name in WORD.findall(line.text)}
            for name in sorted(names & set(WORD.findall(asked)))[:20]
        ]
    titles = [line for line in cv.lines if line.kind == "heading"]
    work = next((line for line in titles if line.section == "experience"), None)
    for ids in shown:
        first = next((index for index, line in enumerate(cv.lines) if line.id in ids), 0)
        line = cv.lines[first]
        if (
            work
            and line.section == "certificates"
            and first > cv.lines.index(work)
            and sum(len(above.text) for above in cv.lines[:first]) > 2000
        ):
            own = next(above for above in reversed(cv.lines[:first]) if above.kind == "heading")
            order = (own.id, *(title.id for title in titles[titles.index(work) : titles.index(own)]))
            advice = "The advert asks for this, and it is near the end of your CV. Bring it up."
            why = f"Brings “{own.text}” up, because the advert asks for “{shortened(line.text, 60)}”."
            short = sum(len(other.text) for other in cv.lines if other.section == "certificates") < 600
            if own.section == "certificates":
                yield Fault("buried_licence", line, advice, 2, why=why, sure=short, order=order)
                return


def buried_results(cv: Cv) -> Iterator[Fault]:
    """The first point often sets the scene, so a result goes second. Any doubt about what leans on what leaves all."""
    for job in jobs(cv):
        results = [index for index, line in enumerate(job) if _RESULT.search(line.text)]
        independent = all(
            line.kind == "bullet" and opens_with_verb(line.text) and not _LEANS.search(line.text) for line in job
        )
        whole = [index for index in results if re.search(r"\b(?:by \w+ing|through)\b", job[index].text)]
        if independent and whole and whole[0] == results[0] > 3 and whole == results:
            order = (
                *(job[index].id for index in whole),
                *(line.id for index, line in enumerate(job) if index and index not in whole),
            )
            advice = "A result with figures is far down this job, below routine duties."
            yield Fault(
                "buried_result",
                job[whole[0]],
                advice,
                why="Moves a result with figures up, where it is seen.",
                order=order,
            )
