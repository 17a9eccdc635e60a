"""Answering a run that waits for a person. The wait is a stored event, so it holds no worker and outlives a restart."""

from ..engine.events import Answered, Question
from ..engine.review import read_score
from ..errors import InputError

MOST_CHARACTERS = 10_000


def answer_to(question: Question | None, text: str, score: object = None, approved: bool = False) -> Answered:
    """What `Runs.resume` takes as `answer`. `score` is from 0 to 1, or like "7/10"."""
    if question is None:
        raise InputError("This run is not waiting for an answer.")
    text = text.replace("\0", "").encode(errors="replace").decode().strip()
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"Your answer has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}.")
    if "score" in question.fields:
        try:
            return question.answered({"feedback": text, "score": f"{read_score(score) * 100:.4g}/100"})
        except ValueError:
            raise InputError("This question needs a score, such as 0.7 or 7/10.") from None
    if score is not None or (approved and not question.fields):
        raise InputError(f"This question takes {'a verdict' if question.fields else 'a message'} only.")
    if not text and not approved:
        raise InputError("Say what should change, or approve it." if question.fields else "Write your message first.")
    return question.answered({"feedback": text, "approved": approved} if question.fields else text)
