"""The few fixed words that Redraft itself writes into a CV or a letter, in each language that it can write."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

PAST_TENSE = r"(?:[a-z]{2,}ed|led|ran|built|wrote|taught|gave|took|kept|made|dealt|sold|drove|set|won|grew|oversaw)\b"
_NUMBERS = ("No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")


@dataclass(frozen=True)
class Phrasebook:
    headings: Mapping[str, str]
    skills_label: str
    separator: str
    last_separator: str
    paired: str
    titled_years: str
    years: str
    as_role: str  # may follow `years`
    stop: str
    gap: str  # between two sentences
    # Each of these lists ways to say one thing, the best first.
    including: Sequence[str]  # follows the years
    titled_topics: Sequence[str]
    topics: Sequence[str]
    background: Sequence[str]  # a second sentence of topics
    settings: Sequence[str]
    things: Sequence[str]
    knowledge: Sequence[str]
    credentials: Sequence[str]
    languages: Sequence[str]
    greeting: str
    opening: str
    at_job: str
    closing: str

    def spelt(self, number: int) -> str:
        """A sentence does not open with a small figure."""
        return _NUMBERS[number] if number < len(_NUMBERS) else str(number)

    def listed(self, items: Sequence[str]) -> str:
        # An item with its own "and" needs the serial comma to stay one item.
        last = self.last_separator
        if last == " and " and any(last in item for item in items):
            last = ", and "
        return last.join(filter(None, (self.separator.join(items[:-1]), items[-1])))


_BOOKS = {
    "en": Phrasebook(
        headings={
            "summary": "Summary",
            "skills": "Skills",
            "certificates": "Certificates",
            "languages": "Languages",
            "education": "Education",
            "other": "Additional information",
        },
        skills_label="Key skills: ",
        separator=", ",
        last_separator=" and ",
        paired="{} ({})",
        titled_years="{title} with {years} years of experience",
        years="{spelt} years of experience",
        as_role=" as {}",
        stop=".",
        gap=" ",
        including=(", including {}", ", covering {}"),
        titled_topics=("{title} with experience in {}",),
        topics=("Experienced in {}", "Experience in {}"),
        background=("Also experienced in {}", "Background in {}"),
        settings=("Has {}",),
        things=("Has worked with {}", "Experience with {}"),
        knowledge=("Knowledge of {}",),
        credentials=("Holds {}", "Qualifications: {}"),
        languages=("Fluent in {}",),
        greeting="Dear Hiring Manager,",
        opening="I am applying for the position of {job}.",
        at_job="In my role as {entry}:",
        closing="I would welcome the chance to talk about the role.\n\nYours faithfully,",
    ),
    "de": Phrasebook(
        headings={
            "summary": "Profil",
            "skills": "Kenntnisse",
            "certificates": "Zertifikate",
            "languages": "Sprachen",
            "education": "Ausbildung",
            "other": "Sonstiges",
        },
        skills_label="Schwerpunkte: ",
        separator=", ",
        last_separator=" und ",
        paired="{} ({})",
        titled_years="{title} mit {years} Jahren Berufserfahrung",
        years="{years} Jahre Berufserfahrung",
        as_role=" als {}",
        stop=".",
        gap=" ",
        including=(". Schwerpunkte: {}",),
        titled_topics=("Schwerpunkte: {}",),
        topics=("Schwerpunkte: {}",),
        background=(),
        settings=(),
        things=("Erfahrung mit {}",),
        knowledge=(),
        credentials=(),
        languages=(),
        greeting="Sehr geehrte Damen und Herren,",
        opening="hiermit bewerbe ich mich auf die Stelle „{job}“.",
        at_job="Aus meiner Tätigkeit als {entry}:",
        closing="Über die Einladung zu einem Gespräch freue ich mich.\n\nMit freundlichen Grüßen",
    ),
    "zh": Phrasebook(
        headings={
            "summary": "个人简介",
            "skills": "技能",
            "certificates": "证书",
            "languages": "语言能力",
            "education": "教育背景",
            "other": "其他",
        },
        skills_label="核心技能：",
        separator="、",
        last_separator="、",
        paired="{}（{}）",
        titled_years="{title}，拥有{years}年工作经验",
        years="拥有{years}年工作经验",
        as_role="",
        stop="。",
        gap="",
        including=("。相关经验：{}",),
        titled_topics=("相关经验：{}",),
        topics=("相关经验：{}",),
        background=(),
        settings=(),
        things=(),
        knowledge=(),
        credentials=(),
        languages=(),
        greeting="尊敬的招聘负责人：",
        opening="您好！我希望应聘{job}一职。",
        at_job="担任{entry}期间：",
        closing="期待有机会与您面谈。\n\n此致\n敬礼",
    ),
}


def can_write(language: str) -> bool:
    return language in _BOOKS


def phrasebook(language: str) -> Phrasebook:
    return _BOOKS.get(language, _BOOKS["en"])
