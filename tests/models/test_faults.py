"""Each way in which a provider misbehaves, through real LiteLLM in both wire formats."""

import asyncio
import logging
import socket
import traceback

import pytest

from agents.engine import Agent, ModelError, Refine, Review, run, score_at_least
from agents.models.choice import ModelChoice, connect
from agents.models.faults import TooLong
from tests.scripted_server import Fail, Say, ScriptedServer

KEY = "sk-test-0123456789abcdef"


async def test_a_rate_limit_waits_as_long_as_asked_and_says_so(wire, ask, heard, monkeypatch):
    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: sleep(0) if waits.append(seconds) is None else None)
    with ScriptedServer(Fail(429, retry_after=7), Fail(429, retry_after=9), "Done") as server:
        reply = await ask(connect(server.choice(wire)))
    assert (reply.text, reply.usage.calls, len(server.requests)) == ("Done", 1, 3)
    assert [seconds for seconds in waits if seconds in (7, 9)] == [7, 9]
    assert "limiting requests. Trying again in 7 seconds (try 2 of 5)" in heard.notices[0]


@pytest.mark.parametrize("status", [500, 503, 529])
async def test_a_server_error_is_tried_again(wire, ask, heard, status):
    with ScriptedServer(Fail(status), "Done") as server:
        assert (await ask(connect(server.choice(wire)))).text == "Done"
    assert "having trouble" in heard.notices[0]


@pytest.mark.parametrize("end", ["cut", "eof", "error"])
async def test_a_broken_stream_is_replaced(wire, ask, heard, end):
    with ScriptedServer(Say("The first half of", end=end, delay=0.01), "The whole reply") as server:
        assert (await ask(connect(server.choice(wire)))).text == heard.shown == "The whole reply"
    assert heard.restarts == 1 and "Trying again" in heard.notices[0]


async def test_a_truncated_reply_is_asked_for_again_with_more_room(wire, ask, heard):
    with ScriptedServer(Say("The fir", end="length"), "The whole reply") as server:
        reply = await ask(connect(server.choice(wire)), max_tokens=50)
    assert reply.text == heard.shown == "The whole reply"
    assert [sent.body["max_tokens"] for sent in server.requests] == [50, 100]
    assert reply.usage.output_tokens == 40


@pytest.mark.parametrize(
    ("reply", "calls", "words"),
    [
        (Fail(401, f"Incorrect API key provided: {KEY}"), 1, "did not accept the key"),
        (Fail(400, f"Cannot use {KEY} or sk-te***cdef here"), 1, "Cannot use .* or … here"),
        (Fail(403), 1, "does not allow"),
        (Fail(404), 1, "no model called scripted"),
        (Fail(429, "insufficient_quota"), 1, "no credit"),
        (Fail(429, retry_after=3600), 1, "60 minutes"),
        (Fail(429, retry_after="Wed, 21 Oct 2015 07:28:00 GMT"), 5, "limiting requests"),
        (Fail(500, KEY), 5, "having trouble"),
        (Say("I cannot help with that.", end="refusal"), 1, "declined"),
        (Say('{"score": 1, "no', end="length"), 1, "cut off"),
        (Say(""), 2, "empty"),
        (Say("", reasoning="Only thoughts"), 2, "empty"),
        (Say("Half", end="cut"), 3, "broke off"),
    ],
)
async def test_a_lasting_fault_is_told_plainly_and_without_the_key(
    wire, ask, heard, caplog, capfd, reply, calls, words
):
    caplog.set_level(logging.DEBUG)
    with ScriptedServer(default=reply) as server, pytest.raises(ModelError, match=words) as caught:
        await ask(connect(server.choice(wire), KEY), "My confidential CV")
    assert len(server.requests) == calls and heard.shown == ""
    assert caught.value.__context__ is None
    logged = caplog.text + "".join(capfd.readouterr())
    assert KEY not in "".join([*traceback.format_exception(caught.value), *heard.notices, logged])
    assert "confidential" not in logged


@pytest.mark.parametrize(
    "words", ["This model's maximum context length is 8192 tokens.", "prompt is too long: 210000 tokens > 200000"]
)
async def test_overflow_is_named_and_nothing_is_cut(wire, ask, words):
    with ScriptedServer(Fail(400, words)) as server, pytest.raises(TooLong, match="too long"):
        await ask(connect(server.choice(wire)))


async def test_a_server_that_is_down(wire, ask):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # bound but not listening
        choice = ModelChoice(name=f"{wire}/x", api_base=f"http://127.0.0.1:{ours.getsockname()[1]}")
        with pytest.raises(ModelError, match="could not be reached"):
            await ask(connect(choice))


async def test_cancelling_ends_a_call_in_flight(wire, ask, heard):
    with ScriptedServer(Say("Some words and then", end="stall")) as server:
        call = asyncio.ensure_future(ask(connect(server.choice(wire))))
        while not heard.shown and not call.done():
            await asyncio.sleep(0.01)
        call.cancel()
        with pytest.raises(asyncio.CancelledError):
            await call


def refine():
    judge = Agent("judge", "Judge {text}", output="review", schema=Review)
    revise = Agent("revise", "Revise {text}", output="text")
    return Refine("text", judge=judge, revise=revise, until=score_at_least(0.9), max_revisions=3)


@pytest.mark.parametrize(("fault", "words"), [(Say("Third dr", end="stall"), "timed out"), (Say(""), "empty")])
async def test_a_failure_in_round_two_keeps_round_one_and_another_model_goes_on(wire, monkeypatch, heard, fault, words):
    def failing(sent):
        monkeypatch.setenv("REDRAFT_STALL_SECONDS", "0.2" if fault.end == "stall" else "60")  # read at each call
        return {"score": 0.5}

    events = []
    with ScriptedServer({"score": 0.2}, "Second draft", failing, default=fault) as server:
        failed = await run(refine(), {"text": "First"}, model=connect(server.choice(wire)), on_event=events.append)
    assert words in failed.stop.reason and failed.state["text"] == "Second draft"
    monkeypatch.delenv("REDRAFT_STALL_SECONDS")
    with ScriptedServer("Third draft", {"score": 0.9}) as other:
        resumed = await run(refine(), {"text": "First"}, model=connect(other.choice(wire)), history=events)
    assert resumed.passed and resumed.state["text"] == "Third draft"


async def test_a_rate_limit_repeats_no_round(wire):
    busy, events = Fail(429, retry_after=0), []
    with ScriptedServer({"score": 0.2}, busy, busy, "Second draft", {"score": 0.9}) as server:
        result = await run(refine(), {"text": "First"}, model=connect(server.choice(wire)), on_event=events.append)
    assert result.passed and (len(result.reviews), result.usage.calls) == (2, 3)
    assert sum(event.type == "noticed" and "Trying again" in event.text for event in events) == 2


async def test_the_meter_sees_every_call_and_can_end_them(wire, ask):
    settled = []

    def meter(options):
        if len(settled) == 2:
            raise ModelError("Allowance used up")
        return settled.append

    with ScriptedServer(Fail(503), "Done") as server:
        model = connect(server.choice(wire))
        model.charge_to_operator(meter, 7)
        await ask(model)
        with pytest.raises(ModelError, match="Allowance"):
            await ask(model)
    assert [usage.tokens for usage in settled] == [0, 120] and server.requests[1].body["max_tokens"] == 7


async def test_replies_that_were_paid_for_but_of_no_use_are_counted(wire, heard):
    with ScriptedServer(default=Say("On and on", end="length")) as server:
        result = await run(Agent("a", "Go", output="out", max_tokens=50), {}, model=connect(server.choice(wire)))
    assert (result.stop.code, result.usage.calls, result.usage.tokens) == ("error", 2, 240)


@pytest.mark.parametrize("seconds", ["2m", "0", "nan"])
async def test_a_wrong_time_out_setting_is_named(ask, monkeypatch, seconds):
    monkeypatch.setenv("REDRAFT_STALL_SECONDS", seconds)
    with ScriptedServer(default="Hi") as server, pytest.raises(ModelError, match="REDRAFT_STALL_SECONDS"):
        await ask(connect(server.choice()))
