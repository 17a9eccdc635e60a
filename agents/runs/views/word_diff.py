"""A word-by-word difference as escaped HTML, for pages and reports."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from html import escape

# Each Chinese character counts as a word.
_TOKEN = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+|\s+|.")
_SAME_LINE = 0.5
_REACH = 20  # lines; how far away a reworded line is looked for


def diff_html(before: str, after: str) -> str:
    """Lines are paired first. One that only changed its place is marked as moved, and not as removed and new."""
    old, new = before.splitlines(), after.splitlines()
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    sources = _sources(old, new, blocks)
    paired = set(sources.values())
    rows: list[str] = []
    for tag, old_start, old_end, new_start, new_end in blocks:
        if tag == "equal":
            rows += map(escape, old[old_start:old_end])
            continue
        passed = old_start
        for index in range(new_start, new_end):
            if (source := sources.get(index)) is None:
                rows.append(_marked("ins", new[index]))
            elif passed <= source < old_end:
                rows += [_marked("del", old[gone]) for gone in range(passed, source) if gone not in paired]
                rows.append(_changed_words(old[source], new[index]))
                passed = source + 1
            else:
                rows.append(f'<span class="moved">{_changed_words(old[source], new[index])}</span>')
        rows += [_marked("del", old[gone]) for gone in range(passed, old_end) if gone not in paired]
    return "\n".join(rows)


def new_words(before: str, after: str) -> list[tuple[str, bool]]:
    """`after` in stretches, each with whether its words are new. Their order is not compared."""
    old, stretches = _words(before.casefold()), list[tuple[str, bool]]()
    for token in _TOKEN.findall(after):
        is_new = token.isalnum() and token.casefold() not in old
        if is_new and len(stretches) > 1 and not any(map(str.isalnum, stretches[-1][0])):
            token = stretches.pop()[0] + token  # the space between two new words
        goes_on = bool(stretches) and stretches[-1][1] == is_new
        stretches.append((stretches.pop()[0] + token if goes_on else token, is_new))
    return stretches


def _sources(old: list[str], new: list[str], blocks: Sequence[tuple[str, int, int, int, int]]) -> dict[int, int]:
    """For each changed line of `new` that has one, the line of `old` that it came from."""
    changed = [(range(i, j), range(k, m)) for tag, i, j, k, m in blocks if tag != "equal"]
    gone = {index: _words(old[index]) for indexes, _ in changed for index in indexes if old[index].strip()}
    come = {index: _words(new[index]) for _, indexes in changed for index in indexes if new[index].strip()}
    candidates = [(2.0, source, index) for source, index in _same_lines(old, gone, new, come)]
    for olds, news in changed:
        for index in (index for index in news if index in come):
            level = olds.start + min(index - news.start, len(olds))
            for source in (source for source in range(level - _REACH, level + _REACH) if source in gone):
                shared, sizes = len(gone[source] & come[index]), (len(gone[source]), len(come[index]))
                # In its own place, a line may have grown or shrunk a lot. Elsewhere it must be much the same.
                if shared and shared >= _SAME_LINE * (min(sizes) if source in olds else max(sizes)):
                    candidates.append((shared / max(sizes), source, index))
        if len(olds) == len(news) == 1 and olds[0] in gone and news[0] in come:
            candidates.append((0.0, olds[0], news[0]))
    sources: dict[int, int] = {}
    for _, source, index in sorted(candidates, key=lambda candidate: -candidate[0]):
        if source in gone and index not in sources:
            sources[index] = source
            del gone[source]
    return sources


def _same_lines(old: list[str], gone: Iterable[int], new: list[str], come: Iterable[int]) -> list[tuple[int, int]]:
    places: dict[str, list[int]] = {}
    for source in gone:
        places.setdefault(old[source], []).append(source)
    return [(places[new[index]].pop(0), index) for index in come if places.get(new[index])]


def _words(line: str) -> set[str]:
    return {token for token in _TOKEN.findall(line) if token.isalnum()}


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
