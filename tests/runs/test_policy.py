import pytest

from agents.engine import Usage
from agents.errors import InputError, ModelError
from agents.models.choice import MissingKey, ModelChoice
from agents.models.faults import FOR_THE_OPERATOR, Fault
from agents.models.providers import PROVIDERS
from agents.runs.access import owners as access
from agents.runs.access import policy
from agents.runs.access.allowance import Allowance
from agents.runs.service import LOCAL_OWNER, Busy, Runs, RunSettings
from agents.runs.store.database import database
from tests.runs.support import MODEL, ONE_CALL, PANEL, SETTINGS, Held, Steady, finished_run, stored_bytes
from tests.scripted_server import INPUT_TOKENS, OUTPUT_TOKENS, Fail, Say, ScriptedServer

OPERATOR_KEY = "sk-operator-0123456789"


@pytest.mark.parametrize(
    "choice",
    [
        {"name": "openai/scripted", "api_base": "https://models.invalid/v1"},
        {"name": "local"},
        {"name": "local//some/model.gguf"},
        {"name": "ollama/llama"},
        {"name": "bedrock/some-model"},
        {"name": "huggingface/https://models.invalid"},
        {"name": "openai/https://models.invalid"},
        {"name": "gemini/../files"},
        {"name": "gemini/flash?alt=1"},
    ],
)
def test_a_visitor_cannot_name_an_address_or_a_path(choice, use_model):
    model, runs, chosen = use_model(Steady()), Runs("mara"), ModelChoice(**choice)
    run_id, keys = finished_run(runs), {chosen.name: "sk-visitor"}
    calls = len(model.asked)
    for settings in (RunSettings(writer=chosen), RunSettings(writer=SETTINGS.writer, reviewer=chosen)):
        with pytest.raises(InputError, match="This site"):
            runs.start(PANEL, {"topic": "rye"}, settings, keys=keys)
        with pytest.raises(InputError, match="This site"):
            runs.resume(run_id, settings=settings, keys=keys)
    assert (runs.count(), len(model.asked)) == (1, calls)
    assert not policy.is_on_the_operator(LOCAL_OWNER, chosen, None)


@pytest.mark.parametrize("name", ["gpt-5.4-mini", "anthropic/claude-sonnet-5-5", "openrouter/qwen/qwen3-8b:free"])
def test_a_visitor_may_bring_a_key_but_not_borrow_the_hosts(name, monkeypatch):
    choice = ModelChoice(name=name)
    monkeypatch.setenv(f"{choice.provider.upper()}_API_KEY", OPERATOR_KEY)
    assert not policy.is_on_the_operator("mara", choice, "sk-visitor")
    with pytest.raises(MissingKey):
        Runs("mara").start(ONE_CALL, {}, RunSettings(writer=choice))


def test_an_operators_missing_key_is_not_the_visitors_to_mend(monkeypatch):
    monkeypatch.setenv("REDRAFT_OPERATOR_MODEL", MODEL)
    with pytest.raises(ModelError, match="whoever runs this site"):
        Runs("mara").start(ONE_CALL, {}, RunSettings(writer=policy.site_model()), keys={MODEL: "sk-visitor"})


def test_a_visitor_may_choose_a_providers_region():
    for address, region in PROVIDERS["dashscope"].regions.items():
        choice = ModelChoice(name="dashscope/qwen-plus", api_base=address)
        assert not policy.is_on_the_operator("mara", choice, "sk-visitor")
        assert choice.needs_key and region in choice.destination


def test_every_try_on_the_operators_model_counts_and_its_key_stays_secret(monkeypatch, tmp_path):
    script = [Fail(429, retry_after=0), Say("cut", end="length"), "Hello", Fail(401, f"Bad key {OPERATOR_KEY}")]
    with ScriptedServer(*script) as server:
        for name, value in {"MODEL": MODEL, "API_BASE": server.url, "API_KEY": OPERATOR_KEY}.items():
            monkeypatch.setenv(f"REDRAFT_OPERATOR_{name}", value)
        runs = Runs("mara")
        assert runs.wait(runs.start(ONE_CALL, {}, SETTINGS)).output == "Hello"
        assert runs.tokens_left() == 100_000 - 2 * (INPUT_TOKENS + OUTPUT_TOKENS)
        assert server.requests[0].headers["authorization"] == f"Bearer {OPERATOR_KEY}"
        assert runs.wait(runs.start(ONE_CALL, {}, SETTINGS)).stop.reason.endswith(
            f"this site's key. {FOR_THE_OPERATOR}"
        )

        for cap, tokens, words in [
            ("DAILY_TOKENS", 1300, "all of this site's visitors share"),
            ("VISITOR_DAILY_TOKENS", 1300, "left of your free use"),
            ("VISITOR_DAILY_TOKENS", 1000, "waiting will not help"),
        ]:
            monkeypatch.setenv(f"REDRAFT_{cap}", str(tokens))
            assert words in runs.wait(runs.start(ONE_CALL, {}, SETTINGS)).stop.reason
        assert len(server.requests) == len(script)
    assert OPERATOR_KEY.encode() not in stored_bytes(tmp_path)


def test_a_call_waits_for_tokens_that_are_only_held(monkeypatch):
    monkeypatch.setenv("REDRAFT_VISITOR_DAILY_TOKENS", "3000")
    allowance, call = Allowance(database(), "patient"), {"max_tokens": 1000}
    settle = allowance.reserve(call)
    with pytest.raises(Fault) as held:
        allowance.reserve(call)
    settle(Usage(input_tokens=100))
    allowance.reserve(call)(None)  # broke off, so it is charged in full
    with pytest.raises(ModelError, match="midnight"):
        allowance.reserve(call)
    assert held.value.tries > 1


def test_a_visitor_has_room_for_so_many_runs(monkeypatch, use_model):
    use_model(Steady())
    monkeypatch.setenv("REDRAFT_VISITOR_RUN_LIMIT", "1")
    runs = Runs("mara")
    exported = runs.export_run(finished_run(runs))
    with pytest.raises(Busy, match="Delete some"):
        runs.import_run(exported)


def test_a_visitors_run_is_bounded_in_time_and_size(monkeypatch, use_model):
    use_model(Held("revise bread"))
    runs = Runs("mara")
    monkeypatch.setattr(policy, "VISITOR_RUN_BYTES", 10_000)
    assert "written more" in runs.wait(runs.start(PANEL, {"topic": "rye" * 4000}, SETTINGS)).stop.reason
    monkeypatch.setenv("REDRAFT_VISITOR_RUN_SECONDS", "1")
    patient = SETTINGS.model_copy(update={"seconds": 9999})
    assert runs.wait(runs.start(PANEL, {"topic": "bread"}, patient)).stop.code == "time"


@pytest.mark.parametrize("value", ["soon", "-1", "nan", "inf"])
def test_a_mistyped_setting_is_named(monkeypatch, value):
    monkeypatch.setenv("REDRAFT_RETENTION_DAYS", value)
    with pytest.raises(InputError, match="REDRAFT_RETENTION_DAYS"):
        policy.check_settings()


def test_only_a_whole_token_names_an_owner():
    token = access.new_token()
    assert access.owner_of(token) not in (None, token, access.owner_of(access.new_token()))
    assert not any(map(access.owner_of, (LOCAL_OWNER, "", None, token[:-1], [token])))


def test_the_access_code_is_per_browser_and_guessing_is_slowed(monkeypatch):
    monkeypatch.setattr(access, "_wrong_at", access._wrong_at.copy())
    assert access.is_admitted("mara")
    monkeypatch.setenv("REDRAFT_ACCESS_CODE", "Größe")
    access.admit("mara", " Größe ")
    assert (access.is_admitted("mara"), access.is_admitted("other")) == (True, False)
    monkeypatch.setenv("REDRAFT_ACCESS_CODE", "changed")
    assert not access.is_admitted("mara")
    for _ in range(20):
        with pytest.raises(InputError, match="not the code"):
            access.admit("other", "guess")
    with pytest.raises(InputError, match="Wait a minute"):
        access.admit("other", "changed")
