"""Decides what happens to each line: it stays, is reworded, moves, is new, or is cut."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..model import Block
from .markup import Element, W
from .paragraph import Piece, Place
from .placing import container, moved_line, new_line, put_beside, renumber
from .sections import put_section
from .wording import cut, reword

_STRUCTURE = ("name", "heading", "entry")


@dataclass(frozen=True)
class Source:
    """A line of the uploaded CV: its text as read, and where it stands in the file, if it was found."""

    block: Block
    text: str
    place: Place | None


class Editor:
    def __init__(self, sources: Mapping[int, Source], after: Sequence[Block]) -> None:
        self.unplaced: list[str] = []
        self._sources = sources
        self._found = {origin: source.place for origin, source in sources.items() if source.place}
        self._after = _each_origin_once(after, sources)
        self._staying = _in_order(self._after)
        if not all(self._can_move(index) for index, block in enumerate(self._after) if block.kind in _STRUCTURE):
            self._keep_order_of_sections()

    def apply(self) -> None:
        kept = {block.origin for block in self._after}
        leaving = [origin for origin in self._sources if origin not in kept]
        # New lines copy the look of old ones, so they go in before any of those is changed.
        for stays, group in groupby(enumerate(self._after), lambda item: item[1].origin in self._staying):
            if not stays:
                leaving += self._put_in([index for index, _ in group])
        for block in self._after:
            if block.origin is not None and block.origin not in leaving:
                self._reword(self._sources[block.origin], block.text)
        for origin in leaving:
            if origin in self._found:
                cut(self._found[origin])
            else:
                self.unplaced.append(f"Remove “{self._sources[origin].text}”.")
        for parent in {piece.node.getparent() for place in self._found.values() for piece in place}:
            renumber(parent)

    def _reword(self, source: Source, text: str) -> None:
        if source.place:
            reword(source.place, source.text, text)
        elif source.text != text:
            self.unplaced.append(f"Change “{source.text}” to “{text}”.")

    def _can_move(self, index: int) -> bool:
        """Sections and jobs can change places only where they flow as plain paragraphs, on one page or in one cell."""
        origin = self._after[index].origin
        if origin is None or origin in self._staying:
            return True
        neighbours = [origin, origin + 1, self._neighbour(index, 1), self._neighbour(index, -1)]
        flows = {container(piece) for near in neighbours if near in self._found for piece in self._found[near]}
        return origin in self._found and len(flows) == 1

    def _keep_order_of_sections(self) -> None:
        moved = [b.text for b in self._after if b.kind in _STRUCTURE and b.origin not in (None, *self._staying)]
        self.unplaced += [f"Move “{text}”, with the lines under it, to its new place." for text in moved]
        owner, owners = -1, []
        for block in self._after:
            if block.kind in _STRUCTURE and block.origin is not None:
                owner = block.origin
            owners.append(owner)
        self._after = [self._after[index] for index in sorted(range(len(owners)), key=owners.__getitem__)]
        self._staying = _in_order(self._after)

    def _neighbour(self, index: int, step: int) -> int | None:
        """The origin of the nearest line, above or below, that stays where it is in the file."""
        blocks = self._after[index + 1 :] if step > 0 else reversed(self._after[:index])
        return next((b.origin for b in blocks if b.origin in self._staying and b.origin in self._found), None)

    def _put_in(self, indexes: list[int]) -> list[int]:
        """Places neighbouring new and moved lines, and gives the origins of those that moved."""
        above, below = self._neighbour(indexes[0], -1), self._neighbour(indexes[-1], 1)
        groups: list[list[Block]] = []
        for block in (self._after[index] for index in indexes):
            if block.kind == "heading" or not groups:
                groups.append([])
            groups[-1].append(block)
        # Whatever goes in directly after a line pushes down what went in there before.
        spots = [(group, self._spot(group[0], above, below)) for group in groups]
        ordered = [item for item in spots if not (item[1] and item[1][1])]
        ordered += [item for item in reversed(spots) if item[1] and item[1][1]]
        moved = []
        for group, spot in ordered:
            fitting = [block for block in group if spot and self._fits(block, *spot)]
            if not (spot and fitting and self._put_group(fitting, *spot)):
                fitting = []
            moved += [block.origin for block in fitting if block.origin is not None]
            self._report([block for block in group if block not in fitting])
        return moved

    def _spot(self, block: Block, above: int | None, below: int | None) -> tuple[int, bool] | None:
        """The line beside which the block goes, and whether it goes after that line."""
        if block.kind in ("heading", "entry"):
            if below is not None and self._kind(below) == block.kind:
                return below, False
        elif above is None or self._kind(above) in _STRUCTURE or self._sources[above].block.section != block.section:
            # Headings and job titles often have a cell or a box of their own, so the first line under them is safer.
            first = next((origin for origin in self._found if origin > (-1 if above is None else above)), None)
            if first is not None and self._kind(first) not in _STRUCTURE:
                return first, False
        if above is not None and (below is None or container(self._found[above][-1]).tag != f"{W}hdr"):
            return above, True
        return None if below is None else (below, False)

    def _fits(self, block: Block, beside: int, after: bool) -> bool:
        """A line moves only within its page, cell or box: what stands beside it, such as a rating, would not follow."""
        if block.origin is None:
            return True
        place = self._found.get(block.origin, [])
        return len(place) == 1 and container(place[0]) is container(self._found[beside][-1 if after else 0])

    def _put_group(self, group: list[Block], beside: int, after: bool) -> bool:
        piece = self._found[beside][-1 if after else 0]
        if group[0].kind == "heading":
            return self._put_section(group, beside, after)
        put_beside(piece, [self._build(block, beside) for block in group], after=after)
        return True

    def _put_section(self, group: list[Block], beside: int, after: bool) -> bool:
        piece = self._found[beside][-1 if after else 0]
        headings = [origin for origin in self._found if self._kind(origin) == "heading"]
        model = max((origin for origin in headings if origin <= beside), default=min(headings, default=beside))
        nodes = [self._build(block, model) for block in group]
        heading = self._found[model][0]
        under = [place for origin, place in self._found.items() if origin > model]
        content = self._content_under(model) or (under[0][-1] if under else heading)
        return put_section(nodes, piece, heading, heading if group[0].origin is not None else content, after=after)

    def _content_under(self, heading: int) -> Piece | None:
        """The first ordinary line of a section."""
        for origin, place in self._found.items():
            if origin > heading and self._kind(origin) != "entry":
                return None if self._kind(origin) == "heading" else place[-1]
        return None

    def _build(self, block: Block, near: int) -> Element:
        if block.origin is not None:
            return moved_line(self._found[block.origin][0], self._sources[block.origin].text, block.text)
        model = self._model_for(block, near)
        like = max(self._found[model], key=lambda piece: len(piece.text))
        return new_line(block.text, like, bullet=block.kind == "bullet", like_bullet=self._kind(model) == "bullet")

    def _model_for(self, block: Block, near: int) -> int:
        """The line whose look a new one takes. A look from another cell or box may be white on white here."""
        flow = container(self._found[near][-1])

        def unlikeness(origin: int) -> tuple[object, ...]:
            model = self._sources[origin].block
            return (
                (model.kind in _STRUCTURE or block.kind in _STRUCTURE) and model.kind != block.kind,
                (model.section == "header") != (block.section == "header"),
                container(self._found[origin][-1]) is not flow,
                model.kind != block.kind,
                model.section != block.section,
                abs(origin - near - 0.1),
            )

        return min(self._found, key=unlikeness)

    def _report(self, group: list[Block]) -> None:
        for block in group:
            index = next(index for index, other in enumerate(self._after) if other is block)
            where = f"after “{self._after[index - 1].text}”" if index else "at the top"
            if block.origin is not None:
                self.unplaced.append(f"Move “{block.text}” to stand {where}.")
            elif block.kind == "heading":
                self.unplaced.append(f"Add the heading “{block.text}” {where}.")
            else:
                self.unplaced.append(f"Add “{block.text}” {where}.")

    def _kind(self, origin: int) -> str:
        return self._sources[origin].block.kind


def _each_origin_once(blocks: Sequence[Block], sources: Mapping[int, Source]) -> list[Block]:
    """A line that the person typed in, or a second copy of a line, is new to the file."""
    unused, result = set(sources), []
    for block in blocks:
        result.append(replace(block, origin=block.origin if block.origin in unused else None))
        unused -= {block.origin}
    return result


def _in_order(blocks: Sequence[Block]) -> set[int]:
    """The most lines that can stay where they are. Headings and job titles would rather stay than bullets."""
    chains: list[tuple[int, tuple[int, ...]]] = [(0, (-1,))]
    for block in blocks:
        if block.origin is not None:
            weight, chain = max((item for item in chains if item[1][-1] < block.origin), key=lambda item: item[0])
            chains.append((weight + (100 if block.kind in _STRUCTURE else 1), (*chain, block.origin)))
    return set(max(chains, key=lambda item: item[0])[1][1:])
