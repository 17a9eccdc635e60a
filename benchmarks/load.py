"""Visitors running and watching CV runs on a hosted app that this starts on loopback, and nowhere else.

They use the operator's model, which is the stand-in of provider.py, or with --built-in the built-in models.

Each visitor speaks Streamlit's own protocol, so the server does all that it does for a browser; real browsers
would measure the browsers. Times run from the click to the message that carries the result.
"""

import argparse
import asyncio
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from typing import Any

import httpx
import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

ROOT = Path(__file__).parents[1]
CASES = [ROOT / "benchmarks" / "cases" / "tuning" / name for name in ("nurse", "chef", "developer")]
MOST_VISITORS, MOST_RUNS = 100, 500
MOST_MEGABYTES, MOST_MEGABYTES_BUILT_IN = 690, 2500
PATIENCE_SECONDS = 900


@dataclass
class Watched:
    """Seconds until the run's page showed (perhaps with a place in the queue), its first words, and its result.

    The first words are Redraft's own. `second_turn` is for those of the next step, which a model writes.
    """

    page: float | None = None
    first_output: float | None = None
    second_turn: float | None = None
    result: float | None = None


@dataclass
class Tab:
    """What one pass of the page's script sent."""

    socket: ClientConnection
    page_hash: str = ""
    query: str = ""
    refresh: tuple[str, float] | None = None
    widgets: dict[str, str] = field(default_factory=dict)  # label -> id
    clicked: float = 0.0
    watched: Watched = field(default_factory=Watched)

    async def rerun(self, typed: dict[str, str] | None = None, button: str = "") -> None:
        await self._ask(typed, button)
        await self._read_a_pass()

    async def watch(self) -> None:
        """As a browser does, it asks again on a timer, whether or not the last request has been answered."""

        async def keep_asking() -> None:
            while True:
                await asyncio.sleep(self.refresh[1] if self.refresh else 0.1)
                if self.refresh:
                    await self._ask(fragment=self.refresh[0])

        asking = asyncio.create_task(keep_asking())
        try:
            while self.refresh:
                await self._read_a_pass()
        finally:
            asking.cancel()

    async def _ask(self, typed: dict[str, str] | None = None, button: str = "", fragment: str = "") -> None:
        request = BackMsg()
        state = request.rerun_script
        state.page_script_hash, state.query_string = self.page_hash, self.query
        state.fragment_id, state.is_auto_rerun = fragment, bool(fragment)
        for label, text in (typed or {}).items():
            state.widget_states.widgets.add(id=self._widget(label), string_value=text)
        if button:
            state.widget_states.widgets.add(id=self._widget(button), trigger_value=True)
            self.clicked = time.monotonic()
        await self.socket.send(request.SerializeToString())

    async def _read_a_pass(self) -> None:
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            self._see(message)
            if message.HasField("script_finished") and message.script_finished != message.FINISHED_EARLY_FOR_RERUN:
                return

    def _widget(self, label: str) -> str:
        return [found for name, found in self.widgets.items() if name.startswith(label)][-1]

    def _see(self, message: ForwardMsg) -> None:
        match message.WhichOneof("type"):
            case "navigation":  # begins each pass of the whole page
                self.page_hash, self.refresh = message.navigation.page_script_hash, None
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "auto_rerun":
                self.refresh = message.auto_rerun.fragment_id, message.auto_rerun.interval
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                element, took = getattr(message.delta.new_element, kind), time.monotonic() - self.clicked
                if kind in ("text_area", "button"):
                    self.widgets[element.label] = element.id
                if kind == "exception" or (kind == "alert" and element.format == element.ERROR):
                    raise RuntimeError(f"the page showed an error: {element}")
                if "run=" in self.query:
                    self.watched.page = self.watched.page or took
                    turns = element.body.count('class="said"') if kind == "html" else 0
                    if kind == "metric" or turns:
                        self.watched.first_output = self.watched.first_output or took
                    if kind == "metric" or turns > 1:
                        self.watched.second_turn = self.watched.second_turn or took
                    if kind == "metric":
                        self.watched.result = self.watched.result or took


def documents(number: int, cases: list[Path]) -> dict[str, str]:
    """Each bullet differs from run to run, or the models would answer from memory."""
    case = cases[number % len(cases)]
    lines = (case / "cv.txt").read_text(encoding="utf-8").splitlines()
    cv = "\n".join(f"{line.rstrip('.')} (site {number})." if line.startswith("- ") else line for line in lines)
    return {"Or paste your CV": cv, "Or paste the job advert": (case / "job.txt").read_text(encoding="utf-8")}


async def one_run(address: str, cookie: str, typed: dict[str, str]) -> Watched:
    url, headers = f"ws://{address}/_stcore/stream", {"Cookie": cookie}
    async with connect(url, additional_headers=headers, proxy=None, max_size=None, ping_interval=None) as connection:
        tab = Tab(connection)
        await tab.rerun()
        await tab.rerun(typed)
        await tab.rerun(typed, button="Tailor my CV")
        await tab.watch()
        return tab.watched


async def visit(address: str, runs: Iterator[dict[str, str]], after: float = 0) -> list[Watched]:
    await asyncio.sleep(after)
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=PATIENCE_SECONDS) as client:
        cookies = (await client.get(f"http://{address}/")).cookies
    watched = []
    for typed in runs:
        try:
            cookie = "; ".join(f"{name}={value}" for name, value in cookies.items())
            watched.append(await asyncio.wait_for(one_run(address, cookie, typed), PATIENCE_SECONDS))
        except (OSError, RuntimeError, WebSocketException) as error:
            print(f"A run was lost: {error!r}", file=sys.stderr)
            watched.append(Watched())
    return watched


@contextmanager
def operators_model() -> Iterator[dict[str, str]]:
    command = [sys.executable, "-m", "benchmarks.provider"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as provider:
        try:
            yield {
                "REDRAFT_OPERATOR_MODEL": "openai/gpt-5.4-mini",
                "REDRAFT_OPERATOR_API_BASE": f"http://127.0.0.1:{int(next(iter(provider.stdout or ())))}/v1",
                "REDRAFT_VISITOR_DAILY_TOKENS": "1e7",
                "REDRAFT_DAILY_TOKENS": "1e9",
            }
        finally:
            provider.kill()


@contextmanager
def started(*arguments: str, environment: dict[str, str]) -> Iterator[psutil.Popen]:
    process = psutil.Popen([sys.executable, "-m", *arguments], cwd=ROOT, env=environment, stdout=sys.stderr)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def hosted_app(settings: dict[str, str], workers: int) -> Iterator[tuple[str, list[psutil.Popen]]]:
    """Its address, and its processes. With workers, the app only serves pages."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    kept = ("REDRAFT_CACHE", "REDRAFT_CONCURRENCY")
    environment = {name: value for name, value in os.environ.items() if name in kept or not name.startswith("REDRAFT")}
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        environment |= settings | {"REDRAFT_HOME": home}
        for_app = environment | ({"REDRAFT_CONCURRENCY": "0"} if workers else {})
        app = stack.enter_context(started("streamlit", "run", "app.py", *options, environment=for_app))
        while app.poll() is None:
            with suppress(httpx.TransportError):
                httpx.get(f"http://127.0.0.1:{port}/_stcore/health", trust_env=False)
                break
            time.sleep(0.2)
        others = [stack.enter_context(started("agents", "worker", environment=environment)) for _ in range(workers)]
        yield f"127.0.0.1:{port}", [app, *others]


def percentile(seconds: list[float | None], rank: int) -> float | None:
    known = [value for value in seconds if value is not None]
    return round(float(np.percentile(known, rank)), 2) if known else None


async def measure(address: str, servers: list[psutil.Popen], options: argparse.Namespace) -> dict[str, Any]:
    memory: list[int] = []
    visitors, each = options.visitors, options.runs // options.visitors // options.waves

    async def sample() -> None:
        while True:
            memory.append(round(sum(server.memory_info().rss for server in servers) / 1e6))
            await asyncio.sleep(0.1)

    def cpu_seconds() -> float:
        return float(sum(sum(server.cpu_times()[:2]) for server in servers))

    sampling, runs = asyncio.create_task(sample()), (documents(number, options.cases) for number in count())
    *warming, alone = await visit(address, islice(runs, 2))
    warm, began, cpu = max(memory), time.monotonic(), cpu_seconds()
    watched, after_waves = [], []
    for _ in range(options.waves):
        arriving = (visit(address, islice(runs, each), options.arrival * n / visitors) for n in range(visitors))
        watched += (wave := [run for one in await asyncio.gather(*arriving) for run in one])
        first_outputs = [percentile([run.first_output for run in wave], rank) for rank in (50, 95, 100)]
        print(f"A wave has ended. First output: {first_outputs} s; {memory[-1]} MB.", file=sys.stderr)
        after_waves.append(memory[-1])
    sampling.cancel()
    return {
        "visitors": visitors,
        "workers": options.workers,
        "runs": len(watched),
        "lost": sum(run.result is None for run in (*warming, alone, *watched)),
        "seconds": round(time.monotonic() - began),
        "server_cpu_s_a_run": round((cpu_seconds() - cpu) / len(watched), 2),
        "first_output_alone_s": percentile([alone.first_output], 50),
        "result_alone_s": percentile([alone.result], 50),
        "page_p95_s": percentile([run.page for run in watched], 95),
        "first_output_p50_s": percentile([run.first_output for run in watched], 50),
        "first_output_p95_s": percentile([run.first_output for run in watched], 95),
        "second_turn_p50_s": percentile([run.second_turn for run in watched], 50),
        "second_turn_p95_s": percentile([run.second_turn for run in watched], 95),
        "result_p95_s": percentile([run.result for run in watched], 95),
        "memory_peak_alone_mb": warm,
        "memory_after_each_wave_mb": after_waves,
        "memory_peak_mb": max(memory),
        "onnxruntime_loaded": sys.platform == "linux"
        and any("onnxruntime" in it.path for server in servers for it in server.memory_maps()),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=100)
    parser.add_argument("--runs", type=int, default=300, help="in all")
    parser.add_argument("--waves", type=int, default=3, help="how often that many new visitors come")
    parser.add_argument("--arrival", type=float, default=30, help="the seconds over which each wave arrives")
    parser.add_argument("--cases", nargs="+", type=Path, default=CASES, help="folders with a cv.txt and a job.txt")
    parser.add_argument("--workers", type=int, default=0, choices=range(5), help="processes that execute the runs")
    parser.add_argument("--built-in", action="store_true")
    options = parser.parse_args()
    if not (
        0 < options.visitors <= MOST_VISITORS and 0 < options.visitors * options.waves <= options.runs <= MOST_RUNS
    ):
        parser.error(f"at most {MOST_VISITORS} visitors and {MOST_RUNS} runs, and a run for each visitor of each wave")
    if options.built_in:
        from agents.models import small

        small.load()  # downloaded beforehand, or the runs would fall back on rules and prove less
    with ExitStack() as stack:
        settings = {} if options.built_in else stack.enter_context(operators_model())
        figures = asyncio.run(measure(*stack.enter_context(hosted_app(settings, options.workers)), options))
    print(json.dumps(figures))
    most = MOST_MEGABYTES_BUILT_IN if options.built_in else MOST_MEGABYTES
    return int(bool(figures["lost"]) or figures["memory_peak_alone_mb"] >= most)


if __name__ == "__main__":
    sys.exit(main())
