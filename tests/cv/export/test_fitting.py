from agents.cv.changes import Change
from agents.cv.drafting import apply
from agents.cv.export.files import export_all
from agents.cv.export.fitting import cuts_to_fit
from agents.cv.model import Requirement, Support
from agents.cv.parse.structure import parse_cv

CV = parse_cv(
    "Ada Obi\nada@example.org\nEXPERIENCE\nPayroll Officer, Elm Ltd, 2019 - Present\n"
    + "- Answered questions from staff.\n" * 36
    + "Clerk, Ash Ltd, 2012 - 2019\n"
    + "- Filed the invoices.\n" * 36
    + "- Cut late payments by 30%.\n- Posted journals in Sage.\nEDUCATION\nDiploma in Payroll, Hull College, 2012\n"
)


def test_routine_lines_of_an_old_job_go_first_and_no_more_than_needed():
    sage = next(line.id for line in CV.lines if "Sage" in line.text)
    asked = Support(requirement=Requirement(id="R1", text="Sage", source="Sage"), verdict="met", evidence=(sage,))
    fit = cuts_to_fit(CV, 1, [asked])
    assert {CV.line(cut.line).text for cut in fit.cuts} == {"Filed the invoices."}
    assert "earlier job" in fit.cuts[0].why
    changes = [Change(**cut.model_dump(), id=f"C{n}", status="applied") for n, cut in enumerate(fit.cuts)]
    assert [export_all(CV, apply(CV, made), pages=1).pages for made in (changes, changes[1:])] == [1, 2]


def test_nothing_is_cut_where_layout_is_enough_or_no_cut_would_be():
    enough, hopeless = cuts_to_fit(CV, 2), cuts_to_fit(CV, 1, keep=[line.id for line in CV.lines])
    assert (enough.fits, enough.cuts, hopeless.fits, hopeless.cuts) == (True, (), False, ())
    assert "cannot fit on one page" in hopeless.message
