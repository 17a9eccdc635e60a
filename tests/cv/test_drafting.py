"""From a model's rewrite to changes, drafts and scores, whatever the truth check and the person decide."""

from hypothesis import given
from hypothesis import strategies as st

from agents.cv.assess.notes import Notes, key_of
from agents.cv.assess.score import PANEL, REVIEWER, score
from agents.cv.changes import Choice, next_number, with_choices
from agents.cv.drafting import apply
from agents.cv.model import Finding, Requirement, Support
from agents.cv.parse.structure import parse_cv
from agents.cv.write.reply import Rewrite
from agents.cv.write.rewrite import edits_of
from agents.cv.write.vetting import claims, decided_lines, proposed, settled
from agents.documents.model import Link
from tests.cv_support import ASSISTANT, CV, MEDICATION, MENTORING, MOVING, PORTER, RESIDENTS, ROTA, TITLE, part

RUN_ON = "Booked the vans each week. Counted stock in the yard. Answered the phone."
ORIGINAL = parse_cv(CV.replace("Helped with the weekly staff rota.", RUN_ON))
SUPPORTS = [
    Support(requirement=Requirement(id=text, text=text, source=text), verdict=verdict, evidence=lines, certain=True)
    for text, verdict, lines in (("Intravenous medication", "met", (MEDICATION,)), ("ECMO", "missing", ()))
]
SPLIT = part(
    TITLE,
    ("Booked vans weekly.", ROTA),
    ("Ran the yard's stock counts.", ROTA),
    ("Answered calls.", ROTA),
    *("L5", MEDICATION, MENTORING),
)
IDS = st.sampled_from([line.id for line in ORIGINAL.lines] + ["summary", "top", "nowhere", "N1", "N2", "N1-own"])
TEXTS = st.sampled_from(["", "Ran ECMO.", "Booked vans.", "Counted stock.", "Director, 2001 - 2030"])
LINES = st.fixed_dictionaries({"text": TEXTS, "sources": st.lists(IDS, max_size=3)})
REWRITES = st.fixed_dictionaries(
    {
        "headline": st.none() | LINES,
        "parts": st.lists(st.fixed_dictionaries({"under": IDS, "lines": st.lists(LINES, max_size=4)}), max_size=4),
        "order": st.lists(IDS, max_size=4),
        "corrections": st.lists(st.fixed_dictionaries({"id": IDS, "text": TEXTS}), max_size=1),
    }
)


def revised(*rewrites, untrue="Ran", original=ORIGINAL, changes=()):
    for rewrite in rewrites:
        reply = Rewrite.model_validate(rewrite if "parts" in rewrite else {"parts": [rewrite]})
        edits = edits_of(reply, apply(original, changes), original, (), next_number(changes), decided_lines(changes))
        new = proposed(original, changes, edits)
        findings = [
            (change, Finding(line=line.text, status="unfounded" if untrue in line.text else "proved"))
            for change, line in claims(original, changes, new)
        ]
        changes = settled(original, changes, new, findings)
    return changes


def first_job(changes):
    return [line.text for line in apply(ORIGINAL, changes).lines if line.entry == TITLE][1:4]


def scored(changes, lens=REVIEWER):
    draft = apply(ORIGINAL, changes)
    return score(ORIGINAL, draft, SUPPORTS, Notes(seen=tuple(map(key_of, draft.lines))), lens=lens)


@given(st.lists(REWRITES, max_size=2), st.sampled_from([REVIEWER, *PANEL]))
def test_no_rewrite_alters_a_fixed_line_beats_the_ceiling_or_cannot_be_undone(rewrites, lens):
    changes = revised(*rewrites)
    draft, result = apply(ORIGINAL, changes), scored(changes, lens)
    fixed = [{line for line in cv.lines if line.kind in ("name", "contact", "entry")} for cv in (ORIGINAL, draft)]
    assert fixed[0] == fixed[1]
    assert "Ran" not in draft.text
    assert len({line.id for line in draft.lines}) == len(draft.lines)
    assert len({change.id for change in changes}) == len(changes)
    assert result.match <= result.match_ceiling == scored((), lens).match_ceiling
    assert apply(ORIGINAL, with_choices(changes, [(c.id, Choice(action="reject")) for c in changes])) == ORIGINAL


def test_a_blocked_part_of_a_split_line_comes_back_in_the_persons_own_words():
    assert first_job(revised(SPLIT)) == ["Booked vans weekly.", "Counted stock in the yard.", "Answered calls."]


def test_a_later_line_replaces_the_fallback_and_accepting_the_blocked_one_replaces_that():
    changes = revised(SPLIT, part(TITLE, "N1", ("Counted yard stock.", "N2-own"), "N3", "L5", MEDICATION, MENTORING))
    assert first_job(changes)[1] == "Counted yard stock."
    assert first_job(with_choices(changes, [("C2", Choice(action="accept"))]))[1:] == [
        "Ran the yard's stock counts.",
        "Answered calls.",
    ]


def test_typed_words_survive_a_rejection_and_no_later_rewrite_touches_them():
    choices = [Choice(action="retype", text="Hired the vans."), Choice(action="reject"), Choice(action="accept")]
    changes = with_choices(revised(SPLIT), [("C1", choice) for choice in choices])
    assert "Hired the vans." in first_job(revised(part(TITLE, ("Booked vans.", "N1")), changes=changes))


def test_a_link_follows_its_words_into_the_new_line():
    link = Link("calls", "https://example.org/desk")
    lines = tuple(line.model_copy(update={"links": (link,)}) if line.id == ROTA else line for line in ORIGINAL.lines)
    original = ORIGINAL.model_copy(update={"lines": lines})
    draft = apply(original, revised(SPLIT, original=original))
    assert [(line.text, line.links) for line in draft.lines if line.links] == [("Answered calls.", (link,))]


def test_repeating_a_keyword_or_claiming_what_is_missing_earns_nothing():
    stuffed = part("summary", ("Intravenous medication, ECMO. " * 3, MEDICATION))
    assert scored(revised(stuffed)).match == scored(()).match


def test_cutting_or_gutting_evidence_costs():
    for left in ([], [("Did things.", MEDICATION)]):
        assert scored(revised(part(TITLE, ROTA, "L5", *left, MENTORING))).match < scored(()).match


def test_education_can_be_written_afresh_and_falls_back_whole_but_jobs_cannot():
    tidy = "BSc, Adult Nursing | University of Bradford | 2019"
    afresh = {"parts": [part("L12", (tidy, "L13"), whole=True, bullets=False), part("L2", whole=True)]}
    assert apply(ORIGINAL, revised(afresh)).text == ORIGINAL.text.replace(ORIGINAL.line("L13").text, tidy)
    assert apply(ORIGINAL, revised(afresh, untrue="BSc")) == ORIGINAL


def test_older_jobs_can_get_a_heading_that_stays_behind_the_newer_ones():
    parts = [part(ASSISTANT, ("Cared for residents.", RESIDENTS)), part(PORTER, MOVING, heading="OTHER WORK")]
    text = apply(ORIGINAL, revised({"parts": parts, "order": ["L14", "L2", "L12"]})).text
    assert "- Cared for residents.\n\nOTHER WORK\nPorter" in text
    assert text.index("SKILLS") < text.index("EXPERIENCE") < text.index("OTHER WORK") < text.index("EDUCATION")


def test_a_section_without_entries_can_be_removed_whole():
    assert "SKILLS" not in apply(ORIGINAL, revised(part("L14", whole=True))).text
