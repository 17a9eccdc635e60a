import asyncio

import pytest

from agents.engine import (
    END,
    Agent,
    Append,
    Edge,
    ForEach,
    Graph,
    Loop,
    ModelError,
    Parallel,
    Review,
    Route,
    Router,
    Sequence,
    Step,
    WorkflowError,
    average,
    check,
    flag,
    run,
    score_at_least,
)  # fmt: skip
from tests.scripted import Scripted


def writer(name, **writes):
    return Step(lambda: writes, writes=writes, name=name)


async def test_parallel_branches_see_one_snapshot_and_merge_in_declared_order():
    second_done = asyncio.Event()

    async def first(seen):
        await second_done.wait()
        return {"log": Append(f"first saw {seen}")}

    def second():
        second_done.set()
        return {"log": Append("second"), "seen": "new"}

    result = await run(Parallel(Step(first, writes="log"), Step(second, writes=["log", "seen"])), {"seen": "old"})
    assert result.state["log"] == ["first saw old", "second"]


async def test_two_replacing_writes_to_one_key_are_an_error():
    result = await run(Parallel(writer("a", text="a"), writer("b", text="b")), {})
    assert "both write 'text'" in result.stop.reason
    assert "text" not in result.state


async def test_a_failing_branch_cancels_its_siblings_and_merges_nothing():
    ended = []

    async def slow():
        try:
            await asyncio.Event().wait()
        finally:
            ended.append("slow")

    def broken():
        raise KeyError("a line of someone's CV")

    result = await run(Parallel(writer("quick", half="done"), Step(slow), Step(broken)), {})
    assert (ended, result.state, result.error.address) == (["slow"], {}, "parallel/broken")
    assert "Broken" in result.stop.reason
    assert "someone" not in result.stop.reason


async def test_a_panel_average_keeps_every_member():
    def tally(a: Review, b: Review):
        return {"review": average({"a": a, "b": b})}

    members = [Agent(name, "Judge", output=name, schema=Review) for name in "ab"]
    model = Scripted({"score": 0.6, "feedback": "Short."}, {"score": 1, "feedback": "Fine."})
    panel = Parallel(*members, then=Step(tally, writes="review"))
    result = await run(Loop(panel, max_rounds=2, until=score_at_least(0.8)), {}, model=model)
    kept = result.reviews[0].review.members
    assert result.passed
    assert {name: (r.score, r.feedback) for name, r in kept.items()} == {"a": (0.6, "Short."), "b": (1, "Fine.")}


async def test_for_each_runs_the_body_per_item_within_its_limit():
    each = ForEach("words", Agent("shout", "{item}", output="loud", append=True), max_items=2)
    result = await run(each, {"words": ["a", "b"]}, model=Scripted(*[lambda r: r.messages[-1].content.upper()] * 2))
    assert result.state["loud"] == ["A", "B"]
    assert "limit is 2" in (await run(each, {"words": [1, 2, 3]}, model=Scripted())).stop.reason


@pytest.mark.parametrize(
    ("replies", "route"),
    [([{"route": "billing"}], "billing"), ([{"route": "legal"}] * 2, "general"), ([ModelError("down")], "general")],
)
async def test_a_router_takes_the_choice_or_the_fallback(replies, route):
    routes = [Route(writer(name, answer=name), f"About {name}") for name in ("billing", "general")]
    router, events = Router("{question}", *routes, fallback="general"), []
    result = await run(router, {"question": "?"}, model=Scripted(*replies), on_event=events.append)
    assert any(event.type == "noticed" and event.lasts for event in events) == (route == "general")
    assert (result.state["route"], result.state["answer"]) == (route, route)


@pytest.mark.parametrize(("max_steps", "code", "count"), [(9, "flag", 3), (4, "steps", 2)])
async def test_a_graph_cycles_until_an_edge_holds_or_its_cap(max_steps, code, count):
    add = Step(lambda n: {"n": n + 1}, writes="n", name="add")
    test = Step(lambda n: {"enough": n >= 3}, writes="enough", name="test")
    edges = [Edge("add", "test"), Edge("test", END, flag("enough")), Edge("test", "add")]
    result = await run(Graph(add, test, edges=edges, max_steps=max_steps), {"n": 0})
    assert (result.stop.code, result.state["n"]) == (code, count)


def shortcut_graph():
    nodes = writer("a", go=True), writer("b", late=1), Agent("c", "{late}", output="out")
    return Graph(*nodes, edges=[Edge("a", "c", flag("go")), Edge("a", "b"), Edge("b", "c")])


@pytest.mark.parametrize(
    ("workflow", "message"),
    [
        (
            Sequence(Agent("critic", "Hi", output="review"), Agent("writer", "{feedback}", output="text")),
            "'writer' reads 'feedback'",
        ),
        (Sequence(writer("a"), writer("a")), "two steps named 'a'"),
        (Loop(writer("a"), max_rounds=0), "at least 1"),
        (Loop(writer("a"), max_rounds=1, until=flag("never")), "reads 'never'"),
        (Graph(writer("a"), writer("b"), edges=[]), "'b' can never be reached"),
        (Graph(writer("a"), edges=[Edge("a", "z")]), "'z'"),
        (shortcut_graph(), "'c' reads 'late'"),
        (Router("?", Route(writer("a"), "A"), fallback="b"), "no route named 'b'"),
    ],
)
async def test_a_faulty_workflow_is_refused_before_any_model_call(workflow, message):
    with pytest.raises(WorkflowError, match=message):
        await run(workflow, {}, model=Scripted())


async def test_a_step_cannot_change_the_state_except_by_declared_writes():
    def meddle(items):
        items.append("sneaked in")
        return {"other": 1}

    result = await run(Step(meddle), {"items": []})
    assert result.state == {"items": []}
    assert "without declaring" in result.stop.reason


async def test_an_item_belongs_to_its_for_each():
    def each(name):
        return ForEach("words", Step(lambda item: {name: Append(item)}, writes=name, name="keep"), name=name)

    result = await run(Parallel(each("a"), each("b")), {"words": [1, 2], "item": "mine"})
    assert (result.state.get("a"), result.state.get("b"), result.state["item"]) == ([1, 2], [1, 2], "mine")


@pytest.mark.parametrize("held", ["text", 7, None])
async def test_only_a_list_can_be_added_to(held):
    result = await run(writer("add", notes=Append("more")), {"notes": held})
    assert (result.state["notes"], "not a list" in result.stop.reason) == (held, True)


async def test_a_step_that_returns_no_writes_is_told_so():
    assert "must return a dict" in (await run(Step(lambda: "text", name="plain"), {})).stop.reason


async def test_a_failed_run_keeps_its_result_though_its_output_cannot_be_shaped():
    flow = Sequence(writer("a", kept=1), Agent("b", "Go", output="late"))
    result = await run(flow, {}, model=Scripted(ModelError("down")), output=lambda state: state["late"])
    assert (result.state, result.output, result.stop.code) == ({"kept": 1}, None, "error")


async def test_a_graph_ends_on_an_edge_that_raises():
    edges = [Edge("a", "b", check(lambda state: state["absent"]))]
    result = await run(Graph(writer("a", kept=1), writer("b", late=1), edges=edges), {})
    assert (result.stop.code, result.state) == ("error", {"kept": 1})


async def test_a_value_of_the_wrong_kind_is_named_and_not_quoted():
    def count(words: list[str]):
        return {"count": len(words)}

    reason = (await run(Step(count, writes="count"), {"words": "private"})).stop.reason
    assert ("'words'" in reason, "private" in reason) == (True, False)
