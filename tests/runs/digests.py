"""Finished runs, as comparisons and links read them."""

from agents.runs.applications.cv_start import CvOptions, start_cv_run
from agents.runs.service import RunSettings
from agents.runs.views.digest import digest
from tests.cv_support import CV, JOB


def read(runs, run_id):
    view = runs.wait(run_id)
    return digest(runs.get(run_id), view)


def tailor(runs, cv=CV, job=JOB, workflow="cv", upload=None):
    return read(runs, start_cv_run(runs, cv, job, CvOptions(workflow, 1), RunSettings(), {}, upload=upload))
