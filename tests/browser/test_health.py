from tests.browser.acting import expect, upload
from tests.cv_support import NURSE


def test_findings_are_shown_and_the_cv_goes_on_to_be_tailored(app, page):
    page.goto(f"{app.url}/health")
    check = page.get_by_role("button", name="Check my CV")
    check.click()
    expect(page.get_by_text("Upload or paste your CV first.")).to_be_visible()

    page.get_by_role("button", name="Try an example").click()
    expect(page.get_by_text("“Recieved” should be “Received”.")).to_be_visible()

    upload(page, "health_cv", "cv.txt", NURSE[0].encode())
    expect(page.get_by_text("“Recieved” should be")).to_have_count(0)
    check.click()
    expect(page.get_by_text("Nothing was found to mend.")).to_be_visible()
    page.get_by_role("button", name="Tailor this CV").click()
    expect(page.get_by_role("button", name="Tailor my CV")).to_be_visible()
    expect(page.get_by_label("What was read from your CV")).to_contain_text("Priya Raman")
