"""What every command does with flags, settings and interruptions."""

import os
import subprocess
import sys

import pytest

from agents.cli import main
from agents.runs.service import Runs
from tests.scripted_server import Say, ScriptedServer


@pytest.fixture(autouse=True)
def local_mode(monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", "local")
    monkeypatch.setattr(os, "execv", lambda *_: pytest.fail("the app was started"))


@pytest.mark.parametrize("arguments", ["workflows --js", "--port 70000", "serve --port -1", "tailor", "nothing"])
def test_a_bad_or_shortened_flag_is_status_two(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--model lokal", "not a known model"),
        ("--model local/absent.gguf", "No model was found"),
        ("--model local --api-base http://127.0.0.1:1/v1", "takes no address"),
        ("--model local --input topic=@~no-such-person/a.txt", "could not be opened"),
    ],
)
def test_a_bad_value_is_status_two(arguments, words, capsys, monkeypatch):
    monkeypatch.setattr(Runs, "_dispatch", lambda *_: pytest.fail("a run was started"))
    assert main(["run", "write", "--sample", *arguments.split()]) == 2
    assert words in capsys.readouterr().err


def test_the_address_in_the_settings_goes_with_the_model_in_the_settings(monkeypatch, capsys):
    with ScriptedServer({"route": "general"}, "Ours") as ours, ScriptedServer(default="Theirs") as provider:
        monkeypatch.setenv("OPENAI_BASE_URL", provider.url)
        monkeypatch.setenv("OPENAI_API_KEY", "test-key")
        monkeypatch.setenv("REDRAFT_MODEL", "openai/scripted")
        monkeypatch.setenv("REDRAFT_API_BASE", ours.url)
        assert main(["run", "support", "--sample"]) == 0
        assert ("Ours" in capsys.readouterr().out, provider.requests) == (True, [])
        assert main(["run", "support", "--sample", "--model", "openai/other"]) == 0
        assert "Theirs" in capsys.readouterr().out


def test_ctrl_c_gives_the_best_so_far_and_says_so_in_the_status(monkeypatch, capsys):
    follow = Runs.follow

    def interrupted(runs, run_id):
        monkeypatch.setattr(Runs, "follow", follow)
        next(view for view in follow(runs, run_id) if view.reviews)
        raise KeyboardInterrupt

    monkeypatch.setattr(Runs, "follow", interrupted)
    with ScriptedServer("A piece.", {"feedback": "Thin.", "score": 40}, Say("A bet", end="stall")) as server:
        assert main(["run", "write", "--sample", "--model", "openai/scripted", "--api-base", server.url]) == 130
    assert capsys.readouterr().out == "A piece.\n"


def test_a_reader_that_leaves_early_causes_no_traceback(pytestconfig):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as nobody:
        command = [sys.executable, "-m", "agents", "workflows"]
        done = subprocess.run(command, cwd=pytestconfig.rootpath, stdout=nobody, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")
