"""Finds figures in a model's text that its sources do not give."""

import re

_FIGURE = re.compile(r"(?<![A-Za-z\d.,\[])(?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,]\d+)?)(?![\d\]])( ?%)?")
MARK = " (not in the data)"


def with_unsupported_marked(text: str, sources: str) -> str:
    """A figure is supported if a source has it, to the places that it is written with. A percentage needs one."""
    known = [(_value(found)[0], bool(found[1])) for found in _FIGURE.finditer(_percent_signs(sources))]

    def marked(found: re.Match[str]) -> str:
        value, places = _value(found)
        close = (percent for other, percent in known if abs(other - value) <= 0.5001 * 10**-places)
        return found[0] if any(percent or not found[1] for percent in close) else found[0] + MARK

    return _FIGURE.sub(marked, text.replace(MARK, ""))


def _percent_signs(text: str) -> str:
    return re.sub(r" (?:per ?cent|Prozent)\b", "%", text)


def _value(found: re.Match[str]) -> tuple[float, int]:
    digits = re.sub(r",(?=\d{3}(?!\d))", "", found[0].rstrip(" %")).replace(",", ".")
    return float(digits), len(digits.partition(".")[2])
