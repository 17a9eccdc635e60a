import asyncio
import sys

import pytest

from agents.engine import (
    Agent,
    Append,
    Loop,
    ModelError,
    Refine,
    Review,
    Sequence,
    Step,
    ToolCall,
    approved,
    at_ceiling,
    check,
    converged,
    cost_limit,
    exit_loop,
    flag,
    plateau,
    round_limit,
    run,
    says,
    score_at_least,
    time_limit,
    token_limit,
)  # fmt: skip
from tests.scripted import Scripted


def judge():
    return Agent("judge", "Score {text}", output="review", schema=Review)


def reviser(**options):
    return Agent("reviser", "Improve {text} given {review.feedback}", output="text", **options)


def refine(until=None, revisions=3):
    return Refine("text", judge=judge(), revise=reviser(), until=until or score_at_least(0.8), max_revisions=revisions)


def alternating(*scores):
    replies = [reply for index, score in enumerate(scores) for reply in (f"v{index}", {"score": score})]
    return Scripted(*replies[1:])


async def stall(_request):
    await asyncio.Event().wait()


def history(result):
    return [(entry.version, entry.review.score) for entry in result.reviews]


async def test_passes_on_the_third_review_at_equality_and_revises_no_further():
    model = alternating(0, 0.3, 0.8)
    result = await run(refine(), {"text": "v0"}, model=model)
    assert (result.passed, result.stop.code, result.state["text"]) == (True, "target", "v2")
    assert history(result) == [("v0", 0), ("v1", 0.3), ("v2", 0.8)]
    assert len(model.requests) == 5


async def test_reaching_the_limit_is_not_a_pass_and_keeps_the_whole_history():
    result = await run(refine(revisions=2), {"text": "v0"}, model=alternating(0, 0.3, 0.4))
    assert (result.passed, result.stop.code) == (False, "revisions")
    assert history(result) == [("v0", 0), ("v1", 0.3), ("v2", 0.4)]
    assert [review["score"] for review in result.state["reviews"]] == [0, 0.3, 0.4]


async def test_the_best_version_comes_back_with_its_own_score():
    result = await run(refine(revisions=2), {"text": "v0"}, model=alternating(0.2, 0.6, 0.4))
    assert (result.state["text"], result.state["review"]["score"]) == ("v1", 0.6)


@pytest.mark.parametrize("last", [ModelError("down"), "   "])
async def test_a_failed_or_empty_last_revision_leaves_the_best_reviewed_version(last):
    result = await run(refine(), {"text": "v0"}, model=Scripted({"score": 0.2}, "v1", {"score": 0.5}, last))
    assert (result.passed, result.state["text"]) == (False, "v1")
    assert "Reviser" in result.stop.reason
    assert result.error.address == "refine[2]/reviser"


async def test_a_revision_whose_review_fails_is_not_returned():
    result = await run(refine(), {"text": "v0"}, model=Scripted({"score": 0.2}, "v1", ModelError("down")))
    assert (result.state["text"], result.state["review"]["score"]) == ("v0", 0.2)


async def test_a_blank_version_from_plain_code_is_never_reviewed():
    blank = Step(lambda: {"text": ""}, writes="text", name="blank")
    loop = Refine("text", judge=judge(), revise=blank, max_revisions=2)
    result = await run(loop, {"text": "v0"}, model=Scripted({"score": 0.2}))
    assert (result.stop.code, result.state["text"]) == ("empty", "v0")


async def test_unchanged_text_keeps_its_score_whatever_the_model_would_now_say():
    model = Scripted({"score": 0.5}, "v0", {"score": 0.9})
    result = await run(refine(score_at_least(0.8) | converged()), {"text": "v0"}, model=model)
    assert (result.stop.code, history(result)) == ("converged", [("v0", 0.5), ("v0", 0.5)])


async def test_a_cap_of_three_over_two_agents_makes_six_calls():
    model = Scripted(*[reply for index in range(3) for reply in ({"score": 0.1}, f"v{index + 1}")])
    result = await run(Loop(judge(), reviser(), max_rounds=3, until=score_at_least(1)), {"text": "v0"}, model=model)
    assert (len(model.requests), result.passed, result.stop.code) == (6, False, "rounds")


async def test_one_row_per_review_and_no_plateau_from_testing_twice():
    model = Scripted({"score": 0.1}, "v1", {"score": 0.5}, "v2", {"score": 0.505})
    loop = Loop(judge(), reviser(), max_rounds=9, until=plateau(0.01), document="text")
    result = await run(loop, {"text": "v0"}, model=model)
    assert result.stop.code == "plateau"
    assert history(result) == [("v0", 0.1), ("v1", 0.5), ("v2", 0.505)]


async def test_a_condition_can_wait_for_the_end_of_the_round():
    loop = Loop(judge(), reviser(), max_rounds=3, until=score_at_least(0.8), test_each_step=False)
    result = await run(loop, {"text": "v0"}, model=Scripted({"score": 0.9}, "v1"))
    assert (result.passed, result.state["text"]) == (True, "v1")


@pytest.mark.parametrize(("verdict", "passes"), [("not approved", False), ("未通过", False), ("Approved.", True)])
async def test_verdicts_are_typed_not_searched_for(verdict, passes):
    result = await run(refine(approved(), 0), {"text": "v0"}, model=Scripted({"approved": verdict}))
    assert result.passed is passes


@pytest.mark.parametrize(("said", "score"), [("10/10", 1), ("7.5/10", 0.75), ("80%", 0.8), (1e-7, 1e-7)])
def test_scores_are_read_as_written(said, score):
    assert Review(score=said).score == score


async def test_an_unreadable_score_is_retried_and_then_an_error_never_zero():
    model = Scripted({"score": "good"}, {"score": "6/10"})
    assert history(await run(refine(revisions=0), {"text": "v0"}, model=model)) == [("v0", 0.6)]
    result = await run(refine(), {"text": "v0"}, model=Scripted({"score": "good"}, {"score": 11}))
    assert (result.stop.code, result.reviews) == ("error", [])


async def test_an_exit_ends_only_the_nearest_loop_and_leaves_the_document():
    skipped = Step(lambda: {"log": Append("skipped")}, writes="log", name="skipped")
    after = Step(lambda: {"log": Append("after")}, writes="log", name="after")
    inner = Loop(Sequence(Agent("a", "{text}", output="text", tools=[exit_loop]), skipped), max_rounds=5, name="inner")
    model = Scripted(*[ToolCall("1", "exit_loop", {})] * 2)
    result = await run(Loop(inner, after, max_rounds=2), {"text": "kept"}, model=model)
    assert (result.state["text"], result.state["log"]) == ("kept", ["after", "after"])


async def test_a_loop_that_waits_for_an_exit_does_not_pass_by_running_out():
    loop = Loop(Agent("a", "{text}", output="text", tools=[exit_loop]), max_rounds=1)
    assert not (await run(loop, {"text": "v0"}, model=Scripted("v1"))).passed


@pytest.mark.parametrize(
    ("until", "code", "reviews"),
    [
        (score_at_least(lambda state: 0.9 if state["senior"] else 0.1), "revisions", 3),
        (token_limit(45), "tokens", 2),
        (cost_limit(0.03), "cost", 2),
        (round_limit(1), "rounds", 2),
        (flag("senior"), "flag", 1),
        (says("text", "V1."), "phrase", 2),
        (check(lambda state: state["text"] == "v2"), "check", 3),
        (score_at_least(0.1) & round_limit(1), "target", 2),
        (round_limit(1) | score_at_least(0.3), "target", 2),
    ],
)
async def test_conditions_stop_where_they_should(until, code, reviews):
    result = await run(refine(until, 2), {"text": "v0", "senior": True}, model=alternating(0.2, 0.3, 0.4))
    assert (result.stop.code, len(result.reviews)) == (code, reviews)


async def test_the_ceiling_stops_a_loop_without_a_pass():
    result = await run(refine(at_ceiling()), {"text": "v0"}, model=Scripted({"score": 0.4, "ceiling": 0.4}))
    assert (result.stop.code, result.passed) == ("ceiling", False)


async def test_a_time_limit_interrupts_a_call_and_the_workflow_goes_on_with_the_best():
    after = Step(lambda text: {"final": text}, writes="final", name="after")
    model = Scripted({"score": 0.2}, "v1", {"score": 0.4}, stall)
    result = await run(Sequence(refine(time_limit(1)), after), {"text": "v0"}, model=model)
    assert (result.stop.code, result.state["final"]) == ("time", "v1")


async def test_a_cancel_interrupts_a_call_and_keeps_the_best():
    model = Scripted({"score": 0.2}, "v1", {"score": 0.4}, stall)
    result = await run(refine(), {"text": "v0"}, model=model, cancelled=lambda: not model.replies)
    assert (result.stop.code, result.state["text"]) == ("cancelled", "v1")


async def test_a_budget_for_the_whole_run_stops_before_the_next_call():
    result = await run(refine(), {"text": "v0"}, model=alternating(0.2, 0.4, 0.5), limits=token_limit(45))
    assert (result.stop.code, result.state["text"], result.usage.calls) == ("tokens", "v1", 3)


async def test_three_thousand_cycles_keep_a_flat_stack_and_a_flat_cost():
    depths, work, calls = set(), [], 0

    def profile(*_):
        nonlocal calls
        calls += 1

    def tick():
        depth, frame = 0, sys._getframe()
        while frame := frame.f_back:
            depth += 1
        depths.add(depth)
        work.append(calls)
        return {"log": Append(len(work)), "review": {"score": 0.5}}

    loop = Loop(Step(tick, writes=["log", "review"]), max_rounds=3000, until=score_at_least(1))
    sys.setprofile(profile)
    try:
        result = await run(loop, {}, on_event=lambda event: None)
    finally:
        sys.setprofile(None)
    assert result.state["log"] == list(range(1, 3001))
    assert len(depths) == 1
    assert work[2999] - work[2499] <= 1.05 * (work[600] - work[100])


@pytest.mark.parametrize("broken", [check, score_at_least])
async def test_a_condition_that_raises_is_an_error_that_keeps_the_best(broken):
    until = broken(lambda state: {"v0": 0.9 * (broken is score_at_least)}[state["text"]])
    result = await run(refine(until), {"text": "v0"}, model=alternating(0.4, 0.2))
    assert (result.stop.code, result.error.address, result.state["text"]) == ("error", "refine", "v0")


async def test_a_target_is_not_asked_for_before_there_is_a_score():
    goal = Step(lambda: {"goal": 0.5}, writes="goal", name="goal")
    loop = Loop(
        Step(lambda: None, name="first"), goal, judge(), max_rounds=1, until=score_at_least(lambda s: s["goal"])
    )
    assert (await run(loop, {"text": "v0"}, model=Scripted({"score": 0.5}))).passed


async def test_a_review_with_no_score_is_an_error_where_a_score_is_awaited():
    result = await run(refine(), {"text": "v0"}, model=Scripted({"rating": 9}))
    assert (result.stop.code, result.reviews) == ("error", [])
    assert "no readable score" in result.stop.reason


async def test_a_loop_inside_a_judge_does_not_hide_the_judges_review():
    inner = Loop(Agent("first", "{text}", output="note", schema=Review), max_rounds=1, review="note")
    outer = Refine("text", judge=Sequence(inner, judge()), revise=reviser(), max_revisions=0, until=score_at_least(0.8))
    result = await run(outer, {"text": "v0"}, model=Scripted({"score": 0.1}, {"score": 0.9}))
    assert (result.passed, [entry.loop == "refine" for entry in result.reviews]) == (True, [False, True])


async def test_a_review_that_an_inner_loop_reported_is_not_reported_again():
    result = await run(Loop(refine(revisions=1), max_rounds=1), {"text": "v0"}, model=alternating(0.6, 0.2))
    assert history(result) == [("v0", 0.6), ("v1", 0.2)]
