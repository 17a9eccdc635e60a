"""What a PDF's character stands for, where its font does not say so in Unicode."""

import re
from string import ascii_lowercase, digits

ICON = "\ufffc"
# TeX's bitmap fonts give their own slot numbers. Python takes several of these for white space.
TEX_CODES = {
    "\x0f": "•", "\x10": "“", "\x11": "”", "\x13": "«", "\x14": "»", "\x15": "–", "\x16": "—",
    "\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl", "\x88": "•",
}  # fmt: skip
_ICON_FONT = re.compile(r"(?i)awesome|icon|marvosym|phosphor|material.?symbols|webdings|emoji")
_BULLET_FONT = re.compile(r"(?i)wingding|dingbat|^(?:open)?symbol|msam")


def _run(first: int, characters: str) -> dict[str, str]:
    return {chr(code): character for code, character in enumerate(characters, first)}


# Old-style digits, small capitals and rare ligatures, in the private use area.
_ADOBE = _run(0xF730, digits) | _run(0xF761, ascii_lowercase)
_LIBERTINE = (
    _run(0xE020, digits)
    | _run(0xE051, ascii_lowercase)
    | {"\ue039": "ft", "\ue03c": "tt", "\ue048": "Qu", "\ue049": "Th"}
)


def meaning(character: str, font: str) -> str:
    """Letters, a bullet, ICON, or the replacement character."""
    private = "\ue000" <= character <= "\uf8ff"
    if _BULLET_FONT.search(font) and (private or not re.search("(?i)symbol", font)):
        return "•"
    if character in "\uf0b7\uf0a7":
        return "•"
    if _ICON_FONT.search(font):
        return ICON
    if private:
        return (_LIBERTINE if re.search("Libertin|Biolinum", font) else _ADOBE).get(character, ICON)
    if character < " " or "\x7f" <= character <= "\x9f":
        return TEX_CODES.get(character, "\ufffd")
    return character
