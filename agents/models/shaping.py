"""Puts a request into the form that a model can take, and tidies what comes back."""

import json
import re
from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import json_repair

from ..engine import Message

Json = dict[str, Any]

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}\[\]]', re.DOTALL)
_OPENERS = ("<think>", "<thinking>")
_REASONING = re.compile(r"\A\s*<(think|thinking)>.*?(?:</\1>\s*|\Z)|\A(?:(?!<think>).)*?\n</think>\s*", re.DOTALL)


class Typing(IntEnum):
    """How a typed reply is asked for, weakest first."""

    PROMPT = 0
    JSON_MODE = 1
    SCHEMA = 2


def chat(messages: Sequence[Message], *, native_tools: bool) -> list[Json]:
    """Without native tools, earlier tool use is told as plain turns, which every model accepts."""
    turns: list[Json] = []
    for message in messages:
        turn: Json = {"role": message.role, "content": message.content}
        if native_tools and message.tool_calls:
            turn["tool_calls"] = [
                {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": dump(call.arguments)}}
                for call in message.tool_calls
            ]
        elif native_tools and message.role == "tool":
            turn["tool_call_id"] = message.tool_call_id
        elif message.tool_calls:
            turn["content"] = "\n".join(
                f"I will use {call.name}: {dump(call.arguments)}" for call in message.tool_calls
            )
        elif message.role == "tool":
            turn = {"role": "user", "content": f"Result:\n{message.content}"}
        if turns and turn["role"] == turns[-1]["role"] == "user":  # some chat templates insist on taking turns
            turns[-1]["content"] += f"\n\n{turn['content']}"
        else:
            turns.append(turn)
    if not native_tools and messages[-1].role == "tool":
        turns[-1]["content"] += "\n\nNow give your reply to my first message."
    return turns


def with_instruction(turns: list[Json], instruction: str) -> list[Json]:
    if turns and turns[0]["role"] == "system":
        return [{"role": "system", "content": f"{turns[0]['content']}\n\n{instruction}"}, *turns[1:]]
    return [{"role": "system", "content": instruction}, *turns]


def sketch(schema: Json, definitions: Json | None = None, depth: int = 0) -> str:
    """A schema as a short outline. Small models copy a real JSON schema instead of filling it in."""
    definitions = schema.get("$defs", {}) if definitions is None else definitions
    if depth > 5:
        return "..."
    if "$ref" in schema:
        return sketch(definitions[schema["$ref"].rsplit("/", 1)[-1]], definitions, depth + 1)
    if "anyOf" in schema:
        return " or ".join(sketch(option, definitions, depth + 1) for option in schema["anyOf"])
    if "enum" in schema:
        return " or ".join(map(dump, schema["enum"]))
    if "properties" in schema:
        fields = (
            f'"{name}": {sketch(field, definitions, depth + 1)}'
            + (f" ({field['description']})" if "description" in field else "")
            for name, field in schema["properties"].items()
        )
        return f"{{{', '.join(fields)}}}"
    if "items" in schema:
        return f"[{sketch(schema['items'], definitions, depth + 1)}, ...]"
    bounded = "minimum" in schema and "maximum" in schema
    return str(schema.get("type", "value")) + (
        f" from {schema['minimum']:g} to {schema['maximum']:g}" if bounded else ""
    )


def strict(schema: Any) -> Any:
    """The form that OpenAI enforces: every field required, no others, and no defaults."""
    if isinstance(schema, list):
        return [strict(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return {"$ref": schema["$ref"]}
    result = {
        key: {name: strict(item) for name, item in value.items()} if key in ("properties", "$defs") else strict(value)
        for key, value in schema.items()
        if key != "default"
    }
    if "properties" in result:
        result |= {"required": list(result["properties"]), "additionalProperties": False}
    return result


def without_reasoning(text: str) -> str:
    """Some servers leave a model's thinking in the reply, and some drop its opening tag."""
    if any(opener.startswith(text.lstrip()) for opener in _OPENERS):
        return ""
    return _REASONING.sub("", text, count=1) if "think" in text else text


def repaired(text: str) -> str:
    """The JSON object in a reply, despite fences, chatter, single quotes or trailing commas; else the reply as is.

    An object that was never closed is not repaired, as what is left of it would pass for the whole.
    """
    try:
        json.loads(text)
    except ValueError:
        fenced = re.search(r"```(?:json)?\s*(\{.*\})\s*```", text, re.DOTALL)
        found = fenced[1] if fenced else text[max(0, text.find("{")) :]
        value = json_repair.loads(found) if _is_closed(found) else None
        objects = [item for item in (value if isinstance(value, list) else [value]) if item and isinstance(item, dict)]
        return dump(objects[0]) if objects else text
    return text


def _is_closed(text: str) -> bool:
    depth = 0
    for token in _TOKEN.findall(text):
        depth += (token in ("{", "[")) - (token in ("}", "]"))
        if not depth:
            return True
    # A stray quote hides brackets from that count.
    return text.rstrip().endswith("}") and text.count("{") == text.count("}") and text.count("[") == text.count("]")


def as_object(text: str) -> Json:
    try:
        value = json.loads(repaired(text))
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
