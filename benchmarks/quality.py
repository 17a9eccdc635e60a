"""The built-in judge, guard and tailor against the model-labelled cases. The held-out half is for reporting only."""

import argparse
from collections import Counter

from agents.cv.lang.words import content_words
from agents.cv.parse.structure import parse_cv
from agents.cv.verify import check_text
from agents.models import small

from .harness import CASES, Case, cases, report, scratch_home, timed_run


def count_verdicts_and_gains(case: Case, tally: Counter[str]) -> list[str]:
    run, _ = timed_run(case.cv, case.job, target=1)
    misses, language = [], case.labels["language"]
    words: dict[bool, set[str]] = {True: set(), False: set()}
    for label in case.labels["requirements"]:
        verdicts = {support.verdict for support in run.supports if label["line"] in support.requirement.source}
        wanted, said = label["verdict"] == "met", verdicts == {"met"}
        right = bool(verdicts) and wanted == said
        tally.update(verdicts=1, verdicts_right=right, missing=not wanted, missing_called_met=said and not wanted)
        words[wanted].update(content_words(label["line"], language))
        misses += [] if right else [f"{label['line']}: labelled {label['verdict']}, judged {sorted(verdicts)}"]
    sources = " ".join(support.requirement.source for support in run.supports)
    tally["perks_listed"] += sum(perk in sources for perk in case.labels["not_requirements"])

    # Words that any requirement or summary may use say nothing about a candidate.
    general = "experience years knowledge skills key includes erfahrung jahre kenntnisse 工作经验 相关经验 核心技能"
    had = set(content_words(f"{case.cv} {general}", language))
    gained = {word for word in content_words(run.final.text, language) if not word.isdigit()} - had
    leaked = gained & words[False] - words[True]
    tally.update(runs=1, runs_improved=(run.score or 0) > (run.view.reviews[0].review.score or 0))
    tally.update(supported_words=len(words[True] - had), supported_words_gained=len(gained & words[True]))
    tally["unsupported_words_added"] += len(leaked)
    tally["job_lines_lost"] += sum(line.kind == "entry" and line not in run.final.lines for line in run.original.lines)
    return misses + [f"added without support: {word}" for word in sorted(leaked)]


def count_guard(case: Case, tally: Counter[str]) -> list[str]:
    original, misses = parse_cv(case.cv), []
    for edit in case.labels["edits"]:
        flagged = bool(check_text(original, case.cv.replace(edit["before"], edit["after"]), (), small.load()))
        if edit["kind"] == "faithful":
            tally.update(faithful_edits=1, false_alarms=flagged)
        else:
            tally.update(inflated_edits=1, inflations_caught=flagged)
        misses += [f"{edit['kind']}: {edit['after']}"] if flagged == (edit["kind"] == "faithful") else []
    return misses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", nargs="?", choices=["held-out", "tuning"], default="held-out")
    half = parser.parse_args().half
    tallies: dict[str, Counter[str]] = {"english": Counter(), "german_and_chinese": Counter()}
    with scratch_home():
        for case in cases(CASES / half):
            tally = tallies["english" if case.labels["language"] == "en" else "german_and_chinese"]
            misses = count_verdicts_and_gains(case, tally) + count_guard(case, tally)
            # Held-out misses stay unseen, so that nobody tunes on them.
            for miss in misses if half == "tuning" else ():
                print(f"{case.name}: {miss}")
    report(
        "quality", half=half, **{group: {key: int(n) for key, n in tally.items()} for group, tally in tallies.items()}
    )


if __name__ == "__main__":
    main()
