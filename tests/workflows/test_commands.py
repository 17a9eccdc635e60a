import json
import subprocess
import sys

import pytest

from agents.cli import main
from agents.workflows.catalog import NAMES, load
from agents.workflows.spec import dump_spec
from tests.scripted_server import Fail, Say, ScriptedServer


@pytest.fixture(autouse=True)
def local_mode(monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "local")


def run(server, *arguments):
    return main(["run", *arguments, "--model", "openai/scripted", "--api-base", server.url, "--json"])


def test_workflows_lists_each_with_its_inputs(capsys):
    assert main(["workflows", "--json"]) == 0
    listed = {line["name"]: line for line in map(json.loads, capsys.readouterr().out.splitlines())}
    assert len(listed) == len(NAMES)
    assert listed["translate"]["required"] == listed["translate"]["inputs"][:2] == ["text", "language"]


def test_a_yaml_file_runs_and_a_missed_target_is_a_result(tmp_path, capsys):
    (tmp_path / "mine.yaml").write_text(dump_spec(load("write")), encoding="utf-16")
    inputs = "--input", "topic=@@home=sweet", "--input", "max_revisions=0"
    with ScriptedServer("A piece.", {"feedback": "Thin.", "score": 40}) as server:
        assert run(server, str(tmp_path / "mine.yaml"), *inputs) == 0
    assert "@home=sweet" in server.requests[0].text
    result = json.loads(capsys.readouterr().out)
    assert (result["passed"], result["rounds"], result["output"]) == (False, [{"round": 0, "score": 0.4}], "A piece.")


def test_several_files_fill_one_input(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("n\n1\n")
    (tmp_path / "b.csv").write_text("m\n2\n")
    files = [part for name in "ab" for part in ("--input", f"database=@{tmp_path / name}.csv")]
    with ScriptedServer(Say(calls=[("run_query", {"sql": "SELECT n + m FROM a, b"})]), "It is 3.") as server:
        assert run(server, "ask-database", "--input", "question=Sum?", *files) == 0
    assert json.loads(capsys.readouterr().out)["output"]["rows"] == [[3]]


def test_a_failed_model_is_status_one(capsys):
    with ScriptedServer(Fail(401)) as server:
        assert run(server, "write", "--sample") == 1
    assert json.loads(capsys.readouterr().out)["stop_code"] == "error"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("write --sample", "--model local"),
        ("nothing", "no workflow named"),
        ("missing.yaml", "could not be opened"),
        ("write", "is empty"),
        ("write --input topic", "KEY=VALUE"),
        ("write --input topic=a --input topic=b", "twice"),
        ("write --input topic=@missing.txt", "could not be opened"),
    ],
)
def test_bad_usage_is_status_two(arguments, words, capsys):
    assert main(["run", *arguments.split()]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.slow
def test_a_run_waits_for_a_score_and_another_process_goes_on_with_it(capsys):
    with ScriptedServer("Bonjour", "Salut") as server:
        assert run(server, "translate", "--sample", "--input", "my_score=yes") == 0
        waiting = json.loads(capsys.readouterr().out)
        assert (waiting["stop_code"], waiting["question"]["version"]) == ("waiting", "Bonjour")
        assert main(["reply", waiting["run_id"], "No score"]) == 2
        assert main(["reply", waiting["run_id"], "Too formal", "--score", "4/10"]) == 0
        assert "Too formal" in server.requests[1].text
        command = [sys.executable, "-m", "agents", "reply", waiting["run_id"], "--score", "0.9", "--json"]
        done = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (done["passed"], done["output"], [r["score"] for r in done["rounds"]]) == (True, "Salut", [0.4, 0.9])
    assert main(["reply", waiting["run_id"], "--score", "1"]) == 2


def test_a_follow_up_sees_the_earlier_question_but_not_its_rows(capsys):
    first = Say(calls=[("run_query", {"sql": "SELECT count(*) FROM products"})]), "There are 8."
    with ScriptedServer(*first, "I would guess 3.") as server:
        assert run(server, "ask-database", "--sample") == 0
        answered = json.loads(capsys.readouterr().out)
        assert (answered["passed"], answered["stop_code"]) == (True, "done")
        assert main(["reply", answered["run_id"], "And the cheap ones?", "--json"]) == 0
    assert "Its query: SELECT count(*) FROM products" in server.requests[-1].text
    output = json.loads(capsys.readouterr().out)["output"]
    assert output["rows"] is None and "no query worked" in output["answer"]
