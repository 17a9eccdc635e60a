"""What is wrong with a CV's writing, found without a neural model. See docs/health.md."""

from collections.abc import Sequence

from ...model import Cv, Flaw, Support
from .exact import exact_flaws

__all__ = ["check_health", "exact_flaws"]


def check_health(cv: Cv, advert: str = "", supports: Sequence[Support] = ()) -> list[Flaw]:
    """Every flaw, worst first."""
    return sorted(exact_flaws(cv), key=lambda flaw: -flaw.weight)
