"""The summary and the new skills. A name goes into one or the other, and only if neither has it yet."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ..changes import SKILLS_LINE, Edit
from ..model import Cv, Line, Support
from ..phrasebook import phrasebook
from ..phrases import credential_phrase, deed, fluent_language, own_terms, spoken
from ..review import shortened
from ..score import coverage
from ..summary import Topic, summary
from ..terms import advert_phrase, product_of
from ..vetting import Vetting

_MOST_NEW_SKILLS = 10
_FEWEST_FOR_A_SECTION = 3
_ENOUGH_TOPICS = 2
_CONTAINER = re.compile(r"(\w+ \w+) (?:systems?|tools?|software)$")  # its last word adds nothing


def opening(vetting: Vetting, supports: Sequence[Support], edits: Sequence[Edit]) -> list[Edit]:
    """It asks the guard about each name first, so that one doubtful name cannot sink the whole summary."""
    cv = vetting.original
    reworded = {edit.line: edit.text for edit in edits if edit.kind == "reword" and not edit.ask_first}
    lines = [line.model_copy(update={"text": reworded.get(line.id, line.text)}) for line in cv.lines]
    practised = {line.id for line in lines if line.section in ("experience", "summary")}
    skills = list(_skills(vetting, supports, lines))
    topics = {
        skill: Topic(*spoken(phrase, skill.text, support, cv.language), skill.rests_on, skill.serves)
        for phrase, skill, support in skills
        if not skill.ask_first and practised & set(skill.rests_on) and vetting.proves(skill)
    }
    # Tools belong in the skills section, but one or two do not make a section.
    tools = [topic for topic in topics.values() if topic.kind not in ("action", "area", "setting")]
    lists_tools = any(line.section == "skills" for line in lines) or len(tools) >= _FEWEST_FOR_A_SECTION
    offered = [topic for topic in topics.values() if not (lists_tools and topic in tools)]
    room = _ENOUGH_TOPICS - sum(topic not in tools for topic in offered)
    offered += islice(_deeds(vetting, supports, list(topics.values())), max(room, 0))
    glossed = {name for edit in edits if edit.kind == "reword" for name in edit.serves}
    offered += _credentials(cv, [support for support in supports if support.requirement.id not in glossed], lines)
    edit, used = summary(vetting, offered)
    rest = [skill for _, skill, _ in skills if topics.get(skill) not in used]
    return [*filter(None, [edit]), *sorted(rest, key=lambda skill: skill.ask_first)[:_MOST_NEW_SKILLS]]


def _skills(vetting: Vetting, supports: Sequence[Support], lines: list[Line]) -> Iterator[tuple[str, Edit, Support]]:
    """The advert's name for each skill; where there is none that is certain, also the CV's own names for it."""
    cv = vetting.original
    said = [line for line in lines if line.section in ("summary", "skills", "certificates") and line.kind != "heading"]

    def is_new(phrase: str) -> bool:
        new = coverage(_CONTAINER.sub(r"\1", phrase), said, cv.language) < 1
        said.append(Line(id=SKILLS_LINE, text=phrase, kind="text", section="skills"))
        return new

    named = {s: advert_phrase(s, cv) for s in supports if s.requirement.kind == "skill"}
    for support, phrase in named.items():
        if phrase and support.certain and is_new(phrase):
            yield phrase, _skill(phrase, support, cv), support
    for support in (
        s for s in supports if s.requirement.kind in ("skill", "years") and not (named.get(s) and s.certain)
    ):
        for term, line_id in own_terms(support, cv):
            why = f"The advert mentions “{term}”, and so does one of your jobs."
            skill = Edit(kind="skill", line=term.casefold(), text=term, why=why, rests_on=(line_id,))
            if coverage(term, said, cv.language) < 1 and vetting.proves(skill) and is_new(term):
                yield term, skill, support
    for support, phrase in named.items():
        if phrase and not support.certain and is_new(phrase):
            yield phrase, _skill(phrase, support, cv), support


def _skill(phrase: str, support: Support, cv: Cv) -> Edit:
    language, tool = cv.language, product_of(support, phrase)
    listed = any(tool and tool in line.text for line in cv.lines if line.section == "skills")
    if listed or spoken(phrase, phrase, support, language)[0] == "action":
        tool = None
    return Edit(
        kind="skill",
        line=phrase.casefold(),
        text=phrasebook(language).paired.format(phrase, tool) if tool else phrase,
        why=f"The advert asks for “{shortened(support.requirement.text)}”.",
        rests_on=support.evidence,
        serves=(support.requirement.id,),
        ask_first=not support.certain,
    )


def _deeds(vetting: Vetting, supports: Sequence[Support], topics: Sequence[Topic]) -> Iterator[Topic]:
    """Where the advert's words cannot be claimed, the CV's own can: a verdict only picks the line."""
    cv = vetting.original
    summed_up = [line for line in cv.lines if line.section == "summary"]
    taken = {topic.rests_on[0] for topic in topics}
    for support in supports if cv.language == "en" else ():
        line = cv.line(support.evidence[0]) if support.verdict == "met" and support.evidence else None
        if not line or line.id in taken or line.section != "experience" or support.requirement.kind == "trait":
            continue
        taken.add(line.id)
        text = deed(line)
        if text and coverage(text, summed_up, "en") <= 0.5 and vetting.proves(Edit(kind="skill", line=text, text=text)):
            yield Topic("action", text, (line.id,))


def _credentials(cv: Cv, supports: Sequence[Support], lines: list[Line]) -> Iterator[Topic]:
    """What an employer screens on: a language, and a qualification that the CV has only under another name."""
    for support in supports:
        phrase = credential_phrase(support, cv)
        if phrase and coverage(phrase, lines, cv.language) < 1:
            yield Topic("credential", phrase, support.evidence, (support.requirement.id,))
        elif language := fluent_language(support, cv):
            yield Topic("language", language, support.evidence, (support.requirement.id,))
