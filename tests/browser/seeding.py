"""Puts runs into a running app's database, which is quicker than clicking."""

from agents.runs.applications.cv_start import CvOptions, start_cv_run
from agents.runs.service import LOCAL_OWNER, Runs, RunSettings
from tests import cv_support

MARKUP = "![x](/pixel.png) <img src=/pixel.png> $a^2$ **bold** :red[x]"
IN_THE_CV = "<img src=/pixel.png> $a^2$"  # Markdown in a CV is read as its formatting
CV = cv_support.CV.replace("Gave oral", f"{MARKUP} Gave oral").replace("Amara Okoye\namara", "Ngozi Okoye\nngozi")
JOB = cv_support.JOB + f"- Experience of {MARKUP}\n"


def runs_of(app, monkeypatch, owner=LOCAL_OWNER):
    monkeypatch.setenv("REDRAFT_HOME", str(app.home))
    return Runs(owner)


def tailored(runs, title, job=JOB, workflow="cv"):
    run_id = start_cv_run(runs, CV, job, CvOptions(workflow, target=1), RunSettings(), {})
    runs.wait(run_id)
    runs.rename(run_id, title)
    return run_id


def requests_of(page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    return fetched


def assert_inert(page, fetched):
    assert [url for url in fetched if "pixel" in url] == []
    assert page.locator(".katex, img[src*=pixel], [data-testid=stException]").count() == 0
