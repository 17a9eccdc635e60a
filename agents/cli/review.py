"""Score a CV against adverts, without changing it or storing a run."""

import argparse
import asyncio

from .common import Commands, Progress, add_json_option, add_model_options, model_choice, print_json, read_file


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("review", help="score a CV against one or more adverts")
    parser.add_argument("cv", metavar="CV")
    parser.add_argument("jobs", metavar="JOB", nargs="+")
    add_model_options(parser)
    add_json_option(parser)
    parser.set_defaults(handler=_review)


def _review(options: argparse.Namespace) -> int:
    from ..cv.describe import VERDICT_WORDS, support_record
    from ..cv.llm.privacy import details_to_hide
    from ..cv.model import Cv, Support
    from ..engine import Event, run
    from ..errors import InputError
    from ..models.choice import connect, host_key
    from ..workflows.build import prepare
    from ..workflows.catalog import load

    cv, adverts = read_file(options.cv), [read_file(job) for job in options.jobs]
    choice, progress = model_choice(options), Progress()
    private = details_to_hide({"cv": cv.text, "job": [advert.text for advert in adverts]}) if choice.is_remote else ()
    model = connect(choice, host_key(choice), private=private)

    def report(event: Event) -> None:
        if event.type == "noticed":
            progress(event.text, event.progress)

    for job, advert in zip(options.jobs, adverts, strict=True):
        ready = prepare(
            load("cv"),
            {"cv": cv.text, "job": advert.text, "headings": list(cv.headings), "document": cv, "max_revisions": 0},
        )
        result = asyncio.run(run(ready.node, ready.inputs, model=model, on_event=report))
        if result.error:
            cause = result.error.__cause__
            raise InputError(f"{job}: {cause}") if isinstance(cause, InputError) else result.error
        review, original = result.reviews[0].review, Cv.model_validate(result.state["original"])
        supports = [Support.model_validate(item) for item in result.state["supports"]]
        if options.json:
            scores = {"score": review.score, "ceiling": review.ceiling, "judged_by": result.state["judged_by"]}
            print_json({"job": job, **scores, "requirements": [support_record(item, original) for item in supports]})
        else:
            print(f"{job}: score {review.score:.2f}, ceiling {review.ceiling:.2f}")
            print(*(f"  {VERDICT_WORDS[item.verdict]:<11}{item.requirement.text}" for item in supports), sep="\n")
    return 0
