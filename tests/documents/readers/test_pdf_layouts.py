"""Habits of CV templates that once were misread."""

import pytest
import typst

from agents.cv.parse.structure import parse_cv
from agents.documents.readers import pdf
from agents.documents.readers.columns import Piece
from agents.documents.readers.layout import lay_out
from agents.documents.readers.pages import Page
from agents.documents.readers.paragraphs import Look
from agents.documents.readers.pdf_codes import ICON, meaning

TOP = "#text(22pt)[Maren Diaz]\n\nmaren\\@example.org\n\n"
DUTY = "Planned the weekly rota for three shifts and kept agency hours within the budget agreed with head office."


def read(source):
    document = pdf.read(typst.compile(source.encode(), ignore_system_fonts=True))
    return parse_cv(document.text, document.headings)


def texts(cv, **wanted):
    return [line.text for line in cv.lines if all(getattr(line, name) == value for name, value in wanted.items())]


def raw_pdf(shown, to_unicode, grouped=False):
    """One line in a font whose byte 1 stands for `to_unicode`, perhaps inside a group that is moved down the page."""
    line = b"BT /F 12 Tf 72 700 Td %s ET" % shown
    content = b"1 0 0 1 20 -300 cm /G Do" if grouped else line
    mapping = b"begincmap 1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <01> <%04x> endbfchar endcmap"
    streams = [
        b"<</Length %d>>stream\n%s\nendstream" % (len(data), data) for data in (content, mapping % ord(to_unicode))
    ]
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 5 0 R/Resources<</Font<</F 4 0 R>>"
        b"/XObject<</G 7 0 R>>>>>>",
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/f]>>/ToUnicode 6 0 R>>",
        *streams,
        b"<</Subtype/Form/BBox[0 0 595 842]/Length %d>>stream\n%s\nendstream" % (len(line), line),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def test_replacement_text_inside_a_group_keeps_its_place():
    ligature = b"/Span<</ActualText(fi)>> BDC BT /F 12 Tf 97 700 Td (f) Tj ET EMC"
    shown = b"(Certi) Tj ET %s BT /F 12 Tf 100.5 700 Td (ed) Tj" % ligature
    assert pdf.read(raw_pdf(shown, "f", grouped=True)).text == "Certified\n"


def test_a_ligature_in_a_tex_slot_keeps_its_letters():
    assert pdf.read(raw_pdf(b"(Certi\\001ed trainer) Tj", "\x1c")).text == "Certified trainer\n"


def test_an_unknown_ligature_is_shown_as_lost():
    document = pdf.read(raw_pdf(b"(Certi\\001ed trainer) Tj", "\ue123"))
    assert document.text == "Certi\ufffded trainer\n"
    assert "could not be read" in document.warnings[0]


def test_private_codes_are_read_by_their_font():
    assert meaning("\ue03c", "LinLibertineO") == "tt"
    assert meaning("\uf732", "MinionPro") == "2"
    assert meaning("\uf732", "FontAwesome") == meaning("\ue03c", "MinionPro") == ICON


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("maren\\@example.c", "om"),
        ("maren\\@exam", "ple.com"),
        ("maren", "\\@example.com"),
        ("maren\\@example.co", "m"),
    ],
)
def test_an_address_broken_by_a_narrow_column(first, second):
    assert read(f"Maren Diaz\n\n{first} \\ {second}\n\n{DUTY}").email == "maren@example.com"


def test_a_handle_under_an_address_stays_apart():
    assert read(f"Maren Diaz\n\nmaren\\@example.com \\ mdiaz\n\n{DUTY}").email == "maren@example.com"


def test_a_line_that_ends_in_an_abbreviation_reads_on():
    first, second = "Ran the outpatient clinic twice a week together with Dr.", "Okafor and two students."
    assert texts(read(f"{first} \\ {second}")) == [f"{first} {second}"]


@pytest.mark.parametrize("marker", ["", "• "])
def test_rows_of_a_close_table_stay_rows(marker):
    rows = [("German", "native"), ("French", "fluent"), ("Dutch", "basic")]
    cells = "".join(f"[{marker}{name}][{level}]" for name, level in rows)
    cv = read(f"{TOP}= Languages\n#grid(columns: (90pt, 1fr), row-gutter: 6pt){cells}")
    assert texts(cv, section="languages")[1:] == [" | ".join(row) for row in rows]


def test_headings_and_dates_set_flush_right_are_no_column():
    cv = read(
        f"#show heading: set align(right)\n{TOP}{DUTY}\n= Experience\n*Depot Manager* #h(1fr) 2020 – 2024\n"
        "- Trained 25 new starters\n= Education\n*BSc Logistics* #h(1fr) 2012 – 2015\n\n*Courses*\n- Stock control\n"
        "= Languages\nGerman"
    )
    assert [(line.text, line.section) for line in cv.lines if line.kind in ("entry", "bullet")] == [
        ("Depot Manager | 2020 – 2024", "experience"),
        ("Trained 25 new starters", "experience"),
        ("BSc Logistics | 2012 – 2015", "education"),
        ("Stock control", "education"),
    ]


def test_columns_of_prose_under_headings_of_the_persons_own():
    names = ["Where I began", "What came next", "What I do now", "Why me?"]
    parts = [f"== {name}\n{DUTY} {DUTY}\n" for name in names]
    cv = read(f"{TOP}#grid(columns: (1fr, 1fr), gutter: 20pt)[{''.join(parts[:2])}][{''.join(parts[2:])}]")
    assert texts(cv, kind="heading") == names
    assert cv.text.count(DUTY) == 8


@pytest.mark.parametrize(
    ("labels", "headings"),
    [
        (["LANGUAGES", "INTERESTS"], ["LANGUAGES", "INTERESTS"]),
        (["Technical skills and", "competences"], ["Technical skills and competences"]),
    ],
)
def test_headings_on_neighbouring_lines_of_a_margin(labels, headings):
    cells = "".join(f"[{label}][{value}]" for label, value in zip(labels, ["German", "Chess"], strict=True))
    assert texts(read(f"{TOP}#grid(columns: (120pt, 1fr), row-gutter: 6pt){cells}"), kind="heading") == headings


def test_footers_in_a_wide_margin_and_a_date_stamp_are_dropped():
    cv = read(
        "#set page(margin: (bottom: 200pt), footer: context [CV Maren Diaz #h(1fr) #here().page()/2])\n"
        f"#place(top + right, dy: -30pt)[Last updated in March 2024]\n{TOP}{DUTY}#pagebreak()\n{DUTY}"
    )
    assert texts(cv) == ["Maren Diaz", "maren@example.org", DUTY, DUTY]


def test_widely_justified_lines_stay_whole_and_skill_tags_stay_apart():
    first, second = "Negotiated with Harbour Freight", "about the winter timetable"
    tags = "#h(16pt)".join(["Excel", "Sage", "Xero"])
    cv = read(f"{TOP}#block(width: 250pt)[- {first}#linebreak(justify: true){second}]\n= Skills\n{tags}")
    assert texts(cv, kind="bullet") == [f"{first} {second}"]
    assert texts(cv, section="skills") == ["Skills", "Excel | Sage | Xero"]


def test_a_wrapped_item_in_an_airy_list():
    items = ["Travelled widely in Southeast Asia", "Chess"]
    cv = read(f"{TOP}#set par(leading: 2.2em)\n#block(width: 150pt)[\n- {items[0]}\n- {items[1]}\n]")
    assert texts(cv, kind="bullet") == items


def test_a_heading_broken_by_its_box():
    assert texts(read(f"{TOP}= EDUCATIO \\ N\n{DUTY}"), kind="heading") == ["EDUCATION"]


@pytest.mark.parametrize("setting", ["skew(ax: -14deg)", "text(tracking: -0.05em)"])
def test_leaning_or_tight_letters_keep_their_spaces(setting):
    words = "#h(0.2em)".join(["Harbour", "Freight", "Limited"])
    assert texts(read(f"#{setting}[{words}]")) == ["Harbour Freight Limited"]


@pytest.mark.parametrize("period", [r"August \ 2015 - December \ 2019", r"August 2015 \ \- December \ 2019"])
def test_a_period_broken_by_a_margin_stays_with_its_job(period):
    cv = read(f"{TOP}= Experience\n#grid(columns: (100pt, 1fr))[{period} \\ Leeds][*Planner*\n- {DUTY}\n- {DUTY}\n]")
    assert texts(cv, kind="entry") == ["August 2015 - December 2019 | Leeds | Planner"]
    assert texts(cv, kind="bullet") == [DUTY, DUTY]


@pytest.mark.parametrize("drop", [0, 9])
def test_headings_in_a_margin_come_before_their_lines_whatever_their_words(drop):
    sections = {"Profile": DUTY, "Proud of": "Planner of the Year", "Skills": "Excel and Sage"}
    cells = "".join(f"[#v({drop}pt)#text(13pt)[*{name}*]][{line}]" for name, line in sections.items())
    cv = read(f"{TOP}#grid(columns: (100pt, 1fr), row-gutter: 20pt){cells}")
    assert texts(cv)[2:] == [text for section in sections.items() for text in section]
    assert texts(cv, kind="heading") == list(sections)


def test_dates_written_after_their_jobs_are_no_column():
    jobs = [("2020 – 2024", "Depot Manager"), ("2016 – 2020", "Planner")]
    placed = [(110, 20 + 60 * index, f"*{title}*\n- {DUTY}\n") for index, (_, title) in enumerate(jobs)]
    placed += [(0, 0, "= Experience"), *((0, 20 + 60 * index, dates) for index, (dates, _) in enumerate(jobs))]
    placed += [(0, 150, "= Skills\nExcel \\ Sage"), (110, 150, "= Languages\nGerman \\ Dutch")]
    cv = read(TOP + "".join(f"#place(dx: {x}pt, dy: {y}pt, block(width: 300pt)[{text}])" for x, y, text in placed))
    assert texts(cv, kind="entry") == [" | ".join(job) for job in jobs]


def test_a_full_line_that_ends_a_sentence_stays_in_its_paragraph():
    lines = [
        "Planner with nine years in freight and in retail.",
        "Known for calm work at the busiest times and",
        "clear reports.",
    ]
    assert texts(read(" \\ ".join(lines))) == [" ".join(lines)]


def test_long_labels_of_a_form_are_not_run_together():
    rows = [("Name and address of employer", "Harbour Freight"), ("Type of business or sector", "Transport")]
    cells = "".join(f"[{label}][{value}]" for label, value in rows)
    cv = read(f"#grid(columns: (auto, 1fr), column-gutter: 20pt, row-gutter: 6pt, align: (right, left)){cells}")
    assert texts(cv) == [" | ".join(row) for row in rows]


def test_an_address_printed_over_a_sentence_stays_apart():
    cv = read(f"#place[maren\\@example.org]#place(dx: 70pt, dy: 2pt)[{DUTY[:40]}]")
    assert cv.email == "maren@example.org"


@pytest.mark.parametrize(
    ("dates", "lines", "wanted"),
    [
        (r"Present \ 2021", rf"*Planner* \ {DUTY}", ["2021 – Present | Planner", DUTY]),
        (r"2021 \ 2018", rf"*Planner* \ {DUTY}", ["2018 – 2021 | Planner", DUTY]),
        (r"2021 \ 2018", r"Gold medal \ Silver medal", ["2021 | Gold medal", "2018 | Silver medal"]),
    ],
)
def test_two_dates_on_a_timeline_are_a_period_unless_each_has_its_own_line(dates, lines, wanted):
    assert texts(read(f"#grid(columns: (60pt, 1fr))[{dates}][{lines}]")) == wanted


def test_the_dots_of_a_rating_are_no_bullet_for_the_next_column():
    cv = read("#place(dx: 100pt)[Planner]#place(dx: 60pt)[••••◦]")
    assert texts(cv, kind="bullet") == []


def test_a_chinese_sentence_beside_a_margin_stays_whole():
    lines = ["负责华东地区年度市场推广计划的制定与执行，带领团队完", "成新品上市。"]
    placed = [
        ("市场经理", 40, 100),
        ("2020.04-至今", 400, 100),
        (lines[0], 40, 114),
        ("杭州", 400, 114),
        (lines[1], 40, 128),
    ]
    page = Page([Piece(text, x, x + 10 * len(text), y, Look(10)) for text, x, y in placed], 842)
    assert [line.text for line in lay_out([page])] == ["市场经理 | 2020.04-至今 | 杭州", "".join(lines)]


def test_contact_details_in_a_running_footer_are_kept_once():
    footer = r"12 Mill Road \ 07700 900412 #h(20pt) • maren\@example.org"
    cv = read(f"#set page(footer: [{footer}])\n#text(22pt)[Maren Diaz]\n= Skills\nExcel#pagebreak()\nSage")
    assert texts(cv, kind="contact") == ["12 Mill Road", "07700 900412 | maren@example.org"]


def test_an_item_wraps_under_its_typed_marker():
    first, second = "Planned the weekly deliveries to 320 stores in the United", "Kingdom and Ireland"
    assert texts(read(f"• {first} \\ {second} \\ • Trained six planners"))[0] == f"{first} {second}"


def test_a_footer_that_wraps_before_the_name_is_dropped():
    cv = read(f"#set page(footer: [Page 1 / 1 - Curriculum vitae of \\ Maren Diaz])\nMaren Diaz\n\n{DUTY}")
    assert texts(cv) == ["Maren Diaz", DUTY]
