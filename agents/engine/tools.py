"""Functions that an agent may call."""

import asyncio
import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, get_type_hints

from pydantic import ValidationError, create_model
from pydantic_core import to_jsonable_python

from .errors import ToolError
from .model import ToolSpec


class Tool:
    """The docstring describes it to the model. Parameters in `reads` come from the state, the rest from the model."""

    def __init__(self, function: Callable[..., Any], *, reads: Iterable[str] = (), name: str | None = None) -> None:
        self.name = name or function.__name__
        self.reads = tuple(reads)
        self._function = function
        hints = get_type_hints(function, include_extras=True)
        fields: dict[str, Any] = {
            key: (hints.get(key, str), ... if parameter.default is parameter.empty else parameter.default)
            for key, parameter in inspect.signature(function).parameters.items()
            if key not in self.reads
        }
        self.spec = ToolSpec(self.name, inspect.getdoc(function) or "", create_model(self.name, **fields))

    async def call(self, arguments: Mapping[str, Any], inputs: Mapping[str, Any]) -> Any:
        try:
            given = dict(self.spec.parameters.model_validate(arguments))
        except ValidationError as error:
            problem = error.errors()[0]
            raise ToolError(f"Argument {'.'.join(map(str, problem['loc']))}: {problem['msg']}") from None
        result = await asyncio.to_thread(self._function, **given, **{key: inputs[key] for key in self.reads})
        return to_jsonable_python(await result if inspect.isawaitable(result) else result)


def _exit_loop() -> None:
    """Call this only when the work needs no more changes. It ends the loop."""


exit_loop = Tool(_exit_loop, name="exit_loop")
