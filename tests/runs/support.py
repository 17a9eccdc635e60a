"""A workflow with parallel branches, and a model whose replies depend only on what it is asked."""

import asyncio
import json
import re
import subprocess
import sys
import time

from agents.engine import Reply, Usage
from agents.models.choice import ModelChoice
from agents.runs.service import RunSettings
from agents.runs.store import log, schema
from agents.runs.store.database import database
from agents.runs.store.events import Created
from agents.runs.store.owned import Store
from agents.workflows.spec import parse_spec

MODEL = "openai/scripted"
SETTINGS = RunSettings(writer=ModelChoice(name=MODEL))
PANEL = parse_spec("""
name: panel
title: Panel
inputs:
  - {name: topic}
  - {name: revisions, kind: integer, default: 2}
  - {name: cv, optional: true}
  - {name: job, optional: true}
flow:
  kind: sequence
  name: top
  steps:
    - {kind: agent, name: first, prompt: "draft {topic}", output: draft}
    - kind: refine
      document: draft
      max_revisions: revisions
      judge:
        kind: parallel
        name: panel
        average: [kind, strict, muddled]
        steps:
          - {kind: agent, name: kind, prompt: "kind {draft}", reply: {kind: score, out_of: 100}, output: kind}
          - {kind: agent, name: strict, prompt: "strict {draft}", reply: {kind: score, out_of: 100}, output: strict}
          - {kind: agent, name: muddled, prompt: "muddled {draft}", reply: {kind: score, out_of: 100}, output: muddled}
      revise: {kind: agent, name: writer, prompt: "revise {draft}", output: draft}
output: draft
""")
ONE_CALL = parse_spec(
    "{name: one, title: One, output: out, flow: {kind: agent, name: a, prompt: go, output: out, max_tokens: 100}}"
)
CALLS = 15  # a draft, two revisions, and three reviews of four calls: the muddled judge has to be asked twice
CV = """Mara Quill
mara.quill@example.org

Experience
Baker, Crumb and Co, 2019 - 2023
- Baked two hundred loaves each morning and trained three apprentices
- Ordered flour and kept the allergen records up to date

Porter, Hotel Lumen, 2016 - 2019
- Carried luggage and answered the night desk for ninety rooms

Skills
Sourdough, laminating, stock control
"""


def answer(asked, again=False):
    role, _, text = asked.partition(" ")
    if role in ("draft", "revise"):
        return f"{text}+"
    if role == "muddled" and not again:
        return "Let me think."
    score = {"kind": 30, "strict": 10, "muddled": 20}[role] + 10 * text.count("+")
    return json.dumps({"feedback": f"{role} on {text}", "score": score})


class Steady:
    """`during` is awaited in the middle of each reply, with the first line of the prompt."""

    name = MODEL

    def __init__(self, during=None):
        self.asked, self.during = [], during

    async def complete(self, request, stream):
        prompts = [message.content for message in request.messages if message.role == "user"]
        asked = re.split(r"\n", prompts[0])[0]
        self.asked.append(asked)
        text = answer(asked, again=len(prompts) > 1)
        stream.text(text[:3])
        await (self.during(asked) if self.during else asyncio.sleep(0))
        stream.text(text[3:])
        return Reply(text, usage=Usage(calls=1, input_tokens=10, output_tokens=5, cost=0.01))


class Held(Steady):
    """Stalls at prompts that begin with `at`, until that is set to None."""

    def __init__(self, at):
        super().__init__(self._hold)
        self.at, self.reached = at, False

    async def _hold(self, asked):
        while self.at and asked.startswith(self.at):
            self.reached = True
            await asyncio.sleep(0.01)


def eventually(look, patience=60):
    deadline = time.monotonic() + patience
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def scores(view):
    return [round(entry.review.score * 100) for entry in view.reviews]


def finished_run(runs, topic="bread", inputs=None, **options):
    run_id = runs.start(PANEL, {"topic": topic, **(inputs or {})}, SETTINGS, **options)
    view = runs.wait(run_id)
    assert view.stop.code == "revisions", view.stop
    return run_id


def queued_run(owner, topic="bread"):
    """What `start` stores in a process that leaves execution to the workers."""
    created = Created(spec=PANEL.model_dump(mode="json"), inputs={"topic": topic}, settings=SETTINGS)
    listed = {"title": topic, "job": "", "workflow": PANEL.name, "model": MODEL}
    return Store(database(), owner).create(log.now(created), {}, status="queued", lane="shared", worker=None, **listed)


def rows_in(opened, skip=""):
    with opened.read() as connection:
        tables = [table for name, table in schema.metadata.tables.items() if name != skip]
        return "".join(repr(tuple(row)) for table in tables for row in connection.execute(table.select()))


def stored_bytes(folder):
    """Read by another process: closing a file here would drop the locks that SQLite holds on it."""
    files = [str(path) for path in folder.rglob("*") if path.is_file()]
    code = "import sys; [sys.stdout.buffer.write(open(name, 'rb').read()) for name in sys.argv[1:]]"
    return subprocess.check_output([sys.executable, "-c", code, *files])
