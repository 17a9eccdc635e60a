import io

import docx
import pytest
import typst
from pypdf import PdfReader

from agents.documents.model import Block
from agents.documents.periods import split_dates
from agents.documents.write import write_document
from agents.documents.writers import pdf
from agents.documents.writers.layout import Subtitle, lay_out
from agents.documents.writers.templates import TEMPLATES
from agents.errors import InputError

MARKUP = '#read("x") *bold* _it_ $x$ <b>&amp; ![a](b) `c` \\ // -- "q"'
CV = [
    Block("name", "Jörg Weißmüller"),
    Block("contact", "joerg_w@example.org | Łódź"),
    Block("heading", "Experience"),
    Block("entry", "Nurse, Paradigm Health (March 2019 - June 2025)"),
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
        "Jörg Weißmüller joerg_w@example.org | Łódź Experience Nurse, Paradigm Health March 2019 - June 2025 "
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
        ("Entry", "Nurse, Paradigm Health\tMarch 2019 - June 2025"),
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


@pytest.mark.parametrize(
    ("line", "words", "dates"),
    [
        ("Chef, The Oak (Jan '19 – present)", "Chef, The Oak", "Jan '19 – present"),
        ("Chef | The Oak | 03/2019 to date", "Chef | The Oak", "03/2019 to date"),
        ("Lagerist, Nord GmbH, seit 04.2018", "Lagerist, Nord GmbH", "seit 04.2018"),
        ("会计，远帆公司（2019年7月至今）", "会计，远帆公司", "2019年7月至今"),
        ("Intern, Acme Jun - Aug 2020", "Intern, Acme", "Jun - Aug 2020"),
        ("BSc Nursing, 2019", "BSc Nursing", "2019"),
        ("Administering Windows Server 2019", None, ""),
        ("Chef (Leeds, 2016 - 2019)", None, ""),
        ("Chef, 2016 and March 2019", None, ""),
        ("2016 - 2019 Chef, The Oak", "Chef, The Oak", "2016 - 2019"),
        ("Chef | 2016 - 2019 | Leeds", "Chef | Leeds", "2016 - 2019"),
        ("2016 | 2019 | Chef", None, ""),
    ],
)
def test_dates_are_set_apart_only_when_whole_and_on_their_own(line, words, dates):
    assert split_dates(line) == (words or line, dates)


@pytest.mark.parametrize("option", ["template", "paper"])
def test_an_unknown_choice_names_the_known_ones(option):
    with pytest.raises(InputError, match="Choose one of"):
        write_document(CV, "pdf", **{option: "fancy"})


def test_contact_details_stand_under_the_name():
    lines = [CV[0], Block("text", "A ward nurse.", "summary"), *CV[1:3]]
    assert pdf_text(lines) == "Jörg Weißmüller joerg_w@example.org | Łódź A ward nurse. Experience"


def rows(*blocks):
    return [(row.kind, row.text, row.dates) for row in lay_out(blocks)]


def test_dates_stand_beside_the_first_words_of_a_job():
    head = [Block("entry", "2016 - 2019"), Subtitle("entry", "Chef"), Subtitle("entry", "The Oak")]
    assert rows(*head) == [("entry", "Chef", "2016 - 2019"), ("subtitle", "The Oak", "")]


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
    assert [text for _, text, _ in found] == [
        "Ada Okafor", "Phone: 07700 900123 | ada@example.org", "Skills", "Excel, Sage, Xero, VAT, Payroll",
        "Interests",
    ]  # fmt: skip
