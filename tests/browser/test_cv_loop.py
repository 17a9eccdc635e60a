"""The main job, as a person does it."""

import re
import threading

from agents.documents.read import read_document
from tests.browser.acting import PHONE, box, button, download, expect, fits_the_screen, other_formats, paste, upload
from tests.browser.seeding import assert_inert, requests_of, runs_of, tailored
from tests.cv_support import CV, JOB, MEDICATION, MENTORING, ROTA, TITLE, part, strong_model
from tests.scripted_server import Say


def line(page, words):
    return page.locator(".paper .line").filter(has_text=words)


def test_upload_watch_refresh_and_download_with_a_streaming_model(scripted_app, model, page):
    faithful = "Administered oral and intravenous medication and recorded it in Epic."
    lines = (faithful, MEDICATION), ("Ran the ECMO rota.", ROTA), ("Coached 3 student nurses.", MENTORING)
    script, go_on = strong_model([part(TITLE, *lines)], doubtful=["Coached"]), threading.Event()

    def reply(sent):
        answer = script(sent)
        if answer.get("parts") == []:
            go_on.wait(120)  # round 2 waits, so that the page is surely seen while the run is live
        return answer

    app, model.default = scripted_app, reply
    page.goto(app.url)
    upload(page, "cv", "cv.txt", CV.encode())  # the script knows its lines by their ids
    expect(box(page, "cv")).to_contain_text("Paradigm Health")
    upload(page, "job", "job.txt", JOB.encode("utf-16"))
    expect(box(page, "job")).to_contain_text("ECMO")
    button(page, "Tailor my CV").click()

    for _ in ("live", "after a refresh"):
        expect(page.locator(".st-key-conversation")).to_contain_text(faithful)
        expect(page.locator(".js-plotly-plot")).to_contain_text("Ceiling")
        expect(page.locator(".st-key-table-history tbody tr")).to_have_count(2)
        expect(button(page, "Stop")).to_be_visible()
        assert '{"' not in page.locator(".st-key-conversation").inner_text()
        page.reload()
    go_on.set()
    expect(page.get_by_text("Not at the target.")).to_be_visible()
    calls = len(model.requests)
    other_formats(page)
    for name in ("Download Word", "Download PDF", "Markdown", "Text"):
        text = " ".join(read_document(download(page, name)).text.split())
        assert (faithful in text, "ECMO" in text, "Aire Valley" in text) == (True, False, True)
    assert download(page, "Review history as CSV").count(b"driving licence") == 3

    button(page, "To decide 1").click()
    button(page, "Yes to all").click()
    expect(line(page, "Coached")).not_to_contain_text("Waiting")
    line(page, "Ran the ECMO rota.").click()
    expect(page.locator(".details .reason")).to_contain_text("ECMO")
    button(page, "It is true: use it").click()
    expect(button(page, "Blocked 1")).to_have_count(0)
    page.reload()
    button(page, "As it prints").click()
    expect(line(page, "Ran the ECMO rota.")).to_be_visible()
    assert "Coached 3 student" in read_document(download(page, "Download Word")).text
    assert len(model.requests) == calls
    assert "Amara" not in app.log.read_text()


def test_tokens_arrive_before_the_reply_ends_and_stop_keeps_the_best(scripted_app, model, page):
    unfinished = Say(
        '{"parts": [{"under": "L3", "lines": [{"sources": ["L4"], "text": "Assisted with the wee', end="stall"
    )
    model.default = strong_model(
        unfinished, findings=[{"kind": "weak", "lines": [], "advice": "Tighten.", "weight": 2}]
    )
    page.goto(scripted_app.url)
    button(page, "Try an example").click()
    expect(page.locator(".st-key-conversation")).to_contain_text("Assisted with the")
    button(page, "Stop").click()
    expect(page.get_by_text("You stopped the run.")).to_be_visible()
    assert "Dana Whitlock" in read_document(download(page, "Download Word")).text


def test_settings_hold_while_they_are_out_of_sight(app, page, monkeypatch):
    page.goto(app.url)
    page.get_by_text("Settings", exact=True).click()
    page.get_by_text("Aim for at least 90").click()
    page.wait_for_url(re.compile("form="))
    page.get_by_text("Settings", exact=True).click()
    expect(page.get_by_text("Aim for at least 90")).to_have_count(0)
    button(page, "Try an example").click()
    page.wait_for_url(re.compile("run="))
    assert runs_of(app, monkeypatch).get(page.url.rpartition("run=")[2][:24]).inputs["senior_target"] == 0.9


def test_bad_and_swapped_input_is_named_and_nothing_is_lost(app, page):
    page.goto(app.url)
    paste(page, "cv", JOB + "\nWe offer you a pension. Apply today!")
    button(page, "Tailor my CV").click()
    expect(page.get_by_text("Upload or paste the job advert first.")).to_be_visible()
    upload(page, "cv", "blank.pdf", b"")
    expect(page.get_by_text("This file is empty.")).to_be_visible()
    expect(box(page, "cv")).to_contain_text("Apply today")
    paste(page, "job", CV)
    button(page, "Swap them").click()
    expect(box(page, "cv")).to_have_value(CV)
    upload(page, "job", "job.txt", JOB.encode())
    expect(page.get_by_label("What was read from the job advert")).to_have_value(re.compile("^Senior Staff Nurse"))
    paste(page, "job", "Corrected by hand")
    upload(page, "cv", "empty.pdf", b"")  # its answer shows that the correction has arrived
    expect(page.get_by_text("This file is empty.")).to_be_visible()
    page.get_by_role("link", name="Models").first.click()
    expect(page.get_by_role("heading", name="Models", exact=True)).to_be_visible()
    page.get_by_role("link", name="Tailor a CV").first.click()
    expect(box(page, "job")).to_have_value("Corrected by hand")
    expect(box(page, "cv")).to_have_value(CV)
    page.goto(f"{app.url}/run?run=unknown")
    expect(page.get_by_test_id("stAlertContentError")).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_on_a_phone_edits_and_answers_reach_the_download_and_the_master_cv(app, page, monkeypatch):
    page.set_viewport_size(PHONE)
    fetched, runs = requests_of(page), runs_of(app, monkeypatch)
    page.goto(f"{app.url}/run?run={tailored(runs, 'On a phone')}")
    expect(line(page, "<img src=/pixel.png> $a^2$")).to_be_visible()

    line(page, "Porter").focus()  # from here on by keyboard
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    button(page, "Retype").press("Enter")
    page.get_by_role("textbox", name="In your own words").fill("Moved beds between wards.")
    page.keyboard.press("Enter")
    expect(line(page, "Moved beds")).to_be_focused()

    button(page, "to make it stronger").click()
    expect(page.get_by_role("tab", name="Questions")).to_be_focused()
    asked = page.locator("[class*=st-key-question-]")
    asked.filter(has_text="driving licence").get_by_text("No", exact=True).click()
    asked.filter(has_text="ECMO").get_by_text("Yes", exact=True).click()
    page.get_by_role("textbox", name="as it should read").fill("Cared for 4 patients on ECMO.")
    button(page, "Use my answers").click()
    expect(page.get_by_role("heading", name="What you have told us")).to_be_visible()
    expect(page.locator(".js-plotly-plot").last).to_contain_text("Your answers")
    other_formats(page)
    text = download(page, "Text").decode()
    assert ("- Cared for 4 patients on ECMO." in text, "Moved beds" in text, "licence" in text) == (True, True, False)
    assert_inert(page, fetched)
    assert fits_the_screen(page)

    page.get_by_role("link", name="your master CV").click()
    expect(page.get_by_role("heading", name="Not to be asked again")).to_be_visible()
    button(page, "Forget this").click()
    expect(page.get_by_role("heading", name="Not to be asked again")).to_have_count(0)
    for told in ("Moved beds", "4 patients"):
        line(page, told).click()
        button(page, "Undo").click()
        expect(line(page, told)).to_have_count(0)
    assert fits_the_screen(page)
    button(page, "Tailor it to a job").click()
    expect(box(page, "cv")).to_contain_text("Ngozi")
