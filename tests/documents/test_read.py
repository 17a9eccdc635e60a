import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pypdf
import pytest
import typst
from PIL import Image

from agents.documents.read import MAX_BYTES, MAX_CHARACTERS, read_document
from agents.documents.readers import limits, ocr
from agents.errors import InputError

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
SOURCE = b"#set page(height: 220pt, width: 220pt, margin: 15pt)\n= Ada Okafor\nTrained six cooks in food hygiene."
PDF = typst.compile(SOURCE, ignore_system_fonts=True)


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def locked(password):
    writer, file = pypdf.PdfWriter(clone_from=io.BytesIO(PDF)), io.BytesIO()
    writer.encrypt(password, "owner", algorithm="RC4-128")
    writer.write(file)
    return file.getvalue()


def scan(format):
    file = io.BytesIO()
    Image.open(io.BytesIO(typst.compile(SOURCE, format="png", ignore_system_fonts=True))).convert("RGB").save(
        file, format
    )
    return file.getvalue()


BAD = {
    "empty": (lambda: b"", "is empty"),
    "blank": (lambda: b" \r\n\t\n", "no text"),
    "too large": (lambda: b"a" * (MAX_BYTES + 1), "larger than 10 MB"),
    "too long": (lambda: b"a" * (MAX_CHARACTERS + 1), "100,000 characters"),
    "program": (lambda: bytes(range(256)) * 9, "not a kind of file"),
    "spreadsheet": (lambda: zipped({"xl/workbook.xml": ""}), "not a kind of file"),
    "other json": (lambda: b'{"a": 1}', "not a JSON Resume"),
    "old word": (lambda: OLD_OFFICE, "old Word file"),
    "locked word": (lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
    "locked pdf": (lambda: locked("secret"), "password"),
    "pages": (lambda: zipped({"Index/Document.iwa": ""}), "Apple Pages"),
    "iphone photo": (lambda: b"\0\0\0\x18ftypheic", "JPEG"),
    "cut pdf": (lambda: PDF[:300], "damaged"),
    "broken word": (lambda: zipped({"word/document.xml": "<a>"}), "damaged"),
    "swollen word": (lambda: zipped({"word/document.xml": bytes(limits.MAX_UNPACKED_BYTES + 1)}), "unpacks to more"),
}


@pytest.mark.parametrize("kind", BAD)
def test_bad_input_names_its_cause(kind):
    make, message = BAD[kind]
    with pytest.raises(InputError, match=message):
        read_document(make(), "cv.docx")


def test_a_pdf_that_only_forbids_editing_is_read():
    document = read_document(locked(""), "cv.txt")
    assert (document.format, document.title) == ("pdf", "Ada Okafor")
    assert document.text == "Ada Okafor\nTrained six cooks in food hygiene.\n"


@pytest.mark.parametrize(("limit", "message"), [("MAX_SECONDS", "too long"), ("MAX_MEMORY", "too much memory")])
def test_reading_stops_at_its_limits(monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(InputError, match=message):
        read_document(PDF)


def test_reading_works_nested_under_another_package(tmp_path):
    shutil.copytree(
        Path(__file__).parents[2] / "agents", tmp_path / "redraft/agents", ignore=shutil.ignore_patterns("cv", "models")
    )
    code = (
        "import sys; from redraft.agents.documents.read import read_document\n"
        "print(read_document(sys.stdin.buffer.read()).title)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input=PDF, cwd=tmp_path, env=os.environ | {"PYTHONPATH": ""}, capture_output=True
    )
    assert done.stdout.strip() == b"Ada Okafor"


def test_without_recognition_a_scan_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(ocr, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"run\.py setup --ocr"):
        ocr.read(scan("PNG"))


@pytest.mark.skipif(not ocr.find_spec("rapidocr"), reason="text recognition is an extra: python3 run.py setup --ocr")
@pytest.mark.slow
def test_a_scan_is_recognised_with_a_warning():
    document = read_document(scan("PDF"))
    assert "Trained six cooks in food hygiene" in document.text
    assert "may hold mistakes" in document.warnings[0]


def test_a_blank_scan_is_refused():
    file = io.BytesIO()
    Image.new("RGB", (200, 300), "white").save(file, "PDF")
    with pytest.raises(InputError, match="paste the text"):
        read_document(file.getvalue())
