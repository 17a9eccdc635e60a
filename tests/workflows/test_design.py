import pytest

from agents.workflows.design.checks import page_faults
from tests.workflows.support import asked, run_sample


def page(body="", css=""):
    return f'<html lang="en"><head><title>T</title><style>{css}</style></head><body><h1>Café</h1>{body}</body></html>'


@pytest.mark.parametrize(
    ("body", "css", "fault"),
    [
        ("<p>Hi</p>", "p {color: #767676}", None),
        ("<p>Hi</p>", "p {color: #777}", "contrast of 4.4"),
        ("", "h1 {color: #888}", None),
        (
            "<div><p>Hi</p></div>",
            ":root {--ink: navy} div {background: black} p {color: var(--ink)}",
            "#000080 on #000000",
        ),
        ('<p id="a" class="b">Hi</p>', "#a {color: black} .b {color: white} p:hover {color: white}", None),
        ('<p style="color: black">Hi</p>', "p {color: white !important}", "hard to read"),
        ("<p>Hi</p>", "p {color: white; background: linear-gradient(90deg, black, hsl(0 0% 90%))}", "hard to read"),
        ("<p>Hi</p>", "p {color: rgba(0, 0, 0, .3)}", "hard to read"),
        ("<p hidden>Hi</p>", "p {color: white} ]{ a:what {", None),
        ('<input placeholder="Name">', "", "“Name” has no label"),
        ('<label for="a">A</label><input id="a"><label>B <input></label><input type="submit">', "", None),
        ("<h3>Deep</h3>", "", "skips from h1 to h3"),
        ("<h1>Again</h1>", "", "has 2"),
        ('<button onclick="go()">Go</button>', "", "script"),
        ("", "@import 'fonts.css';", "another file"),
    ],
)
def test_code_finds_the_faults_of_a_page(body, css, fault):
    found = page_faults(page(body, css))
    assert [fault in text for text in found] == [True] if fault else not found


async def test_a_page_with_a_fault_cannot_pass_whatever_the_critic_says():
    top = {"feedback": "Lovely.", "brief": 10, "layout": 10, "wording": 10}
    result, model = await run_sample("design-page", f"Here:\n```html\n{page('<input>')}\n```", top, page(), top)
    assert [entry.review.score for entry in result.reviews] == [0.7, 1]
    assert "has no label" in asked(model, 2)
    assert (result.passed, result.output) == (True, page())
