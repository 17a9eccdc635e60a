from hypothesis import given, settings
from hypothesis import strategies as st

from agents.cv.advert import extract_requirements
from agents.cv.assess.judge import judge
from agents.cv.assess.score import PANEL, REVIEWER, score
from agents.cv.changes import Change, Edit
from agents.cv.drafting import apply
from agents.cv.parse.structure import parse_cv
from agents.cv.write.vetting import Vetting
from tests.cv_support import CV, JOB, MEDICATION, ROTA

ORIGINAL = parse_cv(CV)
SUPPORTS = judge(extract_requirements(JOB), ORIGINAL)
IDS = st.sampled_from([line.id for line in ORIGINAL.lines] + ["summary", "nowhere"])
PHRASES = [*JOB.splitlines(), *(line.text for line in ORIGINAL.lines), "Director", "2001 - 2030", "12 years"]
EDITS = st.lists(
    st.builds(
        Edit,
        kind=st.sampled_from(["reword", "move", "add", "skill", "cut"]),
        line=IDS,
        text=st.lists(st.sampled_from(PHRASES), max_size=4).map(" ".join).map(str.strip),
        order=st.lists(IDS, max_size=5, unique=True).map(tuple),
        section=st.sampled_from(["summary", "skills", "other"]),
        entry=st.none() | IDS,
    ),
    max_size=8,
)


def forced(*edits):
    """As if the guard had let everything through."""
    return apply(ORIGINAL, [Change(**dict(edit), id=f"C{n}", status="applied") for n, edit in enumerate(edits)])


def fixed_lines(cv):
    return [line for line in cv.lines if line.kind in ("name", "contact", "entry")]


def value(cv):
    return score(ORIGINAL, cv, SUPPORTS).value


@given(EDITS, st.sampled_from([REVIEWER, *PANEL]))
@settings(max_examples=150)
def test_no_edits_lift_the_score_over_the_ceiling_or_alter_an_employer_title_or_date(edits, lens):
    result = score(ORIGINAL, forced(*edits), SUPPORTS, lens)
    assert result.ceiling == score(ORIGINAL, ORIGINAL, SUPPORTS, lens).ceiling
    assert all(0 <= item.earned <= item.possible + 1e-12 for item in result.items)
    assert fixed_lines(forced(*edits)) == fixed_lines(ORIGINAL)


@given(EDITS)
def test_vetted_edits_never_lower_the_score_or_claim_what_is_missing(edits):
    vetting, changes = Vetting(ORIGINAL, SUPPORTS), []
    list(vetting.vet(changes, edits))
    assert value(apply(ORIGINAL, changes)) >= value(ORIGINAL)
    assert not {"ECMO", "Director", "licence"} & set(vetting.finished(changes).text.split())


def test_repeating_a_keyword_earns_nothing():
    once = Edit(kind="skill", line="a", text="administering intravenous medication")
    again = Edit(kind="reword", line=ROTA, text="administering intravenous medication " * 3)
    assert value(forced(once, again)) == value(forced(once)) > value(ORIGINAL)


def test_claiming_what_is_missing_earns_nothing():
    assert value(forced(Edit(kind="skill", line="a", text="ECMO, a valid driving licence"))) == value(ORIGINAL)


def test_cutting_or_gutting_evidence_costs():
    assert value(forced(Edit(kind="cut", line=MEDICATION))) < value(ORIGINAL)
    assert value(forced(Edit(kind="reword", line=MEDICATION, text="Did things."))) < value(ORIGINAL)
