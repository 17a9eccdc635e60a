"""The cover letter's workflow. It starts from a finished CV run, so it is not in the gallery."""

from .spec import WorkflowSpec, parse_spec

_SPEC = """
version: 1
name: cover-letter
title: Cover letter
inputs:
  - {name: job_title, kind: line}
  - {name: cv}
  - {name: original, kind: json}
  - {name: supports, kind: json}
  - {name: facts, kind: json, default: []}
flow: {kind: step, name: letter, use: cv_letter}
output: letter
"""


def cover_letter_spec() -> WorkflowSpec:
    return parse_spec(_SPEC)
