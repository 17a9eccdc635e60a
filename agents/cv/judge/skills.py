"""The verdict that one line earns for a skill, a tool, a credential or a trait."""

import re

from ..model import Wording
from ..vocabulary import implies, is_named
from ..words import content_words, fold
from .levels import amounts, grade_in
from .matching import Cover, Grade, Match, cover, is_about_leading, is_spelt_out, match, overstates
from .meaning import Opinion
from .parts import Part
from .passages import Passage
from .question import CREDENTIAL, Question
from .ruling import NOTHING, Ruling, held_back

_SURE = 0.9
_AWARDED = re.compile(
    r"(?i)practitioner|chartered|passed|\bmember\b|\bNVQ|\bBTEC|level \d|geprüfte|[一二三四五初中高]级"
)
_MASTERY = re.compile(r"(?i)advanced|expert|pivot|lookup|macro|VBA|power query|\bmodel|fortgeschritten|sehr gut|精通")
_SERVED_AS = re.compile(r"(?i)\b(?:as|als|was|became|promoted|appointed)\b|担任|晋升")
_MANAGING = re.compile(r"(?i)manag|(?<!an)(?<!beg)leit|führung|verantwort|steuer|管理|统筹|主导")
_NEGATIVE = re.compile(r"(?i)\b(?:no|not|non|without|kein\w*|ohne)\b|无")


def weigh(question: Question, found: Match, opinion: Opinion | None = None) -> Ruling:
    passage, cited = found.passage, (found.passage.id,)
    if not _is_shown(question, found, opinion):
        return _in_part(question, found, opinion)
    if is_held_back(question, found) and passage.qualifier:
        return held_back(passage.qualifier, passage.id)
    if shortfall := _shortfall(question, found):
        return Ruling("partial", shortfall, cited, weight=4)
    weight = found.grade + passage.is_work + passage.is_statement / 2 + (opinion.entailment or 0 if opinion else 0)
    certain = _is_certain(question, found, opinion)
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
    leads = any(part.among("leading") for part in lacking) and any(part.among("people") for part in found.option.parts)
    leads |= any(map(is_about_leading, lacking))
    done_for_others = any(cover(part, passage).grade for part in lacking if part.role == "thing")
    return passage.is_statement and not (question.wants_credential or leads or done_for_others)


def _is_shown(question: Question, found: Match, opinion: Opinion | None) -> bool:
    lacking, passage = found.lacking, found.passage
    if not lacking:
        # One ordinary word may be used in another sense, as in "communication protocols".
        if opinion is None or opinion.entailment is None or not _is_one_word(found):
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
    # The model's usual mistake is to overlook one word of several: it takes any repair for HGV repair.
    unaided = 0.95 if len(found.covers) == 1 else 0.968
    return not in_charge and opinion.entailment >= (_SURE if anchored else unaided)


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


def is_held_back(question: Question, found: Match) -> bool:
    parts = found.option.parts
    match found.passage.qualifier:
        case "negated":
            return not _NEGATIVE.search(question.requirement.text)
        case "assisted":
            acts = any(
                p.role == "verb" or p.among("verbs") or p.among("leading")
                for part in parts
                for p in (part, *part.pieces)
            )
            return (acts or bool(found.lacking)) and not any(part.among("helping") for part in parts)
        case "basic":
            return not question.is_slight
        case "hobby":
            return not re.search(r"(?i)interest|passion|enthusias|love|interesse|兴趣|热爱", question.requirement.text)
        case "learning":
            return not re.search(r"(?i)towards|studying|part[- ]qualified|willing|interest", question.requirement.text)
    return True


def _shortfall(question: Question, found: Match) -> str:
    """Why a line that has all the right words is still not enough, if it is not."""
    passage = found.passage
    if question.wants_credential and not _is_credential(found):
        return "Your CV mentions this, but not a certificate or licence for it."
    if (
        question.wants_title
        and passage.section == "experience"
        and not passage.is_title
        and not _SERVED_AS.search(passage.text)
    ):
        return "Your CV mentions this job, but does not show that you held it."
    if question.wants_experience and _is_only_mentioned(found):
        return "Your CV mentions this, but does not show that you did the work yourself."
    if question.grade and (grade_in(passage.text) or 0) < question.grade:
        return "Your CV does not show the level asked for."
    if question.amount and max(amounts(passage.text), default=0) < question.amount:
        return "Your CV shows this, but not on the scale asked for."
    if question.wants_mastery and not _MASTERY.search(passage.text):
        return "Your CV shows this, but not at an advanced level."
    if question.requirement.kind == "trait" and not _is_an_example(passage):
        return "Your CV says this of you, but gives no example."
    if question.wants_experience and passage.section in ("education", "certificates") and not passage.tells_a_deed:
        return "You have studied this, but your CV does not show it in a job."
    return ""


def _is_only_mentioned(found: Match) -> bool:
    active = found.passage.active_part
    return active is not found.passage and match(found.option, active).share < found.share


def _is_an_example(passage: Passage) -> bool:
    if passage.is_fact or passage.tells_a_deed:
        return True
    return passage.section == "experience" and passage.is_statement


def _is_credential(found: Match) -> bool:
    passage = found.passage
    if CREDENTIAL.search(passage.text) or _AWARDED.search(passage.text):
        return (
            not passage.tells_a_deed
            or not passage.is_work
            or bool(re.search(r"(?i)gain|earn|pass|obtain|complet|achiev|became", passage.text))
        )
    if passage.section in ("certificates", "education"):
        return True
    concepts = [c.term.concept for c in found.covers if c.term]
    return any(implies(concept, "professional credential") for concept in concepts)


def _is_certain(question: Question, found: Match, opinion: Opinion | None) -> bool:
    if not question.demand.is_plain or found.passage.qualifier or found.lacking:
        return False
    if _is_only_mentioned(found) and not question.wants_credential:
        return False
    if _is_one_word(found) and re.search(rf"(?i) for .*\b{re.escape(found.option.text)} \w", found.passage.text):
        return False  # "Ordered lunch for sales meetings"
    if question.requirement.kind == "trait":
        return False  # "excellent" is not ours to say
    if any(_is_an_aside(one, found.passage) or overstates(one, found.passage) for one in found.covers):
        return False
    if len(found.covers) == 1 and found.grade >= Grade.KIND and not _is_one_word(found):
        return True
    if opinion and opinion.entailment is not None:
        if len(_loosely_shown(found, Grade.SIGN)) > 1:
            return False  # two loose words are too easily found in one line
        by_signs = 0.85 if found.passage.tells_a_deed else 0.95
        return opinion.entailment >= (0.7 if found.grade >= Grade.APART else by_signs)
    if opinion and _is_confirmed(question, found, opinion):
        return True
    if found.passage.language in ("de", "zh") and found.grade >= Grade.APART:
        return all(c.grade >= Grade.KIND or c.part.pieces for c in found.covers) and _is_compact(found)
    return found.grade >= Grade.KIND and _is_compact(found) and not _is_one_word(found)


def _is_confirmed(question: Question, found: Match, opinion: Opinion) -> bool:
    """Without entailment, signs need a second witness: the whole line must lie near the requirement in meaning."""
    passage = found.passage
    if question.language != passage.language or passage.language not in ("de", "zh"):
        return False
    if not (passage.is_work and passage.is_statement) or any(one.by_job for one in found.covers):
        return False
    loose = _loosely_shown(found, Grade.APART)
    if any(_MANAGING.search(part.text) and not _MANAGING.search(passage.text) for part in loose):
        return False
    return opinion.similarity >= (0.6 if loose else 0.4)


def _loosely_shown(found: Match, at_most: Grade) -> list[Part]:
    return [c.part for c in found.covers if c.grade <= at_most and not is_spelt_out(c.part, found.passage)]


def _is_an_aside(shown: Cover, passage: Passage) -> bool:
    """Whether the line only mentions the thing in passing. Tools and the people served may stand anywhere."""
    part = shown.part
    is_a_tool = part.role == "name" or bool(shown.term and is_named(shown.term.concept))
    if is_a_tool or shown.by_job or shown.grade == Grade.SIGN or part.among("people") or part.among("served"):
        return False
    return not cover(part, passage.gist).grade


def _is_one_word(found: Match) -> bool:
    """Whether all that is asked is one ordinary English word, met by that word somewhere in a sentence."""
    only = found.covers[0]
    is_ordinary = only.part.role != "name" and only.part.text.isalpha() and not only.part.text.isupper()
    in_a_sentence = found.passage.language == "en" and (found.passage.is_statement or found.passage.is_title)
    return len(found.covers) == 1 and only.grade == Grade.SAME and is_ordinary and in_a_sentence


def _is_compact(found: Match) -> bool:
    """Whether the line is so short that its words can only be about each other."""
    size = len(found.passage.text) / 3 if found.passage.language == "zh" else len(found.passage.words)
    return size <= len(found.covers) + 4 or fold(found.option.text) in found.passage.folded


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
