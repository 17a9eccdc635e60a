"""What each column of a table should hold, worked out from what it mostly does hold."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

from ..data.cells import Cell, currencies_of, dates_of, is_missing, readings, value_kind, with_day_numbers_read
from ..data.grid import tidy
from ..data.sheets import Sheet

EMAIL = re.compile(r"[^@\s]{1,64}@[^@\s.]{1,63}(?:\.[^@\s.]{1,63}){1,8}")
_A_CODE = re.compile(r"(?:\b|_)(?:id|code|zip|postcode|plz|phone|tel|mobile|sku|ref|isbn|iban|version)(?:\b|_)", re.I)
_NEARLY_ALL = 0.9
_MOST_CATEGORIES = 300


class Rule(BaseModel):
    """`convention` is the decimal mark, or which comes first in a date, where the table settles it.

    `same` maps a spelling to the one that is kept, and `alike` to one that it may be a slip for.
    """

    column: str
    kind: Literal["text", "number", "date", "email"] = "text"
    convention: str | None = None
    currencies: list[str] = []
    day_numbers: bool = False
    required: bool = False
    unique: bool = False
    lowest: float | None = None
    highest: float | None = None
    same: dict[str, str] = {}
    alike: dict[str, str] = {}

    @property
    def words(self) -> str:
        parts = [
            {"text": "text", "number": "numbers", "date": "dates", "email": "email addresses"}[self.kind],
            *[f"in {' and '.join(self.currencies)}"] * bool(self.currencies),
            *[f"{self.convention} first"] * (self.convention in ("day", "month")),
            *["always filled in"] * self.required,
            *["each one different"] * self.unique,
            *[f"at least {self.lowest or 0:g}"] * (self.lowest is not None),
            *[f"at most {self.highest or 0:g}"] * (self.highest is not None),
        ]
        return f"{self.column}: {', '.join(parts)}"


def spaced(cell: Cell) -> Cell:
    """With single spaces, and none at its ends. Line breaks stay."""
    return re.sub(r"[ \t]+", " ", text) if isinstance(text := tidy(cell), str) else text


def profile(sheet: Sheet, merge_spellings: bool = True) -> list[Rule]:
    columns = [list(map(spaced, cells)) for cells in zip(*dict.fromkeys(map(tuple, sheet.rows)), strict=True)]
    rules = [_rule(title, column, merge_spellings) for title, column in zip(sheet.columns, columns, strict=True)]
    for kind, read, usual, chosen in (
        ("number", readings, sheet.usual_mark, None),
        ("date", dates_of, None, sheet.order),
    ):
        # A column's own cells settle how it is read. Where they say nothing, the other columns do.
        shown = {
            rule.column: {next(iter(found)) for cell in set(column) if len(found := read(cell)) == 1}
            for rule, column in zip(rules, columns, strict=True)
            if rule.kind == kind
        }
        anywhere = set().union(*shown.values())
        for rule in (rule for rule in rules if rule.kind == kind):
            signs = shown[rule.column] or anywhere
            rule.convention = chosen or (next(iter(signs)) if len(signs) == 1 else None if signs else usual)
    return rules


def _rule(title: str, column: list[Cell], merge_spellings: bool) -> Rule:
    dated = with_day_numbers_read(title, column)
    filled = [cell for cell in column if cell != ""]
    counts = Counter(str(cell) for cell in filled)
    is_code = bool(_A_CODE.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title)))
    rule = Rule(column=title, day_numbers=dated != column, required=len(filled) >= _NEARLY_ALL * len(column) >= 4)
    kind = value_kind(dated)[0]
    rule.unique = is_code and bool(re.search(r"id\b", title, re.I)) and len(counts) >= _NEARLY_ALL * len(filled) > 4
    if kind == "date" or (kind and not is_code):
        rule.kind = kind or "text"
        rule.currencies = sorted(set(currencies_of(counts).values()) - {""})
    elif 2 * sum(count for text, count in counts.items() if EMAIL.fullmatch(text)) > len(filled):
        rule.kind = "email"
    elif not is_code:
        _find_variants(rule, counts, merge_spellings)
    return rule


def _find_variants(rule: Rule, counts: Counter[str], merge_spellings: bool) -> None:
    groups: dict[str, list[str]] = {}
    for text in (text for text in counts if not is_missing(text) and not any(map(str.isdigit, text))):
        groups.setdefault(text.lower(), []).append(text)
    kept = {
        key: max(texts, key=lambda text: (counts[text], text not in (key, key.upper()), text != key))
        for key, texts in groups.items()
    }
    sizes = {key: sum(counts[text] for text in texts) for key, texts in groups.items()}
    # Only where values repeat is a rare one likely to be a slip, and not another person or place.
    if len(groups) <= min(_MOST_CATEGORIES, 0.6 * counts.total()):
        for rare in (key for key in groups if 5 <= len(key) <= 60):
            near = [(key, slip) for key in groups if sizes[key] > sizes[rare] and (slip := _slip(rare, key))]
            if len(near) == 1 and merge_spellings and near[0][1] == "plain" and sizes[near[0][0]] >= 2 * sizes[rare]:
                kept[rare] = kept[near[0][0]]
            elif near:
                rule.alike[kept[rare]] = kept[near[0][0]]
    rule.same = {text: kept[key] for key, texts in groups.items() for text in texts if text != kept[key]}


def _slip(rare: str, usual: str) -> Literal["plain", "possible", ""]:
    """Swapped, doubled or dropped letters are plain slips. A different letter may be meant: Iceland, Ireland."""
    if abs(len(rare) - len(usual)) > 1:
        return ""
    at = next(
        (i for i, (one, other) in enumerate(zip(rare, usual, strict=False)) if one != other), min(len(rare), len(usual))
    )
    shorter, longer = sorted((rare, usual), key=len)
    if len(rare) != len(usual):
        if longer[at + 1 :] != shorter[at:]:
            return ""
        inside = 0 < at < len(longer) - 1 and longer is usual and longer[at - 1 : at + 2].isalpha()
        return "plain" if inside or longer[at] == longer[at - 1] or longer[at] in " -." else "possible"
    if rare[at + 2 :] == usual[at + 2 :] and rare[at : at + 2] == usual[at : at + 2][::-1]:
        return "plain"
    return "possible" if rare[at + 1 :] == usual[at + 1 :] and " " not in rare[max(at - 1, 0) : at] else ""


def merge(rule: Rule, values: Iterable[str], wrong: str, right: str) -> bool:
    """Has `wrong` become `right`, in any letter case. False if the column does not have it."""
    found = [value for value in values if wrong.lower() in (value.lower(), rule.same.get(value, "").lower())]
    rule.same |= dict.fromkeys(found, right)
    if found:
        rule.same.pop(right, None)
    return bool(found)
