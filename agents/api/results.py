"""What the calls give back. These are apart from the stored records, so that those are free to change."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..cv.describe import quotes
from ..cv.export.files import Exports
from ..cv.model import Cv, Support
from ..errors import InputError
from .saving import save_files


@dataclass(frozen=True)
class Requirement:
    text: str
    source: str
    importance: str
    kind: str
    knockout: bool
    duty: bool
    verdict: str
    evidence: tuple[str, ...]
    reason: str
    unsure: bool


@dataclass(frozen=True)
class Round:
    round: int
    score: float
    match: float
    writing: float


@dataclass(frozen=True)
class Change:
    before: str
    after: str
    status: str
    why: str
    reason: str


@dataclass(frozen=True)
class Claim:
    line: str
    status: str
    reason: str


@dataclass(frozen=True)
class Assessment:
    score: float
    ceiling: float
    match: float
    writing: float
    judged_by: str
    requirements: tuple[Requirement, ...]


@dataclass(frozen=True)
class TailoredCv:
    run_id: str
    text: str
    score: float
    ceiling: float
    passed: bool
    stop_code: str
    stop_reason: str
    rounds: tuple[Round, ...]
    requirements: tuple[Requirement, ...]
    changes: tuple[Change, ...]
    warnings: tuple[str, ...]
    _exports: Exports = field(repr=False)
    _given: tuple[Path, ...] = field(repr=False)

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> Path:
        """In the format that the name ends in, unless another is given. Returns where it is."""
        target = Path(os.path.expanduser(path))
        format = format or target.suffix.lstrip(".").lower()
        if format not in self._exports.files:
            raise InputError(f"There is no “{format}” file of this CV. Choose from: {', '.join(self._exports.files)}.")
        return save_files({target: self._exports.files[format].data}, self._given)[0]

    def save_all(self, folder: str | os.PathLike[str]) -> dict[str, Path]:
        """Every format, named after the person and the job."""
        files = {Path(os.path.expanduser(folder), file.name): file.data for file in self._exports.files.values()}
        return dict(zip(self._exports.files, save_files(files, self._given), strict=True))


def requirements_of(supports: Sequence[Support], original: Cv) -> tuple[Requirement, ...]:
    return tuple(
        Requirement(
            **support.requirement.model_dump(exclude={"id"}),
            **support.model_dump(include={"verdict", "reason", "unsure"}),
            evidence=tuple(quotes(support.evidence, original)),
        )
        for support in supports
    )
