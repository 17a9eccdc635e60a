import pytest
import typst

from agents.cv.parse.structure import parse_cv
from agents.documents.readers import pdf
from agents.errors import InputError

LONG = (
    "Managed a team of 42 staff over three shifts and cut agency hours by 18% through careful forecasting "
    "with Microsoft Excel and certified staffing software."
)
SHORT = "Trained 25 new starters"
PROUD = "Raised money for the local food bank by organising a sponsored walk."
JOBS = [
    ("Depot Manager", "Northgate Foods", "March 2020 – Present"),
    ("Shift Supervisor", "Harbour Freight", "June 2016 – February 2020"),
]
STYLE = """
#set text(size: 11pt)
#show heading: it => block(text(size: 13pt, fill: maroon, tracking: 2pt, upper(it.body)))
"""
TOP = "#text(22pt)[Maren Diaz]\n\nmaren\\@example.org #h(1fr) 07700 900321\n\n"
SIDE = f"= Skills\nStock control \\ Budgeting \\ Lean methods\n= Giving back\n{PROUD}\n"
HEADS = {
    "stacked": "*{0}* \\ {1} \\ {2}\n{3}",
    "dates right": "*{0}* #h(1fr) {2} \\ _{1}_\n{3}",
    "left gutter": "#grid(columns: (75pt, 1fr), gutter: 9pt)[{2}][*{0}* \\ {1}\n{3}]",
    "right gutter": "#grid(columns: (1fr, 90pt), gutter: 9pt)[*{0}*, {1}\n{3}][Leeds \\ {2}]",
}
PAGES = {
    "one column": "{top}{main}{side}",
    "left sidebar": "{top}#grid(columns: (1fr, 2.6fr), gutter: 18pt)[{side}][{main}]",
    "right sidebar": "{top}#grid(columns: (2.6fr, 1fr), gutter: 18pt)[{main}][{side}]",
    "dark sidebar": "#grid(columns: (1fr, 2.4fr), gutter: 18pt, "
    "block(fill: navy, inset: 8pt, text(white)[{side}]))[{top}{main}]",
}


def read(source):
    return pdf.read(typst.compile((STYLE + source).encode(), ignore_system_fonts=True))


def history(head, jobs=JOBS):
    return "= Experience\n" + "".join(head.format(*job, f"- {LONG}\n- {SHORT}\n") + "\n\n" for job in jobs)


def structure(document):
    return parse_cv(document.text, document.headings)


@pytest.mark.parametrize("head", HEADS)
@pytest.mark.parametrize("page", PAGES)
def test_every_layout_gives_the_same_cv(page, head):
    document = read(PAGES[page].format(top=TOP, main=history(HEADS[head]), side=SIDE))
    cv = structure(document)
    assert (cv.name, cv.email, document.warnings) == ("Maren Diaz", "maren@example.org", ())
    assert {line.text for line in cv.lines if line.kind == "heading"} == {"EXPERIENCE", "SKILLS", "GIVING BACK"}
    duties = [line for line in cv.lines if line.section == "experience" and line.kind not in ("heading", "entry")]
    assert [line.text for line in duties] == [LONG, SHORT] * 2
    for duty, job in zip(duties[::2], JOBS, strict=True):
        assert all(part in cv.entry_title(duty.entry) for part in job)
    assert [line.text for line in cv.lines if line.section == "skills"][1:] == [
        "Stock control",
        "Budgeting",
        "Lean methods",
    ]
    assert PROUD in document.text


def test_history_runs_on_past_page_headers_and_a_sidebar():
    margins = '#set page(header: [Maren Diaz, CV], numbering: "1 / 1")\n'
    document = read(
        margins + PAGES["right sidebar"].format(top=TOP, main=history(HEADS["stacked"], JOBS * 6), side=SIDE)
    )
    bullets = [line for line in structure(document).lines if line.kind == "bullet"]
    assert [(line.text, line.section) for line in bullets] == [(LONG, "experience"), (SHORT, "experience")] * 12
    assert document.text.count("Maren Diaz") == 1
    assert " / " not in document.text


def test_hyphenated_line_ends_are_mended():
    sentence = (
        "Coordinated international pharmaceutical distribution responsibilities alongside "
        "cross-functional telecommunications administration."
    )
    assert read(f"#set par(justify: true)\n#block(width: 95pt)[{sentence}]").text == sentence + "\n"


@pytest.mark.parametrize(
    "trick",
    [
        "#text(white)[Kubernetes expert]",
        "#text(1pt)[Kubernetes expert]",
        "#text(black.transparentize(100%))[Kubernetes expert]",
        "#box[Kubernetes expert#place(top + left, dy: -4pt, rect(fill: white, width: 120pt, height: 16pt))]",
        "#place(dx: 2000pt)[Kubernetes expert]",
        "#block(fill: navy, inset: 9pt, text(navy)[Kubernetes expert])",
        "#place(top + left, dy: 5pt, text(white)[Kubernetes expert])",
    ],
)
def test_hidden_text_is_flagged_and_left_out(trick):
    document = read(f"{TOP}{SHORT}\n\n{trick}")
    assert "Kubernetes" not in document.text and SHORT in document.text
    assert "hidden text" in document.warnings[0]


def test_a_page_on_its_side():
    assert LONG in read(f"#rotate(90deg, reflow: true, block(width: 400pt)[{LONG}])").text


def test_an_address_behind_a_link_is_found():
    assert structure(read(f'Maren Diaz\n\n#link("mailto:m@example.org")[Email]\n\n{LONG}')).email == "m@example.org"


@pytest.mark.parametrize(("source", "message"), [("", "holds no text"), ("a #pagebreak()" * 31, "the most is 30")])
def test_refusals(source, message):
    with pytest.raises(InputError, match=message):
        read(source)
