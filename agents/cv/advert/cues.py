"""The word lists in data/, as patterns. Adverts mix languages, so a cue covers them all unless one is named."""

import re
from functools import cache
from pathlib import Path

import yaml

_LANGUAGES = ("en", "de", "zh")
_LETTER = "[a-zà-ÿß0-9]"
HAN = re.compile("[一-鿿]")


@cache
def _lists(language: str) -> dict[str, str]:
    path = Path(__file__).parent / "data" / f"{language}.yaml"
    return dict(yaml.safe_load(path.read_text(encoding="utf-8")))


def _expanded(name: str, language: str) -> str:
    choices = "|".join(_lists(language)[name].splitlines())
    return "(?:" + re.sub(r"<([a-z_]+)>", lambda inner: _expanded(inner[1], language), choices) + ")"


@cache
def pattern(name: str, language: str | None = None) -> str:
    choices = []
    for code in _LANGUAGES:
        if language in (None, code) and name in _lists(code):
            words = _expanded(name, code)
            choices.append(words if code == "zh" else f"(?<!{_LETTER}){words}(?!{_LETTER})")
    return f"(?i:{'|'.join(choices) or '(?!)'})"


@cache
def cue(name: str, language: str | None = None) -> re.Pattern[str]:
    return re.compile(pattern(name, language))


@cache
def built(template: str) -> re.Pattern[str]:
    """A regular expression in which <name> stands for a cue."""
    return re.compile(re.sub(r"(?<!\?P)<([a-z_]+)>", lambda name: pattern(name[1]), template))


def telling_words(text: str) -> list[str]:
    """The words, or Chinese characters, that say what a text is about."""
    words = re.findall(r"[一-鿿]|[^\W一-鿿]+[+#]*", text.lower())
    return [word for word in words if not cue("filler").fullmatch(word)]


def length(text: str) -> int:
    """In words; two Chinese characters count as one."""
    return len(text.split()) + len(HAN.findall(text)) // 2


def masked(text: str) -> str:
    """The same length, with brackets and fixed pairs blanked so that nothing splits inside them."""
    return built(r"\([^()]*\)|（[^（）]*）|<fixed_pair>").sub(lambda inner: "_" * len(inner[0]), text)
