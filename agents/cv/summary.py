"""A summary made of proved facts: the latest title, whole years, the most wanted skills and qualifications."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import get_args

from .changes import SUMMARY_LINE, Edit
from .contacts import ROLE
from .dates import date_ranges, years_covered
from .model import Cv
from .phrasebook import phrasebook
from .phrases import TopicKind, field_phrase, with_article
from .vetting import Vetting
from .vocabulary import find_terms
from .words import content_words

_MOST_IN_A_SENTENCE = 3
_MOST_CREDENTIALS = 2
_FEWEST_YEARS = 2
_PARTS = re.compile(r"\s*(?:[,|·•，（(\t]|\s[-–—@/]\s|\s(?:at|bei)\s)\s*")
_STATES_YEARS = re.compile(r"\byears?\b|\bjahre|\d年", re.IGNORECASE)
_IN_TRAINING = re.compile(r"(?i)\b(?:student|trainee|apprentice|intern)\b|实习")
_JUNIOR = re.compile(rf"{_IN_TRAINING.pattern}|\w (?:assistant|aide)\b")
_DOER = re.compile(r"(?:er|or|ist|ian|ant|erin)$")


@dataclass(frozen=True)
class Topic:
    kind: TopicKind
    text: str
    rests_on: tuple[str, ...]
    serves: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Lead:
    """The start of a sentence that gives years, and the jobs in which they were spent."""

    text: str
    jobs: tuple[str, ...]
    serves: tuple[str, ...]
    has_setting: bool  # a field or a role, without which the years are no sentence


@dataclass
class _Writer:
    """Adds one sentence at a time, and keeps it only if the guard proves the text so far."""

    vetting: Vetting
    edit: Edit
    used: list[Topic] = field(default_factory=list)

    def add(self, frames: Sequence[str], topics: Sequence[Topic], lead: _Lead | None = None) -> bool:
        words = phrasebook(self.vetting.original.language)
        # "Wound care and caring for older people": an action last cannot be read as taking a second object.
        listed = words.listed([t.text for t in sorted(topics, key=lambda t: t.kind == "action")]) if topics else ""
        rests_on = [*self.edit.rests_on, *(lead.jobs if lead else ()), *(topic.rests_on[0] for topic in topics)]
        serves = [*self.edit.serves, *(lead.serves if lead else ()), *(name for t in topics for name in t.serves)]
        cited = {"rests_on": tuple(dict.fromkeys(rests_on)), "serves": tuple(dict.fromkeys(serves))}
        fewest = min(map(self._false_hits, frames))
        for frame in (frame for frame in frames if self._false_hits(frame) == fewest):
            sentence = (lead.text if lead else "") + frame.replace("{}", listed) + words.stop
            longer = self.edit.model_copy(update={**cited, "text": f"{self.edit.text}{words.gap}{sentence}".strip()})
            if self.vetting.proves(longer):
                self.edit = longer
                self.used += topics
                return True
        return False

    def add_most(self, frames: Sequence[str], topics: Iterable[Topic], lead: _Lead | None = None) -> bool:
        fresh = [topic for topic in topics if topic not in self.used]
        if len(fresh) > _MOST_IN_A_SENTENCE + 1:  # one more is better than a sentence for it alone
            del fresh[_MOST_IN_A_SENTENCE:]
        return bool(frames) and any(self.add(frames, fresh[:count], lead) for count in range(len(fresh), 0, -1))

    def _false_hits(self, frame: str) -> int:
        """A keyword filter would count a word of an unmet requirement, even where it only joins a sentence."""
        unmet = " ".join(s.requirement.text for s in self.vetting.supports if s.verdict != "met").lower()
        return sum(word in unmet for word in re.findall(r"\w{4,}", frame.lower()) if word != "experience")


def summary(vetting: Vetting, topics: Sequence[Topic]) -> tuple[Edit | None, list[Topic]]:
    """The sentences worth adding, and the topics that they name. None where nothing speaks for this job."""
    if not any(support.verdict == "met" and support.requirement.kind != "trait" for support in vetting.supports):
        return None, []
    cv, words = vetting.original, phrasebook(vetting.original.language)
    why = "A reader looks at the top first. This says there what your CV already shows."
    writer = _Writer(vetting, Edit(kind="add", line=SUMMARY_LINE, section="summary", why=why))
    existing = " ".join(row.text for row in cv.lines if row.section == "summary" and row.kind != "heading")
    of = {kind: [topic for topic in topics if topic.kind == kind] for kind in get_args(TopicKind)}
    actions, areas = of["action"], of["area"]
    for lead in _leads(vetting, existing):
        # What was done in another job is no part of these years.
        within = [t for t in actions + areas if _jobs_of(t.rests_on, cv) & set(lead.jobs)]
        writer.used = [t for t in within if set(content_words(t.text, cv.language)) <= _stems(lead.text, cv)]
        within = [topic for topic in within if topic not in writer.used]
        alike = [topic for topic in within if topic.kind == within[0].kind]
        chosen = alike if len(within) > _MOST_IN_A_SENTENCE + 1 and len(alike) > 1 else within
        if writer.add_most(words.including, chosen, lead):
            break
        if (not existing or (lead.serves and lead.has_setting)) and writer.add([""], [], lead):
            break
        writer.used = []
    else:
        title = None if existing else _latest_role(cv)[0]
        frames = [frame.replace("{title}", title or "") for frame in (words.titled_topics if title else words.topics)]
        writer.add_most(frames, actions if len(actions) > 1 and len(areas) > 1 else actions + areas)
    writer.add_most(words.background if writer.edit.text else words.topics, areas + actions)
    writer.add_most(words.settings, of["setting"][:1])
    writer.add_most(words.things, of["thing"])
    writer.add_most(words.knowledge, of["knowledge"])
    if writer.edit.text:
        writer.add_most(words.credentials, of["credential"][:_MOST_CREDENTIALS])
        writer.add_most(words.languages, of["language"])
    return (writer.edit, writer.used) if writer.edit.text else (None, [])


def _stems(text: str, cv: Cv) -> set[str]:
    return set(content_words(text, cv.language))


def _leads(vetting: Vetting, existing: str) -> Iterator[_Lead]:
    """Years in the field that the advert names, then years in the latest role."""
    cv, words = vetting.original, phrasebook(vetting.original.language)
    if _STATES_YEARS.search(existing):
        return
    title, role_jobs = _latest_role(cv)
    asked = [s for s in vetting.supports if s.requirement.kind == "years" and s.verdict == "met" and s.certain]

    def lead(jobs: Sequence[str], setting: str = "") -> Iterator[_Lead]:
        years = int(years_covered(period for job in jobs for period in date_ranges(cv.entry_title(job))))
        if years >= _FEWEST_YEARS and (title or setting):
            frame = words.years if existing or not title else words.titled_years
            text = frame.format(title=title, years=years, spelt=words.spelt(years)) + setting
            yield _Lead(text, tuple(jobs), tuple(support.requirement.id for support in asked), bool(setting))

    for support in asked:
        setting = field_phrase(support, cv)
        said = {stem[:5] for stem in _stems("" if existing else title or "", cv)}
        shown = _jobs_of(support.evidence, cv)
        jobs = [j for j in job_entries(cv) if j in shown and (j in role_jobs or not _JUNIOR.search(cv.entry_title(j)))]
        # "Plumber with 6 years in plumbing" says it twice; and the field must be that of the title.
        if setting and not {stem[:5] for stem in _stems(setting, cv)} <= said and set(jobs) & set(role_jobs or jobs):
            yield from lead(jobs, f" {setting}")
    settings = [""]
    if existing and title and words.as_role and all(job_title_of(cv, job) == title for job in role_jobs):
        named = set(_trade(title, cv)) <= _stems(existing, cv)
        settings.insert(named, words.as_role.format(with_article(title) if cv.language == "en" else title))
    for setting in settings:
        yield from lead(role_jobs, setting)


def _jobs_of(line_ids: Iterable[str], cv: Cv) -> set[str]:
    return {line.entry for line in map(cv.line, line_ids) if line and line.entry}


def job_entries(cv: Cv) -> list[str]:
    return [line.id for line in cv.lines if line.section == "experience" and line.id == line.entry]


def _latest_role(cv: Cv) -> tuple[str | None, list[str]]:
    """The latest job's title, and the jobs of a like title. Training for the role is not time in it."""
    periods = {entry: found for entry in job_entries(cv) if (found := date_ranges(cv.entry_title(entry)))}
    latest = max(periods, key=lambda entry: max(period.end for period in periods[entry]), default=None)
    title = job_title_of(cv, latest) if latest else None
    if title is None:
        return None, []
    titles = {entry: job_title_of(cv, entry) or "" for entry in periods}
    alike = [entry for entry, other in titles.items() if _trade(other, cv) == _trade(title, cv)]
    return title, [entry for entry in alike if entry == latest or not _IN_TRAINING.search(titles[entry])]


def job_title_of(cv: Cv, entry: str) -> str | None:
    parts = [part for part in _PARTS.split(cv.entry_title(entry)) if not re.search(r"\d\d|:", part) and len(part) < 50]
    known = (part for part in parts if ROLE.search(part))
    trades = (p for p in parts[:1] if _DOER.search(p) and any(t.end == len(p) for t in find_terms(p, cv.language)))
    return next(known, None) or next(trades, None)


def _trade(title: str, cv: Cv) -> list[str]:
    """The "nurse" of "Senior Staff Nurse"."""
    return content_words(title, cv.language)[-1:]
