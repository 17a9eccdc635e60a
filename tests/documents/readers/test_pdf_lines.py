"""Words, lines and lists in PDFs, as different programs set them."""

import ctypes
import io

import pypdfium2
import pypdfium2.raw as pdfium
import pytest
import typst

from agents.documents.model import Link
from agents.documents.readers import pdf

DUTY = "Kept the ovens running through the night shift for forty shops"


def read(source):
    return pdf.read(typst.compile(source.encode(), ignore_system_fonts=True))


def lines(source):
    return read(source).text.splitlines()


def letter_by_letter(*pages):
    """As wkhtmltopdf writes: each letter an object of its own, with narrow spaces. A page is (height, text) pairs."""
    document = pypdfium2.PdfDocument.new()
    font, width = pdfium.FPDFText_LoadStandardFont(document, b"Times-Roman"), ctypes.c_float()
    for rows in pages:
        page = document.new_page(595, 842)
        for y, text in rows:
            x = 40.0
            for letter in text:
                item = pdfium.FPDFPageObj_CreateTextObj(document, font, 10)
                pdfium.FPDFText_SetText(item, (ctypes.c_ushort * 2)(ord(letter), 0))
                pdfium.FPDFPageObj_Transform(item, 1, 0, 0, 1, x, y)
                pdfium.FPDFPage_InsertObject(page, item)
                pdfium.FPDFFont_GetGlyphWidth(font, ord(letter), 10, width)
                x += 1.2 if letter == " " else width.value
        page.gen_content()
    document.save(file := io.BytesIO())
    return pdf.read(file.getvalue()).text.splitlines()


def test_narrow_spaces_between_separate_letters_still_part_words():
    assert letter_by_letter([(800, "Led a team of 6 from Leeds")]) == ["Led a team of 6 from Leeds"]


def test_a_line_cut_by_the_end_of_the_page_is_read_once():
    first, second = (
        [(800, "Ada Okafor"), (400, "Baker."), (30, "Mixed dough.")],
        [(820, "Mixed dough."), (790, "Swept.")],
    )
    assert letter_by_letter(first, second) == ["Ada Okafor", "Baker.", "Mixed dough.", "Swept."]


@pytest.mark.parametrize("rows", [2, 3, 6])
def test_a_list_in_columns_is_read_down_each_and_stays_in_its_section(rows):
    left, right = ([f"- {skill} {letter}" for letter in "ABCDEF"[:rows]] for skill in ("Oven", "Pastry and cakes"))
    columns = "".join("[" + "\n".join(side) + "\n]" for side in (left, right))
    source = f"Summary\n\n{DUTY}.\n\nSkills\n#grid(columns: (80pt, 1fr)){columns}\nExperience\n\n{DUTY} again."
    assert lines(source) == ["Summary", f"{DUTY}.", "Skills", *left, *right, "Experience", f"{DUTY} again."]


def test_damaged_bullets_start_items_wherever_they_stand():
    source = f"â—Â Â {DUTY}. â—Â {DUTY} too.\n\nOrders ï‚§ \\ Bought flour ï‚§ \\ Paid bills\n\nRye • Spelt • Oats"
    wanted = [f"- {DUTY}.", f"- {DUTY} too.", "Orders", "- Bought flour", "- Paid bills", "Rye • Spelt • Oats"]
    assert lines(source) == wanted


@pytest.mark.parametrize("around", ["", f"{DUTY}.\n\n{DUTY} again.\n\n"])
def test_right_to_left_text_keeps_its_order(around):
    line = "אפיתי לחם עם Oven Pro עבור 40 חנויות (בצפון) בשנים 2018 - 2023."
    assert lines(f'{around}#set text(lang: "he")\n#"{line}"')[-1] == line


def test_a_wrapped_link_is_one_and_an_icon_keeps_its_address():
    icon = '#link("https://example.org/ada")[#box(width: 9pt, height: 9pt, fill: blue)]'
    source = f'#set page(width: 280pt)\nada\\@example.org {icon}\n- Wrote #link("https://example.org/log")[{DUTY}].'
    contact, duty = read(source).paragraphs
    assert contact.links == (Link("example.org/ada", "https://example.org/ada"),)
    assert duty.links == (Link(DUTY, "https://example.org/log"),)


def test_a_running_header_is_a_margin_but_a_job_title_that_opens_a_page_is_kept():
    job = "Baker \\ Crust Ltd {}\n"
    source = f"#set page(header: text(8pt)[Private])\n{job.format(2020)}#pagebreak()\n{job.format(2016)}"
    found = [(line.text, line.margin) for line in read(source).paragraphs]
    assert found == [
        ("Private", True),
        *((text, False) for text in ("Baker", "Crust Ltd 2020", "Baker", "Crust Ltd 2016")),
    ]
