"""What a judge writes, and how scores and verdicts are read."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, field_validator

_SCORE = re.compile(r"\s*(\d+(?:[.,]\d+)?)\s*(?:(%)|(?:/|out of)\s*(\d+))?\s*")
_APPROVALS = frozenset({"approved", "approve", "pass", "passed", "yes", "true", "通过", "bestanden"})


def read_score(value: object, scale: float = 1) -> float:
    """Read 0.8, "80%" or "7.5/10" as 0 to 1. A bare number is out of `scale`. Anything else is a ValueError."""
    found = _SCORE.fullmatch(str(value))
    if not found:
        raise ValueError("the score must be a number")
    out_of = 100 if found[2] else float(found[3] or scale)
    number = float(found[1].replace(",", "."))
    if not out_of or number > out_of:
        raise ValueError(f"the score must be between 0 and {out_of:g}")
    return round(number / out_of, 9)


class Review(BaseModel):
    """One judgement of one version. A judge may add fields of its own."""

    model_config = ConfigDict(extra="allow")

    score: float | None = None
    approved: bool | None = None
    feedback: str = ""
    strengths: list[str] = Field(default_factory=list)
    gaps: list[str] = Field(default_factory=list)
    advice: list[str] = Field(default_factory=list)
    ceiling: float | None = None
    members: dict[str, "Review"] = Field(default_factory=dict)

    @field_validator("score", mode="before")
    @classmethod
    def _read_score(cls, value: object) -> float | None:
        return None if value is None else read_score(f"{value:.9f}" if isinstance(value, float) else value)

    @field_validator("approved", mode="before")
    @classmethod
    def _read_verdict(cls, value: object) -> object:
        # The whole reply must be an approval: "not approved" contains one.
        return value.strip(" .。!").casefold() in _APPROVALS if isinstance(value, str) else value


def average(members: Mapping[str, Review]) -> Review:
    """A panel's review: the mean score, with every member's own review kept."""
    scores = [review.score for review in members.values() if review.score is not None]
    verdicts = [review.approved for review in members.values() if review.approved is not None]
    return Review(
        score=sum(scores) / len(scores) if scores else None,
        approved=all(verdicts) if verdicts else None,
        feedback="\n".join(f"{name}: {review.feedback}" for name, review in members.items() if review.feedback),
        strengths=list(dict.fromkeys(item for review in members.values() for item in review.strengths)),
        gaps=list(dict.fromkeys(item for review in members.values() for item in review.gaps)),
        advice=list(dict.fromkeys(item for review in members.values() for item in review.advice)),
        members=dict(members),
    )


def as_json(review: Review) -> dict[str, Any]:
    """A review as the state holds it."""
    return review.model_dump(mode="json", exclude_defaults=True)


def version_text(version: Any) -> str:
    """A version is text, or a record that holds its text under `text`."""
    return str(version.get("text", "") if isinstance(version, Mapping) else version or "")
