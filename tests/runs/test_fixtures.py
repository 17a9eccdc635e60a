"""What earlier versions stored must open in every later one. Mend the code, never these files."""

import gzip
import json
import time
from pathlib import Path

import pytest

from agents import settings
from agents.runs.applications.cv_run import CvRun
from agents.runs.service import LOCAL_OWNER, Runs, open_share
from agents.runs.store.events import FORMAT
from agents.runs.views.tables import history_frame
from agents.workflows.build import prepare

pytestmark = pytest.mark.parametrize(
    "folder", [Path(__file__).parent / "fixtures" / f"format-{n}" for n in range(1, FORMAT + 1)], ids=lambda p: p.name
)


def check_run(runs, folder):
    expected, (listed,) = json.loads((folder / "expected.json").read_bytes()), runs.history("baker")
    info, view = runs.get(listed.id), runs.view(listed.id)
    assert history_frame(view)["score"].tolist() == expected["scores"]
    assert (listed.first_score, listed.stop_reason) == (expected["scores"][0], expected["stop_reason"])
    assert CvRun(view).final.text == expected["final_text"]
    assert [note for _, note in view.marks] == ["Your answer"]
    assert runs.upload(listed.id, "cv").data.decode() == info.inputs["cv"]
    assert prepare(info.spec, info.inputs).inputs == info.inputs  # so it can still be continued
    return expected


def test_the_database_opens(folder, monkeypatch):
    (settings.home() / "redraft.db").write_bytes(gzip.decompress((folder / "redraft.db.gz").read_bytes()))
    runs = Runs(LOCAL_OWNER)
    expected, (cv,) = check_run(runs, folder), runs.cvs()
    assert [fact.text for fact in runs.facts(cv.text)] == ["Decorated wedding cakes"]
    assert [spec.name for spec in runs.workflows()] == ["panel"]
    assert runs.drafts() == {"unsaved": {"name": "half-made"}}
    monkeypatch.setattr(time, "time", lambda: expected["made"])
    assert open_share(expected["token"]).info.title == "Night Baker"


def test_the_export_opens(folder):
    runs = Runs("someone")
    runs.import_run((folder / "run.json").read_bytes())
    check_run(runs, folder)
