"""Keeps a person's name and contact details from a remote model, by swapping them for placeholders and back."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

_KINDS = "NAME|EMAIL|PHONE|LINK|ADDRESS|NUMBER|TEXT"
# Models sometimes drop the brackets, or escape them as Markdown.
_PLACEHOLDER = re.compile(rf"(?:(\\)?(\[))?(?P<kind>{_KINDS})\\?_(?P<number>\d+)(?(1)\\)(?(2)\])")
_UNFINISHED = re.compile(r"\\?\[?(?:[A-Z]{1,7}\\?_?\d*\\?)?\Z")
_LETTER = "[0-9A-Za-zÀ-ɏͰ-ӿ]"  # of scripts that put spaces between words
_PARTICLES = {"van", "von", "der", "den", "del", "mrs", "miss", "prof"}


class Mask:
    """Each spelling has its own placeholder, so `restore(hide(text))` is exactly `text`."""

    def __init__(self, details: Iterable[str]) -> None:
        found = {" ".join(detail.split()) for detail in details if len(detail.strip()) > 1}
        ordered = sorted(found, key=lambda detail: (-len(detail), detail))
        choices = [(_kind(detail), _whole(detail)) for detail in ordered]
        choices += [("NAME", part) for detail in ordered if _kind(detail) == "NAME" for part in _name_parts(detail)]
        choices.append(("TEXT", rf"(?:{_KINDS})\\?_\d+"))  # what only looks like a placeholder must come back too
        self._kinds = [kind for kind, _ in choices]
        self._pattern = re.compile("|".join(f"({pattern})" for _, pattern in choices)) if found else None
        self._numbers: dict[str, int] = {}
        self._originals: dict[tuple[str, str], str] = {}

    def hide(self, value: Any) -> Any:
        """Text, or every text inside a JSON value."""
        pattern = self._pattern
        return _each_text(value, lambda text: pattern.sub(self._placeholder, text)) if pattern else value

    def restore(self, value: Any, *, in_json: bool = False) -> Any:
        def original(match: re.Match[str]) -> str:
            text = self._originals.get((match["kind"], match["number"]))
            if text is None:
                return match[0]
            return json.dumps(text, ensure_ascii=False)[1:-1] if in_json else text

        return _each_text(value, lambda text: _PLACEHOLDER.sub(original, text))

    def settled(self, text: str) -> str:
        """A growing reply, less an ending that may yet turn out to be a placeholder."""
        tail = _UNFINISHED.search(text, max(0, len(text) - 20)) if self._originals else None
        return text[: tail.start()] if tail else text

    def _placeholder(self, match: re.Match[str]) -> str:
        kind = self._kinds[(match.lastindex or 1) - 1]
        number = self._numbers.setdefault(match[0], len(self._numbers) + 1)
        self._originals[kind, str(number)] = match[0]
        return f"[{kind}_{number}]"


def _kind(detail: str) -> str:
    if "@" in detail:
        return "LINK" if detail.startswith("@") else "EMAIL"
    if re.fullmatch(r"[\d\s()+./–-]+", detail):
        return "PHONE"
    if re.fullmatch(r"\S+\.[a-z]{2,}(/\S*)?", detail):
        return "LINK"
    if re.search(r"\d", detail):
        return "ADDRESS" if " " in detail else "NUMBER"
    return "NAME"


def _whole(detail: str) -> str:
    if _kind(detail) == "PHONE":
        digits = r"[\s()./–-]{0,3}".join(re.findall(r"\d", detail)) or re.escape(detail)
        return rf"[(+]{{0,2}}(?<!\d){digits}(?!\d)"
    words = r"\s+".join(map(re.escape, detail.split()))
    return _bounded(f"(?i:{words})", detail)


def _name_parts(name: str) -> list[str]:
    """A first or last name alone, only with its capital: "Rose", and not "sales rose"."""
    parts = [part for part in re.findall(r"[^\s,.()]{3,}", name) if part.lower() not in _PARTICLES]
    forms = {form for part in parts for form in (part, part.title(), part.upper()) if not form.islower()}
    return [_bounded(re.escape(form), form) for form in sorted(forms)]


def _bounded(pattern: str, text: str) -> str:
    # A line break inside JSON is a backslash and a letter.
    before = rf"(?:(?<!{_LETTER})|(?<=\\[nrt]))" if re.match(_LETTER, text[0]) else ""
    return before + pattern + (f"(?!{_LETTER})" if re.match(_LETTER, text[-1]) else "")


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _each_text(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_each_text(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
