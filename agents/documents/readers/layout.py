"""From positioned text to paragraphs in reading order."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..plain import CJK, PAGE_NUMBER, YEAR, clean, ends_open, ends_sentence, join_wrapped, starts_lower, words_of
from ..sections import section_of
from .columns import Piece, Row, as_rows, split_columns
from .paragraphs import Paragraph, is_label, joined, lift_contacts


@dataclass
class Page:
    pieces: list[Piece]
    height: float


@dataclass
class _Run:
    """A paragraph, as the pieces of its lines."""

    pieces: list[Piece]
    text: str
    row: int
    beside: "_Run | None" = None  # the paragraph whose line it shares


def lay_out(pages: Sequence[Page]) -> list[Paragraph]:
    """Sidebars go last, so that the work history runs on from page to page. Their contact details go first."""
    vocabulary = words_of("\n".join(piece.text.replace("\xad", "-") for page in pages for piece in page.pieces))
    main: list[Paragraph] = []
    aside: list[Paragraph] = []
    for number, pieces in enumerate(_without_margins(pages)):
        turned = number > 0
        for region in split_columns(pieces):
            paragraphs = _paragraphs(region.rows, vocabulary)
            if region.aside:
                aside += paragraphs if aside else lift_contacts(main, paragraphs, first_page=number == 0)
                continue
            if turned and main and paragraphs and _runs_over(main[-1], paragraphs[0]):
                main[-1].text = join_wrapped(main[-1].text, paragraphs.pop(0).text, vocabulary)
            main += paragraphs
            turned = False
    return main + aside


def _runs_over(last: Paragraph, first: Paragraph) -> bool:
    plain = not first.bullet and not ends_sentence(last.text) and last.look.size == first.look.size
    return plain and len(last.text) > 30 and (starts_lower(first.text) or ends_open(last.text))


def _without_margins(pages: Sequence[Page]) -> list[list[Piece]]:
    """Drop page numbers, and the repeats of running headers and footers."""
    seen: set[tuple[str, int]] = set()
    edges = []
    for page in pages:
        rows = as_rows(page.pieces)
        edge = [row for row in rows[:3] if row[0].baseline < page.height * 0.11]
        edges.append(
            edge + [row for row in rows[-3:] if row[0].baseline > page.height * (0.87 if row is rows[-1] else 0.9)]
        )

    def key(row: Row) -> tuple[str, int]:
        return re.sub(r"(?<!\d)\d(?!\d)", "#", " ".join(piece.text for piece in row)), round(row[0].baseline / 4)

    counts = Counter(key(row) for edge in edges for row in edge)
    top = {piece.text.casefold() for row in as_rows(pages[0].pieces)[:3] for piece in row} if pages else set()
    kept = []
    for number, (page, edge) in enumerate(zip(pages, edges, strict=True)):
        dropped = []
        for row in edge:
            text = key(row)[0]
            repeated = counts[key(row)] > 1 and not any(piece.bullet for piece in row)
            worth_once = "@" in text or (
                row[0].baseline < page.height / 2 and not PAGE_NUMBER.search(text.replace("#", "1"))
            )
            numbers = [piece for piece in row if PAGE_NUMBER.search(piece.text) and "@" not in piece.text]
            if (repeated and (key(row) in seen or not worth_once)) or (number and numbers and len(text) < 80):
                dropped += row
            else:
                dropped += numbers + [
                    piece for piece in row if number and piece.text.casefold() in top and not section_of(piece.text)
                ]
            seen.add(key(row))
        kept.append([piece for piece in page.pieces if not any(piece is other for other in dropped)])
    return kept


def _paragraphs(rows: list[Row], vocabulary: frozenset[str]) -> list[Paragraph]:
    runs: list[_Run] = []
    starts: list[list[_Run]] = []  # for each row, the paragraphs that start on it
    for index, row in enumerate(rows):
        starts.append([])
        continued = False
        above: dict[int, _Run | None] = {}
        for piece in row:
            run = next(
                (run for run in reversed(runs[-12:]) if run.row < index and _overlap(run.pieces[-1], piece)), None
            )
            if (
                run
                and not (starts[-1] and YEAR.search(starts[-1][0].text) and not starts_lower(piece.text))
                and _wraps(run, piece, rows)
            ):
                run.text, run.row = _join(run.text, piece.text, vocabulary), index
                run.pieces.append(piece)
                runs.append(runs.pop(next(place for place, other in enumerate(runs) if other is run)))
                continued = True
            else:
                runs.append(_Run([piece], piece.text, index))
                starts[-1].append(runs[-1])
                above[id(runs[-1])] = run
        # A note in the margin ("London", then the dates under it) stays with the line where it began.
        for run in starts[-1]:
            upper, piece = above[id(run)], run.pieces[0]
            crowded = continued or any(other.bullet for other in row)
            if (
                upper
                and upper.beside
                and crowded
                and not piece.bullet
                and len(piece.text) < 40
                and _close(upper.pieces[-1], piece, 2.2)
                and not section_of(piece.text)
            ):
                run.beside = upper.beside
        free = [run for run in starts[-1] if not run.beside]
        for run in free if len(free) > 1 else ():
            run.beside = free[0]
    return _merged(starts)


def _merged(starts: list[list[_Run]]) -> list[Paragraph]:
    groups: dict[int, list[Paragraph]] = {}
    for row in starts:
        for run in row:
            first = run.pieces[0]
            if any(map(str.isalnum, run.text)):
                groups.setdefault(id(run.beside or run), []).append(
                    Paragraph(clean(run.text), first.look, first.bullet)
                )
    paragraphs: list[Paragraph] = []
    for group in groups.values():
        if len(group) > 1 and group[0].bullet and YEAR.search(group[-1].text) and not group[-1].bullet:
            group[0].bullet = False  # a marker before a job's title
        labels = [cell for cell in group if is_label(cell)]
        rest = [cell for cell in group if not is_label(cell)]
        heads = [cell for cell in rest if section_of(cell.text) or cell.look.size > 17]
        paragraphs += (
            heads
            + ([joined(labels)] if len(labels) > 1 else labels)
            + [cell for cell in rest if not any(cell is head for head in heads)]
        )
    return paragraphs


def _join(first: str, second: str, vocabulary: frozenset[str]) -> str:
    return first[:-1] + second if first.endswith("\xad") else join_wrapped(first, second, vocabulary)


def _overlap(first: Piece, second: Piece) -> bool:
    return first.left < second.right and second.left < first.right


def _close(upper: Piece, lower: Piece, lines: float) -> bool:
    return lower.baseline - upper.baseline < lines * max(upper.look.size, lower.look.size)


def _wraps(run: _Run, piece: Piece, rows: list[Row]) -> bool:
    """Whether the piece goes on with the paragraph above it: the line was full, and the words read on."""
    last, size = run.pieces[-1], piece.look.size
    if (
        piece.bullet
        or abs(last.look.size - size) > size * 0.12
        or not _close(last, piece, 2.3 if re.match(f"[{CJK}]", piece.text) else 2.05)
    ):
        return False
    both = f"{run.text} {piece.text}"
    if (
        last.look == piece.look
        and len(run.pieces) == 1
        and section_of(both)
        and _close(last, piece, 1.5)
        and (last.look.bold or both.isupper() or not section_of(run.text))
    ):
        return True  # a heading on two lines
    if size > 17 and last.look == piece.look and len(both.split()) <= 3 and not section_of(piece.text):
        return True  # a name on two lines
    if (section_of(run.text) and len(run.pieces) == 1) or (section_of(piece.text) and not starts_lower(piece.text)):
        return False
    if (
        len(run.text) < 25
        and YEAR.search(run.text)
        and (re.search(r"(?:[-–—]|\bto|\bbis)$", run.text) or re.match(r"[-–—]|to |bis ", piece.text))
    ):
        return True  # a period on two lines
    centred = abs(last.left + last.right - piece.left - piece.right) < size
    hanging = (
        len(run.pieces) == 1
        and -3 * size < piece.left - last.left < 9 * size
        and (starts_lower(piece.text) or ends_open(last.text))
    )
    flush = abs(piece.left - last.left) < size * 0.6
    if (
        not (flush or centred or hanging or abs(piece.right - last.right) < 1)
        or "@" in last.text.rpartition(" ")[2] + piece.text.partition(" ")[0]
    ):
        return False
    if len(run.pieces) > 1 and piece.baseline - last.baseline > (last.baseline - run.pieces[-2].baseline) * 1.15 + 0.5:
        return False
    near = [other for row in rows[max(0, run.row - 10) : run.row + 12] for other in row]
    if centred and not flush:
        widest = max(other.right - other.left for other in near if _overlap(other, last))
    else:
        widest = (
            max(
                other.right
                for other in near
                if other is last or abs(other.left - last.left) < size * 0.6 or other is piece
            )
            - last.left
        )
    filled = (last.right - last.left + size * 0.3 + piece.first_word) / max(widest, 1)
    if last.text.endswith("\xad") or (re.search(r"\w[-‐]$", last.text) and filled > 0.7):
        return True
    if ends_open(last.text) or (
        starts_lower(piece.text)
        and not ends_sentence(last.text)
        and (" " in last.text or not last.text.islower())
        and not re.match(r"\S+[./]\S", piece.text)
    ):
        return filled > 0.75 and (
            len(last.text) > 12 or piece.first_word > last.right - last.left or ends_open(last.text)
        )
    if filled < 0.98 or (last.edges and piece.edges and last.edges[1] != piece.edges[0] and not run.pieces[0].bullet):
        return False
    if run.pieces[0].bullet:
        return (
            flush
            and not (YEAR.search(piece.text) and piece.look != last.look)
            and (len(last.text) > 20 or _is_cjk(last.text))
        )
    # No sign in the words, so the line must reach as far as anything could.
    margin = max(other.right for row in rows for other in row) - size / 2
    limit = min((other.left - 3 * size for other in rows[run.row] if other.left > last.right), default=margin)
    in_block = (
        sum(abs(other.left - last.left) < size and abs(other.right - last.right) < 2 * size for other in near) > 3
    )
    reaches = last.right + size * 0.3 + piece.first_word > limit or (in_block and not _is_cjk(last.text))
    long = len(last.text.split()) > 5 or (_is_cjk(last.text) and len(last.text) > 14)
    dated = bool(
        re.search(rf"{YEAR.pattern}\)?$|(?i:present|heute)\)?$|至今", last.text[-12:])
        or (len(piece.text) < 60 and len(YEAR.findall(piece.text)) > 1)
    )
    labelled = re.match(r"[^:：]{2,22}[:：]", piece.text)
    return (
        (reaches or len(run.pieces) > 1)
        and long
        and not dated
        and not labelled
        and (len(run.pieces) > 1 or not ends_sentence(last.text))
    )


def _is_cjk(text: str) -> bool:
    return bool(re.search(f"[{CJK}]", text[-3:]))
