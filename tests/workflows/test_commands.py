import json

import pytest

from agents.cli import main
from agents.workflows.catalog import load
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
    assert len(listed) == 11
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
