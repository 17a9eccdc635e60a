"""The built-in tailor. It composes no claim of its own."""

from collections.abc import Sequence

from ...changes import Edit
from ...model import Cv, Support


def propose(draft: Cv, supports: Sequence[Support], advert: str, number: int) -> list[Edit]:
    """Edits to the draft as it stands. New lines are N`number` and upwards."""
    return []
