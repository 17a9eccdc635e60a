import re

import pytest

from agents.engine import run
from agents.engine.events import StepStarted
from agents.workflows.build import prepare
from agents.workflows.catalog import load
from agents.workflows.diagram import diagram_source
from agents.workflows.editing import edits
from agents.workflows.editing.starters import new_part, writer_and_critic
from agents.workflows.replies import FieldsReply
from agents.workflows.spec import spec_from
from tests.scripted import Scripted


def boxes(source, mark=""):
    found = re.findall(r'^(n\d+) \[label="(.*?)", tooltip(.*)$', source, re.MULTILINE)
    return {name: label.replace("\\n", " ") for name, label, rest in found if mark in rest}


def lit(workflow, *addresses):
    return list(boxes(diagram_source(workflow, addresses), 'class="lit"').values())


def arrows(workflow):
    source = diagram_source(workflow)
    labels = boxes(source)
    found = re.findall(r'^(n\d+) -> (n\d+) \[.*?(?:label="(.*?)".*)?\]$', source, re.MULTILINE)
    return {(labels[start], labels[end], words.replace("\\n", " ")) for start, end, words in found}


def test_a_review_loop_shows_its_way_back_and_its_way_out():
    assert arrows(writer_and_critic()) == {
        ("Start", "Writer", ""),
        ("Writer", "Critic", ""),
        ("Critic", "Reviser", ""),
        ("Reviser", "Critic", ""),
        ("Reviser", "Result", "score reaches 80, or after 3 revisions"),
    }


def test_a_graphs_arrows_say_when_they_are_taken():
    found = arrows(load("ask-documents").model_dump())
    assert ("Prepare the passages", "Answer", "if passages: yes") in found
    assert ("Prepare the passages", "Check the citations", "otherwise") in found


@pytest.mark.parametrize(
    ("name", "addresses", "titles"),
    [
        ("cv", [], []),
        ("cv", ["cv/refine[2]/revise/guard"], ["Truth check"]),
        ("cv-panel", ["cv/refine[0]/panel/recruiter", "cv/refine[0]/panel/teammate"], ["Recruiter", "Teammate"]),
        ("support", ["support/choose"], ["Choose a route"]),
    ],
)
def test_the_running_steps_are_lit(name, addresses, titles):
    assert lit(load(name).model_dump(), *addresses) == titles


async def test_the_addresses_of_a_real_run_light_the_right_boxes():
    draft = writer_and_critic()
    flow = draft["flow"]
    edits.add_afterwards(draft, edits.wrap(draft, flow["steps"][1]["judge"], "panel"))["name"] = "summary"
    planner = edits.add_inside(draft, flow, "agent")
    planner |= {"name": "planner", "output": "plan", "reply": new_part(FieldsReply)}
    planner["reply"]["fields"][0]["type"] = "list"
    edits.add_inside(draft, flow, "for_each")["body"]["name"] = "doer"
    prepared, events = prepare(spec_from(draft), {"request": "A note"}), []
    review = {"feedback": "Good.", "score": 9}
    model = Scripted("Draft", review, review, "Summary", {"answer": ["one"]}, "Done")
    result = await run(prepared.node, prepared.inputs, model=model, on_event=events.append)
    shown = [title for event in events if isinstance(event, StepStarted) for title in lit(draft, event.address)]
    assert result.passed
    assert shown == ["Writer", "Critic", "Critic 2", "Average", "Summary", "Planner", "Doer"]


def test_a_title_cannot_leave_its_label():
    draft = writer_and_critic()
    draft["flow"]["steps"][0]["title"] = '\\" URL="x\n&lt;\\N'
    assert r'label="\\\" URL=\"x &amp;lt;\\N", tooltip' in diagram_source(draft)
