"""How a run ended, as a badge. History and Compare read it from the run as its own page does."""

from agents.runs.views.digest import Digest, Standing

_BADGES: dict[Standing, str] = {
    "unfinished": ":blue-badge[Not finished]",
    "failed": ":red-badge[Failed]",
    "stopped": ":orange-badge[Stopped early]",
    "passed": ":green-badge[Passed]",
    "finished": ":green-badge[Finished]",
    "short": ":gray-badge[Not passed]",
}


def badge(run: Digest) -> str:
    waits = run.view.question and not run.passed
    return ":blue-badge[Waiting for your answer]" if waits else _BADGES[run.standing]
