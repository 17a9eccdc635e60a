"""From launching the server to a usable first page in Chromium, beside an empty Streamlit app."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from .harness import ROOT, report, scratch_home

REPEATS = 5
BUTTON = "Tailor my CV"  # the last control on the first page
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def seconds_to_first_page(browser: Browser, app: Path) -> float:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", str(app), *options, "--browser.gatherUsageStats=false"]
    page, started = browser.new_page(), time.perf_counter()
    server = subprocess.Popen(command, cwd=app.parent, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        while not _listens(port):
            if server.poll() is not None or time.perf_counter() - started > 60:
                sys.exit(f"{app} did not start")
            time.sleep(0.02)
        page.goto(f"http://127.0.0.1:{port}", wait_until="commit")
        page.wait_for_function("text => document.body?.innerText.includes(text)", arg=BUTTON, polling=25)
        return time.perf_counter() - started
    finally:
        page.close()
        server.kill()
        server.wait()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def main() -> None:
    with scratch_home(), tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        empty = Path(folder, "empty.py")
        empty.write_text(f"import streamlit as st\nst.button({BUTTON!r})\n")
        path = os.environ.get("REDRAFT_TEST_BROWSER") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        rows = [[seconds_to_first_page(browser, app) for app in (ROOT / "app.py", empty)] for _ in range(REPEATS)]
    ours, bare = map(median, zip(*rows, strict=True))
    report("start", ours_s=round(ours, 2), empty_s=round(bare, 2), ratio=round(ours / bare, 2))


if __name__ == "__main__":
    main()
