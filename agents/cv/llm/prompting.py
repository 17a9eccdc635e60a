"""Prompts are files beside this one. People's text goes in as labelled material, never as instructions."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ...engine import Message, Model, Request
from ..model import Cv, Fact


@cache
def prompt(name: str) -> str:
    return (Path(__file__).parent / "prompts" / f"{name}.txt").read_text(encoding="utf-8").strip()


def request(name: str, *, max_tokens: int = 6000, **material: str) -> Request:
    body = "\n\n".join(f"<{tag}>\n{text.strip()}\n</{tag}>" for tag, text in material.items() if text.strip())
    return Request((Message("system", prompt(name)), Message("user", body)), max_tokens=max_tokens, temperature=0)


def by_example(name: str, task: str, max_tokens: int) -> Request:
    """For small models. The file holds the instruction, then tasks and answers, between lines of three dashes."""
    instruction, *turns = prompt(name).split("\n---\n")
    examples = (Message("assistant" if index % 2 else "user", turn) for index, turn in enumerate(turns))
    return Request(
        (Message("system", instruction), *examples, Message("user", task)), max_tokens=max_tokens, temperature=0
    )


def numbered(cv: Cv, facts: Iterable[Fact] = ()) -> str:
    rows = [f"[{line.id}] {line.text}" for line in cv.lines]
    return "\n".join(rows + [f"[{fact.id}] {fact.text}" for fact in facts if not fact.denied])


def is_strong(model: Model | None) -> bool:
    """A small model judges worse than the built-in models do, so it is given only single lines to reword."""
    return model is not None and not getattr(model, "small", False)


def squashed(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
