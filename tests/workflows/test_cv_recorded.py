"""A strong model's real replies for the warehouse example, as it gave them, must go on giving the same CV."""

import json
from pathlib import Path

from agents.engine import Reply
from tests.cv_support import UNTIDY, draft, scores, tailored

RECORDED = Path(__file__).with_name("recorded")


class Recorded:
    name = "recorded"

    def __init__(self, path):
        self.replies = json.loads(path.read_text(encoding="utf-8"))

    async def complete(self, request, stream):
        return Reply(json.dumps(self.replies[request.schema.__name__].pop(0)))


async def test_the_warehouse_example_comes_out_as_recorded():
    model = Recorded(RECORDED / "warehouse.json")
    result = await tailored(*UNTIDY, model=model, target=0.8)
    assert draft(result).text == (RECORDED / "warehouse.txt").read_text(encoding="utf-8")
    assert scores(result)[0] < 0.8 <= scores(result)[-1]
    assert {change.status for change in draft(result).changes} == {"applied"}
    assert not any(model.replies.values())
