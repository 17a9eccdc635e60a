import json
from pathlib import Path

import pytest

from agents.cv.export import files as export
from agents.cv.export.files import export_all, export_text, preview
from agents.cv.lang.dates import date_ranges
from agents.cv.parse.structure import parse_cv
from agents.documents.read import read_document
from agents.documents.readers import child, formats
from agents.documents.writers import pdf
from agents.documents.writers.templates import TEMPLATES

CASES = Path(__file__).parents[3] / "benchmarks" / "cases" / "tuning"


@pytest.fixture(autouse=True)
def read_in_this_process(monkeypatch):
    """Starting a process for each file would take most of these tests' time."""
    monkeypatch.setattr(child, "read", formats.read_as)


def case(name):
    return parse_cv((CASES / name / "cv.txt").read_text(encoding="utf-8"))


def jobs(cv):
    firsts = [line.id for line in cv.lines if line.id == line.entry and line.section == "experience"]
    return [[(period.start, period.end) for period in date_ranges(cv.entry_title(first))] for first in firsts]


def letters(text):
    return "".join(filter(str.isalnum, text))


@pytest.mark.parametrize(
    ("name", "template"),
    list(zip(["nurse", "developer", "chef", "logistics-de", "accountant-zh"], [*TEMPLATES] * 2, strict=False)),
)
def test_every_export_uploaded_again_has_every_job_and_date(name, template):
    cv = case(name)
    exports = export_all(cv, cv, template=template)
    assert set(exports.files) | ({"pdf"} if cv.language == "zh" else set()) == {"docx", "pdf", "md", "txt", "json"}
    assert exports.files["txt"].data.decode() == cv.text
    for format, file in exports.files.items():
        document = read_document(file.data, file.name)
        again = parse_cv(document.text, document.headings)
        assert jobs(again) == jobs(cv) != [], format
        kept = [line for line in cv.lines if line.kind == "bullet" or (format != "json" and line.kind != "entry")]
        assert [line.text for line in kept if letters(line.text) not in letters(document.text)] == [], format


def test_json_resume_is_as_precise_as_the_cv_and_loses_no_section():
    cv = parse_cv(
        "Tom Reed\ntom@example.org | 07700 900123 | github.com/tomreed\n\nEXPERIENCE\n"
        "Oak Foods Ltd\nHead Chef\nMarch 2019 - present\n- Ran the kitchen.\n\n"
        "Cook at The Elm (2016 - 2019)\n- Baked.\n\n"
        "EDUCATION\nDiploma in Cookery, Leeds College, 2015\n\nSKILLS\nKitchen: pastry, sauces (hot, cold)\n\n"
        "LANGUAGES\nFrench (fluent)\n\nAWARDS\nYoung Chef of the Year"
    )
    assert json.loads(export_all(cv, cv).files["json"].data) == {
        "basics": {
            "name": "Tom Reed",
            "email": "tom@example.org",
            "phone": "07700 900123",
            "profiles": [{"network": "github.com", "url": "https://github.com/tomreed"}],
        },
        "work": [
            {
                "name": "Oak Foods Ltd",
                "position": "Head Chef",
                "startDate": "2019-03",
                "highlights": ["Ran the kitchen."],
            },
            {"name": "The Elm", "position": "Cook", "startDate": "2016", "endDate": "2019", "highlights": ["Baked."]},
        ],
        "education": [{"institution": "Leeds College", "studyType": "Diploma in Cookery", "endDate": "2015"}],
        "skills": [{"name": "Kitchen", "keywords": ["pastry", "sauces (hot, cold)"]}],
        "languages": [{"language": "French", "fluency": "fluent"}],
        "projects": [{"name": "Young Chef of the Year", "type": "AWARDS"}],
    }


def test_a_word_upload_is_edited_and_also_offered_tracked_and_restyled():
    upload = export_all(case("nurse"), case("nurse"), template="classic").files["docx"].data
    text = read_document(upload).text
    exports = export_all(parse_cv(text), parse_cv(text.replace("Helped", "Assisted")), upload)
    assert exports.warnings == ()
    assert [exports.files[key].name for key in ("docx", "tracked", "restyled")] == [
        "Amara-Okoye-CV.docx",
        "Amara-Okoye-CV-tracked.docx",
        "Amara-Okoye-CV-modern.docx",
    ]
    assert read_document(exports.files["docx"].data).text == text.replace("Helped", "Assisted")


def test_a_word_file_that_cannot_be_edited_gives_way_to_the_template():
    exports = export_all(case("chef"), case("chef"), export_all(case("nurse"), case("nurse")).files["docx"].data)
    assert "tracked" not in exports.files
    assert case("chef").name in read_document(exports.files["docx"].data).text
    assert "new file in Redraft's template" in exports.warnings[0]


def test_one_failure_leaves_the_other_formats_and_keeps_the_cv_out_of_the_log(monkeypatch, caplog):
    def fail(*_):
        raise ValueError("Amara Okoye")

    monkeypatch.setattr(pdf, "write_pdf", fail)
    monkeypatch.setattr(export, "write_json_resume", fail)
    exports = export_all(case("nurse"), case("nurse"))
    assert (list(exports.files), len(exports.warnings), exports.pages) == (["docx", "md", "txt"], 2, None)
    assert "ValueError" in caplog.text
    assert "Amara" not in caplog.text


def test_the_preview_has_an_image_for_each_page():
    cv = parse_cv(case("nurse").text + "".join(f"- Course number {number}.\n" for number in range(50)))
    assert [image[:4] for image in preview(cv)] == [b"\x89PNG"] * export_all(cv, cv).pages == [b"\x89PNG"] * 2


def test_a_letter_keeps_its_words_in_every_format():
    letter = "Dear Ms Hale,\n\nI am **glad** to apply.\n\nYours,\nAmara"
    files = export_text(letter, "../cover letter").files
    assert (files["txt"].name, files["txt"].data.decode()) == ("cover-letter.txt", letter)
    for format in ("docx", "pdf"):
        assert read_document(files[format].data).text.split() == letter.replace("*", "").split()


def test_a_letter_s_markdown_has_no_live_html_or_image():
    letter = "# Hello\n\n* I wrote **tidy** <script> and ![a](http://example.org/a.png)\n\n```sql\na < b[0]\n```\n"
    inert = letter.replace("<script>", r"\<script>").replace("[a]", r"\[a\]")
    assert export_text(letter, "letter").files["md"].data.decode() == inert


def with_duties(count):
    return parse_cv("Ada Obi\nEXPERIENCE\nClerk, Elm Ltd, 2019 - 2024\n" + "- Filed the week's invoices.\n" * count)


def test_a_download_is_no_longer_than_the_upload_or_says_so():
    cv = with_duties(62)
    assert export_all(cv, cv).pages == 2
    one_page = cv.model_copy(update={"pages": 1})
    assert (export_all(one_page, one_page).pages, len(preview(one_page))) == (1, 1)
    too_long = export_all(cv, with_duties(90), pages=1)
    assert (too_long.pages, "does not fit on 1" in too_long.notes[0]) == (2, True)


def test_files_are_named_after_person_employer_and_role():
    files = export_all(with_duties(1), with_duties(1), employer="Ash & Co/UK", role="Payroll Clerk").files
    assert files["pdf"].name == "Ada-Obi-CV-Ash-Co-UK-Payroll-Clerk.pdf"
