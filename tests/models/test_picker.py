from types import SimpleNamespace

from streamlit.testing.v1 import AppTest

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
    other_tab.selectbox[0].set_value('{"name":"built-in","api_base":null}').run()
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
