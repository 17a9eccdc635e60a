"""Proxies and telemetry. LiteLLM and onnxruntime read their settings once, so each case has a process of its own."""

import os
import select
import socket
import socketserver
import subprocess
import sys
import threading

import pytest

from tests.scripted_server import ScriptedServer

ASK = """
import asyncio, sys
from agents.engine import Agent, run
from agents.models.choice import ModelChoice, connect
for name, address in zip(sys.argv[1::2], sys.argv[2::2]):
    model = connect(ModelChoice(name=name, api_base=address))
    result = asyncio.run(run(Agent("a", "Go", output="out"), {}, model=model))
    print(result.state.get("out") or result.stop.reason)
"""


class Socks(socketserver.BaseRequestHandler):
    """Leads every connection to the one server behind it, whatever host is asked for."""

    def handle(self):
        self.request.recv(64)
        self.request.sendall(b"\x05\x00")
        self.request.recv(512)
        self.request.sendall(b"\x05\x00\x00\x01" + bytes(6))
        with socket.create_connection(self.server.behind) as upstream:
            other = {self.request: upstream, upstream: self.request}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["http", "socks5"])
def test_a_proxy_carries_remote_calls_and_never_those_to_this_computer(kind, pytestconfig):
    with (
        ScriptedServer(default="direct") as nearby,
        ScriptedServer(default="proxied") as far,
        socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks) as socks,
    ):
        socks.behind, socks.daemon_threads = ("127.0.0.1", int(far.root.rpartition(":")[2])), True
        threading.Thread(target=socks.serve_forever, daemon=True).start()
        proxy = far.root if kind == "http" else f"socks5://127.0.0.1:{socks.server_address[1]}"
        environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        calls = ["openai/x", "http://models.invalid/v1", "ollama/x", nearby.root, "openai/x", nearby.url]
        command = [sys.executable, "-c", ASK, *calls]
        said = subprocess.check_output(command, env=environment | {"HTTP_PROXY": proxy}, cwd=pytestconfig.rootpath)
        socks.shutdown()
    assert said.decode().splitlines() == ["proxied", "direct", "direct"]


def test_onnxruntimes_telemetry_is_off_before_anything_can_import_it(pytestconfig):
    code = (
        "import agents, os, sys; assert os.environ['ORT_DISABLE_TELEMETRY'] == '1' and 'onnxruntime' not in sys.modules"
    )
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    subprocess.run([sys.executable, "-c", code], env=environment, cwd=pytestconfig.rootpath, check=True)
