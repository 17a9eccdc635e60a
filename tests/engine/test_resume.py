import asyncio

from pydantic import TypeAdapter

from agents.engine import (
    Agent,
    Append,
    Event,
    Loop,
    Parallel,
    Refine,
    Route,
    Router,
    Sequence,
    Step,
    run,
    score_at_least,
    time_limit,
)  # fmt: skip
from tests.scripted import Scripted

EVENTS = TypeAdapter(list[Event])


def stored(events):
    return EVENTS.validate_json(EVENTS.dump_json(events))


def workflow(ran):
    def member(name, pauses):
        async def judge(text, context):
            ran.append(context.address)
            for _ in range(pauses):
                await asyncio.sleep(0)
            return {name: len(text) / 10, "log": Append(name)}

        return Step(judge, writes=[name, "log"], name=name)

    def tally(recruiter, manager, context):
        ran.append(context.address)
        return {"review": {"score": (recruiter + manager) / 2}}

    def grow(text, context):
        ran.append(context.address)
        return {"text": text + "x"}

    panel = Parallel(member("recruiter", 3), member("manager", 0), then=Step(tally, writes="review"), name="panel")
    return Refine("text", judge=panel, revise=Step(grow, writes="text"), until=score_at_least(0.4), max_revisions=5)


async def test_a_crash_after_any_event_gives_the_same_result_and_repeats_no_finished_step():
    events, addresses = [], []
    whole = await run(workflow(addresses), {"text": "x"}, on_event=events.append)
    assert "refine[2]/panel/recruiter" in addresses
    for cut in range(len(events) + 1):
        journal, later, ran = stored(events[:cut]), [], []
        resumed = await run(workflow(ran), {"text": "x"}, history=journal, on_event=later.append)
        finished = {event.address for event in journal if event.type == "step_finished"}
        assert (resumed.state, resumed.stop) == (whole.state, whole.stop)
        assert sorted(ran) == sorted(set(addresses) - finished)
        assert [event.round for event in journal + later if event.type == "reviewed"] == [0, 1, 2, 3]


async def test_a_step_with_other_inputs_is_not_reused():
    events, ran = [], []
    await run(workflow([]), {"text": "xxxx"}, on_event=events.append)
    result = await run(workflow(ran), {"text": "yyyyy"}, history=stored(events))
    assert (result.state["review"]["score"], len(ran)) == (0.5, 3)


async def test_routes_and_time_outs_replay_without_a_model():
    async def stall(_request):
        await asyncio.Event().wait()

    slow = Loop(Agent("slow", "Go", output="late"), max_rounds=2, until=time_limit(0.05))
    routes = [Route(Agent(name, "Go", output="answer"), name) for name in ("a", "b")]
    flow, events = Sequence(Router("?", *routes, fallback="a"), slow), []
    first = await run(flow, {}, model=Scripted({"route": "b"}, "from b", stall), on_event=events.append)
    again = await run(flow, {}, model=Scripted(), history=stored(events))
    assert (first.stop.code, first.state["route"]) == ("time", "b")
    assert (again.state, again.stop, again.usage) == (first.state, first.stop, first.usage)
