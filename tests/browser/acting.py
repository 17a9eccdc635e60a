"""What a person does on a page."""

import time
from pathlib import Path

from playwright import sync_api

COOKIE, CODE = "redraft_visitor", "open sesame"
PHONE = {"width": 390, "height": 800}
_REDRAW_SECONDS = 15


class _Expectation:
    def __init__(self, actual):
        self._assertions = sync_api.expect(actual)

    def __getattr__(self, name):
        def assertion(*args, **options):
            deadline = time.monotonic() + _REDRAW_SECONDS
            while True:
                try:
                    return getattr(self._assertions, name)(*args, **options)
                except AssertionError as error:
                    if "strict mode violation" not in str(error) or time.monotonic() > deadline:
                        raise
                    time.sleep(0.1)

        return assertion


def expect(actual):
    """Playwright's, but it waits out the moment in a redraw when Streamlit shows an element's old and new copy."""
    return _Expectation(actual)


def button(scope, name):
    return scope.get_by_role("button", name=name)


def upload(page, place, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator(f".st-key-{place}_file input[type=file]").set_input_files(file)


def box(page, place):
    return page.locator(f".st-key-{place}_text textarea")


def paste(page, place, text):
    box(page, place).fill(text)
    box(page, place).blur()


def download(page, name):
    with page.expect_download() as started:
        button(page, name).first.click()
    return Path(started.value.path()).read_bytes()


def enter(page, code):
    page.get_by_role("textbox", name="Access code").fill(code)
    page.get_by_role("button", name="Continue").click()


def other_formats(page):
    page.get_by_text("Templates and other formats").click()


def fits_the_screen(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
