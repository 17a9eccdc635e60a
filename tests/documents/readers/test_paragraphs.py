"""What each format knows of a paragraph reaches the Document."""

import io
import zipfile

import pytest
import typst

from agents.documents.model import Link
from agents.documents.read import read_document
from agents.documents.readers.formats import read_as

URL = "https://example.org/loaves"
CODE = "Moved `sync` out of __init__ and a[b](c)"


def odt(body, styles=""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr("content.xml", f"<document>{styles}<body>{body}</body></document>")
    return file.getvalue()


FILES = {
    "html": "<p><b>Head Baker</b> Crust Ltd"
    f'<p><font face=Wingdings>v</font> Wrote <a href="{URL}">a book</a>.<p>{CODE}',
    "md": f"**Head Baker** Crust Ltd\n\n- Wrote [a book]({URL}).\n\nMoved \\`sync\\` out of `__init__` and `a[b](c)`",
    "rtf": r"{\rtf1{\fonttbl{\f0\froman Times;}{\f1\fnil Wingdings;}}{\b Head Baker} Crust Ltd\par{\f1 v}\tab Wrote "
    rf'{{\field{{\*\fldinst HYPERLINK "{URL}"}}{{\fldrslt a book}}}}.\par {CODE}}}',
    "odt": odt(
        '<p><span style-name="b">Head Baker</span> Crust Ltd</p>'
        f'<p><span style-name="w">v</span> Wrote <a href="{URL}">a book</a>.</p><p>{CODE}</p>',
        '<style name="b" font-weight="bold"/><style name="w" font-name="Wingdings"/>',
    ),
    "pdf": f'*Head Baker* Crust Ltd\n- Wrote #link("{URL}")[a book].\n\n#"{CODE}"',
}


@pytest.mark.parametrize("format", FILES)
def test_bold_links_bullets_and_literal_text(format):
    data = FILES[format] if format == "odt" else FILES[format].encode()
    if format == "pdf":  # through the child process
        document = read_document(typst.compile(data, ignore_system_fonts=True))
        assert document.pages == 1
    else:
        document = read_as(format, data)
    job, duty, code = document.paragraphs
    assert document.text == f"Head Baker Crust Ltd\n- Wrote a book.\n{CODE}\n"
    assert job.bold == ("Head Baker",)
    assert (duty.text, duty.bullet, duty.links) == ("Wrote a book.", True, (Link("a book", URL),))
    assert code.text == CODE


def test_an_rtf_footer_is_a_margin_and_comes_last():
    data = rb"{\rtf1{\footer Private\par Page 1}Ada Okafor\par Baker}"
    lines = [(line.text, line.margin) for line in read_as("rtf", data).paragraphs]
    assert lines == [("Ada Okafor", False), ("Baker", False), ("Private", True)]


def test_plain_text_has_no_paragraphs_and_is_repaired():
    document = read_document("â€¢ Ran the cafÃ©".encode())
    assert (document.text, document.paragraphs) == ("- Ran the café\n", ())
