"""The usual wordings of CV headings. Readers use them to learn what a heading looks like in a given layout."""

import re
import unicodedata
from functools import lru_cache

# A heading has only topic words and qualifiers: "Clinical Experience" is one, "Experience Designer" is not.
_TOPICS = {
    "experience": "experience experiences employment career work positions appointments internships internship "
    "placements volunteering volunteer voluntary jobs roles berufserfahrung berufserfahrungen erfahrung erfahrungen "
    "werdegang beruf berufspraxis praxiserfahrung arbeitserfahrung praktika tätigkeiten laufbahn stationen ehrenamt "
    "expérience expériences experiencia experiência esperienza esperienze werkervaring parcours "
    "arbetslivserfarenhet doświadczenie",
    "education": "education educational academics qualifications schooling studies degrees coursework ausbildung "
    "bildung bildungsweg bildungsgang schulbildung berufsausbildung studium schule schullaufbahn formation educación "
    "formación diplômes istruzione opleiding opleidingen formations formação formazione études estudios utbildning "
    "wykształcenie",
    "skills": "skills skill skillset toolbox toolkit specialties specialities "
    "competencies competences competency expertise strengths technologies tools "
    "abilities proficiencies capabilities stack knowledge knowledges "
    "kenntnisse fähigkeiten kompetenz kompetenzen fertigkeiten "
    "stärken fachkenntnisse qualifikationen zusatzqualifikationen kernkompetenzen compétences habilidades competenze "
    "competencias competências vaardigheden umiejętności",
    "certificates": "certificates certificate certifications certification licences licenses licensure "
    "credentials training "
    "trainings courses accreditations registrations registration cpd zertifikate zertifizierungen weiterbildung "
    "weiterbildungen fortbildung fortbildungen kurse schulungen",
    "languages": "languages language sprachen sprachkenntnisse fremdsprachen langues idiomas lingue talen języki",
    "projects": "projects project portfolio projekte projekterfahrung projets proyectos",
    "summary": "summary profile objective objectives statement overview snapshot about introduction profil "
    "kurzprofil zusammenfassung berufsziel über perfil",
    "interests": "interests interest hobbies hobby passions pastimes interessen hobbys freizeit intérêts loisirs",
    "header": "contact contacts kontakt kontaktdaten",
    "other": "awards award honors honours honor recognition achievements accomplishments "
    "publications references referees activities "
    "memberships affiliations presentations talks patents highlights extracurricular miscellaneous links grants "
    "scholarships conferences involvement declaration auszeichnungen publikationen veröffentlichungen referenzen "
    "sonstiges engagement erfolge mitgliedschaften stipendien",
}
_TOPIC = {word: section for section, words in _TOPICS.items() for word in words.split()}
_QUALIFIERS = frozenset(
    """and of my me the other additional further relevant related professional personal key core main technical
    clinical teaching research academic industry recent previous selected select notable history background record
    details information info areas area executive computer it soft hard digital software leadership management
    community practical working military side open source spoken foreign tech special continuing extra curricular
    top campus social school self
    job earlier early current transferable interpersonal programming nursing sales engineering legal development set to
    und beruflicher berufliche berufliches schulische schulischer akademische akademischer persönliche persönliches
    weitere besondere sonstige praktische fachliche technische edv pc mich meine ehrenamtliches ehrenamtliche soziales
    soziale organisatorische aus fort et d centres professionnelle professionnelles profesional laboral
    professionnel profissional professionale professionali lavorativa lavorative académica zawodowe e y""".split()
)
_WHOLE = {
    "header": "basic information|basic info|"
    "personal details|personal information|personal info|personal data|details|persönliche daten|"
    "persönliche angaben|angaben zur person|zur person|persönliches|"
    "基本信息|个人信息|联系方式|基本资料|个人资料|联系我|联系信息",
    "experience": "where i ve worked|social practice|professional background|professional history|job history|"
    "工作经历|工作经验|职业经历|实习经历|"
    "实习经验|工作履历|任职经历|实践经历|社会实践|工作背景|从业经历|工作經歷|工作經驗|志愿经历|实践经验",
    "education": "academic background|academic history|academic record|akademischer werdegang|schulischer werdegang|"
    "教育背景|教育经历|学历|教育|学习经历|学历背景|教育經歷|學歷",
    "skills": "programming languages|systems|it|software|"
    "技能|专业技能|个人技能|技能特长|职业技能|技术栈|计算机技能|技能证书|"
    "技能清单|核心能力|相关技能|专业能力|專業技能|电脑技能",
    "certificates": "professional development|continuing education|professional qualifications|证书|资格证书|"
    "培训经历|职业资格|所获证书|荣誉证书|培训",
    "languages": "语言|语言能力|语言技能|外语能力|外语水平",
    "projects": "项目经历|项目经验|项目|科研经历|研究经历|个人项目|作品集",
    "summary": "who i am|self evaluation|self appraisal|job intention|career goal|career goals|"
    "summary of qualifications|job applied for|position applied for|desired position|"
    "desired employment|desired employment occupational field|"
    "个人简介|自我评价|个人总结|求职意向|个人优势|简介|自我介绍|职业目标|个人评价|"
    "个人概述|关于我|求职目标|自我描述|自我評價",
    "interests": "outside work|outside of work|free time|spare time|兴趣爱好|爱好|个人爱好|个人兴趣|兴趣",
    "other": "additional information|additional|profiles|social media|find me online|"
    "other information|further information|other|research|"
    "获奖情况|奖励|荣誉奖项|获奖经历|"
    "所获荣誉|荣誉|奖项|校园经历|发表论文|出版物|其他|其他信息|附加信息|推荐人",
}
_PHRASE = {phrase.replace(" ", ""): section for section, phrases in _WHOLE.items() for phrase in phrases.split("|")}
# Chinese headings are mostly a topic followed by a word such as 经历 or 情况.
_CHINESE_TOPICS = {
    "experience": "工作 职业 职场 实习 实践 任职 从业 志愿 兼职", "education": "教育 学历 学习",
    "skills": "技能 特长 专长 能力 技术",
    "certificates": "证书 资格 培训 资质", "languages": "语言 外语", "projects": "项目 科研 研究 作品",
    "interests": "兴趣 爱好", "other": "荣誉 奖励 奖项 获奖 校园 校内 在校 社团 论文 专利 竞赛 学术",
}  # fmt: skip
_NEVER_ALONE = frozenset(
    {
        "certificate",
        "award",
        "honor",
        "project",
        "volunteer",
        "voluntary",
        "educational",
        "skill",
        "über",
        "stack",
        "statement",
    }
)
_WEAK = frozenset({"career", "work", "volunteer", "voluntary"})  # "Career Summary" is a summary
_ENDINGS = frozenset("work career history statement set mich background stack record".split())


@lru_cache(maxsize=4096)
def section_of(text: str) -> str | None:
    """The section that this line would head ("experience", "skills", ...), or None if it is no usual heading."""
    if len(text) > 70:
        return None
    plain = unicodedata.normalize("NFKC", text).lower().strip()
    plain = re.sub(
        r"^(?:\d{1,2}[.)]?\s|[ivx]{1,4}\.\s|[一二三四五六七八九十]、)|\((?:cont\w*\.?|selected|\d{1,2})\)$", "", plain
    )
    if re.search(r"[\d@]|:\s*\w|(?:[.。&]|\b[au]nd)$", plain):
        return None
    words = re.findall(r"[a-zß-ɏ]+|[^\W_a-zß-ɏ]+", plain)
    if phrase := _PHRASE.get("".join(words)):
        return phrase
    if chinese := "".join(re.findall("[一-鿿]", plain)):  # often with a translation beside it
        parts = [_PHRASE.get(part) or _compound(part) for part in re.split("[与及和]", chinese)]
        rest = re.sub("[一-鿿]", "", plain)
        return parts[0] if all(parts) and _could_translate(rest) else None
    if len(words) > 3 and all(len(word) == 1 for word in plain.split()):  # letter-spaced, perhaps with no wider gap
        joined = "".join(words)
        splits = (f"{joined[:cut]} {joined[cut:]}" for cut in range(2, len(joined) - 1))
        return section_of(joined) or next(filter(None, map(section_of, splits)), None)
    if len(words) > 6 or not all(word in _TOPIC or word in _QUALIFIERS for word in words):
        return None
    topics = [word for word in words if word in _TOPIC]
    if not topics or (len(words) == 1 and words[0] in _NEVER_ALONE):
        return None
    if set(topics) <= _WEAK | _NEVER_ALONE and words[-1] not in _ENDINGS:
        return None  # "Project Management", "Career Development"
    if words[:2] == ["summary", "of"] and topics[1:]:
        return _TOPIC[topics[1]]
    return _TOPIC[next((word for word in topics if word not in _WEAK), topics[0])]


def heads_contacts(text: str) -> bool:
    """Wordings that head the contact details when set as a heading, but are more often a mere label."""
    return text.casefold().rstrip(":!") in ("address", "adresse", "anschrift", "info", "get in touch", "reach me")


def split_run_in(line: str) -> list[str]:
    """A heading that shares its line, as in "EXPERIENCE<tab>Cook, The Mill", and the rest. Otherwise the line."""
    found = re.match(r"\s*+([^\t]{2,40}?)(?: *+\t| {3})\s*+(?=\S)", line)
    if not found or section_of(line):
        return [line]
    section = section_of(found[1])
    # "Software<tab>Excel" is a row of a table of skills.
    is_heading = found[1].isupper() or section in ("experience", "education", "summary")
    return [found[0], line[found.end() :]] if section and is_heading and len(found[1]) > 3 else [line]


def _could_translate(text: str) -> bool:
    """Templates translate their Chinese headings loosely, so one word of a heading is enough."""
    words = re.findall("[a-z]+", text)
    known = any(word in _TOPIC or word in _QUALIFIERS for word in words)
    return not words or (known and len(words) <= 3) or bool(section_of(text))


def _compound(text: str) -> str | None:
    ending = "经历|经验|背景|情况|履历|活动|成果|证书|奖励|奖项|荣誉|技能|特长|专长|实践|培训|评价|水平"
    match = re.fullmatch(f"(?:个人|主要|相关|专业|其他|毕业|掌握|所获|我的)?(..)({ending})?", text)
    if not match or len(text) < 4 or (match[1] == "工作" and match[2] in ("成果", "技能")):
        return None
    return next((section for section, topics in _CHINESE_TOPICS.items() if match[1] in topics.split()), None)
