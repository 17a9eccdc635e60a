"""A language model lists what an advert asks for. Each item must come from a line that the advert really has."""

import re
from typing import Any, Literal

from pydantic import BaseModel

from ...engine import Context
from ...engine.errors import UnusableReply
from ..lang.language import detect_language
from ..lang.words import content_words
from ..llm.prompting import items, request, squashed
from ..model import Requirement

_MOST_REQUIREMENTS = 32
_WRAP = re.compile(r"(?<=[^\W\d_]|,) *\n *(?=[a-zß-ÿ]{2})")
_BREAK = re.compile(r"\n|(?<=[\w)]{4}[.!?]) +(?=[A-ZÀ-Þ])|(?<=[。！？])|\s[•▪●]")
_SHORTEST_WRAPPED = 60


class Listed(BaseModel):
    line: int
    text: str
    kind: Literal["years", "education", "credential", "language", "skill", "duty", "trait"]
    need: Literal["nice", "must", "knockout"]


class Requirements(BaseModel):
    requirements: list[Listed]


async def list_requirements(advert: str, context: Context, instructions: str = "") -> list[Requirement]:
    def show(partial: Any) -> str:
        return "\n".join(f"- {item['text']}" for item in items(partial, "requirements") if item.get("text"))

    sentences = dict(enumerate(_sentences(advert), 1))
    numbered = "\n".join(f"{number}: {text}" for number, text in sentences.items())
    asked = request("advert_reader", instructions, advert=numbered)
    reply = await context.ask_for(Requirements, asked, "reviewer", show=show)
    language = detect_language(advert)
    real = {
        squashed(item.text): item
        for item in reply.requirements
        if set(content_words(item.text, language)) & set(content_words(sentences.get(item.line, ""), language))
        or (squashed(item.text) and squashed(item.text) in squashed(sentences.get(item.line, "")))
    }
    if not real:
        raise UnusableReply("The model listed nothing that the advert says.")
    return [
        Requirement(
            id=f"R{number}",
            text=" ".join(item.text.split()),
            source=sentences[item.line],
            importance="nice" if item.need == "nice" else "must",
            kind="skill" if item.kind == "duty" else item.kind,
            knockout=item.need == "knockout",
            duty=item.kind == "duty",
        )
        for number, item in enumerate(list(real.values())[:_MOST_REQUIREMENTS], 1)
    ]


def _sentences(advert: str) -> list[str]:
    def mend(wrap: re.Match[str]) -> str:
        is_full = "\n" not in advert[max(0, wrap.start() - _SHORTEST_WRAPPED) : wrap.start()]
        return " " if is_full else "\n"

    pieces = (" ".join(piece.split()).lstrip("•▪●*- ") for piece in _BREAK.split(_WRAP.sub(mend, advert)))
    return [piece for piece in pieces if squashed(piece)]
