"""The one description of a workflow, ready-made or built. It is untrusted data: bounded, with nothing evaluated."""

from collections.abc import Mapping
from typing import Any, Literal, Self

import yaml
from pydantic import Field, JsonValue, ValidationError, model_validator
from pydantic_core import ErrorDetails

from .nodes import AgentSpec, NodeSpec, RouterSpec, children, walk
from .parts import DottedKey, FieldPath, Key, Line, Part, Problem, SpecError, label_for

VERSION = 1
MAX_CHARACTERS = 200_000
MAX_STEPS = 80
MAX_NESTING = 8
_MAX_YAML_DEPTH = 40

_EXPECTED = {
    "int": "a whole number", "float": "a number", "finite": "a number", "bool": "yes or no", "string": "text",
    "list": "a list", "dict": "a group of settings", "model": "a group of settings",
}  # fmt: skip

InputKind = Literal[
    "text", "line", "code", "list", "number", "integer", "score", "yes_no", "choice", "documents", "table", "prices",
    "sheet", "database", "feed", "json",
]  # fmt: skip
View = Literal[
    "text", "diff", "code", "route", "passages", "sql", "prices", "cv", "conversation", "table", "page", "pictures"
]


class InputSpec(Part):
    """Something that the person gives. It is required unless it has a default or is optional."""

    name: Key = Field(title="Name")
    kind: InputKind = Field("text", title="Kind")
    label: Line = Field("", title="Label")
    help: Line = Field("", title="Hint")
    optional: bool = Field(False, title="May be left empty")
    default: JsonValue = Field(None, title="Default")
    sample: JsonValue = Field(None, title="Sample")
    sample_files: list[Line] = Field([], max_length=10, title="Sample files that come with Redraft")
    choices: list[Line] = Field([], max_length=100, title="Choices")
    minimum: float | None = Field(None, ge=-1e12, le=1e12, title="Lowest")
    maximum: float | None = Field(None, ge=-1e12, le=1e12, title="Highest")
    max_length: int = Field(100_000, ge=1, le=1_000_000, title="Most characters")

    @property
    def title(self) -> str:
        return self.label or label_for(self.name)

    @property
    def required(self) -> bool:
        return self.default is None and not self.optional


class WorkflowSpec(Part):
    version: Literal[1] = 1
    name: str = Field(pattern=r"^\w[\w-]*$", max_length=60, title="Short name")
    title: Line = Field(min_length=1, title="Title")
    description: str = Field("", max_length=1000, title="What it does")
    note: str = Field("", max_length=1000, title="Caution shown with the form and the result")
    inputs: list[InputSpec] = Field([], max_length=30, title="Inputs")
    flow: NodeSpec
    output: DottedKey | dict[Key, DottedKey] = Field(title="Result", description="One result, or several by name.")
    view: View = Field("text", title="Show the result as")

    @property
    def needs_llm(self) -> bool:
        return any(
            isinstance(node, AgentSpec | RouterSpec) or getattr(node, "use", "") in ("draw_picture", "check_picture")
            for _, node in walk(self.flow)
        )

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        if sum(1 for _ in walk(self.flow)) > MAX_STEPS:
            raise ValueError(f"A workflow can have at most {MAX_STEPS} steps.")
        if _nesting(self.flow) > MAX_NESTING:
            raise ValueError(f"Steps can be nested at most {MAX_NESTING} deep.")
        if len(self.model_dump_json(exclude_defaults=True)) > MAX_CHARACTERS:
            raise ValueError(f"A workflow can have at most {MAX_CHARACTERS:,} characters.")
        return self


def _nesting(node: NodeSpec) -> int:
    return 1 + max((_nesting(child) for _, child in children(node)), default=0)


def parse_spec(yaml_text: str) -> WorkflowSpec:
    """Read a spec's shape, or raise SpecError. `check` then tells whether its steps fit together."""
    if len(yaml_text) > MAX_CHARACTERS:
        raise _refusal(f"This file is too long for a workflow: the limit is {MAX_CHARACTERS:,} characters.")
    try:
        _require_plain(yaml_text)
        data = yaml.load(yaml_text, _Loader)
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"It goes wrong at line {mark.line + 1}: look there for" if mark else "Look for"
        advice = f"{where} a missing quotation mark or bracket, a stray colon, or a line that is out of step."
        raise _refusal(f"This file is not laid out as a workflow (YAML) should be. {advice}") from None
    return spec_from(data)


def spec_from(data: object) -> WorkflowSpec:
    """As `parse_spec`, from plain data such as a form's."""
    if not isinstance(data, Mapping) or not data.keys() & WorkflowSpec.model_fields.keys() - {"name", "description"}:
        raise _refusal("This is not a workflow: it should have a name, a title, a flow and an output.")
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise SpecError(Problem(("version",), "This workflow was made by a newer Redraft. Upgrade to open it."))
    try:
        return WorkflowSpec.model_validate(data)
    except ValidationError as error:
        found: dict[FieldPath, str] = {}
        for detail in error.errors():
            found.setdefault(_path(data, detail["loc"]), _message(detail))
        raise SpecError(*(Problem(path, message, _in_words(data, path)) for path, message in found.items())) from None


def dump_spec(spec: WorkflowSpec) -> str:
    """YAML that `parse_spec` reads back as the same spec."""
    data = {"version": spec.version} | _without_defaults(spec)
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)


def _without_defaults(value: Any) -> Any:
    if isinstance(value, Part):
        fields = type(value).model_fields
        return {key: _without_defaults(item) for key, item in value if key == "kind" or item != fields[key].default}
    return [_without_defaults(item) for item in value] if isinstance(value, list) else value


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """YAML would silently keep the later of two settings with one name."""
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                raise _refusal(f"'{key.value[:40]}' is given twice, at line {key.start_mark.line + 1}. Keep one.")
            seen.add(key.value)
        return super().construct_mapping(node, deep)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _require_plain(yaml_text: str) -> None:
    """Reads the event stream only, so that an alias bomb or a deep nest is refused before anything is built."""
    depth = 0
    for event in yaml.parse(yaml_text, Loader=yaml.SafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            raise _refusal("A workflow cannot use YAML aliases (*name) or tags (!name). Write the values out.")
        if depth > _MAX_YAML_DEPTH:
            raise _refusal("This file is nested too deeply for a workflow.")


def _refusal(message: str) -> SpecError:
    return SpecError(Problem((), message))


def _path(data: Any, location: FieldPath) -> FieldPath:
    """Pydantic's location without the names of union members, which are not in the data."""
    path: list[str | int] = []
    tag_next = False
    for index, part in enumerate(location):
        if tag_next and part == data.get("kind"):
            tag_next = False
        elif part in (range(len(data)) if isinstance(data, list) else data if isinstance(data, Mapping) else ()):
            path.append(part)
            data = data[part]
            tag_next = isinstance(data, Mapping)
        elif isinstance(data, Mapping) and index == len(location) - 1 and str(part).isidentifier():
            path.append(part)
    return tuple(path)


def _in_words(data: Any, path: FieldPath) -> str:
    """The setting, and the step or input that it belongs to."""
    owner = ""
    for part in path[:-1]:
        data = data[part]
        owner = f" of '{data['name']}'" if isinstance(data, Mapping) and isinstance(data.get("name"), str) else owner
    settings = [part for part in path if isinstance(part, str)]
    return f"'{settings[-1].replace('_', ' ')}'{owner}" if settings else ""


def _message(detail: ErrorDetails) -> str:
    context = detail.get("ctx", {})
    match detail["type"]:
        case "missing" | "string_too_short":
            return "Fill this in."
        case "too_short":
            return "Add at least one."
        case "extra_forbidden":
            return "There is no such setting. Check its spelling."
        case "string_pattern_mismatch":
            return "Use one word that starts with a letter, such as first_draft."
        case "union_tag_not_found":
            return "Say which kind this is, with 'kind'."
        case "union_tag_invalid":
            return f"The kind must be one of {context['expected_tags']}."
        case "value_error":
            return str(context["error"])
        case "less_than_equal" if context["le"] == 1:
            return "This can be at most 1. Write 80 out of 100 as 0.8."
        case "less_than_equal":
            return f"This can be at most {context['le']:,.15g}."
        case "greater_than_equal":
            return f"This must be at least {context['ge']:,.15g}."
        case "greater_than":
            return f"This must be more than {context['gt']:,.15g}."
        case "string_too_long":
            return f"This is too long. It can have {context['max_length']:,} characters."
        case "too_long":
            return f"There can be at most {context['max_length']:,} of these."
        case "literal_error":
            return f"This must be {context['expected']}."
    expected = _EXPECTED.get(detail["type"].partition("_")[0])
    return f"This must be {expected}." if expected else "This setting cannot have that value."
