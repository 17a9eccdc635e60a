import threading

from playwright.sync_api import Error, expect

from agents.workflows.catalog import load
from agents.workflows.spec import dump_spec, parse_spec
from tests.scripted_server import ScriptedServer

TITLE = '<b>"Ed" & \\N</b>'


def settle(page):
    """Waits until the page has been drawn again."""
    page.wait_for_timeout(200)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    settle(page)


def from_list(opener, item):
    """A list closes when the page scrolls or shifts under it, so it may need opening again."""
    for tries_left in reversed(range(10)):
        if not item.is_visible():
            opener.hover()
            settle(opener.page)
            opener.click()
        try:
            item.click(timeout=5000)
            break
        except Error:
            if not tries_left:
                raise
    settle(opener.page)


def pick(page, menu, item):
    from_list(page.get_by_role("button", name=menu), page.get_by_role("menuitem", name=item))


def choose(page, label, option):
    from_list(page.get_by_role("combobox", name=label), page.get_by_role("option", name=option))


def fill(page, label, text):
    field = page.get_by_label(label, exact=True).locator("visible=true").last
    field.fill(text)
    field.blur()
    settle(page)


def select(page, title):
    page.locator(".st-key-outline").get_by_role("button", name=title).click()
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    settle(page)


def test_a_writer_and_critic_loop_is_built_with_forms_and_runs_to_a_chart(start_app, page):
    seen_lit = threading.Event()

    def first_review(_):
        seen_lit.wait(90)
        return {"feedback": "Name the bell.", "catchy": 4, "clear": 8}

    replies = ("Hear me.", first_review, "Ring the bell.", {"feedback": "Good.", "catchy": 9, "clear": 9})
    with ScriptedServer(*replies) as model:
        app = start_app(REDRAFT_MODEL="openai/scripted", OPENAI_BASE_URL=model.url, OPENAI_API_KEY="x")
        page.goto(f"{app.url}/builder")
        press(page, "Start from nothing")
        expect(page.get_by_text("Add at least one step.").first).to_be_visible()
        fill(page, "Title", "Slogans")
        press(page, "Inputs", "radio")
        expect(page.get_by_label("Name", exact=True).last).to_have_value("request")
        fill(page, "Name", "Our product")
        expect(page.get_by_label("Name", exact=True)).to_have_value("our_product")

        press(page, "Steps", "radio")
        pick(page, "Add a step", "Agent that writes")
        expect(page.get_by_role("heading", name="Writer")).to_be_visible()
        fill(page, "Task", "Write a slogan for {thing}")
        expect(page.locator(".st-key-form").get_by_text("'thing' is not an input")).to_be_visible()
        fill(page, "Task", "Write a slogan for")
        expect(page.get_by_text("Ready to run")).to_be_visible()
        pick(page, "to the task", "{our_product}")
        expect(page.get_by_label("Task", exact=True)).to_have_value("Write a slogan for {our_product}")

        pick(page, "Add after", "Review and revise")
        select(page, "Critic")
        choose(page, "Replies with", "a mark for each criterion")
        expect(page.get_by_label("Name", exact=True).last).to_have_value("quality")
        fill(page, "Name", "catchy")
        fill(page, "Weight", "3")
        press(page, "Add a criterion")
        expect(page.get_by_label("Weight", exact=True)).to_have_count(2)
        expect(page.get_by_label("Name", exact=True).last).to_have_value("quality")
        fill(page, "Name", "clear")

        # Left while still typing, and without saving.
        page.get_by_label("Instructions", exact=True).fill("You are hard to please.")
        press(page, "Workflows", "link")
        expect(page.get_by_role("heading", name="For your CV")).to_be_visible()
        press(page, "Builder", "link")
        expect(page.get_by_label("Instructions", exact=True)).to_have_value("You are hard to please.")
        expect(page.get_by_label("Weight", exact=True).first).to_have_value("3")
        expect(page.locator(".st-key-diagram .node")).to_have_count(5)
        press(page, "Save")
        expect(page.get_by_text("It is also under Workflows")).to_be_visible()

        press(page, "Run", "radio")
        fill(page, "Our product", "a bicycle bell")
        press(page, "Start")
        expect(page.locator(".st-key-diagram-across .lit text")).to_have_text("Critic")
        seen_lit.set()
        expect(page.get_by_role("heading", name="Reviews")).to_be_visible()
        expect(page.get_by_text("Scores by round: 50, 90.")).to_be_visible()
        expect(page.locator(".js-plotly-plot .scatterlayer .point")).to_have_count(2)
    asked = [request.text for request in model.requests]
    assert "Write a slogan for a bicycle bell" in asked[0]
    assert "You are hard to please." in asked[1]
    assert "Name the bell." in asked[2]
    page.goto(f"{app.url}/workflows")
    expect(page.locator(".st-key-card-saved-slogans")).to_be_visible()


def test_a_file_is_imported_and_exported_and_its_titles_stay_text(app, page):
    def upload(data):
        page.locator("input[type=file]").set_input_files({"name": "w.yaml", "mimeType": "text/yaml", "buffer": data})

    spec = load("support").model_dump()
    spec["flow"]["routes"][0]["step"]["title"] = TITLE
    text = dump_spec(type(load("support"))(**spec))
    page.goto(f"{app.url}/builder")
    upload(b"Dear Sir or Madam")
    expect(page.get_by_text("Nothing was imported. This is not a workflow")).to_be_visible()
    upload(text.replace("\n", "\r\n").encode("utf-16"))
    expect(page.locator(".st-key-diagram .node text").filter(has_text="Ed")).to_have_text(TITLE)
    select(page, TITLE)
    press(page, "More")
    with page.expect_download() as download:
        press(page, "Export as YAML")
    assert parse_spec(download.value.path().read_text(encoding="utf-8")) == parse_spec(text)
