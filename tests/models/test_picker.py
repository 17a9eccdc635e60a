from types import SimpleNamespace

import pytest
from streamlit.testing.v1 import AppTest

from agents import settings
from agents.models.choice import ModelChoice
from agents.runs.access import policy
from agents.runs.execution import executor
from agents.runs.service import LOCAL_OWNER, Runs
from agents.runs.store.database import database
from tests.runs.support import SETTINGS, queued_run
from tests.scripted_server import ScriptedServer


def picker():
    import streamlit as st

    from pages.components.model_choice import model_picker

    st.text(model_picker("here", needs_llm=True).writer.name)


def test_the_local_model_is_one_click_away_and_the_choice_is_kept(monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "local")
    monkeypatch.setattr("pages.components.model_choice.link", lambda *_: None)
    app = AppTest.from_function(picker, default_timeout=60).run()
    assert app.text[0].value == "built-in"
    app.button[0].click().run()
    assert app.text[0].value == "local" and "local" in app.selectbox[0].value and not app.button

    other_tab = AppTest.from_function(picker, default_timeout=60).run()
    assert other_tab.text[0].value == "local"
    other_tab.selectbox[0].set_value('{"name":"built-in","api_base":null,"paid_by":null}').run()
    assert app.run().text[0].value == "built-in"


def test_a_visitor_gets_no_addresses_paths_or_keys_of_the_host(monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "hosted")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-host-0123456789")
    monkeypatch.setattr("pages.components.models.choosing.my_runs", lambda: SimpleNamespace(owner="a visitor"))
    with ScriptedServer() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        app = AppTest.from_string("from pages.models import page; page()", default_timeout=60).run()
        offered = " ".join(app.selectbox("writer-kind").options)
        app.selectbox("writer-kind").set_value("openai").run().button("writer-test").click().run()
    assert "OpenRouter" in offered and not any(word in offered for word in ("Ollama", "server", "Local"))
    assert "needs a key" in app.error[0].value and not server.requests


def start_page():
    import streamlit as st

    from agents.runs.service import Runs
    from pages.components.model_choice import model_picker
    from tests.runs.support import ONE_CALL

    models = model_picker("here")
    st.text(models.destination)
    if st.button("Start"):
        runs = Runs("mara")
        st.text(runs.wait(runs.start(ONE_CALL, {}, models.settings(), keys=models.keys)).output)


def test_the_sites_model_and_a_visitors_own_each_use_their_own_key_and_address(monkeypatch):
    monkeypatch.setattr("pages.components.model_choice.link", lambda *_: None)
    with ScriptedServer(default="site") as site, ScriptedServer(default="own") as provider:
        for name, value in {"MODEL": "openai/scripted", "API_BASE": site.url, "API_KEY": "sk-site"}.items():
            monkeypatch.setenv(f"REDRAFT_OPERATOR_{name}", value)
        monkeypatch.setenv("OPENAI_BASE_URL", provider.url)
        own = ModelChoice(name="openai/scripted", paid_by="visitor")
        app = AppTest.from_function(start_page, default_timeout=60)
        app.session_state["identity.owner"], app.session_state["identity.admitted"] = "mara", True
        assert app.run().selectbox[0].value == policy.site_model().model_dump_json()

        app.session_state["model_preferences"].use("writer", own)
        app.run().text_input[0].set_value("sk-own")
        assert app.button[0].click().run().text[-1].value == "own"
        app.selectbox[0].set_value(policy.site_model().model_dump_json()).run()
        assert app.button[0].click().run().text[-1].value == "site"
        sent = [[it.headers["authorization"] for it in server.requests] for server in (site, provider)]
        assert sent == [["Bearer sk-site"], ["Bearer sk-own"]]

    monkeypatch.setenv("REDRAFT_OPERATOR_API_BASE", "https://relay.invalid/v1")
    assert "the server at relay.invalid" in app.run().text[0].value.replace("\\", "")


def waiting_page():
    import streamlit as st

    from agents.runs.service import LOCAL_OWNER, Runs
    from pages.components.continuing import offer_to_continue

    runs, run_id = Runs(LOCAL_OWNER), st.session_state["run"]
    offer_to_continue(runs, runs.get(run_id), runs.wait(run_id))


def test_a_run_that_lost_its_key_asks_for_it_and_keeps_its_model(monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "local")
    monkeypatch.setattr("pages.components.model_choice.link", lambda *_: None)
    run_id = queued_run(LOCAL_OWNER)
    executor.execute(database(), run_id, "a worker", {})
    with ScriptedServer(default={"feedback": "Fine", "score": 50}) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        app = AppTest.from_function(waiting_page, default_timeout=60)
        app.session_state["run"] = run_id
        assert "needs a key" in app.run().button[0].click().run().error[0].value
        app.text_input[0].set_value("sk-again")
        assert not app.button[0].click().run().button
    assert Runs(LOCAL_OWNER).get(run_id).settings == SETTINGS
    assert server.requests[0].headers["authorization"] == "Bearer sk-again"


def wiping_page():
    import streamlit as st

    from agents.models.choice import ModelChoice
    from agents.runs.service import LOCAL_OWNER, Runs
    from pages.components.history.my_data import _wipe
    from pages.components.model_choice import chosen_models, preferences

    if st.button("Choose"):
        preferences().use("writer", ModelChoice(name="openai/scripted"), "sk-pasted")
    if st.button("Wipe"):
        _wipe(Runs(LOCAL_OWNER))
    st.text(f"{chosen_models().writer.name} {len(preferences().keys)}")


@pytest.mark.parametrize("mode", ["local", "hosted"])
def test_deleting_everything_forgets_the_models_and_keys_in_every_tab(monkeypatch, mode):
    monkeypatch.setenv("REDRAFT_MODE", mode)
    one, other = (AppTest.from_function(wiping_page, default_timeout=60).run() for _ in range(2))
    assert one.button[0].click().run().text[0].value == "openai/scripted 1"
    other.button[1].click().run()
    assert one.run().text[0].value == "built-in 0"
    assert not (settings.home() / "models.json").exists()
