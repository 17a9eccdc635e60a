from tests.browser.acting import expect
from tests.scripted_server import Fail, ScriptedServer

KEY, HOST_KEY = "sk-pasted-0123456789", "sk-host-0123456789"


def pick(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()


def fill(page, label, text):
    field = page.get_by_label(label, exact=True).first
    field.fill(text)
    field.press("Enter")


def test_by_deep_link_a_server_is_tried_chosen_and_remembered_without_its_key(start_app, page):
    with ScriptedServer(Fail(401), "ready", models=["tiny:1b"]) as server:
        app = start_app(OPENAI_API_KEY=HOST_KEY, OLLAMA_API_BASE=server.root)
        page.goto(f"{app.url}/models")  # a deep link, on a server that nobody has visited
        pick(page, "Who writes?", "Ollama")
        expect(page.get_by_role("combobox", name="Installed model")).to_be_visible()
        page.get_by_role("button", name="Use this model").click()
        expect(page.locator(".st-key-in-use")).to_contain_text("1b (Ollama)")

        pick(page, "Who writes?", "Another OpenAI-compatible server")
        expect(page.get_by_placeholder("Only if the server asks for one")).to_be_visible()
        fill(page, "Address", server.url)
        fill(page, "Model", "scripted")
        expect(page.get_by_text("Your text is sent to the server at")).to_be_visible()
        page.get_by_role("button", name="Test the connection").click()
        expect(page.get_by_text("did not accept the key")).to_be_visible()
        fill(page, "Key", KEY)
        expect(page.get_by_text("did not accept the key")).to_be_hidden()
        page.get_by_role("button", name="Test the connection").click()
        expect(page.get_by_text("Cost: unknown")).to_be_visible()
        page.get_by_role("button", name="Use this model").first.click()
        expect(page.get_by_text("Saved.")).to_be_visible()

        page.reload()
        expect(page.locator(".st-key-in-use")).to_contain_text("scripted (the server at 127.0.0.1)")
        expect(page.get_by_placeholder("Using the key that you pasted")).to_be_visible()
    assert [sent.headers["authorization"] for sent in server.requests] == ["Bearer none", f"Bearer {KEY}"]
    written = b"".join(path.read_bytes() for path in [app.log, *app.home.rglob("*")] if path.is_file())
    assert b"scripted" in written and KEY.encode() not in written
