"""Who does a CV step's work: a capable language model, or else the built-in ones. The run records which."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from ... import settings
from ...cv.llm.prompting import is_strong
from ...cv.model import Credit, Cv, Fact, Finding, Line
from ...cv.verify import check_lines
from ...cv.verify.prompted import check_with_model
from ...engine import Append, Context
from ...engine.errors import UnusableReply
from ...errors import ModelError

if TYPE_CHECKING:
    from ...models.small import SmallModels

Writes = dict[str, Any]
Answer = TypeVar("Answer")


class Work:
    """One step's work."""

    def __init__(self, task: str, context: Context, role: str = "reviewer", *, rules_alone: bool = False) -> None:
        self.context, self.rules_alone = context, rules_alone
        self._task, self._model = task, context.model(role)
        self._credit: Credit | None = None

    @property
    def credits(self) -> Writes:
        return {"credits": Append(self._credit)} if self._credit else {}

    @property
    def done_by(self) -> str:
        if self._credit and self._credit.used:
            return self._credit.model
        return "rules alone" if self.rules_alone else "built-in models"

    async def by_model(self, ask: Callable[[], Awaitable[Answer]], *, even_small: bool = False) -> Answer | None:
        """A poor reply must not leave the person worse off than no model would. An outage still ends the run."""
        if not self._model or not (even_small or is_strong(self._model)):
            return None
        try:
            answer = await ask()
        except UnusableReply as error:
            self.context.notice(f"{error} This step went on without it.")
            self._credit = Credit(task=self._task, model=self._model.name, used=False)
            return None
        self._credit = Credit(task=self._task, model=self._model.name, used=True)
        return answer

    async def small_models(self, *, multilingual: bool = False) -> "SmallModels | None":
        # A host that is sized for a provider's model has no room to open these when one reply fails.
        self.rules_alone = self.rules_alone or (is_strong(self._model) and not settings.is_local())
        if self.rules_alone:
            return None
        from ...models import small

        try:
            return await asyncio.to_thread(small.load, self.context.notice, multilingual=multilingual)
        except ModelError as error:
            self.context.notice(f"{error} Going on with rules alone, which notice less.")
            self.rules_alone = True
            return None

    async def check(
        self, lines: Sequence[Line], cv: Cv, facts: Sequence[Fact], instructions: str = ""
    ) -> list[Finding]:
        """The truth check, one finding a line: code for facts, and then the best judge of meaning that there is."""
        if not lines:
            return []
        found = await self.by_model(lambda: check_with_model(lines, cv, facts, self.context, instructions))
        if found is None:
            models = await self.small_models(multilingual=cv.language != "en")
            found = await asyncio.to_thread(check_lines, lines, cv, facts, models)
        return found
