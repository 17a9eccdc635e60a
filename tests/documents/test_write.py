import io

import docx
import pypdfium2
import pytest
import typst
from pypdf import PdfReader

from agents.documents.model import Block, Head, Link
from agents.documents.write import write_document
from agents.documents.writers import pdf
from agents.documents.writers.heads import head_rows
from agents.documents.writers.layout import lay_out
from agents.documents.writers.templates import TEMPLATES
from agents.errors import InputError

MARKUP = '#read("x") *bold* _it_ $x$ <b>&amp; ![a](b) `c` \\ // -- "q"'
CV = [
    Block("name", "Jörg Weißmüller"),
    Block("contact", "joerg_w@example.org | Łódź"),
    Block("heading", "Experience"),
    Block("entry", "Nurse, Paradigm Health (2019 - 2025)", head=Head("Nurse", "Paradigm Health", "", "2019 - 2025")),
    Block("bullet", "Became certified in office staffing workflows."),
    Block("bullet", MARKUP),
]


def pdf_text(lines, **options):
    pages = PdfReader(io.BytesIO(write_document(lines, "pdf", **options))).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


@pytest.fixture
def no_installed_fonts(monkeypatch):
    monkeypatch.setattr(pdf, "_fonts", lambda: typst.Fonts(include_system_fonts=False))


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_pdf_reads_back_in_order_in_plain_letters_with_markup_as_text(template):
    assert pdf_text(CV, template=template) == (
        "Jörg Weißmüller joerg_w@example.org | Łódź Experience Nurse Paradigm Health | 2019 - 2025 "
        f"• Became certified in office staffing workflows. • {MARKUP}"
    )


def test_chinese_reads_back_unchanged():
    if not any("CJK" in family for family in typst.Fonts().families()):
        pytest.skip("no Chinese font is installed")
    assert pdf_text([Block("text", "护理部主管 Größe Łódź")], language="zh") == "护理部主管 Größe Łódź"


def test_letters_with_no_font_give_a_message_not_boxes(no_installed_fonts):
    with pytest.raises(InputError, match=r"no font for “护 理 部 主 管”.*Word file"):
        write_document([Block("text", "📞 护理部主管 Größe Łódź")], "pdf")


def test_latin_needs_no_installed_font_and_icons_are_left_out(no_installed_fonts):
    assert pdf_text([Block("text", "📞 Größe \uf0b7Łódź\x00")]) == "Größe Łódź"


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_paper(paper, width):
    assert round(PdfReader(io.BytesIO(write_document(CV, "pdf", paper=paper))).pages[0].mediabox.width) == width
    assert round(docx.Document(io.BytesIO(write_document(CV, "docx", paper=paper))).sections[0].page_width.pt) == width


def test_word_has_real_styles_a_real_list_and_links():
    document = docx.Document(io.BytesIO(write_document([*CV, Block("text", "a\x00\x0bb")], "docx")))
    assert [(paragraph.style.name, paragraph.text) for paragraph in document.paragraphs] == [
        ("Title", "Jörg Weißmüller"),
        ("Contact", "joerg_w@example.org | Łódź"),
        ("Heading 1", "Experience"),
        ("Entry", "Nurse"),
        ("Entry Detail", "Paradigm Health | 2019 - 2025"),
        ("List Bullet", "Became certified in office staffing workflows."),
        ("List Bullet", MARKUP),
        ("Normal", "a b"),
    ]
    assert document.styles["List Bullet"].element.pPr.numPr is not None
    assert document.paragraphs[1].hyperlinks[0].url == "mailto:joerg_w@example.org"
    assert document.core_properties.author == "Jörg Weißmüller"


def test_markdown_escapes_markup_and_leaves_addresses_readable():
    lines = [CV[1], Block("text", "# 1 ![a](b) <img> *x* _y_"), Block("bullet", "2019. A year")]
    assert write_document(lines, "md").decode() == (
        "joerg_w@example.org | Łódź\n\n\\# 1 !\\[a\\](b) \\<img> \\*x\\* \\_y\\_\n\n- 2019\\. A year\n"
    )


@pytest.mark.parametrize("option", ["template", "paper"])
def test_an_unknown_choice_names_the_known_ones(option):
    with pytest.raises(InputError, match="Choose one of"):
        write_document(CV, "pdf", **{option: "fancy"})


def test_contact_details_stand_under_the_name():
    lines = [CV[0], Block("text", "A ward nurse.", "summary"), *CV[1:3]]
    assert pdf_text(lines) == "Jörg Weißmüller joerg_w@example.org | Łódź A ward nurse. Experience"


def rows(*blocks):
    return [row.text for row in lay_out(blocks)]


@pytest.mark.parametrize(
    ("lines", "title", "expected"),
    [
        (["2016 - 2019", "Chef", "The Oak"], "Chef", ["Chef", "The Oak | 2016 - 2019"]),
        (["The Oak Hull , UK Chef 2016 - 2019"], "Chef", ["Chef", "The Oak | Hull, UK | 2016 - 2019"]),
        (["Chef at The Oak (2016 - 2019)"], "Chef", ["Chef at The Oak | 2016 - 2019"]),
        (["Chef, The Oak (nights, 2016 - 2019)"], "Chef", ["Chef", "The Oak (nights) | 2016 - 2019"]),
        (["The Oak", "Chef, 2016 - 2019"], "Chef", ["The Oak", "Chef | 2016 - 2019"]),
        (["Head Cook, The Oak, 2016 - 2020"], "Chef", ["Head Cook, The Oak, 2016 - 2020"]),
    ],
)
def test_a_job_s_head_is_set_from_its_fields_and_loses_no_word(lines, title, expected):
    head = Head(title, "The Oak", "Hull , UK", "2016 - 2019")
    blocks = [Block("entry", text, head=head, id=str(number), entry="0") for number, text in enumerate(lines)]
    assert rows(*blocks) == expected


def test_a_duty_that_lost_its_bullet_joins_the_list():
    lines = [("bullet", "Ran the till."), ("text", "Locked up."), ("text", "Awards:")]
    found = lay_out([Block(kind, text, "experience", entry="0") for kind, text in lines])
    assert [row.kind for row in found] == ["bullet", "bullet", "text"]


def test_a_headline_stands_under_the_name_or_in_its_place():
    headline = Block("headline", "Ward Nurse", "header")
    assert [row.kind for row in lay_out([headline, *CV[:2]])] == ["name", "headline", "contact"]
    assert write_document([headline], "md") == b"# Ward Nurse\n"
    assert docx.Document(io.BytesIO(write_document([headline], "docx"))).paragraphs[0].text == "Ward Nurse"


def test_safe_links_reach_every_format_and_one_without_its_words_is_printed():
    links = (
        Link("ward guide", "https://example.org/guide_(2)"),
        Link("a talk", "https://example.org/talk"),
        Link("Wrote", "javascript:alert(1)"),
    )
    line = [Block("bullet", "Wrote the ward guide.", links=links)]
    urls = [link.url for link in links[:2]]
    page = PdfReader(io.BytesIO(write_document(line, "pdf"))).pages[0]
    assert list(dict.fromkeys(note.get_object()["/A"]["/URI"] for note in page["/Annots"])) == urls
    paragraph = docx.Document(io.BytesIO(write_document(line, "docx"))).paragraphs[0]
    assert [link.url for link in paragraph.hyperlinks] == urls
    assert paragraph.text == "Wrote the ward guide. (example.org/talk)"
    assert write_document(line, "md").decode() == (
        "- Wrote the [ward guide](https://example.org/guide_%282%29). ([example.org/talk](https://example.org/talk))\n"
    )
    assert b"example.org/guide_(2)" in write_document(line, "txt")


def test_a_hebrew_line_runs_from_the_right_around_an_english_word():
    line = [Block("bullet", "בניתי מערכת SAP למחסן")]
    text = pypdfium2.PdfDocument(write_document(line, "pdf"))[0].get_textpage()
    placed = sorted((text.get_charbox(n)[0], text.get_text_range(n, 1)) for n in range(text.count_chars()))
    assert "".join(letter for _, letter in reversed(placed) if letter.isalpha()) == "בניתימערכתPASלמחסן"
    paragraph = docx.Document(io.BytesIO(write_document(line, "docx"))).paragraphs[0]
    assert paragraph._p.xpath("w:pPr/w:bidi")
    assert [run.font.rtl for run in paragraph.runs] == [True, None, True]


def test_no_line_of_a_pdf_ends_in_a_hyphen():
    lines = [Block("text", "i" * shift + " pre- and post-op day-to-day care 2019 - 2021" * 9) for shift in range(12)]
    lines.append(Block("text", "follow-up " * 600))
    assert "-\n" not in PdfReader(io.BytesIO(write_document(lines, "pdf"))).pages[0].extract_text()


def test_details_from_a_form_a_sidebar_and_a_footer_go_on_top():
    found = rows(
        Block("heading", "Skills", "skills"),
        *(Block("bullet", skill, "skills") for skill in ("Excel", "Sage", "Xero", "VAT", "Payroll")),
        Block("heading", "Contact", "header"),
        Block("name", "Name | Ada Okafor", "header"),
        Block("text", "Phone:", "header"),
        Block("contact", "07700 900123", "header"),
        Block("heading", "Interests", "interests"),
        Block("contact", "ada@example.org", "header"),
    )
    assert found == [
        "Ada Okafor", "Phone: 07700 900123 | ada@example.org", "Skills", "Excel, Sage, Xero, VAT, Payroll",
        "Interests",
    ]  # fmt: skip


def test_a_head_whose_title_was_pieced_together_keeps_its_words_in_order():
    lines = ["Studying for; Grade 8 piano, 2019", "Theory candidate"]
    head = Head(title="Grade 8 piano, Theory candidate", employer="Studying for", dates="2019")
    assert head_rows(lines, head) == (lines[0], lines[1:])
