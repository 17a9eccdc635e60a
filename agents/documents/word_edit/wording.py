"""Changes the words of a line where it stands, as tracked changes. Words that stay are not touched."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from ..model import Block, Link
from ..plain import repaired
from ..word_markup import Element, W, element, inserted, mark_paragraph, new_run
from ..writers.spans import linked, safe_links
from .paragraph import Piece, Place, field_runs, is_on, link_around, marker_length, strike

_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w.-]*\w|(?:https?://|www\.|[\w.-]{1,64}\.com/)\S*[\w/]", re.ASCII)
_TOKEN = re.compile(rf"(?a:{_ADDRESS.pattern})|[^\W\u2e80-\u9fff]+|\s+|.", re.DOTALL)


def rewrite(place: Place, old: Block, new: Block) -> None:
    """Word by word where the line stays much the same, and whole where its links or nearly all of its words change."""
    was, now = (set(_TOKEN.findall(block.text.casefold())) - set(" ,.") for block in (old, new))
    unlike = len(place) == 1 and len(now) > 5 and 4 * len(was & now) < len(now) and ":" not in was & now
    relinked = any(link not in old.links or link.text not in new.text for link in new.links if new.replaces)
    if not (unlike or relinked):
        reword(place, _with_damage(old.text, place), new.text)
        return
    first, *others = place
    like, letters = first.usual_letter(), first.letters[marker_length(first) if old.kind == "bullet" else 0 :]
    gone = [*letters, *(field_runs(first.node) if first.is_first and first.is_last else ())]
    end = _past_field(outermost(letters[-1]))
    for run in reversed(linked_runs(new.text, new.links, None if link_around(like) is not None else like)):
        end.addnext(inserted(run))
    for run in gone:
        strike(run)
    cut(others)


def linked_runs(text: str, links: Sequence[Link], like: Element | None) -> list[Element]:
    """Links are written as fields, which are runs, so Word can track them like any others."""
    if not safe_links(links):
        return [new_run(text, like)]
    runs = []
    for span in linked(text, links):
        words = new_run(span.text, like)
        if span.link:
            code = new_run(f' HYPERLINK "{span.link}" ', None)
            code[-1].tag = f"{W}instrText"
            runs += [_field_mark("begin"), code, _field_mark("separate"), words, _field_mark("end")]
        else:
            runs.append(words)
    return runs


def _field_mark(kind: str) -> Element:
    run = element("r")
    run.append(element("fldChar"))
    run[0].set(f"{W}fldCharType", kind)
    return run


def _with_damage(read: str, place: Place) -> str:
    """The line as read, but with the damaged characters that reading repaired, so that the file is repaired too."""
    written = [word for piece in place for word in re.findall(r"[^ \t]+", piece.text)]
    damaged = {word for word in written if repaired(word) != word and not re.search("[\ue000-\uf8ff]", word)}
    if not damaged:
        return read
    words, mended = read.split(" "), list[str]()
    for _, start, end, first, last in SequenceMatcher(None, words, written, autojunk=False).get_opcodes():
        own = written[first:last]
        mended += words[start:end] if damaged.isdisjoint(own) else own
    return " ".join(mended)


def reword(place: Place, old: str, new: str) -> None:
    """`old` is the line as read. Where the file differs from it, by a tab, say, the file keeps its own."""
    if old == new:
        return
    spots = _align(old, place)
    for start, end, words in _differences(old, new):
        gone = [spots[at] for at in range(start, end) if at in spots]
        left = next((spots[at] for at in reversed(range(start)) if at in spots), None)
        right = next((spots[at] for at in range(end, len(old)) if at in spots), None)
        for spot in gone:
            strike(_run(spot))
        if not words:
            continue
        if gone:
            _replace(gone, words, keep_link=not _ADDRESS.search(old[start:end]))
        else:
            _insert(left, right, words)


def cut(place: Place) -> None:
    for piece in place:
        text, start, end = piece.paragraph.text, piece.start, piece.end
        if piece.is_first and piece.is_last:
            start, end = 0, len(text)
        elif not piece.is_last:  # the break or gap that led to the next line goes too
            end = len(text) - len(text[end:].lstrip())
        for run in piece.paragraph.letters[start:end]:
            strike(run)
        _close_up(piece)


def _close_up(piece: Piece) -> None:
    """Removes a line break left dangling at the end, and the paragraph itself once nothing is left."""
    for run, letter in reversed(list(zip(piece.paragraph.letters, piece.paragraph.text, strict=True))):
        added_after = (following := run.getparent().getnext()) is not None and following.tag == f"{W}ins"
        if run.getparent().tag == f"{W}del" and not added_after:
            continue
        if not letter.isspace():
            return
        strike(run)
    if piece.node.find(f"{W}ins") is None:
        for run in field_runs(piece.node):
            strike(run)
        mark_paragraph(piece.node, "del")


Spot = tuple[Piece, int]


def _run(spot: Spot) -> Element:
    return spot[0].paragraph.letters[spot[1]]


def _align(old: str, place: Place) -> dict[int, Spot]:
    """The letter in the file for each character of the line that has one."""
    spots: list[Spot | None] = []
    for piece in place:
        spots += [*((piece, at) for at in range(piece.start, piece.end)), None]
    written = "\0".join(piece.text for piece in place)
    matcher = SequenceMatcher(None, _plain(old), _plain(written), autojunk=False)
    pairs: list[tuple[int, int]] = []
    for tag, start, end, other_start, other_end in matcher.get_opcodes():
        if tag in ("equal", "replace"):
            pairs += zip(range(start, end), range(other_start, other_end), strict=False)
    return {at: spot for at, other in pairs if (spot := spots[other])}


def _plain(text: str) -> list[str]:
    return [" " if letter.isspace() else letter.casefold() for letter in text]


def _differences(old: str, new: str) -> list[tuple[int, int, str]]:
    """Stretches of `old` and their new words. Changes with little between them read better as one."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    offsets = [0, *accumulate(map(len, before))]
    changes: list[tuple[int, int, str]] = []
    for tag, first, last, new_first, new_last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        start, end, words = offsets[first], offsets[last], "".join(after[new_first:new_last])
        between = old[changes[-1][1] : start] if changes else ""
        if re.fullmatch(" (?:[a-z]{1,3} )?", between) and not _ADDRESS.search(old[changes[-1][0] : end]):
            start, _, earlier = changes.pop()
            words = earlier + between + words
        changes.append((start, end, words))
    return changes


def _replace(gone: list[Spot], words: str, *, keep_link: bool) -> None:
    """A new address must not stay inside a link to the old one."""
    first, last = _run(gone[0]), _run(gone[-1])
    link = link_around(last)
    if keep_link and link is not None and link is link_around(first):
        last.getparent().addnext(inserted(new_run(words, first)))
        return
    like = _plainer(first, last, gone[0][0]) if keep_link else first
    (_past_field(outermost(last)) if not keep_link else outermost(last)).addnext(inserted(new_run(words, like)))


def _insert(left: Spot | None, right: Spot | None, words: str) -> None:
    spot = left or right
    if spot is None:
        return
    before, after = _run(left or spot), _run(right or spot)
    link = link_around(before)
    if left and right and link is not None and link is link_around(after):
        before.addnext(inserted(new_run(words, before)))
    elif left:
        like = _plainer(before, after if right and right[0] == left[0] else before, spot[0])
        _past_field(outermost(before)).addnext(inserted(new_run(words, like)))
    else:
        outermost(after).addprevious(inserted(new_run(words, _plainer(after, after, spot[0]))))


def _plainer(one: Element, other: Element, piece: Piece) -> Element:
    """New words take no emphasis from a neighbour, unless both neighbours have it."""
    unlinked = [run for run in (one, other) if link_around(run) is None and not is_on(run, "u")]
    return min(unlinked, key=lambda run: is_on(run, "b") + is_on(run, "i")) if unlinked else piece.usual_letter()


def outermost(run: Element) -> Element:
    """The run, or the link or revision that holds it."""
    while run.getparent().tag in (f"{W}ins", f"{W}del", f"{W}hyperlink", f"{W}fldSimple"):
        run = run.getparent()
    return run


def _past_field(node: Element) -> Element:
    following = node.getnext()
    ends_field = following is not None and following.find(f"{W}fldChar[@{W}fldCharType='end']") is not None
    return following if ends_field else node
