"""Imported once by the fork server. A worker's imports take far longer than its work, so no child repeats them."""

import gc
from importlib import import_module

from agents.workflows.build import prepare
from tests.runs.support import PANEL

for name in (
    "agents.cli.worker",
    "agents.cv.llm.privacy",
    "agents.runs.execution.durable",
    "psycopg",
    "sqlalchemy.dialects.postgresql.psycopg",
    "tests.runs.killable",
):
    import_module(name)
prepare(PANEL, {"topic": "bread"})
gc.freeze()  # or each child's first collection would copy the whole heap
