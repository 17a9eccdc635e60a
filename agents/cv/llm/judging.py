"""A strong model lists and judges requirements, with quotes that must be real."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel

from ...engine import Context
from ..advert import make_requirement
from ..assess.judge import core_phrase
from ..describe import VERDICT_WORDS
from ..lang.vocabulary import find_terms, implies, is_named
from ..lang.words import content_words, tokens
from ..model import Cv, Fact, Requirement, Support, Verdict
from .prompting import numbered, request, squashed

_MOST_REQUIREMENTS = 40
_SHORTEST_QUOTE = 4


class Listed(BaseModel):
    text: str
    source: str
    importance: Literal["must", "nice"]


class Requirements(BaseModel):
    requirements: list[Listed]


class Judged(BaseModel):
    requirement: str
    quotes: list[str]
    verdict: Verdict


class Verdicts(BaseModel):
    verdicts: list[Judged]


async def list_requirements(advert: str, language: str, context: Context) -> list[Requirement]:
    def show(partial: Any) -> str:
        return "".join(f"- {item.get('text', '')}\n" for item in items(partial, "requirements")).rstrip()

    reply = await context.ask_for(Requirements, request("requirements", advert=advert), "reviewer", show=show)
    words = set(content_words(advert, language))
    real = {
        squashed(item.text): item
        for item in reply.requirements
        if squashed(item.source) and squashed(item.source) in squashed(advert)
        if (asked := set(content_words(core_phrase(item.text, language), language))) and asked <= words
    }
    listed = enumerate(list(real.values())[:_MOST_REQUIREMENTS], 1)
    return [make_requirement(f"R{number}", item.text, item.importance, item.source) for number, item in listed]


async def second_opinion(supports: Sequence[Support], cv: Cv, facts: Sequence[Fact], context: Context) -> list[Support]:
    """The model is asked only about skills that the built-in judge is not sure of. Levels and years stay with code."""
    open_ = {s.requirement.id: s for s in supports if s.requirement.kind in ("skill", "trait") and not s.certain}
    if not open_:
        return list(supports)
    texts = {line.id: line.text for line in cv.lines if line.kind not in ("heading", "name", "contact")}
    texts |= {fact.id: fact.text for fact in facts if not fact.denied}

    def checked(item: Judged) -> Support:
        support = open_[item.requirement]
        if item.verdict == "missing":
            return Support(
                requirement=support.requirement, verdict="missing", reason="The reviewer found nothing for this."
            )
        evidence = tuple(dict.fromkeys(filter(None, (quoted_line(quote, texts) for quote in item.quotes))))
        if not evidence or not _names_are_shown(
            support.requirement, " ".join(texts[key] for key in evidence), cv.language
        ):
            return support
        reason = f"The reviewer reads these lines as showing {'it' if item.verdict == 'met' else 'part of it'}."
        return support.model_copy(update={"verdict": item.verdict, "evidence": evidence, "reason": reason})

    def show(partial: Any) -> str:
        whole = (item for item in items(partial, "verdicts") if item.get("verdict") in VERDICT_WORDS)
        found = (
            checked(Judged.model_construct(**{"quotes": [], **item}))
            for item in whole
            if str(item.get("requirement")) in open_
        )
        return "".join(f"- {VERDICT_WORDS[support.verdict]}: {support.requirement.text}\n" for support in found)

    listed = "\n".join(f"[{key}] {support.requirement.text}" for key, support in open_.items())
    reply = await context.ask_for(
        Verdicts, request("verdicts", cv=numbered(cv, facts), requirements=listed), "reviewer", show=show
    )
    revised = {item.requirement: checked(item) for item in reply.verdicts if item.requirement in open_}
    return [revised.get(support.requirement.id, support) for support in supports]


def items(partial: Any, key: str) -> list[dict[str, Any]]:
    """The records so far in one list of a reply that is still arriving, and may be malformed."""
    found = partial.get(key) if isinstance(partial, dict) else None
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def quoted_line(quote: object, texts: dict[str, str]) -> str | None:
    wanted = squashed(str(quote).split("] ", 1)[-1] if str(quote).startswith("[") else str(quote))
    matches = (key for key, text in texts.items() if wanted in squashed(text))
    return next(matches, None) if len(wanted) >= _SHORTEST_QUOTE else None


def _names_are_shown(requirement: Requirement, evidence: str, language: str) -> bool:
    """A real quote about something else must not prove a named tool or method."""
    have = [term.concept for term in find_terms(evidence, language)]
    terms = find_terms(requirement.text, language)
    shown = [any(implies(concept, term.concept) for concept in have) for term in terms if is_named(term.concept)]
    for token in tokens(requirement.text):
        looks_named = token.text[1:] != token.text[1:].lower() or (
            language == "en" and token.start and token.text.istitle()
        )
        if looks_named and not any(term.start <= token.start < term.end and is_named(term.concept) for term in terms):
            covering = [term.concept for term in terms if term.start <= token.start < term.end]
            shown.append(
                squashed(token.text) in squashed(evidence) or any(implies(c, w) for c in have for w in covering)
            )
    return any(shown) if shown and " or " in requirement.text else all(shown)
