"""A hosted site: each browser is its own owner."""

import pytest

from agents.runs.service import Runs
from tests.browser.acting import CODE, COOKIE, enter, expect, paste
from tests.runs.support import CV, eventually, queued_run

pytestmark = pytest.mark.slow

JOB = "Night Baker\n\nRequirements\n- Experience of baking sourdough loaves\n- Stock control\n"


def tailor(page):
    paste(page, "cv", CV)
    paste(page, "job", JOB)
    page.get_by_role("button", name="Tailor my CV").click()
    expect(page.get_by_role("heading", name="Night Baker")).to_be_visible()
    page.wait_for_url("**/run?run=*")
    return page.url


def sees_the_run(page, url):
    page.goto(url)
    title, refusal = page.get_by_role("heading", name="Night Baker"), page.get_by_text("That run was not found")
    expect(title.or_(refusal)).to_be_visible()
    return title.is_visible()


def without_cookies(page):
    """As behind a host that drops them."""

    def drop_then_load(route):
        page.context.clear_cookies()
        route.continue_()

    page.route("**/static/js/index.*.js", drop_then_load)  # the script that opens the connection
    return page


def test_visitors_need_the_code_and_see_only_their_own(hosted_app, new_page):
    app = hosted_app
    mara, stranger, cookieless = new_page(), new_page(), without_cookies(new_page())

    mara.goto(app.url)
    enter(mara, "guess")
    expect(mara.get_by_text("That is not the code")).to_be_visible()
    expect(mara.get_by_role("button", name="Tailor my CV")).to_have_count(0)
    enter(mara, CODE)
    url = tailor(mara)
    (cookie,) = [cookie for cookie in mara.context.cookies() if cookie["name"] == COOKIE]
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")

    stranger.context.add_cookies([{"name": COOKIE, "value": "local", "url": app.url}])
    stranger.goto(url)
    enter(stranger, CODE)
    expect(stranger.get_by_text("That run was not found")).to_be_visible()
    expect(stranger.get_by_role("button", name="Stop")).to_have_count(0)
    stranger.get_by_role("link", name="Tailor a CV").first.click()
    expect(stranger.get_by_role("button", name="Tailor my CV")).to_be_visible()
    expect(stranger.get_by_text("Or use a CV from before")).to_have_count(0)

    cookieless.goto(app.url)
    enter(cookieless, CODE)
    own_url = tailor(cookieless)
    assert COOKIE not in [cookie["name"] for cookie in cookieless.context.cookies()]
    assert (sees_the_run(cookieless, own_url), sees_the_run(cookieless, url)) == (True, False)

    assert (sees_the_run(mara, url), sees_the_run(mara, own_url)) == (True, False)
    assert not any(secret in app.log.read_text() for secret in ("Quill", CODE, cookie["value"], "Traceback"))


def test_a_restarted_app_takes_up_runs_with_no_visitor(start_app, tmp_path):
    run_id = queued_run("mara")
    start_app(REDRAFT_MODE="hosted", REDRAFT_HOME=str(tmp_path / "home"))
    eventually(lambda: not Runs("mara").view(run_id).active)
    assert "needs a key" in Runs("mara").view(run_id).problem
