"""Agents that hand a conversation to each other."""

from collections.abc import Iterable
from typing import Any

from ..errors import ModelError
from .context import Context
from .person import PERSON
from .prompt import fill, variables
from .router import Route, Router, picked
from .state import Append, Writes
from .step import Leaf

_TURNS_RECALLED = 4


class Team(Router):
    """A message goes to the member named at `output`, or at first to `first`, who keeps it or passes it on.

    Passing is a typed reply, not a tool call, so any model can do it. Put a Team and a Person in a Loop to converse.
    """

    def __init__(
        self,
        prompt: str,
        *routes: Route,
        first: str,
        output: str = "holder",
        examples: Iterable[tuple[str, str]] = (),
        role: str = "writer",
        name: str = "team",
    ) -> None:
        super().__init__(prompt, *routes, fallback=first, output=output, examples=examples, name=name)
        self._choose = _KeepOrPass(self, prompt, role)


class _KeepOrPass(Leaf):
    def __init__(self, team: Team, prompt: str, role: str) -> None:
        reads = {team.output: False, "messages": False} | variables(prompt)
        super().__init__("choose", "Keep or hand over", reads, [team.output, "messages"])
        self._team, self._prompt, self._role = team, prompt, role

    async def work(self, inputs: dict[str, Any], context: Context) -> Writes:
        team, earlier = self._team, inputs.get("messages", [])
        titles = {route.node.name: getattr(route.node, "title", route.node.name) for route in team.routes}
        holder = next((name for name in titles if name == inputs.get(team.output)), team.fallback)
        message = {"agent": PERSON, "text": fill(self._prompt, inputs)}
        is_new = not earlier or earlier[-1]["agent"] != PERSON
        recalled = (earlier if is_new else earlier[:-1])[-_TURNS_RECALLED:]
        task = "".join(f"{turn['agent']} said: {turn['text']}\n" for turn in recalled) + (
            f"You are {holder}, and you hold this conversation. Name who should answer the new message: yourself if "
            "it is your subject or carries on what you were saying, or else the colleague to pass it to."
        )
        examples = (*team.examples, ("Yes, that is right. What next?", holder))
        try:
            chosen = await picked(team.routes, task, examples, message["text"], context, self._role)
        except ModelError as error:
            context.notice(f"{titles[holder]} keeps the conversation. {error}")
            chosen = holder
        context.show(f"{titles[holder]} " + ("keeps it." if chosen == holder else f"hands over to {titles[chosen]}."))
        return {team.output: chosen, "messages": Append(*[message] * is_new)}
