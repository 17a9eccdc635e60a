"""`redraft check ORIGINAL EDITED...`: what each edited CV says that the original does not."""

import argparse
from dataclasses import asdict

from .common import Commands, Progress, add_json_option, add_model_options, print_json, read_file


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("check", help="find what an edited CV claims that the original does not")
    parser.add_argument("original", metavar="ORIGINAL", help="the CV as you wrote it")
    parser.add_argument("edited", metavar="EDITED", nargs="+", help="a version that someone or something else wrote")
    parser.add_argument("--rules-only", action="store_true", help="use no model; more paraphrases are flagged")
    add_model_options(parser)
    add_json_option(parser)
    parser.set_defaults(handler=_check)


def _check(options: argparse.Namespace) -> int:
    from ..api.calls import claims_of

    files = [read_file(path) for path in (options.original, *options.edited)]
    results = claims_of(files, options.rules_only, options.model, options.api_base, Progress())
    for path, findings in zip(options.edited, results, strict=True):
        if options.json:
            print_json({"file": path, "unsupported": list(map(asdict, findings))})
            continue
        print(f"{path}: {len(findings)} to look at" if findings else f"{path}: nothing found that the original lacks")
        for found in findings:
            print(f"  {'Not supported' if found.status == 'unfounded' else 'Please confirm'}: {found.line}")
            print(f"    {found.reason}")
    return 0
