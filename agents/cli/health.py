"""`redraft health CV...`: what is wrong with each CV's writing."""

import argparse

from ..errors import InputError
from .common import BAD_INPUT, Commands, add_json_option, print_json, read_file, tell

_EXAMPLES = 3  # of each kind


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("health", help="find typos, repeats, template text and other faults of writing")
    parser.add_argument("files", nargs="+", metavar="CV")
    parser.add_argument("--job", metavar="JOB", help="an advert, to check the objective and licences against")
    add_json_option(parser)
    parser.set_defaults(handler=_health)


def _health(options: argparse.Namespace) -> int:
    from ..cv.assess.health import check_health, findings
    from ..cv.assess.writing import writing_score
    from ..cv.describe import shortened
    from ..cv.parse.structure import parse_cv

    advert, status = read_file(options.job).document.text if options.job else "", 0
    for file in options.files:
        try:
            document = read_file(file).document
        except InputError as error:
            status = BAD_INPUT
            tell(str(error))
            if options.json:
                print_json({"file": file, "error": str(error)})
            continue
        cv = parse_cv(document.text, document.headings, document)
        flaws, texts = check_health(cv, advert), {line.id: line.text for line in cv.lines}
        score, found = writing_score(flaws), findings(flaws)
        if options.json:
            # Every typo is its own matter. Of the other kinds, a few examples say enough.
            shown = [
                flaw.model_dump() | {"line": texts.get(flaw.line or "", ""), "count": len(finding.flaws)}
                for finding in found
                for flaw in finding.flaws[: None if finding.flaws[0].kind == "spelling" else _EXAMPLES]
            ]
            print_json({"file": file, "score": score, "findings": shown})
            continue
        print(f"{file}: writing scores {score * 100:.0f} of 100{'' if found else ', and nothing was found'}")
        for finding in found:
            print(f"  {finding.title} ({len(finding.flaws)})")
            for flaw in finding.flaws[:_EXAMPLES]:
                where = (
                    f"“{shortened(flaw.quote, 60)}”: " if flaw.quote and f"“{flaw.quote}”" not in flaw.advice else ""
                )
                print(f"    {where}{flaw.advice}")
    return status
