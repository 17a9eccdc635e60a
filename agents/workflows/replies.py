"""The shapes that an agent's reply can have, and the schema that holds a model to each."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    FiniteFloat,
    TypeAdapter,
    WithJsonSchema,
    create_model,
    model_serializer,
    model_validator,
)

from ..engine.review import Review, read_score
from .parts import Key, Line, Part, label_for

_FEEDBACK_LENGTH = 500


class TextReply(Part):
    """Free text."""

    kind: Literal["text"] = "text"


class ReplyField(Part):
    name: Key = Field(title="Name")
    type: Literal["text", "number", "yes_no", "choice", "list"] = Field("text", title="Holds")
    description: Line = Field("", title="What to put in it")
    choices: list[Line] = Field([], max_length=50, title="Choices")
    max_length: int = Field(300, ge=1, le=1500, title="Most characters")
    max_items: int = Field(5, ge=1, le=50, title="Most items")

    @model_validator(mode="after")
    def _has_choices(self) -> Self:
        if self.type == "choice" and not self.choices:
            raise ValueError("Give at least one choice.")
        return self


class FieldsReply(Part):
    """Named fields, which later steps read as {result.field}."""

    kind: Literal["fields"] = "fields"
    fields: list[ReplyField] = Field(min_length=1, max_length=20, title="Fields")

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        _require_distinct([field.name for field in self.fields])
        return self


class VerdictReply(Part):
    """Feedback, and approved or not."""

    kind: Literal["verdict"] = "verdict"


class ScoreReply(Part):
    """Feedback and one score."""

    kind: Literal["score"] = "score"
    out_of: int = Field(10, ge=1, le=100, title="Out of")


class Criterion(Part):
    name: Key = Field(title="Name")
    description: Line = Field("", title="What earns a high mark")
    weight: float = Field(1, gt=0, le=100, title="Weight")


class RubricReply(Part):
    """Feedback and a mark for each criterion. The weighted score is worked out in code."""

    kind: Literal["rubric"] = "rubric"
    criteria: list[Criterion] = Field(min_length=1, max_length=12, title="Criteria")
    out_of: int = Field(10, ge=1, le=100, title="Each mark is out of")

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        _require_distinct(["feedback", *(criterion.name for criterion in self.criteria)])
        return self


ReplySpec = Annotated[TextReply | FieldsReply | VerdictReply | ScoreReply | RubricReply, Field(discriminator="kind")]
PersonReply = Annotated[TextReply | VerdictReply | ScoreReply, Field(discriminator="kind")]
REVIEWS = (VerdictReply, ScoreReply, RubricReply)
_REPLY: TypeAdapter[ReplySpec] = TypeAdapter(ReplySpec)


def _require_distinct(names: Sequence[str]) -> None:
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"The name '{repeated[0]}' is already taken. Choose another.")


def reply_guide(reply: ReplySpec) -> str:
    """The reply's shape in words, since a local model is held to the schema but never sees it."""
    match reply:
        case TextReply():
            return ""
        case FieldsReply():
            lines = [f"- {field.name}: {field.description or label_for(field.name)}" for field in reply.fields]
        case VerdictReply():
            lines = ["- feedback: what must change, in one or two sentences", "- approved: true or false"]
        case ScoreReply():
            lines = ["- feedback: what to improve, in one or two sentences", f"- score: from 0 to {reply.out_of}"]
        case RubricReply():
            lines = ["- feedback: the one thing to improve most, in one sentence"]
            lines += [f"- {c.name}: a mark from 0 to {reply.out_of}. {c.description}".strip() for c in reply.criteria]
    return "\n".join(["Reply in JSON with:", *lines])


def reply_schema(reply: ReplySpec) -> type[BaseModel] | None:
    return _schema_for(reply.model_dump_json())


@lru_cache(maxsize=256)  # making a class takes milliseconds, and a workflow is assembled at every check
def _schema_for(reply_json: str) -> type[BaseModel] | None:
    reply = _REPLY.validate_json(reply_json)
    feedback = {"feedback": _text(_FEEDBACK_LENGTH)}
    match reply:
        case TextReply():
            return None
        case FieldsReply():
            return _schema({field.name: _field_type(field) for field in reply.fields}, dict)
        case VerdictReply():
            return _schema(feedback | {"approved": Annotated[bool, BeforeValidator(_verdict)]}, dict)
        case ScoreReply():
            return _schema(feedback | {"score": _mark(reply.out_of)}, dict)
        case RubricReply():
            marks = {criterion.name: _mark(reply.out_of) for criterion in reply.criteria}
            return _schema(feedback | marks, lambda values: _weighed(reply.criteria, values))


def _weighed(criteria: Sequence[Criterion], values: dict[str, Any]) -> dict[str, Any]:
    points = {criterion.name: values[criterion.name] * criterion.weight for criterion in criteria}
    return {
        "feedback": values["feedback"],
        "score": round(sum(points.values()) / sum(criterion.weight for criterion in criteria), 9),
        "marks": {criterion.name: f"{points[criterion.name]:.3g} of {criterion.weight:g}" for criterion in criteria},
    }


class _Shaped(BaseModel):
    shape: ClassVar[Callable[[dict[str, Any]], dict[str, Any]]]

    @model_serializer
    def _written(self) -> dict[str, Any]:
        fields = type(self).model_fields
        return type(self).shape({str(field.alias): getattr(self, name) for name, field in fields.items()})


def _schema(types: dict[str, Any], shape: Callable[[dict[str, Any]], dict[str, Any]]) -> type[BaseModel]:
    # Aliases, so that a field may be called "copy" or "model_config".
    fields: dict[str, Any] = {f"field_{n}": (hint, Field(alias=name)) for n, (name, hint) in enumerate(types.items())}
    schema = create_model("Reply", __base__=_Shaped, **fields)
    schema.shape = shape
    return schema


def _text(length: int) -> Any:
    # Lengths keep a small model from running on. A longer reply from another model is not an error.
    return Annotated[str, WithJsonSchema({"type": "string", "maxLength": length})]


def _mark(out_of: int) -> Any:
    read = BeforeValidator(lambda value: read_score(value, out_of))
    return Annotated[float, read, WithJsonSchema({"type": "integer", "minimum": 0, "maximum": out_of})]


def _verdict(value: object) -> object:
    return Review.model_validate({"approved": value}).approved if isinstance(value, str) else value


def _field_type(field: ReplyField) -> Any:
    if field.type == "choice":
        choices: Any = tuple(field.choices)
        return Literal[choices]
    if field.type == "list":
        items = {"type": "string", "maxLength": field.max_length}
        return Annotated[list[str], WithJsonSchema({"type": "array", "items": items, "maxItems": field.max_items})]
    return {"text": _text(field.max_length), "number": FiniteFloat, "yes_no": bool}[field.type]
