"""Whether a met verdict is firm enough for the tailor to write the advert's words into the CV."""

import re

from ...lang.vocabulary import is_named
from ...lang.words import fold
from .matching import Cover, Grade, Match, cover, is_spelt_out, overstates
from .meaning import Opinion
from .parts import Part
from .passages import Passage
from .question import Question
from .shortfalls import is_only_mentioned

_MANAGING = re.compile(r"(?i)manag|(?<!an)(?<!beg)leit|führung|verantwort|steuer|管理|统筹|主导")


def is_certain(question: Question, found: Match, opinion: Opinion | None) -> bool:
    if not question.demand.is_plain or found.passage.qualifier or found.lacking:
        return False
    if is_only_mentioned(found) and not question.wants_credential:
        return False
    if is_one_word(found) and re.search(rf"(?i) for .*\b{re.escape(found.option.text)} \w", found.passage.text):
        return False  # "Ordered lunch for sales meetings"
    if question.requirement.kind == "trait":
        return False  # "excellent" is not ours to say
    if any(_is_an_aside(one, found.passage) or overstates(one, found.passage) for one in found.covers):
        return False
    if len(found.covers) == 1 and found.grade >= Grade.KIND and not is_one_word(found):
        return True
    if opinion and opinion.entailment is not None:
        if len(_loosely_shown(found, Grade.SIGN)) > 1:
            return opinion.entailment >= 0.98  # two loose words are easily found in one line by chance
        by_signs = 0.85 if found.passage.tells_a_deed else 0.95
        return opinion.entailment >= (0.7 if found.grade >= Grade.APART else by_signs)
    if opinion and _is_confirmed(question, found, opinion):
        return True
    if found.passage.language in ("de", "zh") and found.grade >= Grade.APART:
        return all(c.grade >= Grade.KIND or c.part.pieces for c in found.covers) and _is_compact(found)
    return found.grade >= Grade.KIND and _is_compact(found) and not is_one_word(found)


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


def is_one_word(found: Match) -> bool:
    """Whether all that is asked is one ordinary English word, met by that word somewhere in a sentence."""
    only = found.covers[0]
    is_ordinary = only.part.role != "name" and only.part.text.isalpha() and not only.part.text.isupper()
    in_a_sentence = found.passage.language == "en" and (found.passage.is_statement or found.passage.is_title)
    return len(found.covers) == 1 and only.grade == Grade.SAME and is_ordinary and in_a_sentence


def _is_compact(found: Match) -> bool:
    """Whether the line is so short that its words can only be about each other."""
    size = len(found.passage.text) / 3 if found.passage.language == "zh" else len(found.passage.words)
    return size <= len(found.covers) + 4 or fold(found.option.text) in found.passage.folded
