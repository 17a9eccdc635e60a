"""Group a PDF's words into the pieces of its lines."""

import re
import statistics
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

from ..periods import is_period
from ..plain import CJK, YEAR, repaired, split_marker
from .columns import Piece, as_rows
from .ink import Ink
from .paragraphs import Look
from .pdf_codes import ICON
from .pdf_glyphs import Word


def as_pieces(words: list[Word], ink: Ink) -> list[Piece]:
    # Text is drawn twice for a shadow or a bold effect.
    words = list({(word.text, round(word.left / 2), round(word.baseline / 2)): word for word in words}.values())
    stops = Counter(round(group[0].left) for group in _groups(words, set()))
    groups = _groups(words, {left for left, count in stops.items() if count > 1})
    stubs = [
        Piece("", group[0].left, group[-1].right, group[0].baseline, group[0].look, index)
        for index, group in enumerate(groups)
    ]
    pieces = []
    after_icon: dict[tuple[int, Look], list[Piece]] = {}
    for row in as_rows(stubs):
        # Bullets and changes of font may come later in the file than the words beside them.
        merged: list[tuple[int, list[Word]]] = []
        for stub in row:
            order = stub.order or 0
            group = groups[order]
            if merged and _adjoins(merged[-1][1], group[0], 0.4):
                group[0].spaced = group[0].left - merged[-1][1][-1].right > group[0].look.size * 0.12
                group = merged.pop()[1] + group
            merged.append((order, group))
        for order, group in merged:
            if piece := _piece(group, order):
                if group[0].text == ICON:
                    after_icon.setdefault((round(piece.left), piece.look), []).append(piece)
                elif not piece.bullet:
                    piece.bullet = ink.has_dot(piece.left, piece.baseline, piece.look.size, _clear_from(piece, groups))
                pieces.append(piece)
    for items in after_icon.values():
        _mark_list(items)
    return pieces


def _clear_from(piece: Piece, groups: list[list[Word]]) -> float:
    """Where other text to its left ends. A full stop or a rating's dot in the next column is no bullet."""
    level = (group for group in groups if abs(group[-1].baseline - piece.baseline) < piece.look.size)
    ends = (group[-1].right + 1 for group in level if len(group) > 1 or len(group[0].text) > 1)
    return max((end for end in ends if end < piece.left), default=0.0)


def _mark_list(items: list[Piece]) -> None:
    """An icon before a sentence, or in a list of them, is a bullet. Before a date or an address it is an ornament."""
    for item in items:
        item.bullet = len(re.findall(r"[^\W\d]\S*", item.text)) > 5 and not (YEAR.search(item.text) or "@" in item.text)
    if sum(item.bullet for item in items) * 2 > len(items):
        for item in items:
            item.bullet = not is_period(item.text)


def _groups(words: list[Word], stops: set[int]) -> list[list[Word]]:
    """`stops` are places where several lines start. A narrow gap before one is the edge of a column."""
    groups: list[list[Word]] = []
    gaps = [0.0, *(word.left - last.right for last, word in pairwise(words)), 0.0]
    stretched = _stretched(words)
    for index, word in enumerate(words):
        last = groups[-1][-1] if groups else word
        reach = 1.3 if word.spaced and word.look == last.look else 0.85
        # In justified text, all the spaces of a line are equally wide, however wide that is.
        even = any(abs(gaps[index] - gaps[other]) < 0.4 for other in (index - 1, index + 1))
        mid_sentence = (
            word.text[0].islower() and last.text.islower() and "@" not in word.text and word.look == last.look
        )
        if index in stretched:
            reach = 10
        elif even + word.typed_space + mid_sentence > 1:
            reach = 10 if mid_sentence else 3
        elif word.tracking > word.look.size * 0.05 and word.look == last.look:
            reach += 2 * word.tracking / word.look.size
        elif round(word.left) in stops and groups and len(groups[-1]) < 6:
            reach = 0.42
        if groups and _adjoins(groups[-1], word, reach):
            word.spaced = word.spaced or gaps[index] > word.look.size
            groups[-1].append(word)
        else:
            groups.append([word])
    return groups


def _stretched(words: list[Word]) -> set[int]:
    """The words after the first in each justified line: three or more, of one look and equally far apart."""
    found: set[int] = set()
    for (_, look), run in groupby(range(len(words)), lambda index: (round(words[index].baseline), words[index].look)):
        line = [index for index in run if any(map(str.isalnum, words[index].text))]
        gaps = [words[second].left - words[first].right for first, second in pairwise(line)]
        latin = not any(re.search(f"[{CJK}@]", words[index].text) for index in line)
        prose = any(words[index].text.islower() for index in line)  # a row of skill tags is evenly spaced too
        if len(gaps) > 1 and max(gaps) - min(gaps) < look.size * 0.1 and latin and prose:
            found.update(line[1:])
    return found


def _adjoins(group: list[Word], word: Word, reach: float) -> bool:
    last = group[-1]
    size = min(last.look.size, word.look.size)
    is_rating = re.fullmatch(r"\W{3,}", last.text)
    if (
        len(group) == 1
        and not is_rating
        and (last.text == ICON or split_marker(repaired(last.text) + " A") == (True, "A"))
    ):
        size, reach = word.look.size, 3.0  # a list marker
    elif word.text == ICON:
        return False
    elif len(last.text) == len(word.text) == 1 and word.text.isalpha():
        reach = max(reach, 1.3)  # s p a c e d letters
    level = abs(word.baseline - last.baseline) < max(size, last.look.size) * 0.5
    return level and max(last.left - 1, last.right - size * 0.6) < word.left < last.right + size * reach


def _piece(words: list[Word], order: int) -> Piece | None:
    start = words[0].left if words[0].text != ICON and words[0].text != "\ufffd" else None
    words = [replace(word, text=repaired(word.text).strip()) for word in words]
    words = [word for word in words if word.text.strip(ICON + "\ufffd\u200b")]
    if len(words) > 3 and all(len(word.text) == 1 and not word.text.isdigit() for word in words):
        _close_up(words)
    text = "".join((" " if word.spaced else "") + word.text for word in words).strip()
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    bullet, rest = split_marker(text)
    if bullet and text[0] in "-–" and (is_period(f"2000 {text}") or is_period(f"2000 {text} 2000")):
        bullet, rest = False, text  # the second half of a period
    if not any(map(str.isalnum, rest)):
        return None
    marker = len(text[: len(text) - len(rest)].replace(" ", ""))
    while marker >= len(words[0].text):
        marker -= len(words.pop(0).text)
    first = words[0]
    left = first.left + (first.right - first.left) * marker / len(first.text)
    if start is not None and not bullet:
        left = start  # the line may open with what was once a space
    looks: Counter[Look] = Counter()
    for word in words:
        looks[word.look] += len(word.text)
    main = looks.most_common(1)[0][0]
    baseline = next(word.baseline for word in words if word.look == main)
    unbroken = re.match(rf"[{CJK}].?|[^{CJK}]+", first.text)
    first_word = (first.right - first.left) * (unbroken.end() if unbroken else 1) / len(first.text)
    return Piece(
        re.sub(r"\b(?:mailto|tel):(?=\S)", "", rest),
        left,
        words[-1].right,
        baseline,
        main,
        order,
        bullet,
        first_word,
        (_emphasis(first), _emphasis(words[-1])),
        runs=tuple(((" " if word.spaced and word is not first else "") + word.text, word.look) for word in words),
    )


def _emphasis(word: Word) -> Look:
    """Its look without the font's name, which may change in mid-sentence for another script."""
    italic = bool(re.search(r"(?i)ital|oblique|-it\b", word.look.style))
    return replace(word.look, style=f"{word.colour} {italic}")


def _close_up(letters: list[Word]) -> None:
    """In a name or heading typed with a space after each letter, only the wider gaps part words."""
    gaps = [second.left - first.right for first, second in pairwise(letters)]
    for letter, gap in zip(letters[1:], gaps, strict=True):
        letter.spaced = gap > statistics.median(gaps) + letter.look.size * 0.15
