"""`redraft workflows`: list the ready-made workflows."""

import argparse

from .common import Commands, add_json_option, print_json


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("workflows", help="list the ready-made workflows and their inputs")
    add_json_option(parser)
    parser.set_defaults(handler=_list)


def _list(options: argparse.Namespace) -> int:
    from ..workflows.catalog import ready_made

    for spec in ready_made():
        fields = [field for field in spec.inputs if field.kind != "json"]
        if options.json:
            print_json(
                {
                    "name": spec.name,
                    "title": spec.title,
                    "inputs": [field.name for field in fields],
                    "required": [field.name for field in fields if field.required],
                    "description": spec.description,
                    "needs_llm": spec.needs_llm,
                }
            )
        else:
            inputs = " ".join(field.name if field.required else f"[{field.name}]" for field in fields)
            print(f"{spec.name:<15}{spec.title}\n{'':<15}inputs: {inputs}")
    return 0
