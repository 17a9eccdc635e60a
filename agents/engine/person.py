"""A step that a person takes. The run ends at it with a question, and a later run goes on from the answer."""

from typing import Any

from pydantic import BaseModel

from .context import Context
from .events import Question, Stop
from .node import Interrupt, Outcome, Place
from .prompt import fill, readable, variables
from .state import Append, State, Writes
from .step import Leaf, digest

PERSON = "person"  # the speaker of their turns in `messages`
_WAITING = Stop(code="waiting", reason="Waiting for your answer.")
_DONE = Stop(code="done", reason="All steps are done.", passed=True)


class Person(Leaf):
    """Asks `prompt` about the value at `document`, and writes the answer: text, or a record that fits `schema`.

    A run that waits at an `optional` step, such as a follow-up question, has passed.
    """

    def __init__(
        self,
        name: str,
        prompt: str,
        *,
        output: str,
        schema: type[BaseModel] | None = None,
        document: str | None = None,
        optional: bool = False,
        title: str | None = None,
    ) -> None:
        super().__init__(name, title, variables(prompt) | ({document: True} if document else {}), [output, "messages"])
        self._prompt, self._output, self._schema, self._document = prompt, output, schema, document
        self.optional = optional

    async def run(self, state: State, place: Place) -> Outcome:
        inputs = {key: state[key] for key in self.reads if key in state}
        # An answer belongs to what was shown, so a changed text is asked about again.
        if (place.address, input_hash := digest(inputs)) in place.execution.answers:
            return await super().run(state, place)
        text, version = fill(self._prompt, inputs), inputs.get(self._document or "")
        shape = self._schema.model_json_schema() if self._schema else {"properties": {}}
        fields = (shape if "properties" in shape else shape["$defs"][shape["$ref"].rpartition("/")[2]])["properties"]
        question = Question(address=place.address, input_hash=input_hash, text=text, version=version, fields=fields)
        return Outcome({}, Interrupt(_DONE if self.optional else _WAITING, question=question))

    async def work(self, inputs: dict[str, Any], context: Context) -> Writes:
        value = context.answers[context.address, digest(inputs)]
        context.say(said := readable(value))
        value = self._schema.model_validate(value).model_dump(mode="json") if self._schema else said
        return {self._output: value, "messages": Append({"agent": PERSON, "text": said})}
