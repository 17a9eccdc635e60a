"""A workflow as Graphviz source. It is drawn from plain data, so a draft with mistakes still has a picture."""

import re
import textwrap
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from ..engine import END
from .editing.tree import FLOW, LEAVES, Data, children, is_agent, title_of
from .parts import FieldPath

_LIT, _FAULT = "#0f6b5c", "#d0453a"
_CONDITIONS = {
    "ceiling": "at the ceiling",
    "approved": "approved",
    "plateau": "no better",
    "converged": "no change",
    "says": "{key} is “{phrase}”",
    "flag": "{key}: yes",
    "check": "{use}",
    "rounds": "{limit} rounds",
    "time": "{limit} seconds",
    "tokens": "{limit} tokens",
    "cost": "{limit} US dollars",
}

_Exit = tuple[str, str]  # a box, and the words on the arrow that leaves it


@dataclass
class _Ends:
    entries: list[str]
    exits: list[_Exit] = field(default_factory=list)


def diagram_source(
    workflow: Data,
    active: Iterable[str] = (),
    *,
    selected: FieldPath | None = None,
    faulty: Collection[FieldPath] = (),
    across: bool = False,
    dark: bool = False,
) -> str:
    """`active` holds the addresses of running steps. `selected` and `faulty` are paths of steps."""
    ink, paper, line = ("#e9ece9", "#1d2725", "#8b9995") if dark else ("#1f2a28", "#f3f1ea", "#75807c")
    drawing = _Drawing({re.sub(r"\[\d+\]", "", address) for address in active}, selected, faulty, line)
    start = drawing.box("Start", shape="plain", style="")
    ends = drawing.step(workflow["flow"], FLOW, workflow["flow"]["name"])
    drawing.join([(start, "")], ends.entries)
    drawing.join(ends.exits, [drawing.box("Result", shape="plain", style="")])
    font = {"fontname": "Helvetica", "fontcolor": ink}
    layout = {"rankdir": "LR" if across else "TB", "bgcolor": "transparent", "nodesep": 0.25, "ranksep": 0.25}
    box = {"shape": "box", "style": "rounded,filled", "fillcolor": paper, "height": 0.35, "margin": "0.12,0.06"}
    defaults = [
        f"graph {_attributes(**font, **layout, fontsize=9, labeljust='l', labelloc='b', compound='true')}",
        f"node {_attributes(**font, **box, color=line, fontsize=11)}",
        f"edge {_attributes(**font, color=line, fontsize=9, arrowsize=0.6)}",
    ]
    return "\n".join(["digraph {", *defaults, *drawing.boxes, *drawing.arrows, "}"])


def condition_words(stop: Data) -> str:
    if stop["kind"] in ("any", "all"):
        words = [f"({condition_words(one)})" if "of" in one else condition_words(one) for one in stop["of"]]
        return (" or " if stop["kind"] == "any" else " and ").join(words)
    if stop["kind"] == "score":
        target = stop["at_least"]
        return f"score reaches {_plain(target * 100 if isinstance(target, int | float) else target)}"
    return _CONDITIONS[stop["kind"]].format(**{name: _plain(value) for name, value in stop.items()})


def _plain(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else "…" if value in (None, "") else str(value).replace("_", " ")


class _Drawing:
    def __init__(self, active: set[str], selected: FieldPath | None, faulty: Collection[FieldPath], line: str) -> None:
        self.boxes: list[str] = []
        self.arrows: list[str] = []
        self._frames: dict[str, str] = {}  # a box -> the frame from whose edge its onward arrows leave
        self._active, self._selected, self._faulty, self._line = active, selected, faulty, line

    def box(self, label: str, lit: bool = False, **look: object) -> str:
        name = f"n{len(self.boxes)}"
        if lit:
            look |= {"fillcolor": _LIT, "fontcolor": "white", "class": "lit"}
        self.boxes.append(f"{name} {_attributes(label=label, tooltip=' ', **look)}")
        return name

    def join(self, exits: Iterable[_Exit], entries: list[str], **look: object) -> None:
        for source, words in exits:
            more: dict[str, object] = {"label": words} if words else {}
            if source in self._frames and not look:
                more |= {"ltail": self._frames[source], "minlen": 2}
            self.arrows += [f"{source} -> {target} {_attributes(**look, **more)}" for target in entries]

    def step(self, step: Data, path: FieldPath, address: str) -> _Ends:
        look = {"color": _FAULT, "penwidth": 2} if path in self._faulty else {}
        if step["kind"] in LEAVES or not children(step):
            label = title_of(step) if step["kind"] in LEAVES else "No steps yet"
            style = "filled" if step["kind"] == "step" and not is_agent(step) else "rounded,filled"
            look |= {"shape": "ellipse"} if step["kind"] == "person" else {}
            name = self.box(label, address in self._active or path == self._selected, style=style, **look)
            return _Ends([name], [(name, "")])
        if path == self._selected:
            look = {"color": _LIT, "penwidth": 2} | look
        named = step["kind"] == "refine" or (step["kind"] != "sequence" and path != FLOW)
        if not named and (path == FLOW or not look):
            return self._group(step, path, address)
        frame = f"cluster{len(self.boxes)}"
        look = {"style": "rounded,dashed", "color": self._line, "penwidth": 1} | look
        self.boxes.append(f"subgraph {frame} {{ graph {_attributes(label=title_of(step) * named, **look)}")
        ends = self._group(step, path, address)
        self.boxes.append("}")
        if step["kind"] == "refine":  # what comes out is the best version, not the reviser's last
            self._frames |= {box: frame for box, _ in ends.exits}
        return ends

    def _group(self, step: Data, path: FieldPath, address: str) -> _Ends:
        inside = [
            self.step(child, (*path, *where), f"{address}{_hidden_level(step, where)}/{child['name']}")
            for where, child in children(step)
        ]
        match step["kind"]:
            case "parallel":
                return self._parallel(step, inside, address)
            case "router":
                label, usual = (
                    ("Keep or hand over", "first") if step.get("hands_over") else ("Choose a route", "if unsure")
                )
                choose = self.box(label, f"{address}/choose" in self._active, shape="hexagon", style="filled")
                for route, ends in zip(step["routes"], inside, strict=True):
                    self.join([(choose, usual * (route["step"]["name"] == step["fallback"]))], ends.entries)
                return _Ends([choose], [end for ends in inside for end in ends.exits])
            case "graph":
                return self._graph(step, inside)
            case "refine":
                judge, revise = inside
                self.join(judge.exits, revise.entries)
                self._back(revise.exits, judge.entries, "")
                return _Ends(judge.entries, self._leaving(revise.exits, step, step["max_revisions"], "revisions"))
        ends = self._chain(inside)
        if step["kind"] == "for_each":
            self._back(ends.exits, ends.entries, f"next of {_plain(step['over'])}")
        elif step["kind"] == "loop":
            self._back(ends.exits, ends.entries, "again")
            ends.exits = self._leaving(ends.exits, step, step["max_rounds"], "rounds")
        return ends

    def _chain(self, steps: list[_Ends]) -> _Ends:
        for first, second in pairwise(steps):
            self.join(first.exits, second.entries)
        return _Ends(steps[0].entries, steps[-1].exits)

    def _back(self, exits: list[_Exit], entries: list[str], words: str) -> None:
        self.join([(box, own or words) for box, own in exits], entries, style="dashed", constraint="false")

    def _leaving(self, exits: list[_Exit], step: Data, limit: object, unit: str) -> list[_Exit]:
        reasons = [condition_words(step["until"])] if step["until"] else []
        reasons.append(f"after {limit} {unit}" if isinstance(limit, int) else f"out of {unit}")
        return [(box, "" if n else ", or ".join(reasons)) for n, (box, _) in enumerate(exits)]

    def _parallel(self, step: Data, inside: list[_Ends], address: str) -> _Ends:
        branches, after = inside[: len(step["steps"])], inside[len(step["steps"]) :]
        if step["average"]:
            name = self.box("Average", f"{address}{'/then' * bool(after)}/average" in self._active, style="filled")
            after.insert(0, _Ends([name], [(name, "")]))
        fork = self.box("", shape="point", height=0.06, fillcolor=self._line)
        self.join([(fork, "")], [entry for ends in branches for entry in ends.entries])
        return self._chain([_Ends([fork], [end for ends in branches for end in ends.exits]), *after])

    def _graph(self, step: Data, inside: list[_Ends]) -> _Ends:
        named = {child["name"]: ends for child, ends in zip(step["steps"], inside, strict=True)}
        exits: list[_Exit] = []
        for name, ends in named.items():
            leaving = [edge for edge in step["edges"] if edge["source"] == name]
            otherwise = "otherwise" * any(edge["when"] for edge in leaving)
            if all(edge["when"] for edge in leaving):
                leaving.append({"target": END, "when": None})
            for edge in leaving:
                words = f"if {condition_words(edge['when'])}" if edge["when"] else otherwise
                arrows = [(box, words or own) for box, own in ends.exits]
                if edge["target"] in named:
                    self.join(arrows, named[edge["target"]].entries)
                elif edge["target"] == END:
                    exits += arrows
        return _Ends(inside[0].entries, exits)


def _hidden_level(step: Data, where: FieldPath) -> str:
    """The part of an address that `assemble` adds, and the spec does not show."""
    if where == ("then",) and step["average"]:
        return "/then"
    return f"/{step['name']}" if "." in step.get("over", "") else ""


def _attributes(**values: object) -> str:
    return f"[{', '.join(f'{name}={_quoted(value)}' for name, value in values.items())}]"


def _quoted(value: object) -> str:
    """Text stays text: no escape, entity or markup in it means anything to Graphviz."""
    text = "".join(character if character.isprintable() else " " for character in str(value))
    lines = textwrap.wrap(text, 20, max_lines=6, placeholder="…") or [text[:1]]
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"' + "\\n".join(escaped) + '"'
