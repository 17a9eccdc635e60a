"""What one of the judge's rules concludes."""

from dataclasses import dataclass

from ...model import Verdict
from .qualifiers import Qualifier

_BECAUSE: dict[Qualifier, tuple[Verdict, str]] = {
    "negated": ("missing", "Your own words say that you do not have this."),
    "expired": ("partial", "You had this, but it is no longer valid."),
    "learning": ("partial", "You are working towards this, but do not have it yet."),
    "hobby": ("partial", "This appears only as an interest or something that you tried, not as work."),
    "watched": ("partial", "You have seen this done, but nothing shows that you did it yourself."),
    "assisted": ("partial", "You helped with this, and the advert asks for someone who has done it themselves."),
    "mentioned": ("missing", "Your CV mentions this only as something that others do, or that you sold or supplied."),
    "basic": ("partial", "You describe your level as basic, and the advert asks for more."),
}


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    reason: str
    evidence: tuple[str, ...] = ()
    certain: bool = False
    unsure: bool = False
    weight: float = 0  # orders rulings with the same verdict

    @property
    def rank(self) -> tuple[int, bool, float]:
        return ("missing", "partial", "met").index(self.verdict), self.certain, self.weight


NOTHING = Ruling("missing", "Nothing in your CV shows this.")


def held_back(qualifier: Qualifier, passage_id: str) -> Ruling:
    verdict, reason = _BECAUSE[qualifier]
    return Ruling(verdict, reason, (passage_id,) if verdict == "partial" else (), weight=5)


def best(rulings: list[Ruling]) -> Ruling:
    return max([NOTHING, *rulings], key=lambda ruling: ruling.rank)
