"""`redraft reply`: answer a run that is waiting for you, and go on with it."""

import argparse

from .common import Commands, Progress, add_json_option, add_model_options, model_choice


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("reply", help="answer a run that is waiting for you")
    parser.add_argument("run", metavar="RUN", help="the id that `redraft run` gave")
    parser.add_argument("text", metavar="TEXT", nargs="?", default="", help="your message or feedback")
    parser.add_argument("--score", metavar="SCORE", help="from 0 to 1, or like 7/10, where a score is asked for")
    parser.add_argument("--approve", action="store_true", help="approve, where a verdict is asked for")
    add_model_options(parser)
    add_json_option(parser)
    parser.set_defaults(handler=_reply)


def _reply(options: argparse.Namespace) -> int:
    from ..models.choice import host_key
    from ..runs.answers import answer_to
    from ..runs.following import followed
    from ..runs.service import LOCAL_OWNER, Runs
    from .run import report

    runs = Runs(LOCAL_OWNER)
    info, before = runs.get(options.run), runs.view(options.run)
    answer = answer_to(before.question, options.text, options.score, options.approve)
    # This computer's key goes to an address only if it is named here too: the run may have been begun with another key.
    named = model_choice(options)
    keys = {named.name: key} if (key := host_key(named)) else {}
    settings = info.settings.model_copy(update={"writer": named}) if options.model else None
    runs.resume(info.id, answer=answer, settings=settings, keys=keys, foreground=True)
    return report(info.spec, info.id, followed(runs, info.id, before, Progress()), options.json)
