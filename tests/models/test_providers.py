"""Each provider's own wire format and habits, through real LiteLLM."""

import asyncio
import json

import pytest
from pydantic import BaseModel

from agents.engine import Agent, ModelError, Tool, run
from agents.models.choice import ModelChoice, connect
from agents.models.faults import TooLong
from agents.models.room import TO_THINK
from agents.models.shaping import repaired
from tests.scripted_server import Fail, Say, ScriptedServer

EVERY = pytest.mark.parametrize("provider", ["openai", "anthropic", "gemini", "openrouter", "ollama"])
QUOTA = "You exceeded your current quota, please check your plan and billing details."
THINKER = {"capabilities": ["completion", "thinking"], "model_info": {"qwen3.context_length": 40960}}


class Mark(BaseModel):
    score: int


def look_up(name: str) -> str:
    """Find a colleague's desk."""
    return f"{name} sits at desk 7"


def serving(*replies, **options):
    return ScriptedServer(*replies, **{"size": "30.5B"} | options)


def gemini_quota(period):
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": f"RequestsPer{period}"}]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "26s"},
    ]
    return Fail(429, QUOTA, fields={"status": "RESOURCE_EXHAUSTED", "details": details})


@pytest.fixture
def waits(monkeypatch):
    asked, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: sleep(0) if asked.append(seconds) is None else None)
    return asked


@EVERY
async def test_a_tool_turn_and_a_typed_reply(provider):
    agent = Agent("find", "Where is Ana?", output="mark", schema=Mark, tools=[Tool(look_up)])
    with serving(Say(calls=[("look_up", {"name": "Ana"})], reasoning="Hm"), {"score": 7}) as server:
        result = await run(agent, {}, model=connect(server.choice(provider), "sk-test"))
    assert (result.state.get("mark"), result.usage.tokens) == ({"score": 7}, 240), result.stop
    assert "Ana sits at desk 7" in server.requests[1].text
    assert provider != "gemini" or "c2lnbmVk" in json.dumps(server.requests[1].body)  # it wants its signature back


@EVERY
async def test_a_stream_that_fails_or_ends_early_is_replaced(provider, ask, heard):
    with serving(Say("The first half", end="error"), Say("The first half", end="eof"), "Whole") as server:
        assert (await ask(connect(server.choice(provider), "sk-test"))).text == heard.shown == "Whole"


@pytest.mark.parametrize(
    ("provider", "reason"),
    [
        ("openai", "something_new"),
        ("deepseek", "insufficient_system_resource"),
        ("anthropic", "something_new"),
        ("gemini", "MALFORMED_RESPONSE"),
        ("openrouter", "error"),
        ("ollama", "unload"),
    ],
)
async def test_a_failed_or_unknown_finish_reason_is_no_stop(provider, reason, ask):
    with serving(Say("The first half", finish=reason), "Whole") as server:
        assert (await ask(connect(server.choice(provider), "sk-test"))).text == "Whole"


def test_cut_json_is_not_repaired():
    for cut in ('{"lines": ["One", "Tw', '{"lines": [{"id": 1}', '```json\n{"note": "a } b'):
        assert repaired(cut) == cut
    assert json.loads(repaired('{"note": "a 5" screen", "id": 1,}'))["id"] == 1


@pytest.mark.parametrize(
    ("provider", "reply", "calls", "words"),
    [
        ("openai", Fail(429, QUOTA, fields={"code": "insufficient_quota"}), 1, "no credit left. Add credit"),
        ("dashscope", Fail(429, QUOTA, fields={"code": "insufficient_quota"}), 5, "limiting requests"),
        ("dashscope", Fail(401), 1, "only in the region"),
        ("openai", Fail(429, "Request too large for gpt on tokens per min (TPM)"), 1, "Shorten the text"),
        ("openai", Fail(403, "Country, region, or territory not supported"), 1, "territory not supported"),
        ("anthropic", Fail(400, "Your credit balance is too low"), 1, "no credit"),
        ("gemini", gemini_quota("DayPerProject"), 1, "today's quota"),
        ("gemini", Fail(400, "API key not valid. Please pass a valid API key."), 1, "did not accept the key"),
        ("gemini", Fail(503), 5, "having trouble"),
        ("gemini", Say("I cannot", end="refusal"), 1, "declined"),
        ("openrouter", Fail(402), 1, "no credit"),
        ("openrouter", Fail(402, retry_after=0), 5, "limiting requests"),
        ("openrouter", Fail(403, "Your input was flagged"), 1, "declined"),
        ("openrouter", Say("Half", end="error"), 3, "broke off"),
        ("ollama", Fail(404, "model 'scripted' not found"), 1, "Download it in Ollama"),
        ("ollama", Fail(500, "model requires more system memory"), 2, "more system memory"),
    ],
)
async def test_the_advice_fits_the_cause(provider, reply, calls, words, ask):
    with serving(default=reply) as server, pytest.raises(ModelError, match=words):
        await ask(connect(server.choice(provider), "sk-test"))
    assert len(server.requests) == calls


async def test_geminis_wait_is_heeded_and_its_refusals_cost_nothing(ask, waits):
    settled = []
    with serving(gemini_quota("Minute"), Fail(503), "Done") as server:
        model = connect(server.choice("gemini"), "sk-test")
        model.charge_to_operator(lambda options: settled.append, 100)
        await ask(model)
    assert 26 in waits and [usage.tokens for usage in settled] == [0, 0, 120]


async def test_hidden_thinking_is_no_stall_and_has_room_beside_an_operators_cap(ask, heard, monkeypatch):
    with serving("Warm", Say("Done", silence=0.8)) as server:
        model = connect(server.choice("openrouter", "openai/gpt-5"), "sk-test")
        model.charge_to_operator(lambda options: lambda usage: None, 100)
        await ask(model)
        monkeypatch.setenv("REDRAFT_STALL_SECONDS", "0.6")
        assert (await ask(model, max_tokens=5000)).text == "Done"
    assert not heard.notices and [sent.body["max_tokens"] for sent in server.requests] == [100 + TO_THINK] * 2


async def test_an_unlisted_model_that_spends_its_room_in_silence_is_given_more(ask):
    with serving(Say("", end="length"), "Done") as server:
        await ask(connect(server.choice()), max_tokens=50)
    assert server.requests[1].body["max_tokens"] == 100 + TO_THINK


async def test_an_azure_deployment_shows_by_its_refusal_that_it_reasons(ask):
    def deployment(sent):
        if "max_tokens" in sent.body or "temperature" in sent.body:
            words = "Unsupported parameter: 'max_tokens' is not supported with this model."
            return Fail(400, words, fields={"code": "unsupported_parameter", "param": "max_tokens"})
        return {"score": 1}

    with serving(default=deployment) as server:
        model = connect(server.choice("azure", "cv-writer"), "sk-test")
        for _ in range(2):
            await ask(model, max_tokens=50, temperature=0, schema=Mark)
    assert [sent.body.get("max_completion_tokens") for sent in server.requests[1:]] == [50 + TO_THINK] * 2


async def test_deepseek_gets_its_reasoning_back_in_a_tool_turn():
    agent = Agent("find", "Where is Ana?", output="answer", tools=[Tool(look_up)])
    with serving(Say(calls=[("look_up", {"name": "Ana"})], reasoning="I should look."), "Desk 7") as server:
        await run(agent, {}, model=connect(server.choice("deepseek", "deepseek-flash"), "sk-test"))
    assert server.requests[1].body["messages"][-2]["reasoning_content"] == "I should look."


@pytest.mark.parametrize(("size", "small"), [("27.4B", False), ("3.2B", True), ("134.5M", True), ("", True)])
def test_ollama_is_asked_for_a_models_size(size, small):
    with serving(models=["gemma:latest"], size=size) as server:
        assert {connect(server.choice("ollama", name)).small for name in ("gemma", "gemma:latest")} == {small}
        assert ModelChoice(name="ollama/gpt-oss:120b-cloud", api_base=server.root).is_remote


async def test_a_small_ollama_model_does_not_think_and_is_kept_from_repeating_itself(ask):
    with serving(Say("On and on", end="length"), "Done", size="4.0B", shown=THINKER) as server:
        await ask(connect(server.choice("ollama")), max_tokens=50)
    first, second = (sent.body for sent in server.requests)
    assert (first["think"], first["options"]["num_predict"], "repeat_penalty" in first["options"]) == (False, 50, False)
    assert second["options"]["repeat_penalty"] > 1


async def test_ollamas_context_holds_the_prompt_the_thinking_and_the_reply(ask):
    with serving(default="Done", shown=THINKER) as server:
        model = connect(server.choice("ollama"))
        for words in (1, 21_000, 1):
            await ask(model, "word " * words, max_tokens=1000)
        with pytest.raises(TooLong):
            await ask(model, "word " * 25_000)
    options = [sent.body["options"] for sent in server.requests]
    assert [it["num_ctx"] for it in options] == [16384, 40960, 40960]
    assert options[0]["num_predict"] == 1000 + TO_THINK and options[1]["num_predict"] < 40960 - 35_000
