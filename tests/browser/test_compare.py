"""History and Compare, as a person uses them."""

import re

import pytest

from tests.browser.acting import PHONE, button, expect, fits_the_screen, paste
from tests.browser.seeding import CV, IN_THE_CV, JOB, MARKUP, assert_inert, requests_of, runs_of, tailored

pytestmark = pytest.mark.slow

CARER = "Home Carer\n\nRequirements\n- Experience caring for older people\n- Wound care\n- Full UK driving licence\n"
CODER = "Developer\n\nRequirements\n- Experience with Kubernetes\n- Experience with Python\n"
AS_TEXT = "<img src=/pixel.png> $a^2$ **bold**"


def test_three_runs_found_in_history_compare_on_one_chart(app, page, monkeypatch):
    runs, fetched = runs_of(app, monkeypatch), requests_of(page)
    run_ids = [
        tailored(runs, f"Trio {MARKUP}"),
        tailored(runs, "Trio panel", workflow="cv-panel"),
        tailored(runs, "Trio carer", CARER),
    ]
    page.goto(f"{app.url}/history")
    page.get_by_role("textbox", name="Search").fill("trio")
    page.keyboard.press("Enter")
    expect(page.get_by_text("3 runs, newest first.")).to_be_visible()
    expect(page.locator(f".st-key-run-{run_ids[0]}")).to_contain_text(AS_TEXT)
    for count, run_id in enumerate(run_ids, 1):
        page.locator(f".st-key-pick-{run_id} input").press("Space")
        expect(button(page, f"Compare {count} ticked")).to_be_visible()
    assert_inert(page, fetched)
    button(page, "Compare 3 ticked").press("Enter")

    page.wait_for_url("**/compare?run=*")
    page.reload()
    expect(page.locator(".js-plotly-plot .scatterlayer .trace")).to_have_count(3)
    expect(page.locator(".js-plotly-plot")).to_have_count(1)
    expect(page.locator(".st-key-table-figures tbody tr")).to_have_count(3)
    expect(page.get_by_text("Different adverts (A, B against C)")).to_be_visible()
    expect(page.get_by_text("Different ways of scoring (A, C against B)")).to_be_visible()
    expect(page.locator(".st-key-table-figures")).to_contain_text(AS_TEXT)
    expect(page.locator(".st-key-table-side-by-side tr", has_text="ECMO")).to_have_text(
        re.compile(r"ECMO.*MissingMissing\s*$")
    )
    page.get_by_role("tab", name="What earned the points").click()
    expect(page.locator(".st-key-table-earnings-0")).to_contain_text(IN_THE_CV)
    page.get_by_role("tab", name="Results").click()
    expect(page.locator(".words").last).to_contain_text(IN_THE_CV)
    assert_inert(page, fetched)


def test_one_cv_is_ranked_against_several_adverts_on_a_phone(app, page):
    page.set_viewport_size(PHONE)
    page.goto(app.url)
    expect(button(page, "Tailor my CV")).to_be_attached()
    button(page, "Expand sidebar").click()
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    expect(button(page, "Rank these jobs")).to_be_attached()
    paste(page, "cv", CV)
    files = [
        {"name": f"{n}.txt", "mimeType": "text/plain", "buffer": job.encode()} for n, job in enumerate((CODER, JOB))
    ]
    page.locator(".st-key-advert_files input[type=file]").set_input_files(files)
    expect(page.get_by_role("button", name="Remove 1.txt")).to_be_visible()
    page.get_by_role("textbox", name="Or paste advert 1").fill(CARER)
    page.get_by_role("textbox", name="Or paste advert 1").blur()
    button(page, "Rank these jobs").click()
    expect(page.locator(".st-key-rank-3")).to_contain_text("Developer")
    expect(button(page, "Stop them")).to_have_count(0)
    expect(page.locator(".st-key-shared-gaps")).to_contain_text("driving licence")
    assert fits_the_screen(page)
    page.locator(".st-key-rank-3").get_by_role("link").click()
    expect(page.get_by_role("heading", name="Developer")).to_be_visible()


def test_a_run_is_renamed_run_again_and_deleted(app, page, monkeypatch):
    runs = runs_of(app, monkeypatch)
    run_id = tailored(runs, "Old name", CARER)
    card, dialog = page.locator(f".st-key-run-{run_id}"), page.get_by_role("dialog")
    page.goto(f"{app.url}/history")
    button(card, "Rename").press("Enter")
    dialog.get_by_role("textbox", name="Name").fill("New name")
    page.keyboard.press("Enter")
    expect(card).to_contain_text("New name")

    button(card, "Run again").click()
    dialog.get_by_role("spinbutton", name="Most revisions").fill("7")
    page.keyboard.press("Tab")
    button(dialog, "Start").click()
    expect(page.get_by_role("heading", name="New name")).to_be_visible()
    assert runs.get(runs.history("new name")[0].id).inputs["max_revisions"] == 7

    page.get_by_role("link", name="History").click()
    button(card, "Delete").click()
    button(dialog, "Delete this run").click()
    expect(card).to_have_count(0)
    assert runs.count("new name") == 1
