"""Drawing a picture, and having a vision model look at it, with the provider, key and allowance of a run's models."""

import base64
import io
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..engine import Model, Usage
from ..errors import InputError, ModelError
from . import shaping, wire
from .gateway import Gateway, patience_for
from .wire import Answer, Endpoint

PICTURE_TOKENS = 8000  # what one picture takes from an allowance that is counted in tokens
_LOOK_TOKENS = 4000
_USUAL_PAINTERS = {"openai": "gpt-image-1", "gemini": "gemini-2.5-flash-image"}
_LONGEST_SIDE = 1024
_MOST_PIXELS = 25_000_000
_OR_ELSE = "Choose a hosted model that takes pictures, such as one of OpenAI's or Google's. Nothing was sent."

Notice = Callable[[str, float | None], None]


class Studio:
    """Made by `open_studio`, once both abilities are known to be there."""

    def __init__(self, writer: Gateway, painter: Endpoint, viewer: Gateway) -> None:
        self._writer, self.painter, self.viewer = writer, painter, viewer

    async def draw(self, prompt: str) -> tuple[str, Usage]:
        """The picture in base64, as the provider sent it."""
        answer, seconds = Answer(), 3 * patience_for(self.painter)
        call = partial(wire.draw, self.painter, prompt, answer, seconds)
        charged = {"messages": prompt, "max_tokens": PICTURE_TOKENS}
        await self._writer.send(self.painter, charged, answer, call, lambda: seconds)
        return answer.text, answer.usage

    async def look(self, prompt: str, picture: str) -> tuple[str, Usage]:
        """JSON text."""
        parts = [{"type": "text", "text": prompt}, {"type": "image_url", "image_url": {"url": picture}}]
        options = {"messages": [{"role": "user", "content": parts}], "max_tokens": _LOOK_TOKENS}
        endpoint, answer = self.viewer.endpoint, Answer()
        patience = partial(patience_for, endpoint)
        call = partial(wire.ask, endpoint, options, answer, patience, lambda text: None)
        await self.viewer.send(endpoint, {"messages": prompt, "max_tokens": _LOOK_TOKENS}, answer, call, patience)
        return shaping.repaired(shaping.without_reasoning(answer.text)), answer.usage


async def open_studio(writer: Model | None, reviewer: Model | None, image_model: str, notice: Notice) -> Studio:
    """Raises InputError, before any call, unless the writer's provider can draw and the reviewer can see."""
    drawing, viewer = (getattr(model, "inner", model) for model in (writer, reviewer))
    if type(drawing) is not Gateway or type(viewer) is not Gateway:
        raise InputError(f"This model can neither draw nor see pictures. {_OR_ELSE}")
    provider = drawing.endpoint.provider
    name = image_model.strip().removeprefix(f"{provider}/")
    if drawing.endpoint.on_the_operator:  # the site pays, so the site chooses
        offered = os.environ.get("REDRAFT_OPERATOR_IMAGE_MODEL", "").strip().removeprefix(f"{provider}/")
        if not offered or name not in ("", offered):
            raise InputError("This site does not offer that image model. Use your own key. Nothing was sent.")
        name = offered
    # LiteLLM's list knows nothing of a private server's models, so there the person's naming one is believed.
    believed = bool(name and drawing.endpoint.address and not drawing.endpoint.free)
    painter = replace(drawing.endpoint, model=name or _USUAL_PAINTERS.get(provider, ""))
    seeing, painting = [await wire.describe(endpoint, notice) for endpoint in (viewer.endpoint, painter)]
    if not (seeing.get("supports_vision") if "mode" in seeing else believed and viewer.endpoint.address):
        raise InputError(f"{viewer.name} is not known to see pictures. {_OR_ELSE}")
    if not (painting.get("mode") == "image_generation" if painting else believed):
        problem = f"{painter.model} is not known to draw" if painter.model else f"No image model of {provider} is known"
        raise InputError(f"{problem}. Name an image model of the same provider. Nothing was sent.")
    return Studio(drawing, painter, viewer)


def as_jpeg(encoded: str) -> str:
    """A provider's picture as a data address. Each try is stored with its run, so it is made small."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(base64.b64decode(encoded)), formats=("PNG", "JPEG", "WEBP")) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise ValueError
            image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    except (OSError, ValueError, Image.DecompressionBombError):
        raise ModelError("The image model sent no picture that could be opened. Try again, or name another.") from None
    flat.convert("RGB").save(small := io.BytesIO(), "JPEG", quality=88)
    return "data:image/jpeg;base64," + base64.b64encode(small.getvalue()).decode()
