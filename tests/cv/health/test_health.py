import pytest

from agents.cv.assess.health import check_health, findings
from agents.cv.assess.writing import writing_score
from agents.cv.changes import Change
from agents.cv.drafting import apply
from agents.cv.model import Requirement, Support
from agents.cv.parse.structure import parse_cv
from agents.cv.write.tailor import propose
from tests.cv_support import HOPELESS, NURSE, RETAIL, UNTIDY

TOP = "Ines Varga\nines.varga@example.org | 07700 900222\n\n"
JOB = "EXPERIENCE\nClerk, Quay Stores Ltd, 2018 - 2022\n- Opened the shop each morning.\n"


def with_duties(*duties):
    return parse_cv(TOP + JOB + "".join(f"- {duty}\n" for duty in duties))


def tailored(cv, advert="", supports=(), accept=False):
    edits = propose(cv, supports, advert, 1)
    statuses = ["held" if edit.ask_first and not accept else "applied" for edit in edits]
    changes = [Change(**dict(edit), id=f"C{n}", status=statuses[n]) for n, edit in enumerate(edits)]
    return apply(cv, changes), edits


def duties(cv):
    return [line.text for line in cv.lines if line.kind == "bullet"][1:]


def kinds(cv, advert=""):
    return {flaw.kind for flaw in check_health(cv, advert)}


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("spelling", "Kept the maintenence log.", ["Kept the maintenance log."]),
        ("spelling", "Deputised for the store manger.", ["Deputised for the store manager."]),
        ("spelling", "Trained two additionaltechnicians.", ["Trained two additional technicians."]),
        ("doubled_word", "Locked the the safe.", ["Locked the safe."]),
        ("punctuation", "Ordered milk , eggs( twice daily ).", ["Ordered milk, eggs (twice daily)."]),
        ("grammar", "Ran a annual stock count.", ["Ran an annual stock count."]),
        ("capitals", "Kept the accounts in Quickbooks.", ["Kept the accounts in QuickBooks."]),
        ("full_stops", "Counted the float", ["Counted the float."]),
        ("first_person", "I trained four new clerks.", ["Trained four new clerks."]),
        ("tense", "Prepare and deliver the weekly orders.", ["Prepared and delivered the weekly orders."]),
        ("template_text", "Saved $[Amount] in [Number] years.", []),
        ("repeat", "Opened the shop each morning.", []),
        (
            "run_on",
            "Priced all new stock Trained two weekend staff Answered the telephone.",
            ["Priced all new stock.", "Trained two weekend staff.", "Answered the telephone."],
        ),
    ],
)
def test_what_can_be_proved_is_found_and_mended(kind, before, after):
    cv = with_duties(before)
    draft, _ = tailored(cv)
    assert kind in kinds(cv)
    assert duties(draft) == after
    assert check_health(draft) == []


@pytest.mark.parametrize(
    "duty",
    [
        "Cleaned each water trough and manger.",
        "Analysed colour fastness for the programme.",
        "Fitted soffits, fascias and purlins.",
        "Coached mentees and supervisees at Fiverr.",
        "Wrote bills of lading and troubleshot the yearend export.",
        "Moved the site to ASP.NET and Node.js with kubectl.",
        "Worked as a Microsoft Certified Trainer in Walla Walla.",
        "Sold on- and off-site catering [weekends only].",
        "Applied the Bank Secrecy Act and state rules.",
        "Trained the sous chef and lead cook.",
        "Gave timely and complete answers.",
        "Helped pupils develop and improve their reading.",
    ],
)
def test_names_trade_terms_and_sound_lines_are_left_alone(duty):
    assert check_health(with_duties(duty)) == []


@pytest.mark.parametrize("example", [NURSE, RETAIL, HOPELESS])
def test_a_tidy_cv_scores_well_and_is_not_changed(example):
    cv = parse_cv(example[0])
    assert writing_score(check_health(cv, example[1])) > 0.9
    assert propose(cv, (), example[1], 1) == []


def test_other_languages_are_never_spelt_as_english():
    text = "BERUFSERFAHRUNG\nKoch, Gasthof Linde, 2018 - 2022\n"
    text += "- Leitung der Köche, die die Bankette betreuen , und Einkauf\n"
    draft, _ = tailored(parse_cv(TOP + text + "- Planung der Speisekarte und Kalkulation für das Personal\n"))
    assert "Leitung der Köche, die die Bankette betreuen, und Einkauf" in draft.text
    assert check_health(draft) == []


def test_the_untidy_example_gets_better_and_a_second_round_adds_nothing():
    cv, advert = parse_cv(UNTIDY[0]), UNTIDY[1]
    draft, edits = tailored(cv, advert)
    assert writing_score(check_health(cv, advert)) < 0.65 < 0.9 < writing_score(check_health(draft, advert))
    assert {finding.flaws[0].weight for finding in findings(check_health(cv, advert))[:3]} == {3}
    assert "Receptionist" not in draft.text
    assert "INTERESTS" not in draft.text
    offered = [(edit.replaces, edit.text) for edit in edits if edit.ask_first]
    assert [(edit.replaces, edit.text) for edit in propose(draft, (), advert, 50)] == offered


def test_an_offer_builds_on_the_mend_of_the_same_line():
    cv = with_duties("Responsible for maintaining the the price list.")
    draft, (mend, offer) = tailored(cv)
    assert offer.ask_first
    assert offer.replaces == (mend.line,)
    assert duties(draft) == ["Responsible for maintaining the price list."]
    assert duties(tailored(cv, accept=True)[0]) == ["Maintained the price list."]


def test_a_sentence_cut_in_two_is_joined():
    draft, (edit,) = tailored(with_duties("Took deliveries from the bakery.", "and the dairy."))
    assert duties(draft) == ["Took deliveries from the bakery and the dairy."]
    assert len(edit.replaces) == 2


def test_a_keyword_dump_keeps_its_tools_and_evidence():
    duty = "- Sent letters to clients after meetings, took the money and kept neat progress notes in Excel.\n"
    dump = "SKILLS\nclient, clients, Excel, letters, meetings, money, neat, notes, progress, CPR, stock control, Xero\n"
    cv = parse_cv(TOP + JOB + duty + dump)
    requirement = Requirement(id="R1", text="Writing letters", source="Writing letters")
    support = Support(requirement=requirement, verdict="met", evidence=(cv.lines[-1].id,))
    assert tailored(cv, supports=[support])[0].lines[-1].text == "Excel, Letters, CPR, Stock control, Xero"


def test_an_objective_is_cut_only_where_it_names_another_job():
    cv = parse_cv(f"{TOP}PROFILE\nCareful with cash. Seeking a position as a Dental Receptionist.\n{JOB}")
    assert "Dental" not in tailored(cv, "Payroll Officer\nYou will run our payroll.")[0].text
    assert "Dental" in tailored(cv, "Receptionist\nOur dental practice needs you.")[0].text
    assert "Dental" in tailored(cv)[0].text


def test_a_wanted_licence_is_brought_up():
    long = "".join(f"- Moved the stock of aisle {n} to the loading bay before the morning run.\n" for n in range(30))
    cv = parse_cv(f"{TOP}{JOB}{long}CERTIFICATES\nHGV licence, 2021\n")
    assert "buried_licence" not in kinds(cv)
    text = tailored(cv, "Driver\nYou must hold an HGV licence.")[0].text
    assert text.index("HGV") < text.index("EXPERIENCE")


def test_only_a_result_that_holds_its_own_cause_moves_up():
    routine = ["Answered the telephone.", "Prepared the rota.", "Ordered stock.", "Redesigned the window."]
    whole = "Reduced waste by 12% by dating all stock."
    assert duties(tailored(with_duties(*routine, whole))[0]) == [whole, *routine]
    for follows in ("As a result, sales rose 9%.", "Increased sales by 9%."):
        assert duties(tailored(with_duties(*routine, follows))[0]) == [*routine, follows]


def test_what_only_the_person_knows_is_asked():
    cv = parse_cv("Ines Varga\n" + JOB.replace("2018 - 2022", "2022 - 2018")).model_copy(update={"pages": 4})
    assert {flaw.kind for flaw in check_health(cv) if flaw.needs_person} == {"dates", "contacts", "length"}
