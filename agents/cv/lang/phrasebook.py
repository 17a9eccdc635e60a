"""The few fixed words that Redraft itself writes into a CV or a letter, in each language that it can write."""

from collections.abc import Mapping
from dataclasses import dataclass

PAST_TENSE = r"(?:[a-z]{2,}ed|led|ran|built|wrote|taught|gave|took|kept|made|dealt|sold|drove|set|won|grew|oversaw)\b"


@dataclass(frozen=True)
class Phrasebook:
    headings: Mapping[str, str]
    skills_label: str
    separator: str
    greeting: str
    opening: str
    at_job: str
    closing: str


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
