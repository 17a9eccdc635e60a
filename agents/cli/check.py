"""`redraft check ORIGINAL EDITED...`: what each edited CV says that the original does not."""

import argparse

from .common import Commands, add_json_option, print_json, read_file, small_models


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("check", help="find what an edited CV claims that the original does not")
    parser.add_argument("original", metavar="ORIGINAL", help="the CV as you wrote it")
    parser.add_argument("edited", metavar="EDITED", nargs="+", help="a version that someone or something else wrote")
    parser.add_argument("--rules-only", action="store_true", help="use no model; more paraphrases are flagged")
    add_json_option(parser)
    parser.set_defaults(handler=_check)


def _check(options: argparse.Namespace) -> int:
    from ..cv.parse.structure import parse_cv
    from ..cv.verify import check_text

    original = read_file(options.original)
    versions = [read_file(path).text for path in options.edited]
    cv = parse_cv(original.text, document=original)
    models = None if options.rules_only else small_models()
    for path, text in zip(options.edited, versions, strict=True):
        findings = check_text(cv, text, models=models)
        if options.json:
            print_json({"file": path, "unsupported": [found.model_dump() for found in findings]})
            continue
        print(f"{path}: {len(findings)} to look at" if findings else f"{path}: nothing found that the original lacks")
        for found in findings:
            print(f"  {'Not supported' if found.status == 'unfounded' else 'Please confirm'}: {found.line}")
            print(f"    {found.reason}")
    return 0
