from agents.engine import Agent, Loop, Parallel, Person, Refine, Review, Route, Team, run, score_at_least
from agents.errors import ModelError
from tests.scripted import Scripted


async def converse(workflow, inputs, model, *answers):
    """Each run is a fresh one, with nothing but the events of those before it."""
    events = []
    results = [await run(workflow, inputs, model=model, on_event=events.append)]
    for answer in answers:
        events.append(results[-1].question.answered(answer))
        results.append(await run(workflow, inputs, model=model, on_event=events.append, history=list(events)))
    model.assert_used_up()
    return results


async def test_a_person_judges_each_version_and_no_call_is_repeated():
    judge = Person("you", "Good?", output="review", schema=Review, document="text")
    writer = Agent("writer", "{text} {review.feedback}", output="text")
    loop = Refine("text", judge=judge, revise=writer, max_revisions=3, until=score_at_least(0.8))
    model = Scripted("second")
    first, second, last = await converse(
        loop, {"text": "first"}, model, {"score": 0.2, "feedback": "No."}, {"score": 1}
    )
    assert (first.stop.code, first.passed, first.question.version) == ("waiting", False, "first")
    assert (second.question.version, second.state["text"]) == ("second", "first")
    assert model.requests[0].messages[-1].content == "first No."
    assert (last.passed, last.question, last.state["text"]) == (True, None, "second")


async def test_an_answer_about_one_text_is_not_used_for_another():
    step = Person("you", "Good? {text}", output="answer")
    answer = (await run(step, {"text": "a"})).question.answered("Yes")
    assert (await run(step, {"text": "b"}, history=[answer])).question.text == "Good? b"


async def test_parallel_branches_finish_before_the_run_waits():
    both = Parallel(Person("you", "Well?", output="mine"), Agent("agent", "Well?", output="its"))
    *_, last = await converse(both, {}, Scripted("A slow reply", delay=0.01), "Mine")
    assert (last.state["mine"], last.state["its"]) == ("Mine", "A slow reply")


async def test_the_next_message_goes_to_whoever_holds_the_conversation():
    members = [Route(Agent(name, "{message}", output="answer", history=True), name) for name in ("triage", "billing")]
    you = Person("you", "Next?", output="message", optional=True)
    loop = Loop(Team("{message}", *members, first="triage"), you, max_rounds=3)
    model = Scripted({"route": "billing"}, "Which day?", ModelError("Down."), "Thanks.", {"route": "triage"}, "Bye.")
    results = await converse(loop, {"message": "Charged twice"}, model, "Monday", "That is all")
    assert [result.state["holder"] for result in results] == ["billing", "billing", "triage"]
    assert "You are billing" in model.requests[2].messages[0].content
    assert "Charged twice" in model.requests[3].messages[-1].content
    assert [turn["agent"] for turn in results[-1].state["messages"]][1::2] == ["billing", "billing", "triage"]
    assert [(result.passed, bool(result.question)) for result in results] == [(True, True), (True, True), (True, False)]
