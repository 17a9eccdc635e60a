import threading

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from agents.workflows.catalog import load
from agents.workflows.spec import dump_spec, parse_spec
from tests.browser.acting import button, download, expect

pytestmark = pytest.mark.slow

TITLE = '<b>"Ed" & \\N</b>'


def has_finished(frame):
    message = ForwardMsg.FromString(frame)
    return message.HasField("script_finished") and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY


class Builder:
    """Each action returns once the page has been drawn again, as a field that is about to be replaced loses input."""

    def __init__(self, page, url):
        self.page = page
        self.open(url)

    def open(self, url):
        with self.page.expect_websocket() as opened:
            self.page.goto(url)
        self.socket = opened.value
        expect(self.page.get_by_test_id("stMain").get_by_role("button").first).to_be_visible()
        self.settle()

    def settle(self):
        self.page.evaluate("new Promise(requestIdleCallback)")
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        expect(self.page.get_by_test_id("stSkeleton")).to_have_count(0)

    def do(self, action):
        with self.socket.expect_event("framereceived", has_finished):
            action()
        self.settle()

    def press(self, name, role="button"):
        self.do(self.page.get_by_role(role, name=name).first.click)

    def pick(self, opener, key, item):
        """By keyboard, since a list closes when the page scrolls to bring it under the pointer."""
        opener.focus()
        self.settle()
        opener.press(key)
        self.do(lambda: item.dispatch_event("click"))

    def menu(self, name, item):
        self.pick(self.page.get_by_role("button", name=name), "Enter", self.page.get_by_role("menuitem", name=item))

    def choose(self, label, option):
        opener = self.page.get_by_role("combobox", name=label)
        self.pick(opener, "ArrowDown", self.page.get_by_role("option", name=option))

    def field(self, label):
        return self.page.get_by_label(label, exact=True).locator("visible=true").last

    def fill(self, label, text):
        self.field(label).fill(text)
        self.do(self.field(label).blur)

    def select(self, title):
        self.do(self.page.locator(".st-key-outline").get_by_role("button", name=title).click)
        expect(self.page.get_by_role("heading", name=title)).to_be_visible()


def test_a_writer_and_critic_loop_is_built_with_forms_and_runs_to_a_chart(scripted_app, model, page):
    seen_lit = threading.Event()

    def first_review(_):
        seen_lit.wait(90)
        return {"feedback": "Name the bell.", "catchy": 4, "clear": 8}

    replies = ("Hear me.", first_review, "Ring the bell.", {"feedback": "Good.", "catchy": 9, "clear": 9})
    app, model.replies = scripted_app, list(replies)
    builder = Builder(page, f"{app.url}/builder")
    builder.press("Start from nothing")
    builder.fill("Title", "Slogans")
    builder.menu("Add a step", "Agent that writes")
    expect(page.get_by_role("heading", name="Writer")).to_be_visible()
    builder.fill("Task", "Write a slogan for")
    builder.menu("to the task", "{request}")
    expect(builder.field("Task")).to_have_value("Write a slogan for {request}")

    builder.menu("Add after", "Review and revise")
    builder.select("Critic")
    builder.choose("Replies with", "a mark for each criterion")
    expect(builder.field("Name")).to_have_value("quality")
    builder.fill("Name", "catchy")
    builder.fill("Weight", "3")
    builder.press("Add a criterion")
    expect(page.get_by_label("Weight", exact=True)).to_have_count(2)
    builder.fill("Name", "clear")

    # Left while still typing and without saving, then opened in a new session, as a reload does.
    address = page.url
    builder.field("Instructions").fill("You are hard to please.")
    page.get_by_test_id("stTopNavSection").get_by_text("More").click()
    page.get_by_test_id("stTopNavPopover").get_by_text("Workflows").click()
    expect(page.get_by_role("heading", name="For your CV")).to_be_visible()
    builder.open(address)
    expect(builder.field("Instructions")).to_have_value("You are hard to please.")
    expect(page.locator(".st-key-diagram .node")).to_have_count(5)
    builder.press("Save")
    expect(page.get_by_text("It is also under Workflows")).to_be_visible()

    builder.press("Run", "radio")
    builder.fill("Request", "a bicycle bell")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".st-key-diagram-across .lit text")).to_have_text("Critic")
    seen_lit.set()
    expect(page.get_by_role("heading", name="Reviews")).to_be_visible()
    expect(page.get_by_text("Scores by round: 50, 90.")).to_be_visible()
    expect(page.locator(".js-plotly-plot .scatterlayer .point")).to_have_count(2)
    asked = [request.text for request in model.requests]
    assert "Write a slogan for a bicycle bell" in asked[0]
    assert "You are hard to please." in asked[1]
    assert "Name the bell." in asked[2]
    page.get_by_test_id("stTopNavSection").get_by_text("More").click()
    page.get_by_test_id("stTopNavPopover").get_by_text("Workflows").click()
    expect(page.locator(".st-key-card-saved-slogans")).to_be_visible()


def test_a_file_is_imported_and_exported_and_its_titles_stay_text(app, page):
    def upload(data):
        page.locator("input[type=file]").set_input_files({"name": "w.yaml", "mimeType": "text/yaml", "buffer": data})

    spec = load("support").model_dump()
    spec["flow"]["routes"][0]["step"]["title"] = TITLE
    text = dump_spec(type(load("support"))(**spec))
    builder = Builder(page, f"{app.url}/builder")
    upload(b"Dear Sir or Madam")
    expect(page.get_by_text("Nothing was imported. This is not a workflow")).to_be_visible()
    upload(text.replace("\n", "\r\n").encode("utf-16"))
    expect(page.locator(".st-key-diagram .node text").filter(has_text="Ed")).to_have_text(TITLE)
    builder.select(TITLE)
    button(page.get_by_test_id("stMain"), "More").first.click()
    assert parse_spec(download(page, "Export as YAML").decode()) == parse_spec(text)
