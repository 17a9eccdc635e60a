"""The truth check for the app: with this owner's choice of model, allowance and masking. It stores no text."""

from collections.abc import Mapping

from ...cv.llm.privacy import details_to_hide
from ...cv.model import Cv, Finding
from ...models.download import Progress
from ...workflows.checking import check_versions
from ..access import policy
from ..execution.executor import models_for
from ..store.database import database
from ..store.records import RunSettings


def check_for(
    owner: str, original: Cv, edited: Cv, settings: RunSettings, keys: Mapping[str, str], progress: Progress
) -> list[Finding]:
    checker = settings.reviewer or settings.writer
    is_remote = checker.is_remote or policy.as_sent(checker).is_remote
    private = details_to_hide({"cv": [original.text, edited.text]}) if is_remote else ()
    model = models_for(database(), owner, RunSettings(writer=checker), keys, private).get("writer")
    return check_versions(original, [edited], model, progress)[0]
