"""What an advert asks for, and the job that it is for."""

from .extract import extract_requirements
from .instructions import without_instructions
from .job import employer, is_senior, job_title, looks_swapped
from .kinds import make_requirement

__all__ = [
    "employer",
    "extract_requirements",
    "is_senior",
    "job_title",
    "looks_swapped",
    "make_requirement",
    "without_instructions",
]
