"""`redraft read`: show the text that Redraft gets from a file."""

import argparse
from pathlib import Path

from ..cv.parse.structure import parse_cv
from ..documents.given import file_bytes
from ..documents.read import read_document
from ..errors import InputError
from .common import BAD_INPUT, Commands, add_json_option, print_json, tell


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("read", help="show the text that is read from each file")
    parser.add_argument("files", nargs="+", metavar="FILE")
    add_json_option(parser)
    parser.set_defaults(handler=_read)


def _read(options: argparse.Namespace) -> int:
    status = 0
    for file in options.files:
        where = ""
        try:
            data, where = file_bytes(file), f"{file}: "  # one that cannot be opened is named in its error
            document = read_document(data, Path(file).name)
        except InputError as error:
            status = BAD_INPUT
            tell(f"{where}{error}")
            if options.json:
                print_json({"file": file, "error": str(error)})
            continue
        cv = parse_cv(document.text, document=document)
        if options.json:
            headings = [line.text for line in cv.lines if line.kind == "heading"]
            found = {"text": cv.text, "name": cv.name, "email": cv.email, "headings": headings, "language": cv.language}
            print_json({"file": file, "format": document.format, **found, "warnings": list(document.warnings)})
        else:
            for warning in document.warnings:
                tell(f"{file}: {warning}")
            print(f"==> {file} <==\n{cv.text}\n" if len(options.files) > 1 else cv.text, end="")
    return status
