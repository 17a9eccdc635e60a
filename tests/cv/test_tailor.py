"""The built-in tailor's wording. Verdicts are given, so that these tests do not follow the judge."""

import pytest

from agents.cv.changes import Change, apply
from agents.cv.model import Line, Support, Wording
from agents.cv.phrases import credential_phrase, deed, field_phrase, spoken
from agents.cv.requirements import make_requirement
from agents.cv.structure import parse_cv
from agents.cv.tailor import propose
from agents.cv.terms import advert_phrase, in_running_case
from agents.cv.vetting import Vetting
from agents.cv.words import gerund

CV = """Ines Varga
ines@example.org

EXPERIENCE
Depot Manager, Holt Freight (January 2018 - June 2024)
- Responsible for preparing the yearly budget.
- Did the route planning for the vans.
- Negotiated contracts with hauliers.
- Chased late parcels for customers.
Payroll Clerk, Mere Foods (2014 - 2017)
- Did the cash handling at the counter.

SKILLS
Word, Outlook, typing, filing, first aid, Docker
"""


def met(cv, text, shown_by, certain=True, wordings=()):
    line = next(line.id for line in cv.lines if shown_by in line.text)
    pairs = tuple(Wording(line=line, cv_term=ours, advert_term=theirs, same=same) for ours, theirs, same in wordings)
    requirement = make_requirement(text, text)
    return Support(requirement=requirement, verdict="met", evidence=(line,), certain=certain, wordings=pairs)


def tailored(cv, *supports):
    vetting, changes = Vetting(cv, supports), []
    list(vetting.vet(changes, propose(vetting)))
    return vetting.finished(changes)


def summary_of(draft):
    return next(change.text for change in draft.changes if change.section == "summary" and change.status == "applied")


def test_what_was_done_in_another_job_is_no_part_of_the_years():
    cv = parse_cv(CV)
    draft = tailored(
        cv,
        met(cv, "Experience negotiating contracts", "Negotiated"),
        met(cv, "Experience of route planning", "route"),
        met(cv, "Experience of cash handling", "cash"),
    )
    assert summary_of(draft) == (
        "Depot Manager with 6 years of experience, including route planning and negotiating contracts. "
        "Also experienced in cash handling."
    )


def test_an_uncertain_verdict_picks_a_line_but_lends_it_no_words():
    cv = parse_cv(CV)
    draft = tailored(cv, met(cv, "Experience of complaint resolution", "Chased", certain=False))
    assert summary_of(draft).endswith("including chasing late parcels for customers.")
    assert "complaint" not in draft.text
    assert [change.text for change in draft.changes if change.status == "held"] == ["complaint resolution"]


def test_the_summary_avoids_a_word_of_an_unmet_requirement():
    cv = parse_cv(CV)
    unmet = Support(requirement=make_requirement("R2", "Customs work, including tariffs"), verdict="missing")
    assert "covering route planning" in tailored(cv, met(cv, "Experience of route planning", "route"), unmet).text


def test_an_existing_summary_gets_no_bare_count_of_years():
    cv = parse_cv(CV.replace("EXPERIENCE", "PROFILE\nManager who likes a tidy yard.\n\nEXPERIENCE"))
    draft = tailored(cv, met(cv, "Two years as a manager", "Depot"))
    assert summary_of(draft) == "Six years of experience as a Depot Manager."


def test_a_listed_product_comes_first_and_is_not_listed_twice():
    cv = parse_cv(CV)
    draft = tailored(cv, met(cv, "Experience with containers", "Docker", wordings=[("Docker", "containers", False)]))
    assert "Docker (containers), Word, Outlook, typing, filing, first aid\n" in draft.text


def test_a_duty_opens_with_its_verb():
    cv = parse_cv(CV)
    assert "- Prepared the yearly budget." in tailored(cv, met(cv, "Experience of route planning", "route")).text


@pytest.mark.parametrize("line", ["Responsible for marketing budgets.", "Responsible for managing and training cooks."])
def test_a_duty_that_could_be_misread_is_left(line):
    cv = parse_cv(CV.replace("Responsible for preparing the yearly budget.", line))
    assert line in tailored(cv, met(cv, "Experience of route planning", "route")).text


def test_a_dated_certificate_keeps_its_wording():
    cv = parse_cv(f"{CV}\nCERTIFICATES\nBLS (valid to 2031), ECDL\n")
    support = met(cv, "Basic Life Support certificate", "BLS", wordings=[("BLS", "Basic Life Support", True)])
    assert "\nBLS (valid to 2031), ECDL\n" in tailored(cv, support).text


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("Word, typing", "Payroll, Word, typing"),
        ("Basic knowledge of Word, Excel", "Key skills: payroll\nBasic knowledge of Word, Excel"),
        ("Tools | Word, Excel", "Key skills: payroll\nTools | Word, Excel"),
        ("Tools: Word, Excel", "Key skills: payroll\nTools: Word, Excel"),
    ],
)
def test_a_new_skill_joins_only_a_plain_list(listed, expected):
    cv = parse_cv(CV.replace("Word, Outlook, typing, filing, first aid, Docker", listed))
    added = Change(id="C1", kind="skill", line="payroll", text="payroll", status="applied")
    assert apply(cv, [added]).text.endswith(f"SKILLS\n{expected}\n")


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("Experience pruning orchards", ("action", "pruning orchards")),
        ("Experience with a booking system", ("thing", "a booking system")),
        ("Knowledge of pesticide rules", ("knowledge", "pesticide rules")),
        ("Experience in the voluntary sector", ("action", "working in the voluntary sector")),
        ("Agricultural experience", ("setting", "agricultural experience")),
        ("The ability to plan harvests", ("action", "planning harvests")),
    ],
)
def test_a_phrase_keeps_the_grammar_that_the_advert_gave_it(asked, expected):
    cv = parse_cv(CV)
    support = met(cv, asked, "route")
    phrase = advert_phrase(support, cv)
    assert spoken(phrase, phrase, support, "en") == expected


def test_a_german_dative_keeps_its_preposition():
    cv = parse_cv("Uta Berg\n\nBERUFSERFAHRUNG\nFloristin, Blatt KG (2019 - 2024)\n- Beratung der Kunden und der Gäste")
    assert advert_phrase(met(cv, "Erfahrung mit Kundengesprächen", "Beratung"), cv) == "Erfahrung mit Kundengesprächen"


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("Three years of fleet management experience", "in fleet management"),
        ("2+ years in a depot", "in a depot"),
        ("Two years of laboratory experience", None),
        ("Two years in a similar role", None),
        ("Two years working as a driver", None),
    ],
)
def test_the_field_of_the_years(asked, expected):
    cv = parse_cv(CV)
    assert field_phrase(met(cv, asked, "Depot"), cv) == expected


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("A degree in botany or zoology", "a degree in botany"),
        ("A degree in zoology or botany", None),
        ("A degree in a natural science", None),
        ("A university degree", None),
    ],
)
def test_only_a_specific_qualification_that_the_cv_shows_is_named(asked, expected):
    cv = parse_cv(f"{CV}\nEDUCATION\nBSc Botany, 2013\n")
    assert credential_phrase(met(cv, asked, "BSc"), cv) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Verified supplier invoices and paid them on time.", None),
        ("Verified supplier invoices and posted the monthly journals.", "verifying supplier invoices"),
        ("Cleaned and dressed wounds.", None),
        ("Helped with the yearly budget.", None),
        ("Drafted leases, under supervision.", None),
    ],
)
def test_only_a_whole_plain_clause_becomes_an_activity(text, expected):
    assert deed(Line(id="L1", text=text, kind="bullet", section="experience")) == expected


def test_gerunds():
    assert [*map(gerund, ["plan", "manage", "oversee", "mix", "audit"])] == [
        "planning", "managing", "overseeing", "mixing", "auditing",
    ]  # fmt: skip


def test_one_unproved_skill_does_not_hold_back_its_neighbours():
    skills = ["negotiating contracts", "route planning in Paragon", "cash handling"]
    changes = [Change(id=f"C{n}", kind="skill", line=s, text=s, status="applied") for n, s in enumerate(skills)]
    draft = Vetting(parse_cv(CV), []).finished(changes)
    assert [change.status for change in draft.changes] == ["applied", "held", "applied"]


def test_a_measured_result_stays_ahead_of_equal_evidence():
    cv = parse_cv(
        "Sam Lee\n\nEXPERIENCE\nSeller, Acme (2019 - 2023)\n- Watered the plants.\n- Logged calls.\n"
        "- Grew sales by 20%.\n"
    )
    draft = tailored(cv, met(cv, "Call logging", "Logged calls"), met(cv, "Sales growth", "Grew sales"))
    assert draft.text.index("- Grew") < draft.text.index("- Logged") < draft.text.index("- Watered")


def test_an_abbreviation_gets_its_capitals():
    assert in_running_case("crm software", "Experience with crm software", "en") == "CRM software"


def test_a_fuller_name_replaces_its_own_last_word():
    cv = parse_cv(CV.replace("Docker", "Kafka"))
    support = met(cv, "Experience with Apache Kafka", "Kafka", wordings=[("Kafka", "Apache Kafka", True)])
    assert tailored(cv, support).text.count("Kafka)") == 0
    assert "Apache Kafka" in tailored(cv, support).text
