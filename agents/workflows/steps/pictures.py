"""Steps of the picture loop. The model counts, and code compares the count with what was asked for."""

import asyncio
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from ...engine import Context, Review, Step
from ...errors import ModelError

_LOOK = """Check this picture against the request below. List each thing that it asks for as one check. Where it asks \
for a number of things, give that number as "wanted", then count them in the picture one by one and give "counted". \
Say only what you see. Reply with JSON only, like:
{"checks": [{"asked": "red cups", "seen": "two cups on the left", "wanted": 3, "counted": 2, "holds": false}]}

The request: """


class Picture(BaseModel):
    text: str
    image: str
    number: int


class _Check(BaseModel):
    asked: str
    seen: str = ""
    wanted: int | None = None
    counted: int | None = None
    holds: bool

    @property
    def fault(self) -> str:
        if self.wanted is not None and self.counted != self.wanted:
            return f"{self.asked}: {'none' if self.counted is None else self.counted} counted, {self.wanted} wanted."
        return "" if self.holds else f"{self.asked}: {self.seen or 'not seen'}"


class _Checks(BaseModel):
    checks: list[_Check] = Field(min_length=1)


async def draw_picture(
    description: str,
    context: Context,
    image_model: str = "",
    review: Review | None = None,
    picture: Picture | None = None,
) -> dict[str, Any]:
    """Have an image model draw 'description', as 'picture'. It is told what was wrong with the last try."""
    from ...models.pictures import as_jpeg, open_studio

    studio = await open_studio(context.model(), context.model("reviewer"), image_model, context.notice)
    faults = "\n".join(review.gaps or [review.feedback]) if review else ""
    context.say(prompt := description + f"\n\nAn earlier try had these faults. Avoid them:\n{faults}" * bool(faults))
    encoded, usage = await studio.draw(prompt)
    context.count(studio.painter.model, usage)
    number = picture.number + 1 if picture else 1
    image = await asyncio.to_thread(as_jpeg, encoded)
    return {"picture": Picture(text=f"Try {number}: {prompt}", image=image, number=number)}


async def check_picture(description: str, picture: Picture, context: Context, image_model: str = "") -> dict[str, Any]:
    """Have a vision model check 'picture' against 'description', as a review."""
    from ...models.pictures import open_studio

    studio = await open_studio(context.model(), context.model("reviewer"), image_model, context.notice)
    if not picture.image.startswith("data:image/"):  # LiteLLM would fetch any other address
        raise ModelError("There is no picture to check.")
    for _ in range(2):
        reply, usage = await studio.look(_LOOK + description, picture.image)
        context.count(studio.viewer.name, usage)
        try:
            checks = _Checks.model_validate_json(reply).checks
        except ValidationError:
            continue
        gaps, met = [c.fault for c in checks if c.fault], [c.asked for c in checks if not c.fault]
        context.say("\n".join(f"- {gap}" for gap in gaps) or "It shows all that was asked for.")
        return {"review": {"score": len(met) / len(checks), "approved": not gaps, "gaps": gaps, "strengths": met}}
    raise ModelError("The vision model's reply could not be read, twice.")


STEPS = [
    Step(draw_picture, writes="picture", title="Draw the picture"),
    Step(check_picture, writes="review", title="Check the picture"),
]
