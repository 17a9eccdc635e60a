"""New drafts, steps and parts, filled in so that they work as they stand."""

from typing import Any

from pydantic_core import to_jsonable_python

from ...engine import END
from .. import nodes, replies, stops
from ..parts import FieldPath, Part, label_for
from ..spec import InputSpec, WorkflowSpec
from .tree import Data, lineage, unused, walk
from .variables import Variable, as_text, defined, written_in

_TEXTS = ("text", "code", "line", "unknown")


def blank(model: type[Part], **given: Any) -> Data:
    """The model's defaults as plain data. A required field that is not given is left empty."""
    fields = model.model_fields
    return {name: "" if f.is_required() else to_jsonable_python(f.default) for name, f in fields.items()} | given


def empty_draft() -> Data:
    inputs = [blank(InputSpec, name="request")]
    flow = blank(nodes.SequenceSpec, steps=[])
    return blank(WorkflowSpec, name="my-workflow", title="My workflow", inputs=inputs, flow=flow)


def writer_and_critic() -> Data:
    draft: Data = empty_draft() | {"name": "writer-and-critic", "title": "Writer and critic", "output": "draft"}
    draft["description"] = "A writer drafts, and a critic scores each version until it is good enough."
    draft["inputs"][0] |= {"label": "What should be written?", "sample": "A friendly note asking for a day off"}
    known = [Variable("request", "text")]
    draft["flow"]["steps"].append(Starter(draft, known).step("agent"))
    draft["flow"]["steps"].append(Starter(draft, [*known, Variable("draft", "text")]).step("refine"))
    return draft


def new_part(model: type[Part], siblings: list[Data] | None = None, kind: str | None = None) -> Data:
    """A new input, example, field, criterion, reply or condition, named apart from its siblings."""
    part = blank(model, **({"kind": kind} if kind else {}))
    if "name" in part:
        stem = {InputSpec: "input", replies.Criterion: "quality"}.get(model, "answer")
        part["name"] = unused(stem, [sibling["name"] for sibling in siblings or ()])
    if model is replies.FieldsReply:
        part["fields"] = [new_part(replies.ReplyField)]
    elif model is replies.RubricReply:
        part["criteria"] = [new_part(replies.Criterion)]
    elif model is stops.Combined:
        part["of"] = [blank(stops.Rounds)]
    elif model is nodes.EdgeSpec:
        part["target"] = END
    return part


class Starter:
    """Makes steps for one place in a draft, from what can be read there."""

    def __init__(self, draft: Data, known: list[Variable], path: FieldPath = ()) -> None:
        self._draft = draft
        self._known = [variable for variable in known if variable.sure]
        self._names = {step["name"] for _, step in walk(draft["flow"])}
        self._keys = set(defined(draft))
        whole = [variable for variable in self._known if "." not in variable.name]
        texts = [variable.name for kind in _TEXTS for variable in reversed(whole) if variable.kind == kind]
        # Inside a loop, the text to work on is the one that the loop improves.
        improved = [step["document"] for _, step in lineage(draft, path)[:-1] if step.get("document")]
        sure = [name for name in reversed(improved) if any(variable.name == name for variable in whole)]
        self._text = next(iter(sure + texts), "")

    def step(self, kind: str, inner: Data | None = None) -> Data:
        """`kind` is a step's kind, "reviewer", "scorer", "panel" or "team". `inner` is the first step inside."""
        match kind:
            case "agent":
                return self.writer()
            case "reviewer":
                return self.reviewer(self._key("review"))
            case "person":
                return self._person("What would you like next?", self._key("answer"))
            case "scorer":
                reply = blank(replies.ScoreReply, out_of=100)
                return self._person("How good is this?", self._key("review")) | {"reply": reply}
            case "team":
                return self._team()
            case "step":
                return blank(nodes.StepSpec, name=self._name("built_in"))
            case "panel":
                return self._panel(inner)
            case "refine":
                return self._refine(inner)
            case "for_each":
                return self._for_each(inner)
            case "router":
                return self._router(inner)
            case "loop":
                first = inner or self.reviser(self._text or self._key("draft"))
                return blank(nodes.LoopSpec, steps=[first], max_rounds=3, document=self._text or None)
            case "parallel":
                return blank(nodes.ParallelSpec, steps=[inner] if inner else [self.writer(), self.writer()])
        return blank(nodes.GraphSpec if kind == "graph" else nodes.SequenceSpec, steps=[inner or self.writer()])

    def writer(self, name: str = "writer", output: str = "") -> Data:
        return self._agent(name, f"Write what this asks for:{self._quoted}", output or self._key("draft"))

    def reviewer(self, output: str) -> Data:
        prompt = f"Judge this text, and say what would improve it most:{self._quoted}"
        if self._text == "draft" and any(variable.name == "advert" for variable in self._known):
            task = "Judge this CV for that job, and say what would improve it most:"
            prompt = f"Job advert:\n\n{{advert}}\n\n{task}{self._quoted}"
        reply = blank(replies.ScoreReply)
        return self._agent("critic", prompt, output) | {"reply": reply, "role": "reviewer"}

    def panel_member(self) -> Data:
        member = self.reviewer("")
        return member | {"output": self._key(member["name"])}

    def reviser(self, document: str, review: str = "") -> Data:
        advice = f"\n\nThe critic says: {{{review}.feedback}}" if review else ""
        return self._agent("reviser", f"Improve this text. Reply with the text only.{self._quoted}{advice}", document)

    @property
    def _quoted(self) -> str:
        return f"\n\n{{{as_text(self._draft, self._text)}}}" if self._text else ""

    def _agent(self, name: str, prompt: str, output: str) -> Data:
        return blank(nodes.AgentSpec, name=self._name(name), prompt=prompt, output=output)

    def _person(self, prompt: str, output: str) -> Data:
        return blank(
            nodes.PersonSpec, name=self._name("you"), prompt=prompt, document=self._text or None, output=output
        )

    def _team(self) -> Data:
        """A conversation: whoever holds it answers, and the person's next message takes the place of the first."""
        team: Data = self._router(None) | {"name": "team", "hands_over": True, "role": "writer"}
        for route in team["routes"]:
            route["step"] |= {"prompt": f"Reply to this message:{self._quoted}", "history": True}
        you = self._person("Your next message", self._text) | {"document": None, "optional": True}
        self._draft["view"] = "conversation"
        return blank(nodes.LoopSpec, name="conversation", steps=[team, you], max_rounds=20)

    def _panel(self, inner: Data | None) -> Data:
        output = inner["output"] if inner else self._key("review")
        first = inner or self.panel_member()
        if inner:
            inner["output"] = self._key(inner["name"])
        members = [first, self.panel_member()]
        average = [member["output"] for member in members]
        return blank(nodes.ParallelSpec, name="panel", steps=members, average=average, output=output)

    def _refine(self, inner: Data | None) -> Data:
        judges = inner is not None and is_reviewer(inner)
        texts = [v.name for v in written_in(inner) if v.kind == "text" and "." not in v.name] if inner else []
        if inner and not judges and texts:
            self._text = texts[-1]
            if all(variable.name != self._text for variable in self._known):
                # It writes the first version, so the reviewing comes after it.
                return blank(nodes.SequenceSpec, steps=[inner, self._refine(None)])
        review = inner["output"] if inner and judges else self._key("review")
        judge = inner if inner and judges else self.reviewer(review)
        revise = inner if inner and not judges else self.reviser(self._text, review)
        until = blank(stops.Approved if judge["reply"]["kind"] == "verdict" else stops.ScoreAtLeast)
        return blank(nodes.RefineSpec, document=self._text, judge=judge, revise=revise, until=until, review=review)

    def _for_each(self, inner: Data | None) -> Data:
        lists = [variable.name for variable in self._known if variable.kind == "list" and variable.name != "reviews"]
        if not lists:
            lists = [self._key("items")]
            self._draft["inputs"].append(blank(InputSpec, name=lists[0], kind="list"))
        asked, item = self._quoted, self._key("item")
        self._text = item
        body = inner or self.writer(output=self._key("results")) | {"append": True}
        if asked and not inner:
            body["prompt"] = f"Write what this asks for:{asked}\n\nDo it for: {{{item}}}"
        return blank(nodes.ForEachSpec, over=lists[-1], item=item, body=body)

    def _router(self, inner: Data | None) -> Data:
        answer = (inner or {}).get("output") or self._key("answer")
        expert, general = inner or self.writer("expert", answer), self.writer("general", answer)
        routes = [route_to(expert), route_to(general) | {"description": "Anything else"}]
        prompt, output = self._quoted.strip(), self._key("route")
        return blank(nodes.RouterSpec, prompt=prompt, routes=routes, fallback=general["name"], output=output)

    def _name(self, wish: str) -> str:
        self._names.add(name := unused(wish, self._names))
        return name

    def _key(self, wish: str) -> str:
        self._keys.add(key := unused(wish, self._keys))
        return key


def route_to(step: Data) -> Data:
    return blank(nodes.RouteSpec, description=f"Requests for: {label_for(step['name'])}", step=step)


def is_reviewer(step: Data) -> bool:
    return step["kind"] in ("agent", "person") and step["reply"]["kind"] not in ("text", "fields")
