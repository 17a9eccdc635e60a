"""The typed operations that mend a table, and the checks of what they leave. Each only respells what is there."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, get_args

import pandas as pd

from ..data.cells import Cell, dates_of, day_number_read, is_missing, readings
from ..data.sheets import Sheet
from .rules import EMAIL, Rule, spaced

Mend = Literal["spaces", "variants", "dates", "numbers", "empty_rows", "duplicates"]
MENDS: tuple[Mend, ...] = get_args(Mend)  # in order: rows are compared only once their cells are mended
WORDS: dict[Mend, str] = {
    "spaces": "Stray spaces",
    "variants": "Another spelling of the same value",
    "dates": "Date not written as 2024-01-31",
    "numbers": "Number not written as 1234.50",
    "empty_rows": "Empty row",
    "duplicates": "Repeats an earlier row",
}
_ZONE_OR_FRACTION = re.compile(r":\d\d(?:[.,]\d+| ?(?:[ap]m)? ?(?:z|utc|gmt|[+-]\d\d:?\d\d))", re.I)


class Finding(NamedTuple):
    """`row` is its number in the file. `column` is empty for a whole row, and `after` where nothing was mended."""

    row: int
    column: str
    before: str
    after: str
    why: str


def frame_of(sheet: Sheet) -> pd.DataFrame:
    """Indexed by the rows' numbers in the file, with its empty rows."""
    rows = [*sheet.rows, *([""] * len(sheet.columns) for _ in sheet.empty)]
    return pd.DataFrame(rows, [*sheet.numbers, *sheet.empty], sheet.columns, dtype=object).sort_index()


def mended(frame: pd.DataFrame, rules: Sequence[Rule], mends: Iterable[Mend]) -> tuple[pd.DataFrame, list[Finding]]:
    frame, changes, chosen = frame.copy(), list[Finding](), set(mends)
    for mend in (mend for mend in MENDS if mend in chosen):
        if mend in ("empty_rows", "duplicates"):
            empty = (frame == "").all(axis="columns")
            going = empty if mend == "empty_rows" else frame.map(text_of).duplicated() & ~empty
            for number, row in zip(frame.index[going], frame[going].to_numpy().tolist(), strict=True):
                changes.append(Finding(number, "", ", ".join(map(text_of, row)).strip(", "), "", WORDS[mend]))
            frame = frame[~going]
            continue
        for rule in rules:
            before = frame[rule.column]
            new = {cell: after for cell in before.unique() if (after := _OPERATIONS[mend](cell, rule)) != cell}
            hit = before[before.isin(new)]
            changes += [
                Finding(number, rule.column, text_of(cell), text_of(new[cell]), WORDS[mend])
                for number, cell in zip(hit.index, hit, strict=True)
            ]
            frame.loc[hit.index, rule.column] = pd.Series([new[cell] for cell in hit], hit.index, dtype=object)
    return frame, changes


def text_of(cell: Cell) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else "" if cell is None else str(cell)


def _meanings(found: dict[str, Cell], rule: Rule) -> list[Cell]:
    return (
        [found[rule.convention]]
        if rule.convention and rule.convention in found
        else list(dict.fromkeys(found.values()))
    )


def _date(cell: Cell, rule: Rule) -> Cell:
    if rule.kind != "date" or _ZONE_OR_FRACTION.search(str(cell)):  # writing those as plain dates would lose something
        return cell
    dated = day_number_read(cell) if rule.day_numbers else cell
    return meant[0] if len(meant := _meanings(dates_of(dated), rule)) == 1 else cell


def _number(cell: Cell, rule: Rule) -> Cell:
    if rule.kind != "number" or not isinstance(cell, str) or len(rule.currencies) > 1 or re.search(r"\d[eE]", cell):
        return cell
    if len(meant := _meanings(found := readings(cell), rule)) != 1:
        return cell
    # From its own digits, so that 12.50 keeps its places and nothing is rounded.
    mark = next(mark for mark, value in found.items() if value == meant[0])
    whole, _, places = ("".join(str(int(c)) for c in part if c.isdecimal()) for part in cell.partition(mark))
    plain = "-" * (float(meant[0] or 0) < 0) + (whole or "0") + f".{places}" * bool(places)
    return plain + "%" * ("%" in cell) if float(plain) == meant[0] else cell


_OPERATIONS: dict[Mend, Callable[[Cell, Rule], Cell]] = {
    "spaces": lambda cell, rule: spaced(cell),
    "variants": lambda cell, rule: rule.same.get(cell, cell) if isinstance(cell, str) else cell,
    "dates": _date,
    "numbers": _number,
}


def left_over(frame: pd.DataFrame, rules: Sequence[Rule]) -> list[Finding]:
    """What breaks a rule in a mended table. Only the person can know what these should be."""
    return sorted((finding for rule in rules for finding in _broken(frame[rule.column], rule)), key=lambda f: f.row)


def _broken(column: "pd.Series[str]", rule: Rule) -> Iterator[Finding]:
    faults = {cell: _fault(cell, rule) for cell in column.unique()}
    repeated = column.duplicated() & (column != "") & rule.unique
    for number, cell, again in zip(column.index, column, repeated, strict=True):
        if why := faults[cell] or "Used in an earlier row too" * again:
            yield Finding(number, rule.column, text_of(cell), "", why)


def _fault(cell: Cell, rule: Rule) -> str:
    if cell == "" or (rule.kind != "text" and is_missing(cell)):
        return "No value" if rule.required or cell != "" else ""
    if rule.kind == "email":
        return "" if EMAIL.fullmatch(str(cell)) else "Not an email address"
    if rule.kind == "text":
        return f"Perhaps the same as “{rule.alike[str(cell)]}”" if cell in rule.alike else ""
    if rule.kind == "date":
        meant = _meanings(dates_of(cell), rule)
    else:
        plain = re.fullmatch(r"-?\d+(?:\.\d+)?%?", str(cell)) and rule.convention and len(rule.currencies) < 2
        meant = [readings(cell).get(".")] if plain and "." in readings(cell) else _meanings(readings(cell), rule)
    if len(meant) != 1:
        return f"Could mean {meant[0]} or {meant[1]}" if meant else f"Not a {rule.kind}"
    if len(rule.currencies) > 1:
        return "The column mixes currencies"
    if isinstance(value := meant[0], int | float):
        if rule.lowest is not None and value < rule.lowest:
            return f"Below {rule.lowest:g}"
        if rule.highest is not None and value > rule.highest:
            return f"Above {rule.highest:g}"
    return ""
