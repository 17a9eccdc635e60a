import errno
import json
import sys
from pathlib import Path

import pytest

from agents.cli import main
from agents.documents.read import read_document
from agents.runs.service import LOCAL_OWNER, Runs
from tests.cv_support import CV, JOB
from tests.scripted_server import Fail, ScriptedServer

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs a folder that not even root can write to")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "local")
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "cv.txt": CV,
        "job.txt": JOB,
        "flute.txt": "We are looking for a flute teacher",
        "empty.txt": "",
    }.items():
        Path(name).write_text(text, encoding="utf-8")


def results(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_tailor_writes_each_format_of_the_best_version(capsys):
    Path("cv.txt").write_text(CV.replace("with the weekly", "with the the weekly"), encoding="utf-8")
    assert main(["tailor", "cv.txt", "job.txt", "--out", "out", "--json"]) == 0
    (run,) = results(capsys)
    assert run["rounds"][0]["score"] < run["score"] <= run["ceiling"]
    assert run["passed"] is False
    for kind in ("txt", "md", "docx", "pdf"):
        text = read_document(Path(run["files"][kind]).read_bytes()).text
        assert "with the weekly staff rota" in text
        assert "Aire Valley Hospital" in text


def test_review_answers_in_the_order_asked_with_real_quotes(capsys):
    assert main(["review", "cv.txt", "flute.txt", "job.txt", "--json"]) == 0
    flute, nursing = results(capsys)
    assert (flute["job"], flute["score"] < nursing["score"]) == ("flute.txt", True)
    met = [item for item in nursing["requirements"] if item["verdict"] == "met"]
    assert len(met) == 4
    assert all(item["evidence"] and all(quote in CV for quote in item["evidence"]) for item in met)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["empty.txt", "job.txt"], "empty"),
        (["cv.txt", "absent.txt"], "absent.txt"),
        (["cv.txt", "job.txt", "--target", "80"], "Target"),
        (["cv.txt", "job.txt", "--pages", "0"], "page limit"),
    ],
)
def test_bad_input_exits_with_two_and_names_the_cause(arguments, cause, capsys):
    assert main(["tailor", *arguments, "--out", "out", "--json"]) == 2
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)


def test_a_refused_key_exits_with_one_and_is_not_printed(capsys, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-secret")
    with ScriptedServer(default=Fail(401, "Bad key sk-test-secret")) as server:
        status = main(
            ["tailor", "cv.txt", "job.txt", "--out", "out", "--model", "openai/scripted", "--api-base", server.url]
        )
    error = capsys.readouterr().err
    assert (status, "key" in error, "sk-test-secret" in error) == (1, True, False)


def test_an_advert_that_asks_for_nothing_is_bad_input_to_both_commands(monkeypatch, capsys):
    monkeypatch.setattr("agents.workflows.steps.cv_assess.extract_requirements", lambda *_: [])
    assert main(["review", "cv.txt", "job.txt"]) == main(["tailor", "cv.txt", "job.txt", "--out", "out"]) == 2
    assert capsys.readouterr().err.count("Paste the whole advert") == 2


@pytest.mark.parametrize("out", ["cv.txt", pytest.param("/proc", marks=ON_LINUX)])
def test_a_folder_that_cannot_be_written_is_refused_before_the_run(out, capsys):
    assert main(["tailor", "cv.txt", "job.txt", "--out", out]) == 2
    assert (out in capsys.readouterr().err, Runs(LOCAL_OWNER).count()) == (True, 0)


def test_the_original_is_not_overwritten_under_another_name(capsys):
    arguments = ["tailor", "cv.txt", "job.txt", "--out", "out", "--max-revisions", "1", "--json"]
    assert main(arguments) == 0
    written = Path(results(capsys)[0]["files"]["txt"])
    written.unlink()
    written.hardlink_to("cv.txt")  # one file with two names, as CV.txt and cv.txt are on macOS
    assert main(arguments) == 0
    assert Path("cv.txt").read_text(encoding="utf-8") == CV


def test_a_failed_write_exits_1_and_leaves_the_folder_as_it_was(monkeypatch, capsys):
    (out := Path("out")).mkdir()
    (out / "cv.txt").write_text("From last time")
    write, room = Path.write_bytes, iter([True])

    def filling(path, data):
        if path.parent == out and not next(room, False):
            write(path, data[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", filling)
    assert main(["tailor", "cv.txt", "job.txt", "--out", "out"]) == 1
    assert "No space left" in capsys.readouterr().err
    assert {path.name: path.read_text() for path in out.iterdir()} == {"cv.txt": "From last time"}
