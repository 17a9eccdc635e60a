"""Stop conditions as data. Where a number may be a name, it is the name of an input."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from .parts import DottedKey, FieldPath, Key, Line, Part


class ScoreAtLeast(Part):
    """The score reaches a target."""

    kind: Literal["score"] = "score"
    at_least: Annotated[float, Field(ge=0, le=1)] | Key = Field(
        0.8, title="Target", description="From 0 to 1, or the name of an input or of an earlier result."
    )


class AtCeiling(Part):
    """The score is as high as the review says it can get."""

    kind: Literal["ceiling"] = "ceiling"


class Approved(Part):
    """The reviewer approves."""

    kind: Literal["approved"] = "approved"


class Says(Part):
    """A result is exactly a phrase."""

    kind: Literal["says"] = "says"
    key: DottedKey = Field(title="Result")
    phrase: Line = Field(title="Phrase", min_length=1)


class Flag(Part):
    """A result is yes, or is not empty."""

    kind: Literal["flag"] = "flag"
    key: DottedKey = Field(title="Result")


class Check(Part):
    """A built-in check succeeds."""

    kind: Literal["check"] = "check"
    use: Key = Field(title="Check")


class Plateau(Part):
    """The score stops improving."""

    kind: Literal["plateau"] = "plateau"
    delta: float = Field(0.01, gt=0, le=1, title="Smallest change that counts")
    reviews: int = Field(2, ge=2, le=20, title="Reviews to compare")


class Converged(Part):
    """The text stops changing."""

    kind: Literal["converged"] = "converged"


class Rounds(Part):
    """A number of rounds is done."""

    kind: Literal["rounds"] = "rounds"
    limit: Annotated[int, Field(ge=1, le=1000)] | Key = Field(5, title="Rounds")


class Time(Part):
    """Time runs out."""

    kind: Literal["time"] = "time"
    limit: Annotated[float, Field(gt=0, le=86_400)] | Key = Field(120.0, title="Seconds")


class Tokens(Part):
    """A budget of tokens is used up."""

    kind: Literal["tokens"] = "tokens"
    limit: Annotated[int, Field(ge=1, le=100_000_000)] | Key = Field(20_000, title="Tokens")


class Cost(Part):
    """A budget of money is used up."""

    kind: Literal["cost"] = "cost"
    limit: Annotated[float, Field(gt=0, le=10_000)] | Key = Field(0.5, title="US dollars")


class Combined(Part):
    """Any, or all, of several conditions hold."""

    kind: Literal["any", "all"] = "any"
    of: list["StopSpec"] = Field(min_length=1, max_length=12, title="Conditions")


StopSpec = Annotated[
    ScoreAtLeast | AtCeiling | Approved | Says | Flag | Check | Plateau | Converged | Rounds | Time | Tokens | Cost
    | Combined,
    Field(discriminator="kind"),
]  # fmt: skip
Combined.model_rebuild()


def walk_stops(stop: StopSpec | None, path: FieldPath) -> Iterator[tuple[FieldPath, StopSpec]]:
    """Each single condition, with its path."""
    if isinstance(stop, Combined):
        for index, member in enumerate(stop.of):
            yield from walk_stops(member, (*path, "of", index))
    elif stop:
        yield path, stop
