import json

import pytest

from agents.cv.changes import Change
from agents.cv.drafting import apply
from agents.cv.export.json_resume import write_json_resume
from agents.cv.model import Cv
from agents.cv.parse.structure import parse_cv, private_details

TOP = "Ada Okafor\nada@example.org\n\nEXPERIENCE\n"
ROLES = TOP + (
    "Larch Dairies\nDepot Manager, Jan 2021 - Present\n- Ran the depot.\nPacker, 2018 - 2020\n- Packed orders.\n"
    "Quill Books Ltd\nClerk, 2015 - 2018\n- Filed orders.\nFreelance Writer, 2014 - 2015\n- Wrote guides.\n"
)


def jobs(cv):
    return [(entry.title, entry.employer, entry.place) for entry in cv.entries if entry.kind == "job"]


@pytest.mark.parametrize(
    ("head", "place"),
    [
        ("Barista, Bean There, York, 2019 - 2021", "York"),
        ("Barista at Bean There (Remote) | 2019 - 2021", "Remote"),
        ("Bean There | Austin, TX\nBarista (2019 - 2021)", "Austin, TX"),
        ("2019 - 2021\n- Barista, Bean There", ""),
        ("Organisation: Bean There\nDesignation: Barista\nDuration: 2019 - 2021\nMy duties:", ""),
        ("2019\nto\n2021\nBarista – Bean There", ""),
    ],
)
def test_a_head_gives_the_same_job_however_it_is_set(head, place):
    cv = parse_cv(f"{TOP}{head}\n- Made coffee.")
    assert jobs(cv) == [("Barista", "Bean There", place)]
    assert (cv.entries[0].start, cv.entries[0].end, cv.lines[-1].kind) == ("2019", "2021", "bullet")


def test_roles_share_the_employer_above_them_and_no_other():
    cv = parse_cv(ROLES)
    assert [employer for _, employer, _ in jobs(cv)] == ["Larch Dairies", "Larch Dairies", "Quill Books Ltd", ""]
    assert [entry.parent for entry in cv.entries] == [None, "L3", "L3", None, None]
    assert cv.entries[1].ongoing


def test_an_employer_with_its_own_dates_is_no_job():
    cv = parse_cv(
        TOP + "Larch Dairies, Hull, 2012 - 2020\nDriver, 2016 - 2020\n- Drove.\nPacker, 2012 - 2016\n- Packed."
    )
    assert jobs(cv) == [("Driver", "Larch Dairies", "Hull"), ("Packer", "Larch Dairies", "Hull")]


def test_a_break_an_award_and_a_label_are_no_jobs():
    cv = parse_cv(
        TOP + "Cook, The Mill, 2019 - 2021\n- Baked.\nKitchen Safety\n- Kept the logs.\n"
        "Won Chef of the Year, 2020.\nCareer break, 2017 - 2019\n"
    )
    assert [(entry.kind, entry.title) for entry in cv.entries] == [("job", "Cook"), ("other", "Career break")]


def test_jobs_count_under_a_second_heading_of_any_wording():
    cv = parse_cv(
        TOP + "Cook, The Mill, 2019 - 2021\n- Baked.\nAT SEA\nDeck Officer, Tern Ferries, 2015 - 2019\n- Served."
    )
    assert [title for title, _, _ in jobs(cv)] == ["Cook", "Deck Officer"]
    assert [line.text for line in cv.lines if line.kind == "heading"] == ["EXPERIENCE", "AT SEA"]


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("Yard Foreman\nAda Okafor\na.okafor@example.org", "Ada Okafor"),
        ("Yard Foreman\nAda Okafor\n07700 900123", "Ada Okafor"),
        ("Sam Driver\nYard Foreman\nsam.driver@example.org", "Sam Driver"),
        ("Yard Foreman", None),
    ],
)
def test_a_title_at_the_top_is_the_headline(top, name):
    cv = parse_cv(f"{top}\nExperience\nYard Foreman, Larch Dairies, 2019 - 2021\n- Loaded lorries.")
    assert (cv.name, [line.text for line in cv.lines if line.kind == "headline"]) == (name, ["Yard Foreman"])


def test_a_late_name_numbers_and_handles_are_private_and_results_are_not():
    text = (
        "Staff Nurse\nProfile\nAudited 250000 records against ISO 27001, under licence 2019-2021.\n"
        "Contact\nAda Okafor\nward9@example.org | @ada_on_shift\nSkype: ada.ok\nTel: 20 12 34 56\n"
        "Registration\nNMC PIN: 19B0042E\nHCPC PH104233"
    )
    assert set(private_details(text)) == {
        "Ada Okafor", "ward9@example.org", "@ada_on_shift", "ada.ok", "20 12 34 56", "19B0042E", "PH104233",
    }  # fmt: skip


def test_a_cv_stored_without_entries_gets_them_and_keeps_its_lines():
    cv = parse_cv(ROLES)
    assert Cv.model_validate(cv.model_dump(mode="json", exclude={"entries"})) == cv


def test_json_resume_follows_a_corrected_employer():
    cv = parse_cv(ROLES)
    change = Change(
        id="c1", kind="write", line="N1", text="Larch Dairy", replaces=("L3",), rests_on=("L3",), status="applied"
    )
    work = json.loads(write_json_resume(apply(cv, [change])))["work"]
    assert [job.get("name") for job in work] == ["Larch Dairy", "Larch Dairy", "Quill Books Ltd", None]
