from agents.cv.parse.structure import anchored, parse_cv
from agents.documents.model import Document, Link, Paragraph

GUIDE = Link("tide guide", "https://example.org/tides")
PARAGRAPHS = (
    Paragraph("Ada Okafor", anchors=("0",)),
    Paragraph("Experience", heading=True, anchors=("1",)),
    Paragraph("Deckhand Tern Ferries 2019 - 2021", bold=("Deckhand",), anchors=("2",)),
    Paragraph("Kept **all** the `mooring_lines` coiled and ready for", bullet=True, anchors=("3",)),
    Paragraph("wrote the tide guide for new crew", links=(GUIDE,), anchors=("4",)),
    Paragraph("Private and confidential", margin=True, anchors=("footer",)),
)
TEXT = "".join(f"{'- ' * paragraph.bullet}{paragraph.text}\n" for paragraph in PARAGRAPHS)
FILE = Document(TEXT, "docx", ("Experience",), paragraphs=PARAGRAPHS, pages=2)


def test_paragraphs_are_taken_literally_with_what_the_file_knows():
    cv = parse_cv(TEXT, document=FILE)
    assert [(line.text, line.anchors) for line in cv.lines] == [(one.text, one.anchors) for one in PARAGRAPHS]
    assert (cv.pages, cv.lines[4].links) == (2, (GUIDE,))
    assert (cv.entries[0].title, cv.entries[0].employer) == ("Deckhand", "Tern Ferries")
    assert (cv.lines[-1].margin, cv.lines[-1].section, cv.lines[-1].entry) == (True, "header", None)


def test_a_corrected_line_keeps_its_anchor_and_a_new_one_has_none():
    cv = parse_cv(TEXT.replace("wrote the", "- Painted hulls\n- Wrote a"), document=FILE)
    assert [(line.anchors, line.links) for line in cv.lines[4:6]] == [((), ()), (("4",), (GUIDE,))]


def test_another_text_owes_nothing_to_the_file():
    text = "Ben Ito\nSkills\nWelding, brazing\nRigging"
    assert parse_cv(text, document=FILE) == parse_cv(text)


def test_a_stored_cv_gains_anchors_also_where_it_joined_paragraphs():
    stored = parse_cv(TEXT)
    cv = anchored(stored, FILE)
    assert [line.id for line in cv.lines] == [line.id for line in stored.lines]
    assert cv.lines[3].anchors == ("3", "4")


def test_pasted_marks_stay_unless_the_whole_text_is_markdown():
    line = "Wrote `__init__` hooks and [draft](v2) *notes*"
    assert parse_cv(f"Ada Okafor\nSkills\n{line}").lines[-1].text == line
    last = parse_cv("# Ada Okafor\n## Skills\nWrote the **[tide guide](https://example.org/tides)**").lines[-1]
    assert (last.text, last.links) == ("Wrote the tide guide", (GUIDE,))
