"""The questions about a finished CV, and what becomes of the answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ...cv.assess.questions import Question, answer_as_fact, fact_as_edit, first_page, open_questions, refusal
from ...cv.changes import Edit, is_editable, next_number
from ...cv.edit import actions
from ...cv.edit.actions import Revision
from ...cv.llm.privacy import details_to_hide
from ...cv.llm.prompting import is_strong
from ...cv.model import Fact
from ...cv.write.coach import Worded
from ...engine import Model
from ...errors import InputError, RedraftError
from ...workflows.coaching import Polished, polished, worded
from ..execution.executor import models_for
from ..service import Runs
from ..store.database import database
from .cv_run import CvRun
from .editing import Action, record, revision_for
from .going_on import go_on, without

_MOST_WORDED = 20
_HELD = {"unproved": "held", "unfounded": "blocked"}


@dataclass(frozen=True)
class Answer:
    """`said` alone decides whether it is a yes. `shown` points to a `line` of the CV that shows it already."""

    question: Question
    said: Literal["yes", "no", "skip", "shown"]
    text: str = ""
    entry: str | None = None
    line: str | None = None


def waiting(run: CvRun) -> list[Question]:
    """All that are open and not skipped."""
    flaws = [flaw for result in run.scores.values() for flaw in result.flaws]
    out = skipped(run) | {key for key, item in wordings(run).items() if item.already_refused}
    typed = {line for change in run.changes if change.typed for line in change.new_ids}
    found = open_questions(run.final, run.supports, flaws, run.facts)
    return [q for q in found if q.id not in out and not (q.kind == "figure" and q.line and q.line.id in typed)]


def questions(run: CvRun) -> list[Question]:
    return first_page(waiting(run))


def skipped(run: CvRun) -> set[str]:
    return {key for data in run.annotated("skipped")[-1:] for key in data["questions"]}


def ask_skipped_again(runs: Runs, run_id: str) -> None:
    runs.annotate(run_id, "skipped", {"questions": []})


def wordings(run: CvRun) -> dict[str, Worded]:
    """A language model's words for each question, by its id."""
    return {key: Worded.model_validate(item) for data in run.annotated("coach") for key, item in data["worded"].items()}


def has_a_coach(run: CvRun) -> bool:
    """Whether a capable language model worked on this run."""
    return any(notes.seen for notes in run.notes.values())


def needs_wording(run: CvRun) -> bool:
    tried = {key for data in run.annotated("coach") for key in data["asked"]}
    return has_a_coach(run) and any(question.id not in tried for question in questions(run))


def word(runs: Runs, run_id: str, run: CvRun, keys: Mapping[str, str]) -> None:
    """One call, for the questions to come as well. It is not made again if it fails, as plain wording will do."""
    known, found = wordings(run), {}
    asked = [q for q in dict.fromkeys([*questions(run), *waiting(run)]) if q.id not in known][:_MOST_WORDED]
    try:
        found = worded(asked, run.final, run.facts, _models(runs, run_id, run, keys))
    finally:
        runs.annotate(run_id, "coach", {"asked": [question.id for question in asked], "worded": found})


def takes_rough_words(run: CvRun, question: Question) -> bool:
    """Titles, dates and contact details are typed as they are to print."""
    return has_a_coach(run) and (question.line is None or (is_editable(question.line) and not question.adds_contact))


def answer(runs: Runs, run_id: str, run: CvRun, answers: Sequence[Answer], keys: Mapping[str, str]) -> bool:
    """Every answer is remembered. Returns whether the run goes on, which it does where a verdict may change."""
    if not answers:
        raise InputError("Choose Yes, No or Skip for at least one question first.")
    stated = [(item, _as_fact(item, run)) for item in answers if item.said != "skip"]
    rough = [
        (item.question, fact) for item, fact in stated if item.said == "yes" and takes_rough_words(run, item.question)
    ]
    lines = polished(rough, run.original, run.final, run.facts, _models(runs, run_id, run, keys)) if rough else {}
    revision = Revision()
    for item, fact in stated:
        revision = revision.then(_revision(run.revised(revision), item, fact, lines.get(fact.id)))
    after = record(runs, run_id, run, revision)
    counted = {support.requirement.text for support in run.supports if support.unsure or support.verdict == "met"}
    if goes_on := any(fact.of_requirement and (not fact.denied or fact.requirement in counted) for _, fact in stated):
        try:
            go_on(runs, run_id, after, {}, keys, "Your answers")
        except RedraftError:
            record(runs, run_id, after, None)  # so that the same answers can be sent again
            raise
    if skips := {item.question.id for item in answers if item.said == "skip"}:
        runs.annotate(run_id, "skipped", {"questions": sorted(skipped(run) | skips)})
    return goes_on


def _as_fact(item: Answer, run: CvRun) -> Fact:
    asked = item.question
    if item.said == "no":
        fact = refusal(asked.subject)
    elif item.said == "shown":
        if not (line := run.original.line(item.line or "")):
            raise InputError("Pick the line of your CV that shows it, or choose another answer.")
        fact = refusal(asked.subject).model_copy(update={"text": line.text, "shown_by": line.id, "denied": False})
    elif asked.line and item.text.split() == asked.line.text.split():
        raise InputError("You answered Yes, but left the line as it was. Change it, or choose No or Skip.")
    else:
        fact = answer_as_fact(asked.subject, item.text, asked.line.entry if asked.line else item.entry)
    return fact.model_copy(update={"of_requirement": asked.requirement is not None})


def _revision(run: CvRun, item: Answer, fact: Fact, line: Polished | None) -> Revision:
    """A model's line that the fact-checker doubts is only offered, beside the person's own words."""
    asked, proved = item.question, line is not None and line.finding.status == "proved"
    outdated = tuple({change.id for change in run.changes} - {change.id for change in without(run.changes, [fact])})
    if item.said != "yes":
        return Revision(facts=(fact,), dropped=outdated)
    if asked.line and not takes_rough_words(run, asked):
        typed = Action(do="add" if asked.adds_contact else "retype", line=asked.line.id, text=item.text, lasting=True)
        return revision_for(run, typed)
    own_words = f"{asked.line.text.rstrip('.')} ({fact.text.rstrip('.')})" if asked.line else fact.text
    fact = fact.model_copy(update={"text": line.text if line and proved else own_words, "said": fact.text})
    sheet = run.revised(Revision(dropped=outdated)).sheet
    number = next_number(sheet.changes)
    edit = fact_as_edit(fact, asked.requirement).model_copy(update={"line": f"N{number}"})
    if asked.line:
        grounds = (*actions.grounds(sheet, sheet.line(asked.line.id), run.facts), fact.id)
        edit = edit.model_copy(update={"replaces": (asked.line.id,), "rests_on": grounds})
    revision = actions.own(sheet, edit).model_copy(update={"facts": (fact,), "dropped": outdated})
    if line is None or proved:
        return revision
    offer = Edit(kind="write", line=f"N{number + 1}", text=line.text, replaces=(edit.line,), rests_on=edit.rests_on)
    (offered,) = actions.own(run.revised(revision).sheet, offer).changes
    verdict = {"status": _HELD[line.finding.status], "reason": line.finding.reason, "decided": False}
    return revision.then(Revision(changes=(offered.model_copy(update=verdict | {"why": "Your answer, written up."}),)))


def _models(runs: Runs, run_id: str, run: CvRun, keys: Mapping[str, str]) -> dict[str, Model]:
    hidden = details_to_hide({"cv": [run.cv_text, run.final.text], "job": run.advert})
    models = models_for(database(), runs.owner, runs.get(run_id).settings, keys, hidden)
    strong = {role: model for role, model in models.items() if is_strong(model)}
    return {"writer": next(iter(strong.values())), **strong} if strong else {}
