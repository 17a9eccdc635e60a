import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.shared import Pt, RGBColor

from agents.documents.readers.docx import read

SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:mc" xmlns:wp="urn:wp" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
)


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return read(file.getvalue())


def add(document, xml):
    document.element.body.insert(-1, parse_xml(f"<w:p {SPACES}>{xml}</w:p>"))


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def text_box(x, y, *lines):
    content = "<w:txbxContent>" + "".join(f"<w:p>{run(line)}</w:p>" for line in lines) + "</w:txbxContent>"
    place = "".join(
        f'<wp:position{axis} relativeFrom="page"><wp:posOffset>{points * 12700}</wp:posOffset></wp:position{axis}>'
        for axis, points in (("H", x), ("V", y))
    )
    return (
        f'<w:r><mc:AlternateContent><mc:Choice><w:drawing><wp:anchor>{place}<wp:extent cx="2000000" cy="1"/>{content}'
        f"</wp:anchor></w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{content}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )


def test_header_table_list_and_footer():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Ada Okafor"
    document.sections[0].footer.paragraphs[0].text = "ada@example.org"
    document.sections[0].footer.add_paragraph("Page 1 of 2")
    document.add_heading("Experience")
    dates, job = document.add_table(1, 2).rows[0].cells
    dates.text, job.text = "2019 - 2021", "Cook, The Mill"
    document.add_paragraph("Cooked for 140 guests.", "List Bullet")
    document.add_heading("Giving back")
    document.add_paragraph("•\tRan a soup kitchen.")
    result = saved(document)
    assert result.text.splitlines() == [
        "Ada Okafor", "Experience", "2019 - 2021 | Cook, The Mill", "- Cooked for 140 guests.", "Giving back",
        "- Ran a soup kitchen.", "ada@example.org",
    ]  # fmt: skip
    assert result.headings == ("Experience", "Giving back")


def test_sections_side_by_side_in_a_table_stay_apart():
    document = docx.Document()
    for row, texts in zip(document.add_table(2, 2).rows, [("Skills", "Languages"), ("Baking", "Polish")], strict=True):
        row.cells[0].text, row.cells[1].text = texts
    assert saved(document).text.split() == ["Skills", "Baking", "Languages", "Polish"]


def test_text_boxes_are_read_once_and_by_position():
    document = docx.Document()
    boxes = [
        (250, 300, "Education", "Leeds College"),
        (40, 110, "Skills", "Baking", "Icing"),
        (250, 100, "Experience", "Cook", "Porter"),
    ]
    add(document, "".join(text_box(*box) for box in boxes))
    text = saved(document).text
    assert "Experience\nCook\nPorter\nEducation\nLeeds College\n" in text
    assert text.count("Skills\nBaking\nIcing\n") == text.count("Baking") == 1


def test_tracked_changes_are_read_as_accepted():
    document = docx.Document()
    deleted = "<w:del><w:r><w:delText>two</w:delText></w:r></w:del>"
    add(document, f"{run('Trained ')}{deleted}<w:ins>{run('six')}</w:ins>{run(' cooks')}")
    result = saved(document)
    assert result.text == "Trained six cooks\n"
    assert "tracked changes" in result.warnings[0]


def test_links_keep_their_words_and_show_a_hidden_address():
    document = docx.Document()
    for label, target in (("Email", "mailto:ada@example.org"), ("The Mill", "https://example.org")):
        link = document.part.relate_to(target, docx.opc.constants.RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        add(document, f'<w:hyperlink r:id="{link}">{run(label)}</w:hyperlink>')
    assert saved(document).text == "Email (ada@example.org)\nThe Mill\n"


@pytest.mark.parametrize("trick", ["white", "tiny", "vanish", "style"])
def test_hidden_text_is_flagged_and_left_out(trick):
    document = docx.Document()
    secret = document.add_paragraph("Cooked. ").add_run("Kubernetes")
    if trick == "white":
        secret.font.color.rgb = RGBColor(255, 255, 254)
    elif trick == "tiny":
        secret.font.size = Pt(1)
    elif trick == "vanish":
        secret.font.hidden = True
    else:
        document.styles["Emphasis"].font.hidden = True
        secret.style = "Emphasis"
    result = saved(document)
    assert result.text == "Cooked.\n"
    assert "Kubernetes" in result.warnings[0]


def test_white_text_in_a_dark_cell_is_not_hidden():
    document = docx.Document()
    cell = document.add_table(1, 1).cell(0, 0)
    cell._tc.get_or_add_tcPr().append(parse_xml(f'<w:shd {SPACES} w:fill="223344"/>'))
    cell.paragraphs[0].add_run("Baking").font.color.rgb = RGBColor(255, 255, 255)
    result = saved(document)
    assert (result.text, result.warnings) == ("Baking\n", ())


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("EXPERIENCE\tThe Mill, Leeds", ["EXPERIENCE", "The Mill, Leeds"]),
        ("Software\tExcel", ["Software | Excel"]),
        ("The Mill\tLeeds", ["The Mill | Leeds"]),
        ("Cooked for\t140 guests.", ["Cooked for 140 guests."]),
        ("A D A   O ’ N E I L - L E E", ["ADA O’NEIL-LEE"]),
        ("姓    名：林晓雯        出生年月：1994.05", ["姓名：林晓雯 | 出生年月：1994.05"]),
        ("教\n育\n背\n景", ["教育背景"]),
    ],
)
def test_layout_made_with_tabs_spaces_and_line_breaks(typed, lines):
    document = docx.Document()
    document.add_paragraph(typed)
    assert saved(document).text.splitlines() == lines


def test_two_spaces_and_a_change_of_type_part_a_title_from_an_employer():
    document = docx.Document()
    paragraph = document.add_paragraph()
    paragraph.add_run("Head Cook  ").bold = True
    paragraph.add_run("The  Mill")
    assert saved(document).text == "Head Cook | The Mill\n"


def test_jobs_side_by_side_stay_apart():
    document = docx.Document()
    cells = [("2019 - 2021", "2016 - 2019"), ("Cook", "Porter"), ("Skills", "")]
    for row, texts in zip(document.add_table(3, 2).rows, cells, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    assert saved(document).text.splitlines() == ["2019 - 2021", "Cook", "2016 - 2019", "Porter", "Skills"]


def test_a_floating_table_does_not_cut_the_work_history():
    document = docx.Document()
    document.add_paragraph("Experience\nCook, The Mill")
    table = document.add_table(1, 1)
    table.columns[0].width = Pt(120)
    table._tbl.tblPr.append(parse_xml(f'<w:tblpPr {SPACES} w:tblpX="600" w:tblpY="900"/>'))
    table.cell(0, 0).text = "Skills\nBaking\nIcing"
    document.add_paragraph("Porter, The Oak")
    assert saved(document).text == "Experience\nCook, The Mill\nPorter, The Oak\nSkills\nBaking\nIcing\n"


def test_large_initials_and_section_numbers_are_ornaments():
    document = docx.Document()
    for text, size in (("AO", 40), ("Ada Okafor", 22), ("01", 11), ("Experience", 13), ("Cooked for 140 guests.", 11)):
        document.add_paragraph().add_run(text).font.size = Pt(size)
    result = saved(document)
    assert result.title == "Ada Okafor"
    assert "01" not in result.text


def test_a_wingdings_letter_is_a_bullet_and_code_marks_are_literal():
    document = docx.Document()
    paragraph = document.add_paragraph()
    paragraph.add_run("ü").font.name = "Wingdings"
    paragraph.add_run("\tKept `make` and __main__ in step with rows[0](x) for Müller.")
    assert saved(document).text == "- Kept `make` and __main__ in step with rows[0](x) for Müller.\n"


def test_each_line_has_its_anchor_its_bold_words_and_its_links():
    document = docx.Document()
    marks = [f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")]
    code = '<w:r><w:instrText> HYPERLINK "https://example.org/menu" </w:instrText></w:r>'
    add(document, f"{run('Wrote ')}{marks[0]}{code}{marks[1]}{run('the menu')}{marks[2]}{run(' daily.')}")
    document.paragraphs[0].add_run("\nHead Chef").bold = True
    first, second = saved(document).paragraphs
    assert [(link.text, link.url) for link in first.links] == [("the menu", "https://example.org/menu")]
    assert (first.anchors, second.anchors, second.bold) == (("document:0:0-21",), ("document:0:22-31",), ("Head Chef",))
