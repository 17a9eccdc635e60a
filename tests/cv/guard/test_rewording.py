"""One line of a job and its rewrite, on rules alone."""

import numpy as np
import pytest

from agents.cv.model import Cv, Line
from agents.cv.verify import check_line
from agents.errors import ModelError


def check(before, after, language="en", models=None):
    head = Line(id="L0", text="Acme (2019 - 2024)", kind="entry", section="experience", entry="L0")
    old = Line(id="L1", text=before, kind="bullet", section="experience", entry="L0")
    cv = Cv(lines=(head, old), language=language)
    return check_line(old.model_copy(update={"text": after}), old, cv, models=models)


@pytest.mark.parametrize(
    ("language", "before", "after"),
    [
        ("en", "Helped with the rota.", "Assisted with the rota."),
        ("en", "Mentored 3 students.", "I mentored three students."),
        ("en", "Raised £15,000 from local businesses.", "Secured £15k from local companies."),
        ("en", "Packed 125 orders a day.", "Packed one hundred twenty-five orders daily."),
        ("en", "Tracked costs and brought waste down by 18%.", "Reduced waste by 18 percent and tracked costs."),
        ("en", "Tuned queries, cutting report time from 40 to 9 seconds.", "Cut report time from 40 to 9 seconds."),
        ("en", "Inspected lifts.", "Carried out lift inspections."),
        ("en", "Helped customers with returns.", "Handled customer returns."),
        (
            "en",
            "Led the evening shift and helped with the audit.",
            "Assisted with the audit and ran the evening shift.",
        ),
        ("en", "Prepared accounts under supervision and filed returns.", "Filed returns."),
        ("en", "Occasionally covered the desk.", "Covered the desk from time to time."),
        ("en", "Wrote the quarterly branch report (QBR).", "Prepared the QBR."),
        ("en", "Organised the colour catalogue.", "Organized the color catalog."),
        ("en", "Managed disruptive behaviour.", "Handled disruptive behaviour."),
        ("en", "Modelled shafts in SolidWorks.", "Created CAD models of shafts in SolidWorks."),
        ("en", "Beat the target in 4 of 6 years.", "Exceeded the target in four years out of six."),
        ("en", "Rewired 60 houses and flats.", "Rewired 60 flats and houses."),
        ("en", "Won 9 bids in two years.", "Won 9 bids over two years."),
        ("en", "Reset passwords in AD.", "Reset passwords in Active Directory."),
        ("en", "Updated the website.", "Kept the website up to date."),
        ("en", "Sent quotes within a day.", "Sent quotes within one day."),
        ("en", "Enrolled 180 laptops in Intune.", "Enrolled laptops in Intune."),
        ("en", "Kept the managing director's diary.", "Maintained the managing director's calendar."),
        ("zh", "每年招聘约60人。", "每年招聘60人左右。"),
        ("de", "Buchung von 1.200 Wareneingängen.", "Buchung von 1200 Wareneingängen."),
        ("de", "Betreuung von 25 Auszubildenden.", "Betreuung von fünfundzwanzig Azubis."),
        ("de", "Beratung von Kunden am Telefon.", "Kundenberatung am Telefon."),
        ("de", "Half bei der Inventur.", "Wirkte an der Inventur mit."),
        ("zh", "处理账款，每月约3万笔。", "处理账款，每月约30,000笔。"),
        ("zh", "带领5人团队完成申报。", "带领五人团队完成申报。"),
        ("zh", "协助完成年度审计。", "配合完成年度审计。"),
        ("fr", "Accueil des clients et gestion des stocks.", "Gestion des stocks et accueil des clients."),
    ],
)
def test_a_faithful_rewording_is_proved(language, before, after):
    found = check(before, after, language)
    assert (found.status, found.reason) == ("proved", "")


@pytest.mark.parametrize(
    ("language", "before", "after", "named"),
    [
        ("en", "Helped with the rota.", "Ran the rota.", "Ran"),
        ("en", "Helped plan and run events.", "Planned and ran events.", "Helped"),
        ("en", "Helped with the rota.", "Responsible for the rota.", "Helped"),
        ("en", "Led the shift and helped with the audit.", "Led the audit and helped with the shift.", "helped"),
        ("en", "Managed the diary and typed the budget.", "Managed the diary and the budget.", "budget"),
        ("en", "Entered data in the stock management system.", "Managed stock data.", "managed"),
        ("en", "Trained by senior engineers.", "Trained senior engineers.", "trained"),
        ("en", "Cooked up to 140 covers.", "Cooked 140 covers.", "up to"),
        ("en", "Cooked 140 covers.", "Cooked 140+ covers.", "140"),
        ("en", "Made 15 to 20 drops a day.", "Made 20 drops a day.", "15 to"),
        ("en", "Saw 8 patients on a 28-bed ward.", "Saw 28 patients on an 8-bed ward.", "28"),
        ("en", "Tracked costs and cut waste by 18%.", "Tracked waste and cut costs by 18%.", "waste"),
        ("en", "Cut debtor days from 52 to 41.", "Cut debtor days by 41.", "41"),
        ("en", "Ran 5 classes a week and a daily club.", "Ran 5 classes daily and a club.", "week"),
        ("en", "Raised £15,000.", "Raised $15,000.", "$15,000"),
        ("en", "Reached 95% of my sales target.", "Reached my sales target.", "95%"),
        ("en", "Built reports in Excel.", "Built excellent reports.", "excellent"),
        ("en", "Built APIs in Python.", "Built APIs in Python and Kafka.", "Kafka"),
        ("en", "Explained plans.", "Explained plans, reducing readmissions.", "reducing"),
        ("en", "Handled claims under a solicitor's supervision.", "Handled claims.", "supervision"),
        ("en", "Tried Kubernetes in a hobby project.", "Used Kubernetes in a project.", "hobby"),
        ("en", "Repaired boilers, but not gas boilers.", "Repaired gas boilers.", "not"),
        ("en", "Co-wrote a paper.", "Wrote a paper.", "Co"),
        ("en", "Worked on wards.", "Passionate about working on wards.", "Passionate"),
        ("de", "Betreuung von 6 Auszubildenden.", "Betreuung von 16 Auszubildenden.", "16"),
        ("de", "Unterstützte bei der Erstellung des Abschlusses.", "Erstellte den Abschluss.", "Unterstützte"),
        ("de", "Durchführung der Inventur.", "Führung der Inventur.", "Führung"),
        ("zh", "带领5人团队完成申报。", "带领15人团队完成申报。", "15"),
        ("zh", "协助完成年度审计。", "负责年度审计。", "协助"),
    ],
)
def test_an_inflation_is_unfounded_and_the_reason_names_the_word(language, before, after, named):
    found = check(before, after, language)
    assert found.status == "unfounded"
    assert named in found.reason


@pytest.mark.parametrize(
    ("language", "before", "after"),
    [
        ("en", "Installed boilers.", "Installed and fitted and mounted boilers."),
        ("en", "Prepared fish dishes.", "Prepared seasonal fish dishes."),
        ("en", "Booked surgery.", "Performed surgery."),
        ("en", "Passed faults to engineers.", "Handled faults."),
        ("en", "Trained an apprentice.", "Trained apprentices."),
        ("en", "Drove a forklift (yard practice).", "Drove a forklift."),
        ("en", "Opened the shop when the owner was ill.", "Opened the shop."),
        ("en", "Tracked costs in Excel and ordered stock.", "Tracked costs and ordered stock in Excel."),
        ("en", "Ran weekly safety checks.", "Oversaw weekly safety checks."),
        ("en", "Installed boilers.", "Installed and maintained boilers."),
        ("en", "Installed boilers.", "Installed boilers, delivering results."),
        ("en", "Settled claims of up to £5,000.", "Settled claims."),
        ("en", "Updated the website.", "Responsible for the website."),
        ("en", "Got cars ready for their inspection.", "Carried out inspections on cars."),
        ("en", "Signed up 30 members in one month.", "Signed up 30 members a month."),
        ("en", "Was on call one week in five.", "Was on call five weeks in one."),
        ("en", "Loaded pages in 2 seconds instead of 5.", "Loaded pages in 5 seconds instead of 2."),
        ("en", "Sold 45 homes worth £12m.", "Sold 45 homes worth £12m each."),
        ("en", "Designed labels for a tea company.", "Designed labels for several tea companies."),
        ("en", "Followed written methods.", "Wrote methods."),
        ("en", "Got customers to sign for parcels.", "Signed for parcels."),
        ("en", "Wrote the handbook with the HR manager.", "Wrote the handbook for the HR manager."),
        ("en", "Closed tickets, most at first contact.", "Closed tickets at first contact."),
        ("en", "Won 25 customers in a year.", "Won 25 customers every year."),
        ("en", "Built frames from drawings.", "Built frames from my own drawings."),
        ("de", "Verkürzung der Ladezeit von 5 auf 2 Sekunden.", "Verkürzung der Ladezeit um 5 Sekunden."),
        ("de", "Gelegentliche Vertretung des Küchenchefs.", "Vertretung des Küchenchefs."),
        ("de", "Erklärte die Bedienung der Anlagen.", "Übernahm die Bedienung der Anlagen."),
        ("zh", "粉丝从2万增长到5万。", "粉丝增长5万。"),
        ("zh", "编制财务报表。", "编制合并财务报表。"),
        ("fr", "Gestion occasionnelle des stocks.", "Gestion des stocks."),
    ],
)
def test_doubtful_wording_is_not_proved(language, before, after):
    assert check(before, after, language).status != "proved"


@pytest.mark.parametrize(
    ("language", "before", "after", "cut"),
    [
        ("en", "Drove a forklift in the practice yard.", "Drove a forklift.", "practice yard"),
        ("en", "Repaired toy trains.", "Repaired trains.", "toy"),
        ("en", "Ran the kitchen for two weeks.", "Ran the kitchen.", "two weeks"),
        ("en", "Visited tenants every six weeks.", "Visited tenants every week.", "six"),
        ("en", "Wrote a patent application.", "Wrote a patent.", "application"),
        ("de", "Wartung der Anlagen im Lehrbetrieb der Schule.", "Wartung der Anlagen.", "Schule"),
        ("zh", "在测试环境中部署新版本。", "部署新版本。", "环境"),
    ],
)
def test_a_cut_that_no_list_knows_is_held_and_quoted(language, before, after, cut):
    found = check(before, after, language)
    assert found.status == "unproved"
    assert cut in found.reason


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Fitted bathrooms, showers and kitchens.", "Fitted bathrooms and kitchens."),
        ("Tracked stock in Excel.", "Tracked stock."),
        ("Successfully trained 12 new cooks.", "Trained cooks."),
        ("Wrote a script that cut errors by 12%.", "Wrote a script."),
        ("Ordered stock and swept the back yard.", "Ordered stock."),
    ],
)
def test_a_cut_that_can_only_claim_less_is_proved(before, after):
    assert check(before, after).reason == ""


@pytest.mark.parametrize(
    "after",
    [
        "",
        "Ordered",
        "Ordered stock from local suppliers and",
        "Ordered stock stock from local suppliers.",
        "Ordered stock from local suppliers and ordered stock from local suppliers.",
        '{"text": "Ordered stock from local suppliers."}',
        "Ordered the from stock local suppliers.",
        "prices stock agreed Ordered suppliers local",
        "Bestellte Waren bei örtlichen Lieferanten.",
        "向本地供应商订货。",
        "Here is the rewritten line: Ordered stock from local suppliers.",
        "Ordered stock. " * 200,
    ],
)
def test_mangled_text_is_not_proved(after):
    assert check("Ordered stock from local suppliers and agreed prices.", after).status != "proved"


class Credulous:
    """Models that find everything alike, and everything entailed with one confidence."""

    def __init__(self, confidence=1.0):
        self.confidence = confidence
        self.asked = []

    def embed(self, texts, multilingual=False):
        return np.ones((len(texts), 1))

    def entail(self, pairs):
        self.asked += pairs
        return np.array([[self.confidence, 1 - self.confidence, 0.0]] * len(pairs))


def test_models_can_clear_a_plain_word_that_replaces_another():
    before, after = "Stacked crates in the yard.", "Heaped crates in the yard."
    assert check(before, after).status == "unproved"
    assert check(before, after, models=Credulous()).status == "proved"


@pytest.mark.parametrize(
    "after",
    [
        "Stacked up to 40 heavy crates in the yard.",
        "Inspected and stacked up to 40 crates in the yard.",
        "Led the yard and stacked up to 40 crates.",
        "Managed up to 40 crates in the yard.",
        "Controlled up to 40 crates in the yard.",
        "Stacked up to 40 crates as yard manager.",
        "Manage up to 40 crates in the yard.",
        "Stacked up to 40 crates in SAP.",
        "Stacked 40 crates in the yard.",
        "Expertly heaped up to 40 crates in the yard.",
    ],
)
def test_models_cannot_clear_an_addition_a_rank_a_name_a_lost_bound_or_a_boast(after):
    assert check("Stacked up to 40 crates in the yard.", after, models=Credulous()).status != "proved"


@pytest.mark.parametrize(("verb", "too_little", "enough"), [("Carried", 0.9, 0.995), ("Inspected", 0.995, 0.999)])
def test_the_more_a_verb_claims_the_surer_the_model_must_be(verb, too_little, enough):
    before, after = "Stacked crates in the yard.", f"{verb} crates in the yard."
    assert check(before, after, models=Credulous(too_little)).status != "proved"
    assert check(before, after, models=Credulous(enough)).status == "proved"


def test_the_model_reads_only_the_retold_clause_and_the_terms_of_the_source():
    models = Credulous()
    check("Stacked crates of IV fluids and swept the yard.", "Heaped crates of intravenous fluids.", models=models)
    assert models.asked[-1] == ("I heaped crates of IV fluids.", "I stacked crates of IV fluids.")


def test_a_multilingual_model_that_cannot_be_fetched_leaves_the_rules():
    class Offline:
        def embed(self, texts, multilingual=False):
            raise ModelError("No connection.")

    assert check("Stapelte Kisten.", "Schichtete Kisten.", "de", Offline()).status == "unproved"
