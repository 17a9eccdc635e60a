"""The built-in tailor. It writes no free prose: every edit is put together from the CV's own evidence."""

import re
from collections.abc import Iterator, Mapping, Sequence

from .changes import SKILLS_LINE, Edit, is_editable
from .model import Cv, Fact, Line, Support, Wording
from .phrasebook import can_write, phrasebook
from .questions import fact_as_edit
from .review import shortened
from .score import bullet_runs, coverage, weight
from .summary import SUMMARY_TOPICS, summaries
from .terms import advert_phrase, is_product, names_work, pairings
from .vetting import Vetting

_MOST_NEW_SKILLS = 10
_BULLETS_TO_KEEP = 5
_LEANS_ON_ITS_NEIGHBOUR = re.compile(
    r"(?:This|These|That|It|Also|Then|Later|Dabei|Dies|Zudem|Außerdem)\b|同时|此外|.*[:：]$"
)
_FILLER = re.compile(r"references? (?:are |is )?(?:available )?(?:up)?on request\W*$", re.IGNORECASE)


def propose(vetting: Vetting) -> list[Edit]:
    """It asks the guard about a skill's name first, so that one doubtful name cannot sink the whole summary."""
    cv, closeness = vetting.original, _closeness(vetting)
    shown = sorted((s for s in vetting.supports if s.verdict != "missing"), key=lambda s: -weight(s.requirement))
    edits = [*_stated_facts(shown, vetting.facts), *_glosses(cv, shown), *_reorderings(cv, shown, closeness)]
    if can_write(cv.language):
        edits += _opening(vetting, shown, edits)
    return [*edits, *_cuts(cv, shown, closeness)]


def _closeness(vetting: Vetting) -> dict[str, float]:
    """How near each listed line is to the job in meaning. It only ranks lines that prove no requirement."""
    lines = [line for run in bullet_runs(vetting.original) for line in run]
    if not lines or vetting.models is None:
        return {}
    texts = [line.text for line in lines] + [support.requirement.text for support in vetting.supports]
    rows = vetting.models.embed(texts, multilingual=vetting.original.language != "en")
    nearness = (rows[: len(lines)] @ rows[len(lines) :].T).mean(axis=1)
    return {line.id: round(float(near), 2) for line, near in zip(lines, nearness, strict=True)}


def _stated_facts(supports: Sequence[Support], facts: Sequence[Fact]) -> Iterator[Edit]:
    for fact in facts:
        if served := [support.requirement for support in supports if fact.id in support.evidence]:
            yield fact_as_edit(fact, served[0])


def _glosses(cv: Cv, supports: Sequence[Support]) -> Iterator[Edit]:
    wanted: dict[str, list[tuple[Support, Wording]]] = {}
    for support in supports:
        for wording in (
            pairings(support, cv.language) if support.verdict == "met" and advert_phrase(support, cv) else ()
        ):
            known = {other.advert_term.casefold() for found in wanted.values() for _, other in found}
            if wording.advert_term.casefold() not in known and coverage(wording.advert_term, cv.lines, cv.language) < 1:
                wanted.setdefault(wording.line, []).append((support, wording))
    for line_id, found in wanted.items():
        line = cv.line(line_id)
        if line is None or not is_editable(line):
            continue
        text = line.text
        for _, wording in found:
            text = _glossed(text, wording, cv.language)
        if text != line.text:
            yield Edit(
                kind="reword",
                line=line_id,
                text=text,
                why=" ".join(f"The advert says “{w.advert_term}” for your “{w.cv_term}”." for _, w in found),
                rests_on=(line_id,),
                serves=tuple(support.requirement.id for support, _ in found),
                ask_first=not all(support.certain for support, _ in found),
            )


def _glossed(text: str, wording: Wording, language: str) -> str:
    ours, theirs = wording.cv_term, wording.advert_term
    match = re.search(rf"(?<![A-Za-z0-9(-]){re.escape(ours)}(?![A-Za-z0-9)-]| ?[(（])", text)
    if not match or theirs.casefold() in ours.casefold():
        return text
    if theirs.casefold().startswith(ours.casefold()) and " " not in theirs:
        pair = theirs  # Postgres and PostgreSQL: the longer spelling serves for both
    elif len(ours) < len(theirs) and not re.search(r"\ban? $", text[: match.start()], re.IGNORECASE):
        pair = phrasebook(language).paired.format(theirs if match.start() else theirs[0].upper() + theirs[1:], ours)
    else:
        pair = phrasebook(language).paired.format(ours, theirs)
    return text[: match.start()] + pair + text[match.end() :]


def _reorderings(cv: Cv, supports: Sequence[Support], closeness: Mapping[str, float]) -> Iterator[Edit]:
    value: dict[str, float] = {}
    for support in supports:
        for rank, line_id in enumerate(support.evidence):
            value[line_id] = value.get(line_id, 0) + weight(support.requirement) / (1 + rank)
    for run in bullet_runs(cv):
        relevant = [line.id in value for line in run]
        if relevant == sorted(relevant, reverse=True) or any(_LEANS_ON_ITS_NEIGHBOUR.match(line.text) for line in run):
            continue
        order = tuple(
            line.id for line in sorted(run, key=lambda line: (-value.get(line.id, 0), -closeness.get(line.id, 0)))
        )
        yield Edit(
            kind="move",
            line=run[0].id,
            order=order,
            why=f"Lead with what this employer asks for under “{shortened(cv.entry_title(run[0].entry), 60)}”.",
            rests_on=tuple(line_id for line_id in order if line_id in value),
            serves=tuple(s.requirement.id for s in supports if set(s.evidence) & set(order)),
        )


def _opening(vetting: Vetting, supports: Sequence[Support], edits: Sequence[Edit]) -> list[Edit]:
    """The summary and the new skills. A name goes into one or the other, and only if neither has it yet."""
    cv = vetting.original
    reworded = {edit.line: edit.text for edit in edits if edit.kind == "reword"}
    lines = [line.model_copy(update={"text": reworded.get(line.id, line.text)}) for line in cv.lines]
    said = [line for line in lines if line.section in ("summary", "skills", "certificates") and line.kind != "heading"]
    in_jobs = {line.id for line in lines if line.section == "experience"}
    topics: list[tuple[str, Support]] = []
    skills: list[Edit] = []
    for support in supports:
        phrase = advert_phrase(support, cv)
        if not phrase or support.requirement.kind != "skill" or coverage(phrase, said, cv.language) == 1:
            continue
        said.append(Line(id=SKILLS_LINE, text=phrase, kind="text", section="skills"))
        skills.append(skill := _skill(phrase, support, cv.language))
        is_topic = support.certain and in_jobs & set(support.evidence) and names_work(skill.text, cv.language)
        if is_topic and len(topics) < SUMMARY_TOPICS and vetting.proves(skill):
            topics.append((phrase, support))
    summary = next(filter(vetting.proves, summaries(cv, topics, supports)), None)
    rest = [skill for skill in skills if not (summary and skill.serves[0] in summary.serves)]
    return [*filter(None, [summary]), *sorted(rest, key=lambda skill: skill.ask_first)[:_MOST_NEW_SKILLS]]


def _skill(phrase: str, support: Support, language: str) -> Edit:
    tools = (w.cv_term for w in support.wordings if not w.same and is_product(w.cv_term) and not is_product(phrase))
    names_a_thing = not phrase.split()[0].endswith("ing") or " " not in phrase
    tool = next((tool for tool in tools if names_a_thing and tool.casefold() not in phrase.casefold()), None)
    return Edit(
        kind="skill",
        line=phrase.casefold(),
        text=phrasebook(language).paired.format(phrase, tool) if tool else phrase,
        why=f"The advert asks for “{shortened(support.requirement.text)}”.",
        rests_on=support.evidence,
        serves=(support.requirement.id,),
        ask_first=not support.certain,
    )


def _cuts(cv: Cv, supports: Sequence[Support], closeness: Mapping[str, float]) -> Iterator[Edit]:
    """A cut always waits for the person: a line that this advert ignores may still matter to them."""
    relevant = {line_id for support in supports for line_id in support.evidence}
    seen: set[tuple[str | None, str]] = set()
    reasons: dict[str, str] = {}
    for line in filter(is_editable, cv.lines):
        if (line.entry, line.text.casefold()) in seen and len(line.text) > 30:
            reasons[line.id] = "It repeats an earlier line."
        elif _FILLER.match(line.text) and not _alone_in_section(line, cv):
            reasons[line.id] = "Employers ask for references when they want them."
        seen.add((line.entry, line.text.casefold()))
    for run in bullet_runs(cv) if relevant else ():
        idle = [line for line in reversed(run) if line.id not in relevant and not re.search(r"\d", line.text)]
        idle.sort(key=lambda line: closeness.get(line.id, 0))
        for line in idle[: min(2, max(0, len(run) - _BULLETS_TO_KEEP))]:
            reasons.setdefault(
                line.id, "This job has many lines, and this one serves nothing that the advert asks for."
            )
    for line_id, why in reasons.items():
        yield Edit(kind="cut", line=line_id, why=why, rests_on=(line_id,), ask_first=True)


def _alone_in_section(line: Line, cv: Cv) -> bool:
    return cv.lines[cv.lines.index(line) - 1].kind == "heading"
