"""What a person does on a page."""

from pathlib import Path

from playwright import sync_api

COOKIE, CODE = "redraft_visitor", "open sesame"
PHONE = {"width": 390, "height": 800}
_OLD_COPY = '[data-stale="true"], [data-stale="true"] *'


class _Expectation:
    def __init__(self, found):
        self._found = found

    def __getattr__(self, name):
        if name in ("to_have_count", "to_be_hidden"):  # an old copy is not yet gone
            return getattr(sync_api.expect(self._found), name)
        current = self._found.and_(self._found.page.locator(f":not({_OLD_COPY})"))
        return getattr(sync_api.expect(current), name)


def expect(found):
    """Playwright's, on what the latest pass drew. An old copy awaiting its removal is no duplicate; any other is."""
    return _Expectation(found)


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
