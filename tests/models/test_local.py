"""Real llama.cpp, with the smallest SmolLM2."""

import asyncio
import subprocess
import sys

import httpx
import psutil
import pytest
from pydantic import BaseModel

from agents.errors import ModelError
from agents.models.choice import ModelChoice, connect
from agents.models.faults import TooLong
from agents.models.local import catalog, convert, server
from agents.models.local import model as local_model
from agents.models.local.server import SERVER


class Capital(BaseModel):
    city: str
    country: str


@pytest.fixture(scope="module")
def tiny(fetched):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(server, "_threads", lambda: 1)  # two wait for each other whenever other tests take a core
        yield fetched(lambda: catalog.obtain(catalog.TINY.name, lambda *_: None))
    SERVER.stop()


@pytest.fixture
def capital(ask):
    async def asking(model):
        reply = await ask(model, "What is the capital of France?", schema=Capital, temperature=0)
        assert Capital.model_validate_json(reply.text).city == "Paris"
        return reply

    return asking


async def test_a_typed_reply_streams(tiny, capital, heard):
    reply = await capital(connect(ModelChoice(name=tiny.name)))
    assert heard.shown == reply.text and len(heard.deltas) > 1
    assert reply.usage.cost == 0 and reply.usage.output_tokens > 3


@pytest.mark.slow
async def test_calls_queue_and_a_crashed_server_is_restarted(tiny, capital, heard):
    model = connect(ModelChoice(name=tiny.name))
    await asyncio.gather(capital(model), capital(model))
    assert any("Waiting for the local model" in notice for notice in heard.notices)
    SERVER.process.kill()
    await capital(model)
    assert any("had stopped" in notice for notice in heard.notices)


async def test_a_text_beyond_the_context_is_refused(tiny, ask):
    with pytest.raises(TooLong):
        await ask(connect(ModelChoice(name=f"local/{tiny.path.parent}")), "word " * 9000)


async def test_the_fall_back_is_used_visibly(tiny, capital, heard, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setattr(local_model, "_passed_over", [])
    absent = catalog.Weights("local/owner/repo/absent.gguf", "Absent", catalog.TINY.file)
    monkeypatch.setattr(local_model, "RECOMMENDED", absent)
    monkeypatch.setattr(local_model, "FALLBACK", catalog.TINY)
    model = connect(ModelChoice(name="local"))
    await capital(model)
    assert model.name == tiny.name
    assert "instead of the recommended one. Could not download" in heard.notices[0]


def test_the_server_needs_its_key(tiny, heard):
    address = SERVER.endpoint(tiny, heard.notice).address
    assert address.startswith("http://127.0.0.1:")
    assert httpx.post(f"{address}/chat/completions", json={}, trust_env=False).status_code == 401


@pytest.mark.slow
def test_the_server_ends_when_its_parent_is_killed(tiny, pytestconfig):
    code = (
        "from agents.models.local.server import *; from agents.models.local.catalog import *;"
        "SERVER.endpoint(obtain(TINY.name, print), lambda *_: 0); print(SERVER.process.pid, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], cwd=pytestconfig.rootpath, **pipes) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    for _ in range(600):
        try:
            if child.status() == psutil.STATUS_ZOMBIE:
                return
            child.wait(0.1)
        except psutil.NoSuchProcess:
            return
        except psutil.TimeoutExpired:
            continue
    pytest.fail("the server outlived its parent")


@pytest.mark.parametrize(
    ("content", "words"), [(b"<html>", "not a GGUF"), (b"GGUF broken", "could not be started"), (None, "No model")]
)
async def test_a_bad_file_is_named(tmp_path, ask, content, words):
    if content:
        (tmp_path / "model.gguf").write_bytes(content)
    with pytest.raises(ModelError, match=words):
        await ask(connect(ModelChoice(name=f"local/{tmp_path}")))


def test_an_interrupted_conversion_leaves_nothing(tiny, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    for name in convert.DESCRIPTIONS:
        (tmp_path / name).write_bytes((tiny.path.parent / name).read_bytes())
    index = b'{"model.norm.weight": {"shape": [32], "data_offsets": [0, 64]}}'
    (tmp_path / "model.safetensors").write_bytes(len(index).to_bytes(8, "little") + index + bytes(64))
    with pytest.raises(KeyboardInterrupt):
        convert.convert(tmp_path, tmp_path / "model.gguf", "Preparing", interrupt)
    assert not [*tmp_path.glob("*.gguf"), *tmp_path.glob("*.part")]
