"""A requirement, read for what it asks: of what, for how long and to what level."""

import re
from dataclasses import dataclass

from ...lang.levels import AMOUNT, amounts, grade_in, years_in
from ...lang.subjects import CREDENTIAL, EXPERIENCE, Subject, subject_of
from ...model import Requirement

_SLIGHT = re.compile(
    r"(?i)\b(?:basic|some|aware\w*|familiar\w*|exposure|interest|understanding|grundk\w+|erste)\b|了解"
)
_HELPING = re.compile(r"(?i)assist|help|support|participat|contribut|mitarbeit|协助|参与")
LEADING = re.compile(r"(?i)manag|\blead|\bled\b|\brun|supervis|independent|\bown|leit|führung|管理|主导|独立")


@dataclass(frozen=True)
class Ask:
    requirement: Requirement
    subject: Subject
    years: float | None
    grade: int | None  # "Level 3"
    amount: float | None  # "teams of 10 or more"
    wants_credential: bool
    wants_experience: bool
    wants_leading: bool  # so that having helped is not enough
    is_slight: bool  # "some awareness of"


def read(requirement: Requirement, language: str) -> Ask:
    text = requirement.text
    years = years_in(text)
    wants_experience = bool(EXPERIENCE.search(text)) or years is not None
    wants_credential = bool(CREDENTIAL.search(text)) and not wants_experience and not requirement.duty
    subject = subject_of(CREDENTIAL.sub(" ", text) if wants_credential else text, language)
    if wants_credential and not subject.words:
        subject = subject_of(text, language)
    amount = min((value for found in AMOUNT.finditer(text) for value in amounts(found[0])), default=None)
    return Ask(
        requirement, subject, years, grade_in(text), None if years else amount, wants_credential, wants_experience,
        bool(LEADING.search(text) and not _HELPING.search(text)), bool(_SLIGHT.search(text)),
    )  # fmt: skip
