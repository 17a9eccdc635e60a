import re

from tests.browser.acting import expect, upload

CV = "Sam Lee\n\nEXPERIENCE\nCook, Harbour Grill (2019 - 2024)\n- Helped with the rota.\n"


def test_a_rewrite_is_checked_against_the_original(app, page):
    page.goto(f"{app.url}/check")
    check = page.get_by_role("button", name="Check it")
    check.click()
    expect(page.get_by_text("Upload or paste your own CV first.")).to_be_visible()

    page.get_by_role("button", name="Try an example").click()
    expect(page.get_by_role("heading", name="Not supported by your CV (1)")).to_be_visible()
    expect(page.get_by_text("Nothing in your CV was found to show “Salesforce”.")).to_be_visible()

    upload(page, "check_original", "cv.txt", CV.encode())
    expect(page.get_by_role("heading", name="Not supported by your CV")).to_have_count(0)
    faithful = CV.replace("Helped with the rota", "Helped out with the rota")
    upload(page, "check_edited", "new.md", faithful.encode())
    expect(page.get_by_label("What was read from the rewritten version")).to_have_value(re.compile("Helped out"))
    check.click()
    expect(page.get_by_text("Nothing was found that your own CV does not say.")).to_be_visible()
