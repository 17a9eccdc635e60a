"""Decides what happens to each line: it stays, is reworded, moves, is new, or is cut.

Lines are edited with sections and jobs still in the file's order. Those then move whole, with their tables.
"""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from ..plain import breadth
from ..word_markup import Element
from .moving import move, remove_emptied_rows
from .order import Move, in_order_of_file, staying
from .paragraph import Piece
from .placing import container, is_in_label, moved_line, new_headline, new_line, put_beside, renumber
from .sections import put_section, put_under_row
from .sources import STRUCTURE, Source, Target
from .wording import cut, rewrite

Spot = tuple[int, bool]  # the source beside which lines go, and whether they go after it


class Editor:
    def __init__(self, sources: Sequence[Source], targets: Sequence[Target]) -> None:
        self.unplaced: list[str] = []
        self._sources, self._wanted = sources, targets
        self._body = [origin for origin, source in enumerate(sources) if not source.block.margin]
        self._kept: set[str] = set()  # ids of lines that stay as they were, as what replaces them has no place
        self._withheld = self._too_long_for_their_boxes()
        self._targets, self._moves = in_order_of_file(
            [target for target in targets if not self._in_margin(target) and target not in self._withheld]
        )
        self._staying = staying(self._targets)
        self._put: dict[Target, list[Element]] = {}  # the paragraphs of each line that was put in

    def apply(self) -> None:
        # New lines copy the look of old ones, so they go in before any of those is changed.
        for stays, group in groupby(enumerate(self._targets), lambda item: item[1].origin in self._staying):
            if not stays:
                self._put_in([index for index, _ in group])
        edited = [target for target in self._wanted if target not in self._put and target not in self._withheld]
        in_place = {target.origin: target for target in edited if target.origin is not None}
        moved = {target.origin for target in self._put}
        gone = []
        for origin, source in enumerate(self._sources):
            if origin in in_place:
                rewrite(source.place, source.block, in_place[origin].block)
            elif origin in moved or source.block.id not in self._kept:
                cut(source.place)
                gone.append(source)
        remove_emptied_rows([piece.node for source in gone for piece in source.place])
        for parent in {piece.node.getparent() for source in self._sources for piece in source.place}:
            renumber(parent)
        self._move_whole({t: [piece.node for piece in self._sources[o].place] for o, t in in_place.items()} | self._put)

    def _too_long_for_their_boxes(self) -> set[Target]:
        """A text box made for a few words would print more over its neighbours, so such lines stay as they were."""
        heirs: dict[str, list[Target]] = {}
        for target in self._wanted:
            if target.block.replaces and target.block.anchors:
                heirs.setdefault(target.block.anchors[0], []).append(target)
        withheld: set[Target] = set()
        for source in (source for source in self._sources if source.block.anchors and is_in_label(source.place[0])):
            own = heirs.get(source.block.anchors[0], [])
            if len(own) > 1 or (own and breadth(own[0].block.text) > 1.3 * breadth(source.block.text) + 4):
                withheld.update(own)
                self._kept.update(own[0].block.replaces)
                old = [other.block.text for other in self._sources if other.block.id in own[0].block.replaces]
                self.unplaced.append(f"Change “{'”, “'.join(old)}” to “{'”, “'.join(t.block.text for t in own)}”.")
        return withheld

    def _in_margin(self, target: Target) -> bool:
        return target.origin is not None and self._sources[target.origin].block.margin

    def _move_whole(self, nodes: dict[Target, list[Element]]) -> None:
        for step in self._moves:
            own = [node for target in step.unit for node in nodes.get(target, ())]
            others = {node for target in nodes.keys() - set(step.unit) for node in nodes[target]}
            for unit, after in ((step.below, False), (step.above, True)):
                beside = [node for target in unit for node in nodes.get(target, ())]
                if beside and (copies := move(own, beside, others, after=after)):
                    nodes = {target: [copies.get(node, node) for node in held] for target, held in nodes.items()}
                    break
            else:
                self._report(step.unit[:1], ", with the lines under it," if step.unit[1:] else "")

    def _neighbour(self, index: int, step: int) -> int | None:
        """The origin of the nearest line, above or below, that stays where it is in the file."""
        targets = self._targets[index + 1 :] if step > 0 else reversed(self._targets[:index])
        return next((target.origin for target in targets if target.origin in self._staying), None)

    def _put_in(self, indexes: list[int]) -> None:
        """Places neighbouring new and moved lines."""
        above, below = self._neighbour(indexes[0], -1), self._neighbour(indexes[-1], 1)
        groups: list[list[Target]] = []
        for target in (self._targets[index] for index in indexes):
            if target.block.kind == "heading" or not groups or groups[-1][0].block.kind == "headline":
                groups.append([])
            groups[-1].append(target)
        # Whatever goes in directly after a line pushes down what went in there before.
        spots = [(group, self._spot(group[0], above, below)) for group in groups]
        ordered = [item for item in spots if not (item[1] and item[1][1])]
        ordered += [item for item in reversed(spots) if item[1] and item[1][1]]
        rows: list[Move] = []
        for group, spot in ordered:
            fitting = [target for target in group if spot and self._fits(target, spot)]
            if not (spot and fitting and self._put_group(fitting, spot)):
                fitting = []
            self._report([target for target in group if target not in fitting and target.origin is None])
            rows += [self._with_its_row(t) for t in group if t not in fitting and t.origin is not None]
        self._moves[:0] = rows

    def _with_its_row(self, target: Target) -> Move:
        index, where = self._targets.index(target), attrgetter("block.section", "block.entry")
        fixed = [t for t in self._targets[index + 1 :] if t.origin is None or t.origin in self._staying]
        above, below = (
            [t for t in near if where(t) == where(target)] for near in (self._targets[:index][-1:], fixed[:1])
        )
        return Move([target], above, below)

    def _spot(self, target: Target, above: int | None, below: int | None) -> Spot | None:
        block = target.block
        if block.kind in ("heading", "entry"):
            if below is not None and self._kind(below) == block.kind:
                return below, False
        elif block.kind == "headline" and above is not None:
            return above, True
        elif above is None or self._kind(above) in STRUCTURE or self._sources[above].block.section != block.section:
            # Headings and job titles often have a cell or a box of their own, so the first line under them is safer.
            first = next((origin for origin in self._body if origin > (-1 if above is None else above)), None)
            if first is not None and self._kind(first) not in STRUCTURE:
                return first, False
        if above is not None:
            return above, True
        return None if below is None else (below, False)

    def _piece(self, spot: Spot) -> Piece:
        return self._sources[spot[0]].place[-1 if spot[1] else 0]

    def _fits(self, target: Target, spot: Spot) -> bool:
        """A line moves alone only within its page, cell or box: what stands beside it, such as a rating, would stay."""
        if target.origin is None:
            return True
        place = self._sources[target.origin].place
        return len(place) == 1 and container(place[0]) is container(self._piece(spot))

    def _put_group(self, group: list[Target], spot: Spot) -> bool:
        beside, after = spot
        piece, lead = self._piece(spot), group[0]
        is_section = lead.block.kind == "heading"
        headings = [origin for origin in self._body if self._kind(origin) == "heading"] if is_section else []
        model = max((origin for origin in headings if origin <= beside), default=min(headings, default=beside))
        if is_in_label(piece):
            return False
        nodes = [self._build(target, model) for target in group]
        if is_section:
            heading = self._sources[model].place[0]
            content = self._content_under(model) if headings and lead.origin is None else heading
            if not put_section(nodes, piece, heading, content, after=after):
                return False
        elif after and self._kind(beside) == "entry" and len({container(p) for p in self._sources[beside].place}) > 1:
            put_under_row(piece, nodes)
        else:
            put_beside(piece, nodes, after=after)
        # A line that went in behind a line break is part of its neighbour's paragraph.
        self._put |= {t: [piece.node if n.getparent() is None else n] for t, n in zip(group, nodes, strict=True)}
        return True

    def _content_under(self, heading: int) -> Piece:
        """The first ordinary line of a section, or else its first line."""
        under = [origin for origin in self._body if origin > heading] or [heading]
        first = next((origin for origin in under if self._kind(origin) != "entry"), under[0])
        return self._sources[under[0] if self._kind(first) == "heading" else first].place[-1]

    def _build(self, target: Target, near: int) -> Element:
        if target.origin is not None:
            source = self._sources[target.origin]
            return moved_line(source.place[0], source.block, target.block)
        if target.block.kind == "headline" and self._kind(near) == "name":
            return new_headline(target.block, self._sources[near].place[-1])
        model = self._model_for(target, near)
        like = max(self._sources[model].place, key=lambda piece: len(piece.text))
        return new_line(target.block, like, like_bullet=self._kind(model) == "bullet")

    def _model_for(self, target: Target, near: int) -> int:
        """The line whose look a new one takes. A look from another cell or box may be white on white here."""
        block, flow = target.block, container(self._sources[near].place[-1])

        def unlikeness(origin: int) -> tuple[object, ...]:
            model = self._sources[origin].block
            return (
                (model.kind in STRUCTURE or block.kind in STRUCTURE) and model.kind != block.kind,
                (model.section == "header") != (block.section == "header"),
                container(self._sources[origin].place[-1]) is not flow,
                model.kind != block.kind,
                model.anchors != block.anchors,
                model.section != block.section,
                abs(origin - near - 0.1),
            )

        return min(self._body, key=unlikeness)

    def _report(self, targets: list[Target], company: str = "") -> None:
        for target in targets:
            index, text = self._wanted.index(target), target.block.text
            where = f"after “{self._wanted[index - 1].block.text}”" if index else "at the top"
            if target.origin is not None:
                self.unplaced.append(f"Move “{text}”{company} to stand {where}.")
            else:
                self._kept.update(target.block.replaces)
                self.unplaced.append(f"Add {'the heading ' * (target.block.kind == 'heading')}“{text}” {where}.")

    def _kind(self, origin: int) -> str:
        return self._sources[origin].block.kind
