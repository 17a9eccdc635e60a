"""What a person does on a page."""

from pathlib import Path

COOKIE, CODE = "redraft_visitor", "open sesame"
PHONE = {"width": 390, "height": 800}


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
