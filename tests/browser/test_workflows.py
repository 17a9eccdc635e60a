import pytest

from agents.workflows.catalog import NAMES
from tests.browser.acting import download, expect
from tests.scripted_server import Say

ANALYSIS = dict.fromkeys(("fundamentals", "technicals", "money_flow", "news", "risks", "advice"), "Sales rose 77%.")


def test_a_workflow_that_needs_a_language_model_says_so_and_runs_nothing(app, page):
    page.goto(f"{app.url}/workflows")
    expect(page.get_by_role("link", name="Open")).to_have_count(len(NAMES))
    page.locator(".st-key-card-workflow-proofread").get_by_role("link").click()
    expect(page.get_by_role("button", name="Use the free local model")).to_be_visible()
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_text("'Text to proofread' is empty")).to_be_visible()
    page.get_by_role("button", name="Run the sample").click()
    expect(page.get_by_text("This workflow needs a language model")).to_be_visible()


@pytest.mark.slow
def test_samples_and_uploads_run_and_each_result_has_its_view(scripted_app, model, page):
    app = scripted_app

    def run_sample(name, *replies):
        model.replies += replies
        page.goto(f"{app.url}/workflows?workflow={name}")
        page.get_by_role("button", name="Run the sample").click()

    mended = "I was hungry, so I went to the supermarket to buy some food. There was a long queue at the till."
    run_sample("proofread", mended, mended, mended, Say(calls=[("exit_loop", {})]))
    expect(page.get_by_role("heading", name="What changed")).to_be_visible()
    expect(page.locator("ins", has_text="food").first).to_be_visible()

    run_sample("support", {"route": "billing"}, "Send us the ![receipt](x).")
    expect(page.get_by_text("Taken: Billing expert")).to_be_visible()
    expect(page.get_by_text("Send us the ![receipt](x).").first).to_be_visible()

    audit = {"feedback": "Fine.", "data": 10, "depth": 10, "advice": 5, "risk": 5}
    run_sample("stock-report", ANALYSIS | {"entry": 46, "target": 50, "stop": 43}, audit)
    expect(page.get_by_text("Marks for this version: Data 3 of 3")).to_be_visible()
    expect(page.get_by_text("20-day average", exact=True)).to_be_visible()
    expect(page.get_by_text("77% (not in the data)").first).to_be_visible()

    model.replies += [Say(calls=[("run_query", {"sql": "SELECT sum(price) FROM sales"})]), "They come to 4."]
    page.goto(f"{app.url}/workflows?workflow=ask-database")
    page.get_by_label("Your question").fill("What do sales come to?")
    sales = {"name": "sales.csv", "mimeType": "text/csv", "buffer": b"Sales\n\nitem;price\na;1,5\nb;2,5\n"}
    page.locator("input[type=file]").set_input_files(sales)
    expect(page.get_by_text("sales.csv")).to_be_visible()
    page.wait_for_load_state("networkidle")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("heading", name="Query and rows")).to_be_visible()
    expect(page.get_by_text("1 row.")).to_be_visible()
    assert "4.0" in model.requests[-1].text


@pytest.mark.slow
def test_a_table_is_cleaned_and_back_leads_to_the_filled_form(app, page):
    page.goto(f"{app.url}/workflows")
    page.locator(".st-key-card-workflow-clean-data").get_by_role("link").click()
    table = {"name": "towns.csv", "mimeType": "text/csv", "buffer": b"id,town\n007, Leeds\n008,NYC\n"}
    page.locator("input[type=file]").set_input_files(table)
    expect(page.get_by_text("as it was understood")).to_be_visible()
    page.get_by_role("textbox", name="Values that mean").fill("NYC = New York")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("heading", name="Every change")).to_be_visible()
    assert download(page, "Download CSV").decode("utf-8-sig") == "id,town\n007,Leeds\n008,New York\n"
    page.go_back()
    expect(page.get_by_role("textbox", name="Values that mean")).to_have_value("NYC = New York")
    expect(page.get_by_text("from before")).to_be_visible()


@pytest.mark.slow
def test_the_person_scores_a_page_that_can_run_and_load_nothing(scripted_app, model, page):
    elsewhere, asked = f"{model.root}/leak", []
    page.on("response", lambda response: asked.append(response.url))
    html = f"<html><h1>Quiet</h1><script>document.body.innerText='Ran'</script><img src='{elsewhere}'></html>"
    model.replies += [html, "<html lang='en'><title>T</title><h1>Second</h1></html>"]
    page.goto(f"{scripted_app.url}/workflows?workflow=design-page")
    page.get_by_text("I will give the feedback myself").click()
    page.get_by_role("button", name="Run the sample").click()
    preview = page.frame_locator("iframe").frame_locator("iframe")
    expect(preview.get_by_text("Quiet")).to_be_visible()
    page.get_by_role("textbox", name="What should change?").fill("Warmer")
    page.get_by_role("button", name="Send").click()
    expect(preview.get_by_text("Second")).to_be_visible()
    assert "Warmer" in model.requests[1].text and elsewhere not in asked
