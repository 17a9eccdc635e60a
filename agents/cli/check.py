"""`redraft check ORIGINAL EDITED...`: what each edited CV says that the original does not."""

import argparse

from .common import Commands, Progress, add_json_option, add_model_options, model_choice, print_json, read_file


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("check", help="find what an edited CV claims that the original does not")
    parser.add_argument("original", metavar="ORIGINAL", help="the CV as you wrote it")
    parser.add_argument("edited", metavar="EDITED", nargs="+", help="a version that someone or something else wrote")
    parser.add_argument("--rules-only", action="store_true", help="use no model; more paraphrases are flagged")
    add_model_options(parser)
    add_json_option(parser)
    parser.set_defaults(handler=_check)


def _check(options: argparse.Namespace) -> int:
    from ..cv.llm.privacy import details_to_hide
    from ..cv.parse.structure import parse_cv
    from ..models.choice import connect, host_key
    from ..workflows.checking import check_versions

    documents = [read_file(path) for path in (options.original, *options.edited)]
    cv, *versions = (parse_cv(document.text, document=document) for document in documents)
    choice = model_choice(options)
    private = details_to_hide({"cv": [document.text for document in documents]}) if choice.is_remote else ()
    model = None if options.rules_only else connect(choice, host_key(choice), private=private)
    results = check_versions(cv, versions, model, Progress(), rules_alone=options.rules_only)
    for path, findings in zip(options.edited, results, strict=True):
        if options.json:
            print_json({"file": path, "unsupported": [found.model_dump() for found in findings]})
            continue
        print(f"{path}: {len(findings)} to look at" if findings else f"{path}: nothing found that the original lacks")
        for found in findings:
            print(f"  {'Not supported' if found.status == 'unfounded' else 'Please confirm'}: {found.line}")
            print(f"    {found.reason}")
    return 0
