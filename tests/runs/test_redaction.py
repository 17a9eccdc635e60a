"""What a link or a report gives away."""

import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from agents.engine import Stop
from agents.models.choice import ModelChoice
from agents.runs.applications.cv_run import CvRun
from agents.runs.applications.going_on import change_requirements
from agents.runs.service import LOCAL_OWNER, Runs, RunSettings
from agents.runs.sharing.redaction import parts_of, redact
from agents.runs.sharing.report import report_file
from agents.runs.views.digest import Earning
from tests import cv_support
from tests.cv_support import JOB
from tests.runs.digests import read, tailor
from tests.runs.support import Steady, finished_run

MARKUP = '</div><script>alert(1)</script><img src="/pixel.png"> {{ 7 * 7 }}'
CV = (
    cv_support.CV.replace("| Leeds\n", "| Leeds\nThe Old Forge, Nethercote\nBorn 3 May 1990\n")
    .replace("on placement.", f"on placement. {MARKUP}")
    .replace("Gave oral", "As Sister Okoye (tel. 07700900123, linkedin.com/in/aok), gave oral")
    + "\nREFERENCES\nMatron Hilary Voss, h.voss@example.net, 0113 496 0000\n"
)
CONTACTS = ("Amara", "Okoye", "okoye", "900123", "in/aok", "Nethercote", "May 1990", "Voss", "496 0000")
EXPORTS = []


@pytest.fixture
def runs():
    return Runs(LOCAL_OWNER)


@pytest.fixture
def run(runs):
    """Made once, then imported: that is quicker than running it again."""
    if not EXPORTS:
        EXPORTS.append(runs.export_run(tailor(runs, CV).info.id))
    return read(runs, runs.import_run(EXPORTS[0]))


def shown(run, *include):
    return repr(redact(run, include))


def words(text):
    return set(re.findall(r"[^\W\d_]{4,}", text.casefold()))


def test_by_default_no_word_of_the_cv_is_shown(runs, run):
    runs.rename(run.info.id, "Amara at Paradigm")
    rows = [(item.support.requirement.text, True) for item in run.judged] + [("Worked at Rosewood", True)]
    change_requirements(runs, run.info.id, CvRun(run.view), rows, {})
    run = read(runs, run.info.id)
    run = replace(run, view=replace(run.view, stop=Stop(code="error", reason=f"The provider refused: {CV}")))
    run = replace(run, info=replace(run.info, settings=RunSettings(writer=ModelChoice(name="openai/ft-okoye"))))
    ours = words("with from Add a skill")
    assert words(shown(run)) & (words(CV) | words(JOB)) <= ours | {"requirements"}
    assert words(shown(run, "advert")) & words(CV) <= ours | words(JOB)
    bare, usual = redact(run), redact(run, ["advert"])
    assert (bare.title, bare.verdicts[0].requirement, bare.verdicts[0].verdict) == (
        "A Redraft run",
        "Requirement 1",
        "met",
    )
    assert (usual.title, usual.verdicts[0].requirement) == ("Senior Staff Nurse", "Current NMC registration")
    assert [entry.score for entry in bare.rounds] == run.scores


def test_each_part_adds_only_itself_and_contact_details_need_asking_for(runs, run):
    runs.rename(run.info.id, "Amara Okoye's try")
    run = replace(read(runs, run.info.id), earnings=(Earning(1, 0.01, "Reworded", "Mended a typo for Amara"),))
    signs = {"title": "'s try", "reviews": "remarks=((", "inputs": "The original CV", "result": "The new CV"}
    signs |= {"advert": "Senior Staff Nurse", "changes": "Mended a typo", "evidence": "evidence=('"}
    assert {*signs, "contacts"} == set(parts_of(run))
    for part in signs:
        text = shown(run, part).replace('"', "'")
        assert [name for name, sign in signs.items() if sign in text] == [part]
    text = shown(run, *signs)
    assert [detail for detail in CONTACTS if detail in text] == []
    assert "Moved patients between wards." in shown(run, "result")
    assert all(detail in shown(run, "result", "contacts") for detail in CONTACTS)
    assert shown(run, "contacts", "a part from a later version") == shown(run)


@pytest.mark.parametrize("cv", [JOB + "\nWe offer you a pension. Apply today!", CV])
def test_a_cv_in_the_adverts_box_is_not_shown_as_the_advert(runs, cv):
    run = tailor(runs, cv, CV + "\nRequirements\n- Wound care at Rosewood\n")
    assert run.judged
    assert shown(run, "advert") == shown(run)
    assert "Okoye" not in shown(run, "advert", "reviews", "evidence")


def test_a_quote_that_is_cut_inside_a_number_does_not_show_its_start(run):
    entry = run.view.reviews[0]
    cut = ["Rota: “Ran it, and took calls on 07700 900 …”", "Place: “The Old Forge, …”"]
    entry = entry.model_copy(update={"review": entry.review.model_copy(update={"strengths": cut})})
    text = shown(replace(run, view=replace(run.view, reviews=[entry])), "reviews")
    assert ("took calls on" in text, "07700" in text, "Forge" in text) == (True, False, False)


def test_other_workflows_show_inputs_and_results_only_when_asked(runs, use_model):
    use_model(Steady())
    run = read(runs, finished_run(runs, "sourdough for mara@example.org on +44 20 7946 0958"))
    assert not words(shown(run)) & {"sourdough", "mara", "panel", "scripted"}
    assert redact(run).about == "A custom workflow, with a language model"
    assert redact(run, ["title"]).title == "Panel"
    for part in ("reviews", "inputs", "result"):
        assert ("sourdough" in shown(run, part), "mara@" in shown(run, part), "7946" in shown(run, part)) == (
            True,
            False,
            False,
        )
    assert "mara@example.org" in shown(run, "result", "contacts")


def test_a_cv_given_to_another_workflow_loses_its_name_too(runs, use_model):
    use_model(Steady())
    text = shown(read(runs, finished_run(runs, CV)), "inputs", "result", "reviews")
    assert ("Paradigm" in text, "Okoye" in text, "900123" in text) == (True, False, False)


class Elements(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(page.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_report_is_one_file_in_which_markup_stays_text(runs, run):
    runs.rename(run.info.id, f"</title>{MARKUP}")
    run = read(runs, run.info.id)
    report = Elements(report_file(redact(run, parts_of(run))))
    assert report.text.count(MARKUP) >= 4
    assert not report.tags & {"script", "link", "a"}
    assert [address[:19] for address in report.addresses] == ["data:image/svg+xml;"]


@pytest.mark.parametrize("value", [None, 7, [3]])
@pytest.mark.parametrize("key", ["supports", "original", "cv"])
def test_an_imported_run_of_another_shape_still_shows_its_scores(runs, run, key, value):
    export = json.loads(runs.export_run(run.info.id))
    export["events"][0]["event"]["inputs"][key] = export["events"][-1]["event"]["state"][key] = value
    odd = read(runs, runs.import_run(json.dumps(export).encode()))
    assert b"Scores by round" in report_file(redact(odd, parts_of(odd)))
    assert (odd.scores, "Paradigm" in shown(odd)) == (run.scores, False)
