import io
import zipfile
from dataclasses import replace
from functools import cache

import docx
import pytest
from docx.oxml import parse_xml
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from PIL import Image

from agents.cv.changes import Change
from agents.cv.drafting import apply
from agents.cv.export.blocks import blocks
from agents.cv.parse.structure import parse_cv
from agents.documents.model import Block
from agents.documents.read import read_document
from agents.documents.readers import child, formats
from agents.documents.word_edit import edit_word
from agents.errors import InputError

NS = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "v": "urn:schemas-microsoft-com:vml",
}
XMLNS = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NS.items())
W = f"{{{NS['w']}}}"
ROTA, CARE, MENTOR = "Helped with the weekly rota.", "Cared for 8 patients a shift.", "Mentored 3 student nurses."
JOB = "Staff Nurse, Paradigm Health (2019 - 2025)"
SUMMARY = [Block("heading", "Profile", "summary"), Block("text", "Ward nurse who mentors students.", "summary")]


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*runs, style="Normal"):
    content = "".join(part if part.startswith("<") else run(part) for part in runs)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{content}</w:p>'


def heading(text):
    return p(run(text, '<w:color w:val="AA0000"/>'), style="Heading1")


def bullets(*texts):
    return "".join(p(text, style="ListBullet") for text in texts)


def table(*rows):
    cells = ("".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl><w:tblPr/><w:tblGrid/>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def box(content):
    inner = f"<w:txbxContent>{content}</w:txbxContent>"
    return p(
        f'<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wps:txbx>{inner}</wps:txbx></w:drawing>'
        f"</mc:Choice><mc:Fallback><w:pict><v:textbox>{inner}</v:textbox></w:pict></mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )


def word_file(*body, photo=False):
    document = docx.Document()
    if photo:
        picture = io.BytesIO()
        Image.new("RGB", (8, 8), "teal").save(picture, "PNG")
        document.add_picture(picture)
        document.sections[0].header.paragraphs[0].text = "amara@example.org | 07700 900123"
    link = document.part.relate_to("https://example.org/audit", f"{NS['r']}/hyperlink", is_external=True)
    for node in parse_xml(
        f"<w:body {XMLNS}>{p('Amara Okoye', style='Title')}{''.join(body)}</w:body>".replace("LINK", link)
    ):
        document.element.body.sectPr.addprevious(node)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def job(lines=None):
    return p(run(JOB, "<w:b/>")) + (lines or bullets(ROTA, CARE, MENTOR))


SKILLS = p(run("Clinical:", "<w:b/>"), " wound care, venepuncture")
LINE_BREAK = "<w:r><w:br/></w:r>"
LAYOUTS = {
    "plain": word_file(heading("Experience"), job(), heading("Skills"), SKILLS),
    "side headings": word_file(table([heading("Experience"), job()], [heading("Skills"), SKILLS]), p(), photo=True),
    "heading bars": word_file(table([heading("Experience")]), job(), table([heading("Skills")]), SKILLS),
    "one cell": word_file(table([heading("Experience") + job() + heading("Skills") + SKILLS]), p()),
    "text boxes": word_file(box(heading("Experience") + job()), box(heading("Skills") + SKILLS)),
    "line breaks": word_file(
        heading("Experience"),
        job(p(f"• {ROTA}", LINE_BREAK, f"• {CARE}", LINE_BREAK, f"• {MENTOR}")),
        heading("Skills"),
        SKILLS,
    ),
}


@pytest.fixture(autouse=True)
def read_in_this_process(monkeypatch):
    """Starting a process for each file would take most of these tests' time."""
    monkeypatch.setattr(child, "read", formats.read_as)


def read(data):
    return list(read_once(data))


@cache
def read_once(data):
    document = read_document(data)
    return blocks(parse_cv(document.text, document=document))


def texts(lines):
    return [line.text for line in lines]


def root_of(data, part="word/document.xml"):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read(part))


def find(data, path):
    return root_of(data).xpath(path, namespaces=NS)


def settled(data, *, accept):
    """The lines that Word shows after Accept All or Reject All, worked out apart from the code under test."""
    root, gone = root_of(data), "del" if accept else "ins"
    lines, carried = [], ""
    for paragraph in root.xpath(f"//w:p[not(ancestor::w:tr[w:trPr/w:{gone}])]", namespaces=NS):
        for node in paragraph.iter(f"{W}t", f"{W}delText", f"{W}br"):
            if next(node.iterancestors(f"{W}p")) is paragraph and not list(node.iterancestors(W + gone)):
                carried += "\n" if node.tag == f"{W}br" else node.text
        if not paragraph.xpath(f"w:pPr/w:rPr/w:{gone} and following-sibling::*[1][self::w:p]", namespaces=NS):
            lines, carried = [*lines, carried], ""
    return [line for line in lines if line]


def edited(data, before, after):
    """The clean file, once it is shown to agree with the tracked one."""
    clean, tracked = edit_word(data, before, after), edit_word(data, before, after, tracked=True)
    assert settled(tracked.data, accept=False) == settled(data, accept=True)
    assert settled(tracked.data, accept=True) == settled(clean.data, accept=True)
    assert not find(clean.data, "//w:ins | //w:del")
    assert not find(clean.data, "//w:tc[not(*[last()][self::w:p])]")
    ids = find(tracked.data, "//w:ins/@w:id | //w:del/@w:id | //w:bookmarkStart/@w:id")
    assert len(set(ids)) == len(find(tracked.data, "//w:ins | //w:del | //w:bookmarkStart"))
    return clean


def reworded(lines, old, new):
    return [replace(line, text=line.text.replace(old, new)) for line in lines]


def rearranged(lines, *order):
    """The job's three bullets replaced by these, each an old one's text or a new one's."""
    by_text = {line.text: line for line in lines}
    start = texts(lines).index(ROTA)
    return [
        *lines[:start],
        *(by_text.get(text, Block("bullet", text, "experience")) for text in order),
        *lines[start + 3 :],
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_kind_of_change_lands_in_every_layout(layout):
    data = LAYOUTS[layout]
    before = read(data)
    after = reworded(rearranged(before, MENTOR, "Gave IV <medication> & fluids.", ROTA), "Mentored", "Coached")
    start = texts(after).index("Experience")
    after = [*after[:start], *SUMMARY, *after[start:], Block("text", "Software: Epic", "skills")]
    result = edited(data, before, after)
    assert result.unplaced == ()
    assert [(line.kind, line.text) for line in read(result.data)] == [(line.kind, line.text) for line in after]
    assert find(result.data, "//w:p[w:pPr/w:pStyle/@w:val='Heading1']/w:r[w:rPr/w:color]/w:t[.='Profile']")
    assert find(result.data, "//w:r[w:rPr/w:b]/w:t[.='Software:']")


@settings(max_examples=25)
@given(st.sampled_from(list(LAYOUTS)), st.lists(st.sampled_from([ROTA, CARE, MENTOR, "Led 2 audits."]), unique=True))
def test_any_rearrangement_reads_back(layout, order):
    before = read(LAYOUTS[layout])
    after = reworded(rearranged(before, *order), "a shift", "on nights")
    assert texts(read(edited(LAYOUTS[layout], before, after).data)) == texts(after)


def test_the_table_the_header_and_the_photo_stay():
    data = LAYOUTS["side headings"]
    result = edited(data, read(data), reworded(read(data), "Helped", "Assisted"))
    old, new = zipfile.ZipFile(io.BytesIO(data)), zipfile.ZipFile(io.BytesIO(result.data))
    assert [name for name in old.namelist() if old.read(name) != new.read(name)] == ["word/document.xml"]
    document = docx.Document(io.BytesIO(result.data))
    assert len(document.inline_shapes) == 1
    assert "Assisted with the weekly rota." in document.tables[0].cell(0, 1).text


def test_only_changed_words_are_tracked_and_emphasis_and_links_stay():
    link = f'<w:hyperlink r:id="LINK">{run("falls audit", "<w:u/>")}</w:hyperlink>'
    data = word_file(heading("Experience"), job(p("Hel", "ped cut falls by ", run("12%", "<w:b/>"), " in a ", link)))
    after = reworded(reworded(read(data), "Helped", "Helped to"), "audit", "audit on the ward")
    after = reworded(after, "cut", "reduce")
    tracked = edit_word(data, read(data), after, tracked=True).data
    assert find(tracked, "//w:delText/text()") == ["cut"]
    assert find(tracked, "//w:ins/w:r[not(w:rPr/*)]/w:t/text()") == ["to reduce", " on the ward"]
    clean = edited(data, read(data), after).data
    assert find(clean, "//w:r[w:rPr/w:b]/w:t/text()") == [JOB, "12%"]
    assert find(clean, "//w:hyperlink//w:t/text()") == ["falls audit"]


def test_a_moved_line_takes_its_link_along():
    linked = p("Wrote the ", f'<w:hyperlink r:id="LINK">{run("audit report")}</w:hyperlink>', style="ListBullet")
    data = word_file(heading("Experience"), job(bullets(ROTA, CARE) + linked))
    before = read(data)
    clean = edited(data, before, [*before[:-3], before[-1], *before[-3:-1]]).data
    assert find(clean, "//w:p[w:hyperlink/@r:id]/following-sibling::w:p//w:t/text()") == [ROTA, CARE]


def test_a_corrected_address_does_not_link_to_the_old_one():
    data = word_file(
        p(f'<w:hyperlink r:id="LINK">{run("amra@example.org")}</w:hyperlink>'), heading("Experience"), job()
    )
    corrected = reworded(read(data), "amra@", "amara@")
    clean = edited(data, corrected, corrected).data
    assert "amara@example.org" in texts(read(clean))
    assert not find(clean, "//w:hyperlink")


def test_a_text_box_and_its_fallback_stay_in_step():
    data = LAYOUTS["text boxes"]
    result = edited(data, read(data), rearranged(read(data), CARE, "Led a long audit of falls on four wards.", ROTA))
    assert find(result.data, "//mc:Choice//w:t/text()") == find(result.data, "//mc:Fallback//w:t/text()")
    assert result.notes[0].endswith("cut off: “Led a long audit of falls on four wards.”")


def test_a_section_with_no_room_among_text_boxes_is_listed():
    data = word_file(box(heading("Experience")), box(job()))
    before = read(data)
    result = edited(data, before, [before[0], *SUMMARY, *reworded(before[1:], "Helped", "Assisted")])
    assert result.unplaced == (
        "Add the heading “Profile” after “Amara Okoye”.",
        "Add “Ward nurse who mentors students.” after “Profile”.",
    )
    assert "Assisted with the weekly rota." in texts(read(result.data))


@pytest.mark.parametrize(("layout", "moves"), [(layout, layout != "text boxes") for layout in LAYOUTS])
def test_a_section_moves_where_it_can_and_is_listed_where_it_cannot(layout, moves):
    before = read(LAYOUTS[layout])
    start = texts(before).index("Experience")
    after = [*before[:start], *before[-2:], *before[start:-2]]
    result = edited(LAYOUTS[layout], before, after)
    assert texts(read(result.data)) == texts(after if moves else before)
    assert ["Skills" in change for change in result.unplaced] == ([] if moves else [True])


def test_pending_tracked_changes_are_accepted_first():
    by = 'w:id="1" w:author="A friend"'
    pending = p(
        "Helped with the ",
        f"<w:del {by}><w:r><w:delText>daily</w:delText></w:r></w:del><w:ins {by}>{run('weekly')}</w:ins>",
        " rota.",
        style="ListBullet",
    )
    data = word_file(heading("Experience"), job(pending + bullets(CARE)))
    result = edited(data, read(data), reworded(read(data), "weekly", "weekly staff"))
    assert texts(read(result.data))[-2:] == ["Helped with the weekly staff rota.", CARE]
    assert "tracked changes of its own" in result.notes[0]


def test_corrections_made_by_hand_are_carried_over():
    data = LAYOUTS["plain"]
    text = read_document(data).text.replace("Okoye", "Okoye-Smith").replace("8 patients", "9 patients")
    text = text.replace(f"- {ROTA}\n", "").replace("venepuncture", "Venepuncture\nSpanish, French")
    before = blocks(parse_cv(text, document=read_document(data)))
    after = reworded(before, "Cared for", "Nursed")
    result = edited(data, before, after)
    assert (texts(read(result.data)), result.unplaced) == (texts(after), ())


def test_the_second_of_two_equal_lines_is_the_one_changed():
    data = word_file(heading("Experience"), job(bullets(ROTA)), p("Carer, Rosewood (2016 - 2019)"), bullets(ROTA))
    before = read(data)
    after = [*before[:-1], replace(before[-1], text=CARE)]
    assert texts(read(edited(data, before, after).data)) == texts(after)


def test_a_line_read_from_several_cells_is_edited_in_its_cell():
    data = word_file(heading("Experience"), table([p("2019 - 2025"), p("RN"), p("Paradigm Health")]), bullets(ROTA))
    clean = edited(data, read(data), reworded(read(data), "RN", "Registered Nurse")).data
    assert find(clean, "//w:tc//w:t/text()") == ["2019 - 2025", "Registered Nurse", "Paradigm Health"]


def test_typed_numbers_stay_in_order():
    data = word_file(
        heading("工作经历"),
        p("会计，远帆公司（2019 - 2025）"),
        p("1、协助审计。"),
        p("2、编制报表。"),
        p("3、申报增值税。"),
    )
    before = read(data)
    clean = edited(data, before, [*before[:-3], *reworded(before[-1:], "申报", "按月申报"), *before[-3:-1]]).data
    assert settled(clean, accept=True)[-3:] == ["1、按月申报增值税。", "2、协助审计。", "3、编制报表。"]


def test_text_from_another_cv_is_refused():
    other = blocks(parse_cv("Tom Reed\nWork history\nChef, The Oak (2015 - 2020)\n- Cooked.\n- Ordered stock."))
    with pytest.raises(InputError, match="too different"):
        edit_word(LAYOUTS["plain"], other, other)


def test_a_skill_is_not_moved_away_from_its_rating():
    data = word_file(heading("Skills"), box(p("Excel")), box(p("Sage")), heading("Experience"), job())
    before = read(data)
    result = edited(data, before, [*before[:2], before[3], before[2], *before[4:]])
    assert texts(read(result.data)) == texts(before)
    assert result.unplaced == ("Move “Excel” to stand after “Sage”.",)


def test_a_content_control_keeps_its_new_text_and_its_one_paragraph():
    settings = '<w:sdtPr><w:dataBinding w:xpath="/a"/><w:text/></w:sdtPr>'
    data = word_file(
        heading("Experience"), job(f"<w:sdt>{settings}<w:sdtContent>{bullets(ROTA)}</w:sdtContent></w:sdt>")
    )
    after = [*reworded(read(data), "Helped", "Assisted"), Block("bullet", CARE, "experience")]
    clean = edited(data, read(data), after).data
    assert texts(read(clean)) == texts(after)
    assert (len(find(clean, "//w:sdt//w:p")), find(clean, "//w:dataBinding")) == (1, [])


def test_a_line_that_shares_its_paragraph_with_a_heading_is_edited_alone():
    tab = "<w:r><w:tab/></w:r>"
    data = word_file(p("PROFILE", tab, "Nurse with experience of wards."), p("EXPERIENCE", tab, JOB), bullets(ROTA))
    after = reworded(read(data), "of wards", "of acute wards")
    assert texts(read(edited(data, read(data), after).data)) == texts(after)


OLD_JOB = "Carer, Rosewood House (2016 - 2019)"
WHOLE = [
    (heading("Experience"), job() + p(run(OLD_JOB, "<w:b/>")) + bullets("Served meals. Kept care notes.")),
    (heading("Hobbies"), p("Walking and choir singing.")),
    (heading("Skills"), bullets("Wound care", "Epic", "Venepuncture")),
]
WHOLE_LAYOUTS = {
    "plain": "".join(map("".join, WHOLE)),
    "side headings": table(*WHOLE) + p(),
    "heading bars": "".join(table([title]) + lines for title, lines in WHOLE),
    "one text box": box("".join(map("".join, WHOLE))),
}


@pytest.mark.parametrize("layout", WHOLE_LAYOUTS)
def test_a_whole_rewrite_is_carried(layout):
    data = word_file(WHOLE_LAYOUTS[layout])
    document = read_document(data)
    cv = parse_cv(document.text, document=document)
    ids = {line.text: line.id for line in cv.lines}

    def write(text, *old, **more):
        return {"kind": "write", "text": text, "replaces": [ids[line] for line in old], **more}

    edits = [
        write("Acute Ward Nurse", role="headline"),
        write("Ward nurse who mentors students.", section="summary"),
        write("Ran the rota while caring for 8 patients a shift.", ROTA, CARE),
        write("Served meals to residents.\nKept their care notes.", "Served meals. Kept care notes."),
        write("Clinical: wound care, venepuncture", "Wound care", "Venepuncture", role="text"),
        write("Software: Epic", "Epic", role="text"),
        write("Key skills", "Skills"),
        {"kind": "cut", "line": ids["Walking and choir singing."]},
        {"kind": "move", "order": [ids[MENTOR], "N2"]},
        {"kind": "move", "order": [ids[OLD_JOB], ids[JOB]]},
        {"kind": "move", "order": [ids["Skills"], ids["Experience"]]},
    ]
    final = apply(
        cv, [Change(**{"line": f"N{n}"} | edit, id=f"C{n}", status="applied") for n, edit in enumerate(edits)]
    )
    result = edited(data, blocks(cv), blocks(final))
    assert (read_document(result.data).text.split("\n"), result.unplaced) == (
        [*filter(None, final.text.split("\n")), ""],
        (),
    )
    assert not find(result.data, "//w:tr[not(.//w:t)]")


def test_a_merged_line_keeps_the_link_of_the_line_that_went():
    linked = p("Wrote the ", f'<w:hyperlink r:id="LINK">{run("audit report")}</w:hyperlink>', style="ListBullet")
    data = word_file(heading("Experience"), job(bullets(ROTA) + linked))
    *top, rota, report = read(data)
    merged = replace(rota, text="Did the rota and the audit report.", links=report.links, replaces=(rota.id, report.id))
    last = read(edited(data, read(data), [*top, merged]).data)[-1]
    assert (last.text, last.links) == (merged.text, report.links) != (merged.text, ())


def test_characters_that_reading_repaired_are_repaired_in_the_file():
    data = word_file(heading("Experience"), job(bullets("Met the wardâ€™s targets andÂ\xa0budget.")))
    assert settled(edited(data, read(data), read(data)).data, accept=True)[-1] == "Met the ward’s targets and budget."


def test_a_new_line_goes_into_no_footer_and_no_cell_of_dates():
    document = docx.Document(
        io.BytesIO(word_file(heading("Experience"), table([p("Nurse, Elm Ltd"), p("2019 - 2025")])))
    )
    document.sections[0].footer.paragraphs[0].text = "Not for circulation"
    document.save(file := io.BytesIO())
    *body, footer = before = read(file.getvalue())
    clean = edited(file.getvalue(), before, [*body, Block("bullet", CARE, "experience"), footer]).data
    assert find(clean, "//w:tr[2]/w:tc[w:tcPr/w:gridSpan/@w:val=2]//w:t/text()") == [f"• {CARE}"]
    assert (footer.margin, read(clean)[-1].text) == (True, "Not for circulation")


def test_lines_stay_as_they_were_where_their_boxes_cannot_hold_what_replaces_them():
    data = word_file(heading("Skills"), box(p("Excel")), box(p("Sage")), heading("Experience"), job())
    before = read(data)
    grouped = replace(before[2], text="Software: Excel, Sage", replaces=(before[2].id, before[3].id))
    result = edited(data, before, [*before[:2], grouped, *before[4:]])
    assert texts(read(result.data)) == texts(before)
    assert result.unplaced == ("Change “Excel”, “Sage” to “Software: Excel, Sage”.",)
