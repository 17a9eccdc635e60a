"""A language model's ideas for rules and merges. A rule can only flag a cell, and a merge needs both values present."""

import re
from collections import Counter
from difflib import SequenceMatcher

from pydantic import BaseModel

from ...engine import Context, Message, Request
from ..data.sheets import Sheet
from .rules import Rule, merge, spaced

_MOST_VALUES = 40
_MOST_COLUMNS = 40
_ALIKE = 0.85
_TASK = """You help to clean a table. You see each column's kind and its commonest values, with their counts.
In "merges", list values of one column that surely mean the same thing, such as a misspelling or an abbreviation, and \
the value of that column to keep. Leave apart what could be two different things.
In "limits", give the lowest or highest possible value of a column of numbers, where its meaning makes that certain.
In "unique", name the columns that identify a row. Any list may be empty."""


class _Merge(BaseModel):
    column: str
    value: str
    keep: str


class _Limit(BaseModel):
    column: str
    lowest: float | None = None
    highest: float | None = None


class Proposal(BaseModel):
    merges: list[_Merge] = []
    limits: list[_Limit] = []
    unique: list[str] = []


def values_in(sheet: Sheet) -> dict[str, Counter[str]]:
    columns = zip(sheet.columns, zip(*sheet.rows, strict=True), strict=True)
    return {title: Counter(str(spaced(cell)) for cell in cells if spaced(cell) != "") for title, cells in columns}


async def take_proposals(sheet: Sheet, rules: list[Rule], context: Context) -> None:
    values, by_column = values_in(sheet), {rule.column: rule for rule in rules}
    listing = "\n".join(
        f"{rule.column} ({rule.kind}): "
        + "; ".join(
            f"{value[:60]} ({n})"
            for value, n in values[rule.column].most_common(_MOST_VALUES if rule.kind == "text" else 5)
        )
        for rule in rules[:_MOST_COLUMNS]
        if rule.kind in ("text", "number")
    )
    request = Request((Message("system", _TASK), Message("user", listing)), max_tokens=1500, temperature=0)
    proposal = await context.ask_for(Proposal, request, show=lambda partial: "")
    small = getattr(context.model(), "small", False)
    for item in proposal.merges:
        rule, present = by_column.get(item.column), values.get(item.column, ())
        both = item.value in present and item.keep in present and item.value.lower() != item.keep.lower()
        if rule and rule.kind == "text" and both and re.findall(r"\d+", item.value) == re.findall(r"\d+", item.keep):
            keep = rule.same.get(item.keep, item.keep)
            if not small:
                merge(rule, present, item.value, keep)
            elif SequenceMatcher(None, item.value, keep).ratio() >= _ALIKE:  # a small model's idea is only passed on
                rule.alike[item.value] = keep
    for limit in () if small else proposal.limits:
        if (rule := by_column.get(limit.column)) and rule.kind == "number":
            rule.lowest, rule.highest = limit.lowest, limit.highest
    for name in () if small else by_column.keys() & proposal.unique:
        by_column[name].unique = True
