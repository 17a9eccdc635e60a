"""What the parts of a spec share. Field titles and descriptions are the words that forms show."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

from ..errors import InputError

Key = Annotated[str, StringConstraints(pattern=r"^[^\W\d_]\w*$", max_length=40)]
DottedKey = Annotated[str, StringConstraints(pattern=r"^[^\W\d_]\w*(\.\w+)*$", max_length=120)]
Line = Annotated[str, StringConstraints(max_length=300)]
Prose = Annotated[str, StringConstraints(max_length=8000)]

FieldPath = tuple[str | int, ...]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


@dataclass(frozen=True)
class Problem:
    """`path` leads through the spec's own data to the field at fault: `("flow", "steps", 0, "prompt")`."""

    path: FieldPath
    message: str
    place: str = field(default="", compare=False)  # the path in words, for someone who sees no file

    def __str__(self) -> str:
        where = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.path).lstrip(".")
        return f"{where}: {self.message}" if where else self.message


class SpecError(InputError):
    """A workflow, or what was given to it, has mistakes. Nothing was run."""

    def __init__(self, *problems: Problem) -> None:
        more = [f"There are {len(problems) - 5} more."] if len(problems) > 5 else []
        super().__init__(" ".join([*map(str, problems[:5]), *more]))
        self.problems = problems


def label_for(key: str) -> str:
    return key.replace("_", " ").capitalize()
