"""Whose key goes where."""

import json
import os
import subprocess
import sys

import pytest

from agents.errors import InputError
from agents.models.choice import MissingKey, ModelChoice, connect, host_key
from tests.scripted_server import ScriptedServer

HOST_KEY = "sk-host-0123456789"


@pytest.fixture(autouse=True)
def no_secrets_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)


@pytest.mark.parametrize("mode", ["local", "hosted"])
@pytest.mark.parametrize("provider", ["openai", "anthropic", "deepseek", "openrouter", "dashscope", "some-owner"])
async def test_the_hosts_key_never_goes_to_an_address_that_was_typed_in(mode, provider, ask, monkeypatch):
    monkeypatch.setenv("REDRAFT_MODE", mode)
    for name in ("OPENAI_API_KEY", f"{provider.upper()}_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, HOST_KEY)
    with ScriptedServer(default="Hi") as server:
        for key in (None, " ", "sk-their-own"):
            assert (await ask(connect(server.choice(provider), key))).text == "Hi"
    assert HOST_KEY not in json.dumps([(sent.path, sent.headers, sent.body) for sent in server.requests])
    assert "sk-their-own" in json.dumps(server.requests[-1].headers)
    assert "sk-their-own" not in os.environ.values()


async def test_the_hosts_key_serves_its_owner_and_no_visitor(ask, monkeypatch, tmp_path):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit" / "secrets.toml").write_text(f'OPENAI_API_KEY = "{HOST_KEY}"', encoding="utf-8-sig")
    choice = ModelChoice(name="gpt-4o-mini")
    with ScriptedServer("Owner", "Operator") as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("REDRAFT_MODE", "local")
        await ask(connect(choice))
        monkeypatch.setenv("REDRAFT_MODE", "hosted")
        with pytest.raises(MissingKey):
            connect(choice)
        await ask(connect(choice, host_key(choice)))
    assert [sent.headers["authorization"] for sent in server.requests] == [f"Bearer {HOST_KEY}"] * 2


@pytest.mark.parametrize("key", ["os.environ/OPENAI_API_KEY", "my key is sk-1", "sk-…abc"])
def test_what_is_not_a_key_is_refused(key):
    with pytest.raises(MissingKey, match="does not look like a key"):
        connect(ModelChoice(name="openai/x"), key)


@pytest.mark.parametrize("address", ["example.org", "ftp://example.org", "https://me:pw@example.org", "http://a:b"])
def test_an_address_must_be_plain(address):
    with pytest.raises(InputError, match="address"):
        ModelChoice(name="openai/x", api_base=address)


def test_a_misspelt_name_is_refused():
    with pytest.raises(InputError, match="not a known model"):
        connect(ModelChoice(name="builtin"))


@pytest.mark.parametrize(
    ("name", "remote", "small"),
    [
        ("local", False, True),
        ("local/owner/repo/Big-14B-Q4_K_M.gguf", False, False),
        ("claude-haiku-4-5", True, False),
        ("openrouter/mistralai/mixtral-8x7b", True, False),
        ("openrouter/meta-llama/llama-3.2-1b-instruct", True, True),
    ],
)
def test_what_a_name_tells(name, remote, small):
    choice = ModelChoice(name=name)
    assert (choice.is_remote, connect(choice, "key").small) == (remote, small)
    assert ("is sent to" in choice.destination) == remote


def test_connecting_loads_nothing_heavy(pytestconfig):
    code = (
        "import sys; from agents.models.choice import *; connect(ModelChoice(name='local'));"
        "assert connect(ModelChoice()) is None; assert not {'litellm', 'numpy', 'xllamacpp'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=pytestconfig.rootpath, check=True)
