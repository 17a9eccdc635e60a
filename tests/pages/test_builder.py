import pytest
from streamlit.testing.v1 import AppTest

from agents.runs.service import LOCAL_OWNER, Runs
from agents.workflows.catalog import load, ready_made
from agents.workflows.editing.tree import walk


def script():
    import streamlit as st

    from pages.builder import page

    if not st.session_state.get("elsewhere"):
        page()


@pytest.fixture
def runs(monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "local")
    return Runs(LOCAL_OWNER)


class Builder:
    def __init__(self, **query):
        self.app = AppTest.from_function(script, default_timeout=60)
        self.app.query_params.update(query)
        self.run()

    @property
    def bench(self):
        return self.app.session_state["builder_bench"]

    @property
    def mistakes(self):
        return [text.value.replace("\\", "") for text in self.app.markdown if text.value.startswith(":red[")]

    def run(self):
        assert not self.app.run().exception

    def show(self, section, *path):
        self.bench.section, self.bench.selected = section, ("flow", *path)
        self.run()

    def find(self, kind, label):
        return next(widget for widget in getattr(self.app, kind) if widget.label.replace("\\", "") == label)

    def click(self, label):
        self.find("button", label).click()
        self.run()

    def pick(self, label, item):
        menu = self.find("menu_button", label)
        menu.click(next(option for option in menu.options if option.endswith(item)))
        self.run()

    def enter(self, kind, label, value):
        self.find(kind, label).set_value(value)
        self.run()


@pytest.mark.parametrize("spec", ready_made(), ids=lambda spec: spec.name)
def test_opening_every_form_of_a_ready_made_workflow_and_saving_changes_nothing(runs, spec):
    builder = Builder(workflow=spec.name)
    for path, _ in walk(builder.bench.draft["flow"]):
        builder.show("Steps", *path[1:])
        assert builder.mistakes == []
    for section in ("Inputs", "Result", "About"):
        builder.show(section)
    builder.click("Save")
    assert runs.workflows() == [spec]


def test_a_mistake_is_shown_and_what_was_typed_outlives_it_and_a_page_switch(runs):
    builder = Builder(workflow="write")
    builder.show("Steps", "steps", 0)
    builder.enter("text_area", "Task", "Write on {subject}")
    assert "'subject' is not an input" in builder.mistakes[0]
    builder.enter("text_input", "Name", "1st")
    builder.click("Save")
    assert (runs.workflows(), len(builder.app.error)) == ([], 1)
    for elsewhere in (True, False):
        builder.app.session_state["elsewhere"] = elsewhere
        builder.run()
    assert builder.find("text_area", "Task").value == "Write on {subject}"
    assert "starts with a letter" in builder.mistakes[0]
    builder.click("Undo")
    builder.click("Undo")
    assert builder.find("text_area", "Task").value == load("write").flow.steps[0].prompt
    assert builder.mistakes == []


def test_text_that_arrives_with_a_click_on_save_is_saved(runs):
    builder = Builder(workflow="write")
    builder.show("Steps", "steps", 0)
    builder.find("text_area", "Instructions").set_value("Be brief.")
    builder.click("Save")
    assert runs.workflows()[0].flow.steps[0].instructions == "Be brief."


def test_conditions_combine_and_scores_are_entered_out_of_100(runs):
    builder = Builder()
    builder.click("Start with this pattern")
    builder.show("Steps", "steps", 1)
    builder.enter("number_input", "Target, out of 100", 140)
    assert len(builder.mistakes) == 1
    builder.enter("number_input", "Target, out of 100", 70)
    builder.enter("selectbox", "Stop when", "All of several conditions hold")
    builder.click("Add a condition")
    builder.click("Save")
    until = runs.workflows()[0].flow.steps[1].until
    assert (until.kind, until.of[0].at_least, until.of[1].kind) == ("all", 0.7, "plateau")


def test_an_arrow_gets_a_condition(runs):
    builder = Builder(workflow="ask-database")
    builder.show("Steps", "steps", 1)
    builder.enter("selectbox", "Only when", "A result is yes, or is not empty")
    assert "Fill this in." in builder.mistakes[0]
    builder.enter("selectbox", "Result", "tables")
    builder.click("Save")
    assert runs.workflows()[0].flow.steps[1].edges[0].when.key == "tables"


def test_saving_never_replaces_another_workflow_and_a_deletion_can_be_taken_back(runs):
    runs.save_workflow(load("write").model_copy(update={"title": "Mine"}))
    builder = Builder(workflow="write")
    for label in ("Save", "Save", "Duplicate", "Save"):
        builder.click(label)
    saved = {"write": "Mine", "write-2": "Write with an editor"}
    assert {s.name: s.title for s in runs.workflows()} == saved | {
        "write-with-an-editor-copy": "Write with an editor (copy)"
    }
    builder.click("Delete")
    assert {s.name: s.title for s in runs.workflows()} == saved
    builder.click("Save")
    assert len(runs.workflows()) == 3


def test_opening_another_workflow_keeps_unsaved_work(runs):
    builder = Builder(workflow="write")
    builder.enter("text_input", "Title", "Half done")
    builder.app.query_params["workflow"] = "support"
    builder.run()
    builder.click("Open another")
    builder.click("Half done")
    assert builder.find("text_input", "Title").value == "Half done"


def test_unsaved_work_outlives_the_session_until_it_is_saved_or_discarded(runs):
    first = Builder(workflow="write")
    assert runs.drafts() == {}
    first.enter("text_input", "Name", "1st")
    reloaded = Builder(**first.app.query_params)
    assert "starts with a letter" in reloaded.mistakes[0]
    reloaded.enter("text_input", "Name", "opening")
    reloaded.click("Save")
    assert runs.drafts() == {}
    again = Builder(**reloaded.app.query_params)
    assert again.find("text_input", "Name").value == "opening"
    again.enter("text_input", "Title", "Second thoughts")
    Builder().click("Discard")
    assert (runs.drafts(), [spec.title for spec in runs.workflows()]) == ({}, ["Write with an editor"])


def test_every_kind_of_reply_condition_and_input_has_a_form(runs):
    builder = Builder()
    builder.click("Start with this pattern")
    for place, label in (
        (("Steps", "steps", 0), "Replies with"),
        (("Steps", "steps", 1), "Stop when"),
        (("Inputs",), "Kind"),
    ):
        builder.show(*place)
        for option in builder.find("selectbox", label).options:
            builder.enter("selectbox", label, option)
            assert builder.find("selectbox", label).value == option


def test_steps_are_added_and_removed_from_the_menus_and_results_are_chosen(runs):
    builder = Builder()
    builder.click("Start from nothing")
    for item in ("For each item", "Panel of critics", "Built-in step"):
        builder.show("Steps")
        builder.pick("Add a step", item)
    builder.enter("selectbox", "Step", "Static analysis")
    assert "'code' is not an input" in builder.mistakes[0]
    builder.pick("Arrange", "Remove")
    builder.show("Result")
    builder.enter("multiselect", "Result", ["results", "review.score"])
    builder.enter("text_input", "Heading for results", "All answers")
    builder.click("Save")
    [spec] = runs.workflows()
    assert [step.kind for step in spec.flow.steps] == ["for_each", "parallel"]
    assert spec.output == {"all_answers": "results", "score": "review.score"}


def test_a_save_from_a_second_tab_loses_neither(runs):
    runs.save_workflow(load("write"))
    tabs = Builder(saved="write"), Builder(saved="write")
    for tab, words in zip(tabs, ("First", "Second"), strict=True):
        tab.bench.draft["description"] = words
        tab.click("Save")
    assert [(spec.name, spec.description) for spec in runs.workflows()] == [("write", "First"), ("write-2", "Second")]
    assert "another tab" in tabs[1].app.error[0].value
    assert len({spec.title for spec in runs.workflows()}) == 2
