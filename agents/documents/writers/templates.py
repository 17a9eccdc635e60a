"""The looks on offer. The PDF and the Word file are both set from these records, so they match."""

from dataclasses import dataclass, replace
from typing import Literal

from ...errors import InputError

SANS = ("Arial", "Liberation Sans", "Helvetica", "Nimbus Sans", "DejaVu Sans")
HUMANIST = ("Calibri", "Carlito", *SANS)
CHINESE_SANS = ("Noto Sans CJK SC", "Source Han Sans SC", "PingFang SC", "Microsoft YaHei", "WenQuanYi Micro Hei")
CHINESE_SERIF = ("Noto Serif CJK SC", "Source Han Serif SC", "Songti SC", "SimSun", *CHINESE_SANS)


@dataclass(frozen=True)
class Template:
    """Sizes are in points, and colours are RRGGBB."""

    description: str
    pdf_fonts: tuple[str, ...]  # the first that is installed and has the letter is used
    word_font: str
    word_chinese_font: str
    size: float
    word_size: float  # Word's font is not always the PDF's, and equal sizes can look unequal
    name_size: float
    heading_size: float
    accent: str
    centred: bool  # the name and contact lines
    heading_mark: Literal["rule", "light rule", "band"]
    margin: float
    air: float  # scales every gap
    muted: str = "4A4F57"
    least_size: float = 9  # when the text must fit
    tint: str = "FFFFFF"  # of the light rule or the band


@dataclass(frozen=True)
class Paper:
    title: str
    width: float
    height: float


TEMPLATES = {
    "modern": Template(
        description="Clean sans-serif type with navy headings",
        pdf_fonts=(*SANS, *CHINESE_SANS),
        word_font="Arial",
        word_chinese_font="Microsoft YaHei",
        size=10,
        word_size=10,
        name_size=25,
        heading_size=12,
        accent="1F3F6E",
        tint="B9C6D9",
        centred=False,
        heading_mark="light rule",
        margin=54,
        air=1,
    ),
    "classic": Template(
        description="Serif type in black, with a centred name",
        pdf_fonts=("Libertinus Serif", *CHINESE_SERIF),
        word_font="Times New Roman",
        word_chinese_font="SimSun",
        size=11.5,
        least_size=10,
        word_size=11,
        name_size=25,
        heading_size=12.5,
        accent="000000",
        muted="333333",
        centred=True,
        heading_mark="rule",
        margin=60,
        air=0.95,
    ),
    "compact": Template(
        description="Smaller type and margins, to fit more on a page",
        pdf_fonts=(*HUMANIST, *CHINESE_SANS),
        word_font="Calibri",
        word_chinese_font="Microsoft YaHei",
        size=9.5,
        word_size=10,
        name_size=20,
        heading_size=11,
        accent="14554F",
        tint="E6F0EE",
        centred=False,
        heading_mark="band",
        margin=42,
        air=0.7,
    ),
}
DEFAULT_TEMPLATE = "modern"

PAPERS = {"a4": Paper("A4", 595.28, 841.89), "letter": Paper("US Letter", 612, 792)}


# Each step keeps this share of the margins, the spacing and the type size that lie above the floor.
_STEPS = ((0.6, 0.7, 1), (0.3, 0.45, 1), (0.15, 0.3, 0.5), (0, 0.15, 0.25), (0, 0, 0))
_LEAST_MARGIN = 36  # half an inch, which every printer can manage
_LEAST_AIR = 0.3


def tighter_forms(template: Template) -> list[Template]:
    """The template, then ever tighter forms of it, down to what is still easy to read."""

    def between(floor: float, full: float, share: float) -> float:
        return floor + (full - floor) * share

    forms = [template]
    for margin, air, type_share in _STEPS:
        size = between(template.least_size, template.size, type_share)
        form = replace(
            template,
            margin=between(_LEAST_MARGIN, template.margin, margin),
            air=between(_LEAST_AIR, template.air, air),
            size=size,
            word_size=int(2 * template.word_size * size / template.size) / 2,  # Word has only half points
            heading_size=template.heading_size - (template.size - size),
            name_size=between(18, template.name_size, type_share),
        )
        forms.append(form)
    return forms


def look_up(template: str | Template, paper: str) -> tuple[Template, Paper]:
    if isinstance(template, str) and template not in TEMPLATES:
        raise InputError(f"There is no template called “{template}”. Choose one of: {', '.join(TEMPLATES)}.")
    if paper not in PAPERS:
        raise InputError(f"There is no paper size called “{paper}”. Choose one of: {', '.join(PAPERS)}.")
    return TEMPLATES[template] if isinstance(template, str) else template, PAPERS[paper]
