"""Replies, through real LiteLLM in both wire formats."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import BaseModel

from agents.engine import Agent, Loop, ModelError, Tool, exit_loop, run
from agents.models.choice import connect
from tests.scripted_server import Fail, Say, ScriptedServer

PRICED = {"openai": "gpt-4o-mini", "anthropic": "claude-haiku-4-5"}
PERSON = ['Zoë "Zo" Okafor', "zoe@example.org", "07700 900123"]


class Mark(BaseModel):
    score: int
    note: str = ""


def look_up(name: str) -> str:
    """Find a colleague's desk."""
    return f"{name} sits at desk 7"


async def test_text_is_streamed_and_priced(wire, ask, heard):
    with ScriptedServer("One two three four five six") as server:
        reply = await ask(connect(server.choice(wire, PRICED[wire])))
    assert reply.text == heard.shown == "One two three four five six"
    assert (reply.usage.calls, reply.usage.input_tokens, reply.usage.output_tokens) == (1, 100, 20)
    assert reply.usage.cost == pytest.approx({"openai": 27e-6, "anthropic": 200e-6}[wire])


async def test_an_unknown_price_is_not_zero(wire, ask):
    with ScriptedServer("Hi") as server:
        assert (await ask(connect(server.choice(wire)))).usage.cost is None


@pytest.mark.parametrize(
    "said", [Say("Yes.", reasoning="Let me see"), Say("<think>Let me\nsee</think>\n\nYes."), Say("Hm\n</think>\nYes.")]
)
async def test_reasoning_is_left_out(wire, ask, heard, said):
    with ScriptedServer(said) as server:
        assert (await ask(connect(server.choice(wire)))).text == heard.shown == "Yes."
    assert "see" not in "".join(heard.deltas)


@pytest.mark.parametrize("listed", [True, False])
async def test_a_schema_is_sent_natively(wire, ask, heard, listed):
    with ScriptedServer({"score": 7, "note": "Good"}) as server:
        reply = await ask(connect(server.choice(wire, PRICED[wire] if listed else "scripted")), schema=Mark)
    assert Mark.model_validate_json(reply.text) == Mark(score=7, note="Good")
    assert heard.shown == reply.text and not reply.tool_calls
    assert '"score"' in json.dumps({**server.requests[0].body, "messages": None, "system": None})


async def test_a_schema_steps_down_to_json_mode_then_to_repair_and_stays_there(ask):
    untidy = "Sure!\n```json\n{'score': 7, 'note': 'Good',}\n```\nAnything {else}?"
    with ScriptedServer(Fail(400, "no json_schema"), Fail(400, "no json_object"), untidy, untidy) as server:
        model = connect(server.choice())
        for _ in range(2):
            assert json.loads((await ask(model, schema=Mark)).text) == {"score": 7, "note": "Good"}
    formats = [sent.body.get("response_format", {}).get("type") for sent in server.requests]
    assert formats == ["json_schema", "json_object", None, None]
    assert '"score"' in server.requests[-1].text


async def test_an_unreadable_typed_reply_gets_one_corrective_retry(wire):
    agent = Agent("mark", "Mark it", output="mark", schema=Mark)
    with ScriptedServer({"score": "high"}, {"score": 9}) as server:
        result = await run(agent, {}, model=connect(server.choice(wire)))
    assert result.state["mark"]["score"] == 9
    assert "could not be read" in server.requests[1].text


async def test_tools_and_a_schema_together(wire):
    agent = Agent("find", "Where is Ana?", output="mark", schema=Mark, tools=[Tool(look_up)])
    with ScriptedServer(Say(calls=[("look_up", {"name": "Ana"})]), 'It is {"score": 7}') as server:
        result = await run(agent, {}, model=connect(server.choice(wire)))
    assert result.state["mark"]["score"] == 7
    assert "Ana sits at desk 7" in server.requests[1].text
    assert "look_up" in json.dumps(server.requests[0].body["tools"])


async def test_a_model_at_its_cap_of_tool_calls_still_sees_their_results(wire):
    agent = Agent("find", "Where is Ana?", output="answer", tools=[Tool(look_up)], max_tool_calls=1)
    with ScriptedServer(Say(calls=[("look_up", {"name": "Ana"})]), "Desk 7") as server:
        result = await run(agent, {}, model=connect(server.choice(wire)))
    assert result.state["answer"] == "Desk 7"
    assert "desk 7" in server.requests[1].text and "tools" not in server.requests[1].body


async def test_without_native_tools_a_call_is_a_typed_reply(wire):
    agent = Agent("find", "Where is Ana?", output="mark", schema=Mark, tools=[Tool(look_up)])
    script = Fail(400, "No tools here"), {"action": "look_up"}, {"name": "Ana"}, {"action": "answer"}, {"score": 7}
    with ScriptedServer(*script) as server:
        result = await run(agent, {}, model=connect(server.choice(wire)))
    assert result.state["mark"]["score"] == 7
    assert result.state["tool_calls"][0]["result"] == "Ana sits at desk 7"
    assert result.usage.calls == 4


async def test_exit_loop_takes_no_arguments(wire):
    loop = Loop(Agent("mend", "Mend it", output="text", tools=[exit_loop]), max_rounds=3)
    with ScriptedServer("Mended", Say(calls=[("exit_loop", {})])) as server:
        result = await run(loop, {}, model=connect(server.choice(wire)))
    assert result.state["text"] == "Mended" and len(server.requests) == 2


async def test_private_details_never_leave_and_come_back_in_the_stream(wire, ask, heard):
    text = f"{PERSON[0]}\nzoe@example.org | 07700-900123\nOkafor is a nurse."
    with ScriptedServer(lambda sent: Say(sent.text.strip(), delay=0.005)) as server:
        reply = await ask(connect(server.choice(wire), private=PERSON), text)
    assert not any(part in server.requests[0].text for part in ("Zo", "Okafor", "example.org", "900123"))
    assert reply.text == "".join(heard.deltas) == text


async def test_private_details_come_back_inside_json_and_tool_arguments(wire, ask, heard):
    script = {"score": 1, "note": "For [NAME_1]"}, Say(calls=[("look_up", {"name": "[NAME_1]"})]), "Done"
    with ScriptedServer(*script) as server:
        model = connect(server.choice(wire), private=PERSON)
        reply = await ask(model, PERSON[0], schema=Mark)
        result = await run(Agent("find", "Go", output="x", tools=[Tool(look_up)]), {}, model=model)
    assert json.loads(reply.text)["note"] == json.loads(heard.shown)["note"] == f"For {PERSON[0]}"
    assert result.state["tool_calls"][0]["arguments"] == {"name": PERSON[0]}
    assert "Okafor" not in json.dumps([sent.body for sent in server.requests])


def test_calls_come_from_many_threads_and_loops(wire, ask):
    with ScriptedServer(default=lambda sent: sent.text.strip()) as server, ThreadPoolExecutor(4) as pool:
        model = connect(server.choice(wire))
        replies = pool.map(lambda number: asyncio.run(ask(model, f"Call {number}")).text, range(8))
        assert list(replies) == [f"Call {number}" for number in range(8)]


async def test_ollama_is_free_and_given_a_context_that_fits(ask, monkeypatch):
    with ScriptedServer({"score": 3}) as server:
        monkeypatch.setenv("OLLAMA_API_BASE", server.root)
        model = connect(server.choice("ollama", "tiny:1b"), private=PERSON)
        reply = await ask(model, PERSON[1] + " word" * 6000, schema=Mark)
        with pytest.raises(ModelError, match="too long"):
            await ask(model, "word " * 30_000)
    sent = server.requests[0]
    assert (json.loads(reply.text), reply.usage.cost, model.small) == ({"score": 3}, 0, True)
    assert sent.body["options"]["num_ctx"] == 16384 and "score" in sent.body["format"]["properties"]
    assert PERSON[1] in sent.text


async def test_a_small_model_mends_a_failed_call_and_then_answers():
    agent = Agent("find", "Where is Ana?", output="answer", tools=[Tool(look_up), exit_loop])
    with ScriptedServer({"verdict": "change needed"}, {"name": 7}, {"name": "Ana"}, "Desk 7") as server:
        result = await run(Loop(agent, max_rounds=1), {}, model=connect(server.choice(model="tiny-1b")))
    assert result.state["answer"] == "Desk 7"
    assert ["error" in call for call in result.state["tool_calls"]] == [True, False]
    assert not any("tools" in sent.body for sent in server.requests)


async def test_a_small_model_ends_a_loop_without_touching_the_text():
    loop = Loop(Agent("mend", "{text}\nNo faults.", output="text", tools=[exit_loop]), max_rounds=3)
    with ScriptedServer({"verdict": "nothing to change"}) as server:
        result = await run(loop, {"text": "Fine"}, model=connect(server.choice(model="tiny-1b")))
    assert result.passed and result.state["text"] == "Fine"
