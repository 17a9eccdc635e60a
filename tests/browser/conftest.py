"""A real server and a real Chromium. Without a browser these tests skip, except in CI."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.acting import CODE
from tests.scripted_server import ScriptedServer

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 90
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
DESKTOP = {"viewport": {"width": 1280, "height": 1000}, "reduced_motion": "reduce"}

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


class App:
    def __init__(self, folder, **settings):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url, self.home, self.log = f"http://127.0.0.1:{port}", folder / "home", folder / "server.log"
        secret = ("_API_KEY", "_API_BASE", "_BASE_URL", "REDRAFT_MODEL", "REDRAFT_DATABASE_URL")
        environment = {name: value for name, value in os.environ.items() if not name.endswith(secret)}
        environment |= {"REDRAFT_HOME": str(self.home), "REDRAFT_MODE": "local", **settings}
        options = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
        with self.log.open("w") as log:
            command = [sys.executable, "-m", "streamlit", "run", "app.py", *options]
            self.process = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=log, stderr=log)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                pytest.fail(f"the app did not start:\n{self.log.read_text()}")
            time.sleep(0.1)

    def _answers(self):
        try:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            return opener.open(f"{self.url}/_stcore/health", timeout=2).status == 200
        except OSError:
            return False

    def stop(self):
        self.process.kill()
        self.process.wait()


def rules_alone(folder):
    """Settings under which a server finds no built-in models, and so spends no time or memory on them."""
    return {"REDRAFT_CACHE": str(folder / "no-models"), "HF_HUB_OFFLINE": "1"}


# Not per session: Playwright's event loop must be gone before async tests run.
@pytest.fixture(scope="package")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("REDRAFT_TEST_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("no Chromium: install it, run `playwright install chromium`, or set REDRAFT_TEST_BROWSER")
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def app(browser, tmp_path_factory):
    """One local-mode server for all the tests that need nothing special."""
    server = App(tmp_path_factory.mktemp("app"))
    yield server
    server.stop()


@pytest.fixture(scope="package")
def scripted_app(browser, tmp_path_factory):
    with ScriptedServer() as model:
        settings = {"REDRAFT_MODEL": "openai/scripted", "OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "test-key"}
        server = App(tmp_path_factory.mktemp("app"), **settings)
        server.model = model
        yield server
        server.stop()


@pytest.fixture
def model(scripted_app):
    """The language model behind `scripted_app`, with an empty script."""
    model = scripted_app.model
    model.replies, model.default, model.requests, model.unexpected = [], None, [], 0
    yield model
    assert not model.unexpected, "some calls had no scripted reply"


@pytest.fixture(scope="package")
def hosted_app(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    server = App(folder, REDRAFT_MODE="hosted", REDRAFT_ACCESS_CODE=CODE, **rules_alone(folder))
    yield server
    server.stop()


@pytest.fixture
def start_app(browser, tmp_path_factory):
    """Starts a fresh server, without the built-in models, with these environment variables."""
    servers = []

    def start(**settings):
        folder = tmp_path_factory.mktemp("app")
        servers.append(App(folder, **rules_alone(folder), **settings))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own, with no cookies."""
    contexts = []

    def open_page(**options):
        contexts.append(browser.new_context(**DESKTOP | options))
        contexts[-1].set_default_timeout(PATIENCE_SECONDS * 1000)
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture(scope="package")
def returning_browser(browser):
    """Shared, so that Streamlit's scripts are fetched and compiled once. A local app keeps nothing in the browser."""
    context = browser.new_context(**DESKTOP)
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    yield context
    context.close()


@pytest.fixture
def page(returning_browser):
    with returning_browser.new_page() as page:
        yield page
