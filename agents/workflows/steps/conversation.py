"""The step that lets a question follow on from earlier ones."""

from typing import Any

from ...engine import Step

_TURNS_RECALLED = 3
_LAST_TURN: dict[str, Any] = {
    "follow_up": "",
    "answer": "",
    "reply": "",
    "result": None,
    "citations": [],
    "tool_calls": [],
}


def next_question(
    question: str,
    follow_up: str = "",
    answer: str = "",
    result: dict[str, Any] | None = None,
    turns: list[dict[str, str]] | None = None,
) -> dict[str, Any]:
    """Make any 'follow_up' the 'question'. What went before is kept in 'turns', and in words as 'earlier'."""
    if not follow_up:
        return {"earlier": ""}
    turns = [*(turns or ()), {"question": question, "answer": answer, "sql": (result or {}).get("sql", "")}]
    earlier = "".join(
        f"Earlier question: {turn['question']}\n"
        + f"Its query: {turn['sql']}\n" * bool(turn["sql"])
        + f"Its answer: {turn['answer']}\n\n"
        for turn in turns[-_TURNS_RECALLED:]
    )
    return {"question": follow_up, "turns": turns, "earlier": earlier, **_LAST_TURN}


STEPS = [Step(next_question, writes=("question", "turns", "earlier", *_LAST_TURN), title="Take the next question")]
