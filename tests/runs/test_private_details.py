"""What identifies a person reaches neither a remote model nor a shared link, wherever the CV has it."""

import json

import pytest

from agents.cv.llm.privacy import details_to_hide
from agents.runs.applications.cv_start import CvOptions, start_cv_run
from agents.runs.service import LOCAL_OWNER, Runs, RunSettings
from agents.runs.sharing.redaction import parts_of, redact
from agents.runs.sharing.report import report_body
from tests.cv_support import JOB, strong_model
from tests.runs.digests import read
from tests.scripted_server import ScriptedServer

DETAILS = ("Philippa", "Wrenfield", "14K2291E", "pip_on_nights", "900417", "pw.nurse", "7712034")
BODY = """
Profile
Staff nurse on an acute ward. Philippa writes about night shifts as @pip_on_nights on Instagram.

Experience
Staff Nurse, Eastmere Hospital, 2019 - present
- Gave intravenous medication on a 28-bed ward
- Mentored 3 student nurses

Registration
Registered with the NMC since 2019, PIN 14K2291E
Union membership number: 7712034
"""
CONTACTS = "pw.nurse@example.org | 07700 900417"


def test_a_number_in_an_answer_is_hidden_too():
    assert details_to_hide({"facts": [{"text": "I am registered, PIN 14K2291E"}]}) == ["14K2291E"]


@pytest.mark.parametrize(
    "top",
    [
        f"Curriculum Vitae\nRegistered Nurse\nPhilippa Wrenfield\n{CONTACTS}\n",
        f"{CONTACTS}\nName: Philippa Wrenfield\nTwitter: @pip_on_nights\n",
    ],
)
def test_a_name_below_the_first_line_a_registration_and_a_handle_stay_private(top):
    runs = Runs(LOCAL_OWNER)
    with ScriptedServer(default=strong_model()) as server:
        settings = RunSettings(writer=server.choice())
        run = read(runs, start_cv_run(runs, top + BODY, JOB, CvOptions(), settings, {}))
    sent = json.dumps([request.body for request in server.requests])
    shared = report_body(redact(run, parts_of(run).keys() - {"contacts"}))
    for seen in (sent, shared):
        assert "Eastmere" in seen and [detail for detail in DETAILS if detail in seen] == []
    assert all(detail in run.result for detail in DETAILS)
