"""The main job as Python calls. The command line is a front over these."""

from .calls import check, review, tailor
from .results import Assessment, Change, Claim, Requirement, Round, TailoredCv

__all__ = ["Assessment", "Change", "Claim", "Requirement", "Round", "TailoredCv", "check", "review", "tailor"]
