import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.cv.lang.vocabulary import are_siblings, find_terms, implies
from agents.cv.lang.vocabulary.lexicon import lexicon


def concept(text, language="en"):
    (term,) = find_terms(text, language)
    return term.concept


@pytest.mark.parametrize(
    ("one", "other", "language"),
    [
        ("IV", "intravenous", "en"),
        ("Postgres", "PostgreSQL", "en"),
        ("purchase ledger", "accounts payable", "en"),
        ("driver's license", "driving licence", "en"),
        ("Dienstplänen", "staff rota", "de"),
        ("增值税", "VAT", "zh"),
    ],
)
def test_two_names_for_one_thing(one, other, language):
    assert concept(one, language) == concept(other, language)


@pytest.mark.parametrize(
    ("kind", "general"), [("Excel", "spreadsheets"), ("Django", "programming"), ("Cerner", "EHR"), ("TIG", "welding")]
)
def test_a_kind_implies_one_way_only(kind, general):
    assert implies(concept(kind), concept(general))
    assert not implies(concept(general), concept(kind))


def test_near_names_are_different_things():
    assert are_siblings(concept("MySQL"), concept("PostgreSQL"))
    assert not implies(concept("JavaScript"), concept("Java"))
    assert not implies(concept("BLS"), concept("Advanced Life Support"))


@pytest.mark.parametrize("text", ["Excel at it", "an epic word", "Go the extra mile", "category C", "Led two teams"])
def test_ordinary_words_are_not_tools(text):
    assert find_terms(text, "en") == []


def test_a_short_form_is_read_by_its_field():
    assert find_terms("ER triage", "en")[0].concept == "emergency department"
    assert find_terms("ER cases and grievances", "en")[0].concept == "employee relations"
    assert concept("ER") not in ("emergency department", "employee relations")


def test_nothing_is_a_kind_of_itself():
    assert [name for name, broader in lexicon().broader.items() if name in broader] == []


@given(st.lists(st.sampled_from(["Excel", "and", "İ", "ß", "财务", "C++", "-", " ", "health", "safety", "ﬁrst aid"])))
def test_terms_are_verbatim_and_do_not_overlap(pieces):
    text, reached = " ".join(pieces), 0
    for term in find_terms(text, "de"):
        assert text[term.start : term.end] == term.surface
        assert term.start >= reached
        reached = term.end
