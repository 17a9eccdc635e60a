import io
import json
import zipfile
from pathlib import Path

import pytest

from agents.cv.export.files import blocks
from agents.cv.export.json_resume import write_json_resume
from agents.cv.lang.dates import date_ranges
from agents.cv.parse.structure import parse_cv
from agents.documents.readers.formats import detect_format, read_as
from agents.documents.write import write_document

CASES = Path(__file__).parents[3] / "benchmarks/cases/tuning"
WANTED = "Jörg Weiß\nExperience\nCook, The Mill, 2019 – 2021\n- Baked 200 loaves.\n"
ODT = """<d xmlns:o="urn:o" xmlns:t="urn:t" xmlns:s="urn:s"><s:style s:name="W"><s:text-properties s:color="#ffffff"/>
</s:style><o:body><o:text><t:p>Jörg<t:s/>Weiß</t:p><t:h t:outline-level="1">Experience</t:h>
<t:p>Cook, <t:span>The Mill</t:span>, 2019 – 2021<o:annotation><t:p>A comment</t:p></o:annotation></t:p><t:list>
<t:list-item><t:p>Baked 200 loaves.<t:span t:style-name="W">Kubernetes</t:span></t:p>
</t:list-item></t:list></o:text></o:body></d>"""
RTF = r"""{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}{\*\generator Pad;}J\'f6rg Wei\u223?\par {\b Experience}\par
Cook, The Mill, 2019 \endash  2021\par {\listtext\'b7\tab}Baked 200 loaves.{\v Kubernetes}\par}"""
HTML = """<!DOCTYPE html><style>.x { color: #FFF }</style><script>var a</script><nav>Home</nav><h1>J&ouml;rg Weiß</h1>
<h2>Experience</h2><p><b>Cook</b>, The Mill,
2019 – 2021</p><ul><li><p>Baked 200 loaves.<span class="x">Kubernetes</span></p></li></ul>"""
MHTML = (
    f'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n\n{HTML}\n--b--'
)
MARKDOWN = """Jörg Weiß\n=====\n## Experience\n**Cook**, [The Mill](https://example.org), 2019 – 2021\n
* Baked _200_ loaves.<span style="display: none">Kubernetes</span>"""


def read(data, name="cv.pdf"):
    return read_as(detect_format(data, name), data)


def odt(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr("content.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("format", "data"),
    [
        ("odt", odt(ODT)),
        ("rtf", RTF.encode()),
        ("html", HTML.encode("cp1252")),
        ("html", MHTML.encode()),
        ("md", MARKDOWN.encode("utf-16")),
    ],
    ids=["odt", "rtf", "html", "mhtml", "md"],
)
def test_each_format_gives_the_same_text_whatever_its_name(format, data):
    document = read(data)
    assert (document.format, document.text) == (format, WANTED)
    assert "Kubernetes" in document.warnings[0]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("case", "encoding"),
    [
        *(("logistics-de", name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman")),
        *(("accountant-zh", name) for name in ("utf-8", "gb18030", "utf-16", "utf-16-le")),
    ],
)
def test_encodings_and_line_endings(case, encoding, ending):
    text = (CASES / case / "cv.txt").read_text(encoding="utf-8")
    assert read(text.replace("\n", ending).encode(encoding)).text == text


def test_ligatures_and_invisible_characters_become_plain_letters():
    assert read("certiﬁed sta\u00adﬃng\u200b\u00a0lead".encode()).text == "certified staffing lead\n"


def test_a_saved_job_page_gives_the_advert_alone():
    posting = {
        "@type": "JobPosting",
        "title": "Baker",
        "description": "<ul>" + "<li>Bakes bread at night</li>" * 9 + "</ul>",
    }
    page = f'<html><script type="application/ld+json">{json.dumps(posting)}</script><p>Similar jobs: Welder</p></html>'
    assert read(page.encode()).text == "Baker\n" + "- Bakes bread at night\n" * 9


@pytest.mark.parametrize("wrapper", ["{}", "```json\n{}\n```", "// my CV\n{}"])
def test_json_resume(wrapper):
    resume = {
        "basics": {"name": "Ada Okafor", "email": "ada@example.org", "location": {"city": "Leeds"}},
        "work": [{"name": "The Mill", "position": "Cook", "startDate": "2019-03-01", "highlights": ["Baked."]}],
        "skills": [{"name": "Kitchen", "keywords": ["Baking", "Icing"]}],
        "languages": [{"language": "Polish", "fluency": "Native"}],
        "awards": None,
    }
    assert read(wrapper.format(json.dumps(resume)).encode()).text.splitlines() == [
        "Ada Okafor", "ada@example.org | Leeds", "Experience", "Cook, The Mill (03/2019 - present)", "- Baked.",
        "Skills", "Kitchen: Baking, Icing", "Languages", "Polish (Native)",
    ]  # fmt: skip


@pytest.mark.parametrize("format", ["txt", "md", "docx", "pdf", "json"])
@pytest.mark.parametrize("case", ["nurse", "developer", "logistics-de"])
def test_our_own_export_keeps_every_job_and_date(case, format):
    def jobs(cv):
        heads = [line.id for line in cv.lines if line.id == line.entry and line.section == "experience"]
        duties = [[line.text for line in cv.lines if line.entry == head and line.kind == "bullet"] for head in heads]
        return [(cv.entry_title(head).split(",")[0], len(date_ranges(cv.entry_title(head)))) for head in heads], duties

    cv = parse_cv((CASES / case / "cv.txt").read_text(encoding="utf-8"))
    document = read(
        write_json_resume(cv) if format == "json" else write_document(blocks(cv), format, language=cv.language)
    )
    again = parse_cv(document.text, document.headings)
    assert jobs(again) == jobs(cv)
    assert set(date_ranges(again.text)) >= set(date_ranges(cv.text))
    assert (again.name, again.email, document.warnings) == (cv.name, cv.email, ())


def test_an_odt_that_uses_an_id_twice():
    assert read_as("odt", odt(ODT.replace("<t:p>", '<t:p xml:id="list1">'))).text == WANTED


def test_a_job_as_one_item_of_a_web_pages_list():
    dates = '<span class="when">2019 - 2021</span><span>2 years</span>'
    page = f"<ul><li><div><p>Cook</p><p>{dates}</p><ul><li>Baked.</li></ul></div></li></ul>"
    assert read_as("html", page.encode()).text == "Cook\n2019 - 2021 | 2 years\n- Baked.\n"


def test_rich_text_in_a_json_resume():
    basics = {"name": "<b>Ada Okafor</b>", "label": '<p class="x">R&amp;D <a href="x">lead</a>, List<String></p>'}
    assert read_as("json", json.dumps({"basics": basics}).encode()).text == "Ada Okafor\nR&D lead, List<String>\n"
