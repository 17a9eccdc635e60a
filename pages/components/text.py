"""Showing people's and models' text as text. Streamlit would otherwise fetch its images and set its maths."""

import re

# Only signs that Markdown would act on, as a screen reader is given a widget's label with its backslashes.
_PUNCTUATION = re.compile(r"^[!-/:-@\[-`{-~]|[#$*<>@\[-`{-~]|[:&](?! )|(?<=\d)[.)](?!\S)")
# Streamlit finds links, emoji and icons after Markdown's escapes are gone; a word joiner keeps it from matching.
_LIVE_SYNTAX = re.compile(r"(:(?=[\w/+-])|@(?=\w)|(?<=www)(?=\.))", re.IGNORECASE)


def literal(text: object) -> str:
    """Markdown that shows exactly this text."""
    inert = _LIVE_SYNTAX.sub("\\1\u2060", str(text))
    return "  \n".join(_PUNCTUATION.sub(r"\\\g<0>", line.strip()) for line in inert.splitlines())


def points(score: float | None) -> str:
    """Scores are 0 to 1 inside, and 0 to 100 on screen."""
    return "–" if score is None else f"{score * 100:.0f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
