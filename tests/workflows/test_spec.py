import re
from pathlib import Path

import pytest

from agents.engine import ToolCall
from agents.errors import InputError
from agents.workflows.build import prepare
from agents.workflows.catalog import load, ready_made
from agents.workflows.check import check
from agents.workflows.inputs import sample_inputs
from agents.workflows.parts import SpecError
from agents.workflows.spec import dump_spec, parse_spec, spec_from
from tests.workflows.support import asked, run_spec


def agent(name="writer", prompt="{topic}", output="draft", **more):
    return {"kind": "agent", "name": name, "prompt": prompt, "output": output, **more}


def judge(name="judge", output="review", kind="score"):
    return agent(name, output=output, reply={"kind": kind})


def loop(*steps, **more):
    return {"kind": "loop", "steps": list(steps), **more}


def workflow(flow, *inputs, output="draft"):
    return spec_from(
        {"name": "mine", "title": "Mine", "inputs": [{"name": "topic"}, *inputs], "flow": flow, "output": output}
    )


def mark(score):
    return {"feedback": "More.", "score": score}


@pytest.mark.parametrize("spec", ready_made(), ids=lambda spec: spec.name)
def test_ready_made_workflows_are_sound_and_survive_export(spec):
    assert check(spec).problems == []
    assert parse_spec(dump_spec(spec)) == spec == spec_from(spec.model_dump(mode="json"))
    if spec.view != "cv":
        inputs = prepare(spec, sample_inputs(spec)).inputs
        assert prepare(spec, inputs).inputs == inputs


async def test_the_example_in_the_docs_runs_and_its_rubric_is_weighed_in_code():
    text = (Path(__file__).parents[2] / "docs/workflows.md").read_text(encoding="utf-8")
    spec = parse_spec(re.search(r"```yaml\n(.*?)```", text, re.DOTALL)[1])
    marks = [{"feedback": "Dull.", "memorable": 3, "clear": "9/10"}, {"feedback": "", "memorable": 9, "clear": 6}]
    result, _ = await run_spec(spec, sample_inputs(spec), "Ring", marks[0], "Ring true", marks[1])
    assert [entry.review.score for entry in result.reviews] == [0.5, 0.8]
    assert (result.stop.code, result.output) == ("target", {"slogan": "Ring true", "score": 0.8})


async def test_a_panel_is_averaged_and_keeps_its_members():
    panel = {"kind": "parallel", "steps": [judge("a", "first"), judge("b", "second")], "average": ["first", "second"]}
    spec = workflow(loop(agent(), panel, document="draft", until={"kind": "score", "at_least": 0.7}))
    result, _ = await run_spec(spec, {"topic": "x"}, "text", mark(6), mark(8))
    assert result.stop.code == "target"
    assert {name: member.score for name, member in result.reviews[0].review.members.items()} == {
        "First": 0.6,
        "Second": 0.8,
    }


async def test_for_each_goes_over_a_field_whatever_it_is_called():
    plan = agent("plan", output="plan", reply={"kind": "fields", "fields": [{"name": "copy", "type": "list"}]})
    each = {"kind": "for_each", "over": "plan.copy", "body": agent(prompt="Do {item}", append=True)}
    spec = workflow({"kind": "sequence", "steps": [plan, each]})
    result, model = await run_spec(spec, {"topic": "x"}, {"copy": ["a", "b"]}, "A", "B")
    assert (result.output, asked(model, 2)) == (["A", "B"], "Do b")


async def test_a_graph_follows_a_typed_verdict():
    edges = [
        {"source": "writer", "target": "judge"},
        {"source": "judge", "target": "end", "when": {"kind": "approved"}},
        {"source": "judge", "target": "writer"},
    ]
    spec = workflow({"kind": "graph", "steps": [agent(), judge(kind="verdict")], "edges": edges})
    no, yes = ({"feedback": "", "approved": verdict} for verdict in ("not approved", True))
    result, _ = await run_spec(spec, {"topic": "x"}, "one", no, "two", yes)
    assert (result.output, result.stop.code) == ("two", "approved")


@pytest.mark.parametrize(
    ("until", "rounds", "code"),
    [
        ({"kind": "rounds", "limit": "cap"}, 2, "rounds"),
        ({"kind": "tokens", "limit": 60}, 2, "tokens"),
        ({"kind": "cost", "limit": 0.015}, 1, "cost"),
        ({"kind": "plateau", "reviews": 3}, 3, "plateau"),
        ({"kind": "converged"}, 2, "converged"),
        ({"kind": "says", "key": "draft", "phrase": "Done"}, 1, "phrase"),
        ({"kind": "flag", "key": "review.feedback"}, 1, "flag"),
        ({"kind": "all", "of": [{"kind": "score", "at_least": 0.5}, {"kind": "rounds", "limit": 3}]}, 3, "target"),
        ({"kind": "any", "of": [{"kind": "ceiling"}, {"kind": "rounds", "limit": 1}]}, 1, "rounds"),
    ],
)
async def test_stop_conditions(until, rounds, code):
    flow = loop(agent(), judge(), document="draft", until=until, test_each_step=False)
    spec = workflow(flow, {"name": "cap", "kind": "integer", "default": 2})
    result, _ = await run_spec(spec, {"topic": "x"}, *["done.", mark(5)] * rounds)
    assert result.stop.code == code


async def test_a_registered_check_and_the_exit_tool_end_a_loop():
    spec = workflow(loop(agent(output="code"), until={"kind": "check", "use": "code_is_clean"}), output="code")
    assert (await run_spec(spec, {"topic": "x"}, "print(x)", "print(1)"))[0].stop.code == "check"
    spec = workflow(loop(agent(tools=["exit_loop"])))
    assert (await run_spec(spec, {"topic": "x"}, "a", ToolCall("1", "exit_loop", {})))[0].stop.code == "exit"


@pytest.mark.parametrize(
    ("flow", "path", "words"),
    [
        (loop(agent(), agent("b", "{feedback}")), ("steps", 1, "prompt"), "'feedback' is not an input"),
        (agent(instructions="{tone}"), ("instructions",), "'tone'"),
        (agent(tools=["run_query"]), ("tools",), "'database'"),
        (agent(tools=["shell"]), ("tools",), "no tool named 'shell'"),
        (loop(agent(), {"kind": "step", "use": "system"}), ("steps", 1, "use"), "no built-in step"),
        (loop(agent(), agent()), (), "two steps named"),
        (loop(agent(), max_rounds="topic"), ("max_rounds",), "not a whole-number input"),
        (loop(agent(), until={"kind": "score"}), ("until",), "needs a review"),
        (loop(agent(), judge(), until={"kind": "approved"}), ("until",), "needs a verdict"),
        (loop(agent(), agent("b", output="review")), ("steps", 1, "reply"), "score, rubric or verdict"),
        ({"kind": "parallel", "steps": [agent("a"), agent("b")]}, ("steps", 1, "output"), "same time"),
        (loop(loop(agent(), max_rounds=40), max_rounds=40), (), "1,600 calls"),
        (agent(prompt=""), ("prompt",), "Fill this in"),
        (agent(promt="x"), ("promt",), "no such setting"),
        (loop(agent("two words")), ("steps", 0, "name"), "one word"),
        (loop({"kind": "agent", "name": "a", "output": "draft"}), ("steps", 0, "prompt"), "Fill this in"),
        (loop(agent(), max_rounds=0), ("max_rounds",), "1"),
        (loop(agent(), until={"kind": "score", "at_least": 80}), ("until", "at_least"), "1"),
    ],
)
def test_a_mistake_names_its_field(flow, path, words):
    with pytest.raises(SpecError) as raised:
        prepare(workflow(flow), {"topic": "x"})
    assert [(p.path, words in p.message) for p in raised.value.problems] == [(("flow", *path), True)]


def test_each_step_is_told_what_it_can_read():
    available = check(workflow(loop(agent(), judge()))).available
    assert available["flow", "steps", 0] == {"topic"}
    assert available["flow", "steps", 1] == {"topic", "draft", "messages"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: &a [1, 1]\nb: [*a, *a]", "aliases"),
        ("name: !!python/name:builtins.len", "tags"),
        ("[" * 5000, "nested too deeply"),
        ("#" * 300_000, "too long"),
        ("name: [unclosed", "goes wrong at line 1"),
        ("when: 2024-13-45", "not laid out as a workflow"),
        ("Dear Sir", "not a workflow"),
        ("version: 2", "newer Redraft"),
        ("flow:\n  prompt: One\n  prompt: Two", "'prompt' is given twice, at line 3"),
    ],
    ids=lambda value: value[:20],
)
def test_an_import_is_bounded_data(text, words):
    with pytest.raises(SpecError, match=words):
        parse_spec(text)


def test_size_and_depth_are_bounded():
    with pytest.raises(SpecError, match="at most 80 steps"):
        workflow(loop(*(agent(f"a{number}") for number in range(80))))
    flow = agent()
    for _ in range(8):
        flow = loop(flow)
    with pytest.raises(SpecError, match="at most 8 deep"):
        workflow(flow)


def test_a_sample_file_is_never_a_path():
    spec = workflow(agent(), {"name": "more", "sample_files": ["../spec.py"]})
    assert [problem.path for problem in check(spec).problems] == [("inputs", 1, "sample_files")]


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"topic": "  "}, "is empty"),
        ({"topic": "x" * 5000}, "limit is 4,000"),
        ({"topic": "x", "target": 90}, "from 0 to 1"),
        ({"topic": "x", "target": "nan"}, "must be a number"),
        ({"topic": "x", "max_revisions": "2.5"}, "whole number"),
        ({"topik": "x"}, "no input named 'topik'"),
    ],
)
def test_bad_inputs_are_refused(inputs, words):
    with pytest.raises(InputError, match=words):
        prepare(load("write"), inputs)


def test_an_empty_list_is_no_default_for_a_number():
    spec = workflow(loop(agent(), max_rounds="rounds"), {"name": "rounds", "kind": "integer", "default": []})
    assert [problem.path for problem in check(spec).problems] == [("flow", "max_rounds")]


async def test_a_number_in_a_reply_must_be_one_that_json_can_hold():
    spec = workflow(agent(reply={"kind": "fields", "fields": [{"name": "price", "type": "number"}]}))
    result, _ = await run_spec(spec, {"topic": "x"}, '{"price": NaN}', '{"price": 2}')
    assert result.output == {"price": 2}
