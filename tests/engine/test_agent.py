from agents.engine import Agent, Review, Sequence, Tool, ToolCall, ToolError, run
from tests.scripted import Scripted


async def test_braces_in_a_value_are_never_expanded_again():
    model = Scripted("ok")
    agent = Agent("a", 'Reply {"like": 1} to {text}{absent?}', output="out")
    await run(agent, {"text": "{secret}", "secret": "no"}, model=model)
    assert model.requests[0].messages[-1].content == 'Reply {"like": 1} to {secret}'


async def test_a_typed_reply_streams_as_readable_text():
    events = []
    model = Scripted({"feedback": "Lead with the ward work.", "gaps": ["ECMO"]})
    await run(Agent("a", "Judge", output="review", schema=Review), {}, model=model, on_event=events.append)
    pieces = [event.text for event in events if event.type == "text_streamed"]
    assert len(pieces) > 3
    assert "".join(pieces) == "Feedback: Lead with the ward work.\nGaps:\n- ECMO"


async def test_tools_get_state_report_errors_and_are_capped():
    def price(item: str, prices: dict[str, int]) -> int:
        """Look a price up."""
        if item not in prices:
            raise ToolError("No such item.")
        return prices[item]

    agent = Agent("a", "How much?", output="out", tools=[Tool(price, reads=["prices"])], max_tool_calls=2)
    model = Scripted(ToolCall("1", "price", {"item": "tee"}), ToolCall("2", "price", {"item": "tea"}), "3")
    result = await run(agent, {"prices": {"tea": 3}}, model=model)
    assert [message.content for message in model.requests[2].messages if message.role == "tool"] == [
        "Error: No such item.",
        "3",
    ]
    assert [len(request.tools) for request in model.requests] == [1, 1, 0]
    assert result.state["tool_calls"][1]["result"] == 3


async def test_only_an_agent_with_history_sees_earlier_replies():
    agents = [Agent(name, "Go", output=name, history=name == "c") for name in "abc"]
    model = Scripted("first words", "second", "third")
    await run(Sequence(*agents), {}, model=model)
    assert ["first words" in request.messages[-1].content for request in model.requests] == [False, False, True]


async def test_roles_pick_their_model_and_output_is_shaped():
    flow = Sequence(Agent("w", "Write", output="text"), Agent("r", "{text}", output="note", role="reviewer"))
    models = {"writer": Scripted("draft"), "reviewer": Scripted("fine")}
    result = await run(flow, {}, model=models, output=lambda state: (state["text"], state["note"]))
    assert result.output == ("draft", "fine")


async def test_an_agent_without_a_model_says_what_it_needs():
    assert "needs a language model" in (await run(Agent("a", "Hi", output="out"), {})).stop.reason


async def test_a_prompt_cannot_be_blown_up_by_repeating_a_value():
    result = await run(Agent("a", "{text}" * 50, output="out"), {"text": "x" * 100_000}, model=Scripted("ok"))
    assert (result.usage.calls, "characters" in result.stop.reason) == (0, True)
