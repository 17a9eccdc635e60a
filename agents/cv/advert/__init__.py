"""What an advert asks for, read by rules alone."""

from .duties import starts_with_verb
from .extract import extract_requirements
from .instructions import without_instructions
from .kinds import make_requirement
from .role import is_senior, job_title, looks_swapped

__all__ = [
    "extract_requirements",
    "is_senior",
    "job_title",
    "looks_swapped",
    "make_requirement",
    "starts_with_verb",
    "without_instructions",
]
