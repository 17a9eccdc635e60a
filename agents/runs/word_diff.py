"""A word-by-word difference as escaped HTML, for pages and reports."""

import re
from difflib import SequenceMatcher
from html import escape

# Each Chinese character counts as a word.
_TOKEN = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+|\s+|.")
_SAME_LINE = 0.5


def diff_html(before: str, after: str) -> str:
    """Lines are paired first, so that a moved line is not shredded against its new neighbour."""
    old, new = before.splitlines(), after.splitlines()
    rows: list[str] = []
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            rows += map(escape, old[old_start:old_end])
        else:
            rows += _changed_lines(old[old_start:old_end], new[new_start:new_end])
    return "\n".join(rows)


def _changed_lines(old: list[str], new: list[str]) -> list[str]:
    if len(old) == len(new) == 1:
        return [_changed_words(old[0], new[0])]
    rows, used = [], 0
    for line in new:
        nearby = range(used, min(used + 8, len(old)))
        partner = next((index for index in nearby if _alike(old[index], line)), None)
        if partner is None:
            rows.append(_marked("ins", line))
        else:
            rows += [*(_marked("del", gone) for gone in old[used:partner]), _changed_words(old[partner], line)]
            used = partner + 1
    return rows + [_marked("del", gone) for gone in old[used:]]


def _alike(old: str, new: str) -> bool:
    first, second = ({token for token in _TOKEN.findall(line) if token.isalnum()} for line in (old, new))
    return bool(first and second) and len(first & second) >= _SAME_LINE * min(len(first), len(second))


def _changed_words(before: str, after: str) -> str:
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    parts = []
    matcher = SequenceMatcher(str.isspace, old, new, autojunk=len(new) > 1000)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        gone, come = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
        parts.append(escape(gone) if tag == "equal" else _marked("del", gone) + _marked("ins", come))
    return "".join(parts)


def _marked(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text)}</{tag}>" if text else ""
