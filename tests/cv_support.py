"""The fictional examples, and quick ways to run the CV loop on them."""

from agents.cv.changes import Draft
from agents.engine import run
from agents.runs.applications.cv_start import EXAMPLES, example_texts
from agents.workflows.build import prepare
from agents.workflows.catalog import load

NURSE, RETAIL, HOPELESS = (example_texts(name) for name in EXAMPLES)

CV = """Amara Okoye
amara.okoye@example.org | 07700 900123 | Leeds

EXPERIENCE
Staff Nurse, Paradigm Health, Leeds (March 2019 - June 2025)
- Helped with the weekly staff rota.
- Managed disruptive behaviour from confused patients.
- Gave oral and IV medication and recorded it in Epic.
- Mentored 3 student nurses on placement.
Healthcare Assistant, Rosewood Care Home (2016 - 2019)
- Supported elderly residents with washing, dressing and meals.
Porter, Aire Valley Hospital (2014 - 2016)
- Moved patients between wards.

EDUCATION
BSc Adult Nursing, University of Bradford, 2019

SKILLS
NMC registered, BLS certified, wound care
Operating system: Linux
"""
JOB = """Senior Staff Nurse

Requirements
- Current NMC registration
- Experience administering intravenous medication
- Experience supervising students
- Experience caring for older people
- Experience with ECMO
- A valid driving licence
"""
TITLE, ROTA, MEDICATION, MENTORING, ASSISTANT, RESIDENTS, PORTER, MOVING = (f"L{n}" for n in (3, 4, 6, 7, 8, 9, 10, 11))


async def tailored(cv=CV, job=JOB, model=None, workflow="cv", on_event=None, **inputs):
    ready = prepare(load(workflow), {"cv": cv, "job": job, "target": 1, **inputs})
    return await run(ready.node, ready.inputs, model=model, on_event=on_event)


def draft(result):
    return Draft.model_validate(result.state["draft"])


def scores(result):
    return [entry.review.score for entry in result.reviews]


def edit(line, text, action="reword"):
    return {"action": action, "line": line, "text": text, "why": "It reads better."}


def strong_model(*rounds, remarks=(), verdicts=(), requirements=()):
    """A ScriptedServer's `default`: answers by the reply's type. Each round is a list of edits, or a fault."""
    left = list(rounds)

    def reply(sent):
        match sent.schema["title"]:
            case "Requirements":
                return {"requirements": list(requirements)}
            case "Verdicts":
                return {"verdicts": list(verdicts)}
            case "Remarks":
                return {"remarks": list(remarks)}
        edits = left.pop(0) if left else []
        return {"edits": edits} if isinstance(edits, list) else edits

    return reply
