"""The verdict that one line earns for a skill, a tool, a credential or a trait."""

from ...lang.words import content_words
from ...model import Wording
from .certainty import is_certain, is_one_word
from .matching import Grade, Match, cover, is_about_leading
from .meaning import Opinion
from .question import Question
from .ruling import NOTHING, Ruling, held_back
from .shortfalls import is_held_back, shortfall

_SURE = 0.9


def weigh(question: Question, found: Match, opinion: Opinion | None = None) -> Ruling:
    passage, cited = found.passage, (found.passage.id,)
    if not _is_shown(question, found, opinion):
        return _in_part(question, found, opinion)
    if is_held_back(question, found) and passage.qualifier:
        return held_back(passage.qualifier, passage.id)
    if reason := shortfall(question, found):
        return Ruling("partial", reason, cited, weight=4, falls_short=True)
    weight = found.grade + passage.is_work + passage.is_statement / 2 + (opinion.entailment or 0 if opinion else 0)
    certain = is_certain(question, found, opinion)
    if passage.is_fact:
        reason = "You told us this."
    elif found.grade == Grade.SAME:
        reason = "Your CV states this."
    else:
        reason = "Your CV shows this in other words." if certain else "Your CV seems to show this, in other words."
    return Ruling("met", reason, cited, certain, _wordings(question, found), weight)


def is_doubtful(question: Question, found: Match) -> bool:
    """Whether the models could change this line's verdict. No model may supply a name or a credential."""
    passage, lacking = found.passage, found.lacking
    if passage.section == "header":
        return False
    if not lacking:
        return True
    if any(part.role == "name" for part in lacking) or found.has_rival:
        return False
    if question.language != passage.language or question.language not in ("en", "de", "zh"):
        return True  # only the models can translate
    done_for_others = any(cover(part, passage).grade for part in lacking if part.role == "thing")
    return passage.is_statement and not (question.wants_credential or _lacks_people_to_lead(found) or done_for_others)


def _is_shown(question: Question, found: Match, opinion: Opinion | None) -> bool:
    lacking, passage = found.lacking, found.passage
    if not lacking:
        # One ordinary word may be used in another sense, as in "communication protocols".
        if opinion is None or opinion.entailment is None or not is_one_word(found):
            return True
        return opinion.entailment >= 0.05 or opinion.similarity >= 0.55
    only_verbs = all(part.role == "verb" for part in lacking) and len(lacking) < len(found.covers)
    in_charge = any(part.among("leading") for part in lacking)
    if (
        {passage.language, question.language} & {"de", "zh"}
        and only_verbs
        and not in_charge
        and is_doubtful(question, found)
    ):
        # Without entailment, work done on the thing itself is the best sign of planning or managing it.
        return passage.is_work and not any(part.among("people") for part in found.option.parts)
    if opinion is None:
        return False
    if opinion.entailment is None:
        if question.language != passage.language and opinion.similarity >= 0.62:
            return opinion.nearness >= 0.7  # a translation is rarely closer than this
        return not in_charge and opinion.nearness >= 0.85 and opinion.similarity >= 0.5
    # Things are "managed" by whoever works on them, but people and projects are "led" by few.
    if in_charge and not any(part.among("people") for part in found.option.parts):
        in_charge = not all("manag" in p.text.lower() for p in lacking if p.among("leading"))
        if only_verbs and not in_charge:
            return opinion.entailment >= 0.75
    if only_verbs and not in_charge and _is_shown_by_a_deed(found):
        return opinion.entailment >= 0.5
    if only_verbs or (len(found.covers) > 3 and found.share >= 0.7 and not in_charge):
        return opinion.entailment >= _SURE
    anchored = found.share >= 0.3 and opinion.similarity >= 0.4 and not any(part.concept for part in lacking)
    if question.requirement.kind == "trait" and not anchored:
        return False  # to the model, any job at all entails "the ability to prioritise"
    if any(c.grade and c.part.among("leading") for c in found.covers) and found.share < 0.3 and len(lacking) > 1:
        return False  # to have led something is not to have led this
    if any(part.text[:2].isupper() for part in lacking) and opinion.similarity < 0.4:
        return False  # the model guesses at technical things that it hardly knows
    # The model's usual mistake is to overlook one word of several: it takes any repair for HGV repair.
    needed = 0.95 if anchored or len(found.covers) == 1 else 0.96 if opinion.similarity >= 0.2 else 0.995
    return not in_charge and opinion.entailment >= needed


def _is_shown_by_a_deed(found: Match) -> bool:
    """Whether the thing was shown by an act that leaves its verb little to add: pricing jobs is preparing quotes."""
    by_signs = all(c.grade == Grade.SIGN and c.part.concept for c in found.covers if c.grade)
    return (
        by_signs
        and found.passage.tells_a_deed
        and all(p.among("making") and not p.among("shaping") for p in found.lacking)
    )


def _in_part(question: Question, found: Match, opinion: Opinion | None) -> Ruling:
    lacking, passage = found.lacking, found.passage
    shown = [c.part for c in found.covers if c.grade and not c.by_job]
    telling = any(part.role == "name" or (part.role == "thing" and not part.among("people")) for part in shown)
    if passage.qualifier in ("negated", "hobby") or question.wants_credential or not (telling and lacking):
        return NOTHING
    if any(part.role == "name" for part in lacking) and not any(part.role == "name" for part in shown):
        return NOTHING
    if question.requirement.kind == "trait" and not passage.is_statement:
        return NOTHING
    if not _is_relevant(found, opinion):
        return NOTHING
    # The longer a requirement, the less of it one line can be expected to repeat.
    enough = 0.6 if len(found.covers) < 3 else 0.5
    if opinion and (opinion.similarity >= 0.5 or (opinion.entailment or 0) >= _SURE):
        enough = 0.3
    elif len(found.covers) > 3 and any(c.term and (c.part.role == "name" or c.part.pieces) for c in found.covers):
        enough = 0.25
    if found.share < enough:
        return NOTHING
    words = ", ".join(f"“{part.text}”" for part in lacking[:3])
    return Ruling("partial", f"Your CV comes close, but does not show {words}.", (passage.id,), weight=found.share)


def _is_relevant(found: Match, opinion: Opinion | None) -> bool:
    """A shared word is not enough: a sales job is no part of managing a sales team."""
    if _lacks_people_to_lead(found):
        return False
    if opinion and opinion.entailment is not None:
        return opinion.entailment >= 0.3 or opinion.similarity >= (0.22 if found.share >= 0.7 else 0.35)
    return found.passage.is_statement or not any(part.role == "verb" for part in found.lacking)


def _lacks_people_to_lead(found: Match) -> bool:
    leads = any(part.among("leading") for part in found.lacking) and any(p.among("people") for p in found.option.parts)
    return leads or any(map(is_about_leading, found.lacking))


def _wordings(question: Question, found: Match) -> tuple[Wording, ...]:
    if found.passage.qualifier or question.language != found.passage.language:
        return ()
    return tuple(
        Wording(line=found.passage.id, cv_term=c.term.surface, advert_term=c.part.text, same=c.grade == Grade.SAME)
        for c in found.covers
        if c.term
        and c.part.text in question.requirement.text
        and content_words(c.term.surface, question.language) != content_words(c.part.text, question.language)
    )
