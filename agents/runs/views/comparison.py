"""Several runs side by side: what can be compared, what they share, and how they rank."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

from ...cv.assess.score import weight
from ...cv.lang.language import detect_language
from ...cv.lang.subjects import subject_of
from ...cv.model import Requirement, Support
from ...models.choice import BUILT_IN
from ...workflows.nodes import AgentSpec, walk
from .digest import Digest

MOST_RUNS = 10
LETTERS = "ABCDEFGHIJ"


@dataclass(frozen=True)
class Asked:
    """One thing that is asked for. `supports` is by the place of each run whose advert asks for it."""

    supports: dict[int, Support]

    @property
    def wordings(self) -> list[str]:
        return list(dict.fromkeys(support.requirement.text for support in self.supports.values()))


@dataclass(frozen=True)
class Spread:
    """The scores of repeats, round by round. A run that has stopped keeps its last score."""

    places: list[int]
    lowest: list[float]
    middle: list[float]
    highest: list[float]


def cautions(runs: Sequence[Digest]) -> list[str]:
    """Why these runs' scores do not measure the same thing."""
    tailoring = [place for place, run in enumerate(runs) if run.original]
    guarded = [place for place, run in enumerate(runs) if run.judged]
    others = [place for place in range(len(runs)) if place not in tailoring]
    scored = [place for place, run in enumerate(runs) if run.score is not None]
    adverts = _grouped(runs, tailoring, _advert)
    one_advert = max(adverts, key=len, default=[])
    differences = {
        "Different adverts ({}): each score is the fit to its own advert, so a higher one is not a better CV.": adverts,
        "Different CVs ({}): these runs did not start from the same text.": _grouped(runs, tailoring, _cv),
        "Different inputs ({}): these runs were not given the same task.": _grouped(runs, others, _task),
        "Different ways of scoring ({}): their scores are not on one scale.": _grouped(runs, scored, _rubric),
        "Different judges ({}): a gap between scores may come from the judge alone.": _grouped(runs, scored, _judge),
        "Different lists of requirements for one advert ({}): the points are shared out differently.": _grouped(
            runs, [place for place in guarded if place in one_advert], _requirements
        ),
        "Different answers from you ({}): an answer can raise the ceiling.": _grouped(runs, guarded, _answers),
    }
    return [text.format(_sides(groups)) for text, groups in differences.items() if len(groups) > 1]


def _sides(groups: list[list[int]]) -> str:
    if len(groups) > 2 and all(len(group) == 1 for group in groups):
        return f"each of {lettered([place for (place,) in groups])}"
    return " against ".join(map(lettered, groups))


def told_apart(runs: Sequence[Digest]) -> list[str]:
    """For each run, what sets it apart from others of the same name; empty where its name is enough."""
    traits: tuple[Callable[[Digest], str], ...] = (
        lambda run: run.info.settings.label.rsplit("/", 1)[-1],
        lambda run: run.info.spec.title,
        lambda run: "" if run.target is None else f"target {run.target * 100:.0f}",
    )
    notes: list[list[str]] = [[] for _ in runs]
    everyone = range(len(runs))
    for namesakes in _grouped(runs, everyone, lambda run: run.info.title):
        telling = [trait for trait in traits if len(_grouped(runs, namesakes, trait)) > 1]
        for place in namesakes:
            notes[place] += filter(None, (trait(runs[place]) for trait in telling))
    for twins in _grouped(runs, everyone, lambda run: (run.info.title, [trait(run) for trait in traits])):
        for number, place in enumerate(sorted(twins, key=lambda place: runs[place].info.created), 1):
            notes[place] += [f"run {number}"] if len(twins) > 1 else []
    return [", ".join(note) for note in notes]


def lettered(places: Sequence[int]) -> str:
    return ", ".join(LETTERS[place] for place in places)


def side_by_side(runs: Sequence[Digest]) -> list[Asked]:
    """Every requirement, in one row with those of other adverts that ask for the same thing."""
    rows: list[Asked] = []
    alike: dict[object, list[Asked]] = {}
    for place, run in enumerate(runs):
        language = detect_language(run.given("job"))
        for support in (item.support for item in run.judged):
            candidates = alike.setdefault(_subject(support.requirement, language), [])
            free = [row for row in candidates if place not in row.supports]
            row = max(free, key=lambda row: support.requirement.text in row.wordings, default=None)
            if row is None:
                candidates.append(row := Asked({}))
                rows.append(row)
            row.supports[place] = support
    return rows


def ranking(runs: Sequence[Digest]) -> list[int]:
    """The places of the runs, best fit first and those cut short last.

    Empty unless they put one CV to several adverts on one scale.
    """
    places = [place for place, run in enumerate(runs) if run.judged and run.score is not None]
    if any(len(_grouped(runs, places, key)) > 1 for key in (_cv, _rubric)) or len(_grouped(runs, places, _advert)) < 2:
        return []
    return sorted(places, key=lambda at: (not runs[at].is_whole, -(runs[at].score or 0), -(runs[at].ceiling or 0)))


def shared_gaps(runs: Sequence[Digest]) -> list[Asked]:
    """What two or more adverts ask for and the CV does not fully show, the weightiest first."""
    gaps = [
        Asked({place: support for place, support in row.supports.items() if support.verdict != "met"})
        for row in side_by_side(runs)
    ]
    shared = [gap for gap in gaps if len(_grouped(runs, list(gap.supports), _advert)) > 1]
    return sorted(shared, key=lambda gap: -sum(weight(support.requirement) for support in gap.supports.values()))


def uses_llm(run: Digest) -> bool:
    return any(choice.name != BUILT_IN for choice in run.info.settings.roles.values())


def spreads(runs: Sequence[Digest]) -> list[Spread]:
    """One for each set of repeats: runs of a language model on the same inputs that ran their course."""
    whole = [
        place
        for place, run in enumerate(runs)
        if uses_llm(run) and run.scores and None not in run.scores and _ran_its_course(run)
    ]
    found = []
    for places in _grouped(runs, whole, lambda run: (run.info.spec, run.info.inputs, run.info.settings.label)):
        if len(places) > 1:
            trends = [[score or 0 for score in runs[place].scores] for place in places]
            rounds = [[trend[min(at, len(trend) - 1)] for trend in trends] for at in range(max(map(len, trends)))]
            found.append(Spread(places, list(map(min, rounds)), list(map(median, rounds)), list(map(max, rounds))))
    return found


def _ran_its_course(run: Digest) -> bool:
    return run.is_whole and not run.view.leg_start


def _grouped(runs: Sequence[Digest], places: Sequence[int], key: Callable[[Digest], object]) -> list[list[int]]:
    keys = [key(runs[place]) for place in places]  # not all can be hashed
    groups: dict[int, list[int]] = {}
    for place, value in zip(places, keys, strict=True):
        groups.setdefault(keys.index(value), []).append(place)
    return list(groups.values())


def _subject(requirement: Requirement, language: str) -> object:
    words = frozenset(word.stem for word in subject_of(requirement.text, language).words)
    return requirement.kind == "education", words or requirement.text


def _advert(run: Digest) -> object:
    return run.given("job").split()


def _cv(run: Digest) -> object:
    return run.given("cv").split()


def _task(run: Digest) -> object:
    settings = {field.name for field in run.info.spec.inputs if field.kind in ("score", "integer", "number")}
    return {name: value for name, value in run.info.inputs.items() if name not in settings}


def _rubric(run: Digest) -> object:
    """The formula's panel, or else whatever a model was asked to score."""
    if run.judged:
        return list(run.view.reviews[-1].review.members)
    agents = [node for _, node in walk(run.info.spec.flow) if isinstance(node, AgentSpec)]
    judges = [node for node in agents if node.reply.kind != "text"]
    return [(node.instructions, node.prompt, node.reply) for node in judges] or run.info.spec.name


def _judge(run: Digest) -> object:
    settings = run.info.settings
    return run.view.values.get("judged_by") if run.judged else (settings.reviewer or settings.writer).name


def _requirements(run: Digest) -> object:
    return {(item.support.requirement.text, item.support.requirement.importance) for item in run.judged}


def _answers(run: Digest) -> object:
    return run.given("facts")
