"""Real worker processes with the Steady model. One can be told to kill itself at its nth happening in new runs."""

import asyncio
import itertools
import multiprocessing
import os
import signal

from agents.cli import main
from agents.runs.execution import executor
from agents.runs.execution.journal import Journal
from tests.runs.support import Steady

HAPPENINGS = 56  # in one run of the panel: in the middle of each call, and after each event but streamed text


def spawn(environment, calls_file, die_at=None):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.runs.warm"])
    process = context.Process(target=_work, args=(environment, calls_file, die_at), daemon=True)
    process.start()
    return process


def _work(environment, calls_file, die_at):
    os.environ.clear()
    os.environ.update(environment)
    happenings, load, record = itertools.count(1), Journal.load, Journal.record
    finished_calls = os.open(calls_file, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    working, is_new = set(), True

    def loading(journal):
        nonlocal is_new
        owner, history = load(journal)
        is_new = sum(entry.event.type == "began" for entry in history) == 1
        return owner, history

    def happen():
        if is_new and next(happenings) == die_at:
            calls_file.with_suffix(f".{die_at}").write_text(str(len(working)))
            os.kill(os.getpid(), signal.SIGKILL)

    async def during(asked):
        await asyncio.sleep(0.001 * len(asked.split()[0]))  # so that branches overlap and end out of order
        happen()
        os.write(finished_calls, f"{asked}\n".encode())

    def recording(journal, *events):
        record(journal, *events)
        working.update(event.address for event in events if event.type == "step_started")
        working.difference_update(event.address for event in events if event.type == "step_finished")
        if events[-1].type != "text_streamed":
            happen()

    Journal.load, Journal.record = loading, recording
    executor.connect = lambda *_, **__: Steady(during)
    main(["worker"])
