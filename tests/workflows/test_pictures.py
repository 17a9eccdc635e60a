import base64
import io

import pytest
from PIL import Image

from agents.engine import run
from agents.errors import InputError, ModelError
from agents.models.choice import ModelChoice, connect
from agents.models.pictures import PICTURE_TOKENS
from agents.workflows.build import prepare
from agents.workflows.catalog import load
from tests.scripted_server import ScriptedServer


def png(colour):
    Image.new("RGB", (8, 8), colour).save(data := io.BytesIO(), "PNG")
    return base64.b64encode(data.getvalue()).decode()


def counted(number):
    return {"checks": [{"asked": "bananas", "wanted": 5, "counted": number, "holds": True}]}


async def draw(model, **inputs):
    prepared = prepare(load("picture"), {"description": "Five bananas", **inputs})
    return await run(prepared.node, prepared.inputs, model=model, output=prepared.output)


async def test_it_draws_again_until_the_count_is_right_and_each_call_is_metered(monkeypatch):
    monkeypatch.setenv("REDRAFT_OPERATOR_IMAGE_MODEL", "gpt-image-1")
    charged = []
    with ScriptedServer(png("red"), counted(4), png("yellow"), counted(5)) as server:
        model = connect(server.choice(model="gpt-4o"))
        model.charge_to_operator(
            lambda call: lambda usage: charged.append(usage.tokens if usage else call["max_tokens"]), 100
        )
        result = await draw(model)
    assert (result.passed, [entry.review.score for entry in result.reviews], result.usage.calls) == (True, [0, 1], 4)
    assert "4 counted, 5 wanted" in server.requests[2].body["prompt"]
    assert server.requests[3].body["messages"][0]["content"][1]["image_url"]["url"] == result.output["image"]
    assert charged == [PICTURE_TOKENS, 120] * 2


@pytest.mark.parametrize(
    ("name", "painter", "words"),
    [("gpt-3.5-turbo", "", "see pictures"), ("gpt-4o", "gpt-4o", "not known to draw"), ("local", "", "neither")],
)
async def test_a_model_that_cannot_draw_or_see_is_refused_before_any_call(name, painter, words):
    with ScriptedServer() as server:
        choice = ModelChoice(name=name) if name == "local" else server.choice(model=name)
        result = await draw(connect(choice), image_model=painter)
    assert isinstance(result.error.__cause__, InputError) and words in result.stop.reason


async def test_nothing_is_drawn_past_an_allowance_or_with_a_model_that_the_site_does_not_offer(monkeypatch):
    def spent(call):
        raise ModelError("Used up.")

    monkeypatch.setenv("REDRAFT_OPERATOR_IMAGE_MODEL", "gpt-image-1")
    with ScriptedServer() as server:
        model = connect(server.choice(model="gpt-4o"))
        model.charge_to_operator(spent, 100)
        assert "Used up." in (await draw(model)).stop.reason
        assert "does not offer" in (await draw(model, image_model="dall-e-3")).stop.reason
