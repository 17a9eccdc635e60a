import json
from pathlib import Path

import pytest

from agents.cli import main

CV = "Sam Lee\n\nEXPERIENCE\nCook, Harbour Grill (2019 - 2024)\n- Helped with the rota.\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "local")
    monkeypatch.chdir(tmp_path)
    openings = {"cv": "Helped with", "true": "Was helping with", "inflated": "Ran", "invented": "Helped 12 cooks with"}
    for name, opening in openings.items():
        Path(f"{name}.txt").write_text(CV.replace("Helped with", opening), encoding="utf-8")


def test_each_version_gets_a_line_in_the_order_given(capsys):
    assert main(["check", "cv.txt", "inflated.txt", "true.txt", "--json", "--rules-only"]) == 0
    inflated, true = map(json.loads, capsys.readouterr().out.splitlines())
    assert true == {"file": "true.txt", "unsupported": []}
    [found] = inflated["unsupported"]
    assert found["line"] == "Ran the rota."
    assert "Helped" in found["reason"]


def test_the_plain_output_gives_the_line_and_its_reason(capsys):
    assert main(["check", "cv.txt", "inflated.txt", "invented.txt", "--rules-only"]) == 0
    out = capsys.readouterr().out
    assert "Please confirm: Ran the rota.\n    Your CV says “Helped with the rota”. Check that “Ran”" in out
    assert "Not supported: Helped 12 cooks with the rota.\n" in out


def test_a_missing_file_is_bad_input(capsys):
    assert main(["check", "cv.txt", "absent.txt"]) == 2
    assert "absent.txt could not be opened" in capsys.readouterr().err
