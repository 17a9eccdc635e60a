"""The fictional examples, and quick ways to run the CV loop on them."""

import re

from agents.cv.changes import Draft
from agents.engine import run
from agents.runs.applications.cv_start import EXAMPLES, example_texts
from agents.workflows.build import prepare
from agents.workflows.catalog import load

UNTIDY, NURSE, RETAIL, HOPELESS = (example_texts(name) for name in EXAMPLES)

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
    ready = prepare(
        load(workflow) if isinstance(workflow, str) else workflow, {"cv": cv, "job": job, "target": 1, **inputs}
    )
    return await run(ready.node, ready.inputs, model=model, on_event=on_event)


def draft(result):
    return Draft.model_validate(result.state["draft"])


def scores(result):
    return [entry.review.score for entry in result.reviews]


def part(under, *lines, **more):
    """Each line is an id to keep, or (text, source, ...)."""
    listed = [{"text": "", "sources": [x]} if isinstance(x, str) else {"text": x[0], "sources": x[1:]} for x in lines]
    return {"under": under, "lines": listed, "why": "It reads better.", **more}


def tagged(sent, tag):
    found = re.search(rf"\n<{tag}>\n(.*?)\n</{tag}>", sent.text, re.DOTALL)
    return found[1].splitlines() if found else []


def strong_model(*rewrites, findings=(), verdicts=None, requirements=None, untrue=(), doubtful=()):
    """A ScriptedServer's `default`, which answers as whichever agent is asked.

    Each rewrite is a list of parts, a whole reply or a fault. The reviewer always makes the same `findings`. The
    fact-checker passes every line but those that hold a word in `untrue` or `doubtful`.
    """
    left = list(rewrites)
    shown_by = {"intravenous": MEDICATION, "students": MENTORING, "older": RESIDENTS, "NMC": "L15"}

    def reply(sent):
        match sent.schema["title"]:
            case "Requirements":
                rows = [row.split(": ", 1) for row in tagged(sent, "advert")[2:]]
                listed = [{"line": int(n), "text": text, "kind": "skill", "need": "must"} for n, text in rows]
                return {"requirements": requirements or listed}
            case "Verdicts":
                asked = [row[1:].split("] ", 1) for row in tagged(sent, "requirements")]
                found = {key: [line for word, line in shown_by.items() if word in text] for key, text in asked}
                judged = {k: {"id": k, "lines": v, "verdict": "met" if v else "missing"} for k, v in found.items()}
                return {"verdicts": list((judged | {item["id"]: item for item in verdicts or ()}).values())}
            case "Findings":
                return {"impression": "It reads plainly.", "findings": list(findings)}
            case "Checked":
                lines = dict(row[1:].split("] ", 1) for row in tagged(sent, "new_lines"))
                problems = [
                    {"id": key, "verdict": verdict, "reason": f"Your CV does not say “{word}”."}
                    for verdict, words in (("unsupported", untrue), ("doubtful", doubtful))
                    for word in words
                    for key, text in lines.items()
                    if word in text
                ]
                return {"problems": problems, "supported": list(lines.keys() - {item["id"] for item in problems})}
        rewrite = left.pop(0) if left else []
        return {"parts": rewrite} if isinstance(rewrite, list) else rewrite

    return reply


def pack_model(paragraphs=(), questions=(), **options):
    """`strong_model`, which also writes this letter and asks these interview questions."""
    others = strong_model(**options)
    letter = {"greeting": "Dear Dr Nobody,", "paragraphs": [{"sentences": p} for p in paragraphs], "sign_off": "Bye"}
    own = {"Letter": letter, "Interview": {"questions": list(questions)}}
    return lambda sent: own.get(sent.schema["title"]) or others(sent)
