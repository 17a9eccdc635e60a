import re

import pytest

from tests.advert_site import advert_site
from tests.browser.acting import PHONE, box, button, download, expect, fits_the_screen, paste
from tests.cv_support import CV, MENTORING, pack_model

pytestmark = pytest.mark.slow


def test_from_a_link_to_a_sent_application(scripted_app, model, page):
    sentence = {"text": "At Paradigm Health I mentored three student nurses.", "sources": [MENTORING]}
    model.default = pack_model([[sentence]], [{"question": "How do you teach?", "evidence": [MENTORING]}])
    page.goto(scripted_app.url)
    paste(page, "cv", CV)
    link = page.get_by_role("textbox", name="Link to the advert")
    with advert_site() as site:
        link.fill(f"{site.url}/closed")
        link.press("Enter")
        expect(page.get_by_text("Many job sites open only in a browser.")).to_be_visible()
        link.fill(f"{site.url}/job")
        link.press("Enter")
        expect(box(page, "job")).to_have_value(re.compile("Wharfe Clinic"))
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.reload()
    expect(box(page, "cv")).to_have_value(CV)
    button(page, "Tailor my CV").click()

    page.get_by_role("tab", name="Advert").click()
    expect(page.locator(".st-key-advert mark.missing", has_text="ECMO")).to_be_visible()
    page.get_by_role("tab", name="Cover letter").click()
    button(page, "Write my letter").click()
    expect(page.locator(".st-key-letter")).to_contain_text(sentence["text"])
    page.get_by_role("tab", name="Interview").click()
    button(page, "List likely questions").click()
    expect(page.get_by_role("blockquote")).to_contain_text("Mentored 3 student nurses")
    page.get_by_role("tab", name="Application").click()
    button(page, "I have sent this").click()
    button(page, "Mark as sent").click()
    expect(button(page, "Amara-Okoye-Letter-Wharfe-Clinic-Senior-Staff-Nurse.pdf")).to_be_visible()

    page.set_viewport_size(PHONE)
    page.goto(f"{scripted_app.url}/applications")
    assert download(page, "Amara-Okoye-CV-Wharfe-Clinic-Senior-Staff-Nurse.pdf").startswith(b"%PDF")
    button(page, "Update").first.click()
    page.get_by_role("textbox", name="Notes").fill("Ask for *Dee*")
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_text("Ask for *Dee*")).to_be_visible()
    assert f'"Wharfe Clinic","Senior Staff Nurse","sent","{site.url}/job"' in download(page, "Download as CSV").decode()
    assert fits_the_screen(page)
