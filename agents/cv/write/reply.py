"""The form in which a language model gives its rewrite. prompts/tailor.txt explains each field."""

from pydantic import BaseModel


class NewLine(BaseModel):
    sources: list[str]
    text: str


class Part(BaseModel):
    under: str
    heading: str = ""
    whole: bool = False
    bullets: bool = True
    lines: list[NewLine]
    why: str = ""


class Correction(BaseModel):
    id: str
    text: str


class Rewrite(BaseModel):
    employer: str = ""
    role: str = ""
    headline: NewLine | None = None
    parts: list[Part]
    order: list[str] = []
    corrections: list[Correction] = []
