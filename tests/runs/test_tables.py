import csv
import io

import pandas as pd
import pytest

from agents.runs.service import Runs
from agents.runs.views.tables import history_frame, to_csv, usage_frame
from agents.runs.views.view import RunView
from tests.runs.support import CALLS, Steady, finished_run


def test_a_row_per_review_and_per_step_that_spent(use_model):
    use_model(Steady())
    runs = Runs("mara")
    view = runs.view(finished_run(runs))
    history, usage = history_frame(view), usage_frame(view)
    assert history[["round", "score"]].to_numpy().tolist() == [[0, 0.3], [1, 0.4], [2, 0.5]]
    assert history["change"].fillna(-1).tolist() == [-1, 0.1, 0.1]
    assert "strict on bread+" in history["advice"][0]
    assert (len(usage), usage["calls"].sum(), usage["cost"].sum()) == (12, CALLS, pytest.approx(0.15))


def test_a_run_with_no_reviews_still_has_its_columns():
    header = to_csv(history_frame(RunView())).decode("utf-8-sig")
    assert header == '"round","score","change","strengths","gaps","advice"\r\n'


def test_formulas_stay_text_and_numbers_stay_numbers():
    formulas = ["=1+1", "+44 20", "-2+3", "@SUM(A1)", " =1", "\t1", "＝1"]
    data = to_csv(pd.DataFrame({"=head": [*formulas, "护理;=1"], "change": -0.5}))
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert rows == [["'=head", "change"], *([f"'{text}", "-0.5"] for text in formulas), ["护理;=1", "-0.5"]]
    assert '"护理;=1",-0.5' in data.decode()
