"""Sending a run to someone else, on a hosted site."""

import pytest

from agents.runs.access import owners as access
from tests.browser.acting import CODE, COOKIE, button, download, enter, expect
from tests.browser.seeding import IN_THE_CV, assert_inert, requests_of, runs_of, tailored

pytestmark = pytest.mark.slow

DEAD = "This link no longer works"


def new_link(page):
    button(page, "Create a link").click()
    return page.locator(".st-key-share-link code").inner_text()


def test_a_link_shows_only_what_was_chosen_and_dies_when_withdrawn(hosted_app, new_page, monkeypatch, tmp_path):
    app, token = hosted_app, access.new_token()
    run_id = tailored(runs_of(app, monkeypatch, access.owner_of(token)), "Ngozi's first try")
    owner, friend = new_page(), new_page()
    fetched, received = requests_of(friend), []
    friend.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    owner.context.add_cookies([{"name": COOKIE, "value": token, "url": app.url}])
    owner.goto(f"{app.url}/run?run={run_id}")
    enter(owner, CODE)
    button(owner, "Share").click()

    plain = new_link(owner)
    friend.goto(plain)
    expect(friend.get_by_role("heading", name="Senior Staff Nurse")).to_be_visible()
    expect(friend.get_by_role("row", name="ECMO")).to_contain_text("Missing")
    assert friend.locator(".report").inner_text() == owner.locator(".report").inner_text()
    assert friend.locator(".report img").evaluate("chart => chart.decode().then(() => chart.width)") > 0
    sent = b"".join(received).decode(errors="replace")
    assert [word for word in ("ECMO", "Ngozi", "Paradigm", "Epic", "900123", run_id) if word in sent] == ["ECMO"]

    owner.get_by_text("Your new CV", exact=True).last.click()
    expect(owner.locator(".report")).to_contain_text("Paradigm")
    fuller = new_link(owner)
    report, export = tmp_path / "report.html", download(owner, "Export the whole run")
    report.write_bytes(download(owner, "Download the report"))
    for address in (report.as_uri(), fuller):
        friend.goto(address)
        expect(friend.locator(".report .document")).to_contain_text(IN_THE_CV)
        expect(friend.locator(".report table").first).to_contain_text(IN_THE_CV)
        assert not any(detail in friend.content() for detail in ("Ngozi", "okoye", "900123"))
        assert_inert(friend, fetched)

    friend.goto(plain)
    expect(friend.get_by_role("heading", name="Senior Staff Nurse")).to_be_visible()
    button(owner, "Withdraw").last.click()
    expect(button(owner, "Withdraw")).to_have_count(1)
    expect(friend.get_by_text(DEAD)).to_be_visible()  # on the page that was already open
    expect(friend.locator(".report")).to_have_count(0)
    friend.goto(fuller)
    expect(friend.get_by_role("heading", name="The new CV")).to_be_visible()

    owner.goto(f"{app.url}/history")
    expect(owner.get_by_text("7 days after you last change it")).to_be_visible()
    owner.get_by_role("tab", name="Import or delete").click()
    button(owner, "Delete everything of mine").click()
    button(owner, "Yes, delete everything").click()
    expect(owner.get_by_text("Everything of yours is deleted.")).to_be_visible()
    owner.get_by_role("tab", name="Runs").click()
    expect(owner.get_by_role("heading", name="No runs yet")).to_be_visible()
    friend.reload()
    expect(friend.get_by_text(DEAD)).to_be_visible()

    owner.get_by_role("tab", name="Import or delete").click()
    for data, outcome in ((b"{}", "not a run exported from Redraft"), (export, "Ngozi's first try")):
        owner.locator("input[type=file]").set_input_files(
            {"name": "run.json", "mimeType": "text/plain", "buffer": data}
        )
        expect(owner.get_by_text(outcome)).to_be_visible()
    assert "Traceback" not in app.log.read_text()
