"""Score a CV against adverts, without changing it or storing a run."""

import argparse
from dataclasses import asdict

from ..errors import InputError
from .common import Commands, Progress, add_json_option, add_model_options, print_json, read_advert, read_file


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("review", help="score a CV against one or more adverts")
    parser.add_argument("cv", metavar="CV")
    parser.add_argument("jobs", metavar="JOB", nargs="+", help="an advert's file or link")
    add_model_options(parser)
    add_json_option(parser)
    parser.set_defaults(handler=_review)


def _review(options: argparse.Namespace) -> int:
    from ..api.calls import assessment
    from ..cv.describe import VERDICT_WORDS

    cv, adverts = read_file(options.cv), [read_advert(job) for job in options.jobs]
    for job, advert in zip(options.jobs, adverts, strict=True):
        try:
            result = assessment(cv, advert, options.model, options.api_base, Progress())
        except InputError as error:
            raise InputError(f"{job}: {error}") from None
        if options.json:
            print_json({"job": job, **asdict(result)})
        else:
            print(f"{job}: score {result.score:.2f}, ceiling {result.ceiling:.2f}")
            print(*(f"  {VERDICT_WORDS[item.verdict]:<11}{item.text}" for item in result.requirements), sep="\n")
    return 0
