"""`redraft run`: run a ready-made workflow, or one from a YAML file."""

import argparse
import os
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ..documents.given import file_bytes
from ..errors import InputError, ModelError
from .common import Commands, Progress, add_json_option, add_model_options, model_choice, print_json, tell

if TYPE_CHECKING:
    from ..runs.views.view import RunView
    from ..workflows.spec import WorkflowSpec

_ORDERS: dict[str, Literal["day", "month"]] = {"day-first": "day", "month-first": "month"}


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("run", help="run a workflow")
    parser.add_argument("workflow", metavar="WORKFLOW", help="a name from `redraft workflows`, or a YAML file")
    parser.add_argument(
        "--input",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="a value, or @FILE; repeat a key for several files; start a value with @@ for a plain @",
    )
    parser.add_argument("--sample", action="store_true", help="use the workflow's sample for inputs not given")
    parser.add_argument("--dates", choices=_ORDERS, help="how a table's dates such as 01/02/2024 are meant")
    add_model_options(parser)
    add_json_option(parser)
    parser.set_defaults(handler=_run)


def _run(options: argparse.Namespace) -> int:
    from ..models.choice import BUILT_IN
    from ..runs.following import run_to_the_end
    from ..workflows.catalog import NAMES
    from ..workflows.editing.verdict import cautions
    from ..workflows.inputs import checked_inputs, reading_notes, sample_inputs

    spec = _spec(options.workflow)
    sample = (sample_inputs(spec) or {}) if options.sample else {}
    inputs = checked_inputs(spec, sample | _inputs(spec, options.input, options.dates))
    if spec.needs_llm and model_choice(options).name == BUILT_IN:
        raise InputError(f"'{spec.name}' needs a language model. Add --model local (free, no key), or name another.")
    for note in [*(() if options.workflow in NAMES else cautions(spec)), *reading_notes(spec, inputs)]:
        tell(note)
    return report(spec, *run_to_the_end(spec, inputs, model_choice(options), Progress()), options.json)


def report(spec: "WorkflowSpec", run_id: str, view: "RunView", as_json: bool) -> int:
    from ..engine.review import version_text
    from ..workflows.build import output_text
    from .endings import exit_status, summary

    question = view.question
    if (stop := view.stop) is None:
        raise ModelError(view.problem or "The run did not finish.")
    if as_json:
        asked = question and question.model_dump(include={"text", "version", "fields"})
        print_json(summary(run_id, view) | {"output": view.output, "question": asked})
    elif text := version_text(question and question.version) or output_text(spec, view.output):
        print(text)
        if spec.view == "table" and isinstance(left := view.values.get("left"), list):
            tell(f"Cells left for you: {len(left):,}. --json lists them, and every change.")
    tell(stop.reason)
    if question:
        more = " --score 0.7" if "score" in question.fields else " [--approve]" if question.fields else ""
        tell(f'{question.text}\nTo go on: redraft reply {run_id} "YOUR WORDS"{more}')
    return exit_status(view)


def _spec(workflow: str) -> "WorkflowSpec":
    from ..workflows.catalog import NAMES, load
    from ..workflows.data.grid import decoded
    from ..workflows.spec import parse_spec

    is_file = workflow.lower().endswith((".yaml", ".yml")) or os.path.isfile(workflow)
    if is_file and workflow not in NAMES:
        return parse_spec(decoded(file_bytes(workflow)))
    return load(workflow)


def _inputs(spec: "WorkflowSpec", pairs: list[str], dates: str | None) -> dict[str, Any]:
    from ..workflows.inputs import from_files

    fields = {field.name: field for field in spec.inputs}
    values: dict[str, Any] = {}
    files: dict[str, list[tuple[str, bytes]]] = defaultdict(list)
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"Write '--input {pair}' as KEY=VALUE or KEY=@FILE.")
        from_file = key in fields and value.startswith("@") and not value.startswith("@@")
        if key in values or (key in files and not from_file):
            raise InputError(f"The input '{key}' is given twice.")
        if from_file:
            files[key].append((Path(value[1:]).name, file_bytes(value[1:])))
        elif key in fields and fields[key].kind == "json":
            values[key] = from_files(fields[key], [(key, value.encode())])
        else:
            values[key] = value.removeprefix("@")
    return values | {key: from_files(fields[key], given, _ORDERS.get(dates or "")) for key, given in files.items()}
