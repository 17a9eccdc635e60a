import json

from agents.cli import main
from tests.cv_support import UNTIDY


def test_each_file_gets_a_line_and_a_bad_one_stops_no_other(tmp_path, capsys):
    cv, job = tmp_path / "cv.txt", tmp_path / "job.txt"
    cv.write_text(UNTIDY[0], encoding="utf-8")
    job.write_text(UNTIDY[1], encoding="utf-8")
    assert main(["health", str(tmp_path / "gone.pdf"), str(cv), "--job", str(job), "--json"]) == 2
    missing, result = map(json.loads, capsys.readouterr().out.splitlines())
    assert "could not be opened" in missing["error"]
    assert 0 < result["score"] < 0.65
    typos = [finding for finding in result["findings"] if finding["kind"] == "spelling"]
    assert [typo["quote"] for typo in typos] == ["discrepencies", "seperate", "Recieved"]
    assert typos[-1]["line"].startswith("Recieved plant deliveries")
    assert "objective" in {finding["kind"] for finding in result["findings"]}
