"""Tool calls for models that have none of their own, as two small typed replies: which tool, then its arguments."""

import uuid
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, create_model

from ..engine import Message, Reply, Request, ToolCall, Usage
from .shaping import as_object

ANSWER = "answer"


async def choose_tool(request: Request, ask: Callable[[Request], Awaitable[Reply]]) -> Reply:
    """A reply with one tool call, or with none where the model would rather answer."""
    usage = Usage()

    async def asked(question: str, schema: type[BaseModel]) -> dict[str, object]:
        nonlocal usage
        messages = (*request.messages, Message("user", question))
        reply = await ask(replace(request, messages=messages, schema=schema, tools=(), temperature=0))
        usage += reply.usage
        return as_object(reply.text)

    tools = {tool.name: tool for tool in request.tools}
    menu = "".join(f"- {tool.name}: {tool.description}\n" for tool in request.tools)
    options = Literal[(*tools, ANSWER)]  # type: ignore[valid-type]
    picked = await asked(
        f"Choose your next action:\n{menu}- {ANSWER}: Reply now.", create_model("Next", action=options)
    )
    tool = tools.get(str(picked.get("action")))
    if tool is None:
        return Reply("", (), usage)
    arguments = await asked(f"Use {tool.name}.", tool.parameters) if tool.parameters.model_fields else {}
    return Reply("", (ToolCall(f"call_{uuid.uuid4().hex[:8]}", tool.name, arguments),), usage)
