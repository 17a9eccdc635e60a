"""Words that hint at what a part of a head line is. Shape and order decide where they are silent."""

import re

ROLE = re.compile(
    r"(?i)\b(?:manager|engineer|developer|nurse|assistant|analyst|designer|director|officer|consultant|teacher|chef|"
    r"accountant|administrator|coordinator|driver|supervisor|intern|executive|associate|lead|"
    r"scientist|architect|representative|advis[eo]r|operator|operative|clerk|president|founder|worker|"
    r"\w{2,}(?:ician|(?:[acegmnpor]|al|[yi]l)ist)(?<!christ)|cashier|cook|controller|planner|secretary|paralegal|apprentice|trainee|mechanic|"
    r"lecturer|researcher|programmer|bookkeeper|waiter|waitress|bartender|\w*(?:leiter|entwickler|ingenieur|berater|pfleger|techniker|arbeiter)(?:in)?|"
    r"\w*kauf(?:mann|frau)|\w*fachkraft)\b|经理|工程师|会计|主管|专员|助理|护士|总监"
)
ORGANISATION = re.compile(
    r"\b(?:Ltd|Limited|Inc|LLC|LLP|plc|PLC|Corp|Co|GmbH|AG|KG|e\.V|S\.A|B\.V|University|College|School|Hospital|Trust|"
    r"Institute|Universität|Hochschule|Klinikum)\b|(?:公司|大学|学院|医院|集团|银行)(?![一-鿿])"
)
QUALIFICATION = re.compile(
    r"\b(?:[BM]\.?(?:Sc|A|S|Eng|Ed)|MBA|Ph\.?D|LL[BM]|PGCE|[NS]VQ|HN[CD]|BTEC|GCSEs?|Abitur)\b|"
    r"(?i:\b(?:bachelor|master(?:'s| of)|diploma|degree|"
    r"certificate|licen[cs]e|a[- ]levels?|edition|studying|first aid)\b)"
)
SCHOOL = re.compile(
    r"(?i)universi|college|school|institut|academy|schule|akademie|[ée]cole|lyc[ée]e|大学|学院|学校|中学"
)
BREAK = re.compile(r"(?i)\b(?:break|leave|gap|sabbatical|unemployed|travell?ing|elternzeit|congé|excedencia)\b")
OWN_ACCOUNT = re.compile(r"(?i)\b(?:freelance|self[- ]employed|independent|selbstst?ändig|freiberuflich)\b")
# How the names of occupations end. So do many surnames and firms, so this only settles a choice between parts.
AGENT = re.compile(r"(?i)\w\w(?:[eo]r|ist[ae]?|ian|[ae]nte?|ive|man|eur|euse|rice|ora|erin|ee)(?: [IV]{1,3})?$")
DURATION = re.compile(r"(?i)\(?\b\d+ (?:yrs?|years?|mos?|months?)(?: \d+ (?:mos?|months?))?\)?$")
WAY_OF_WORKING = re.compile(
    r"(?i)(?:(?:fully )?remote|hybrid|on[- ]?site|(?:full|part)[- ]time|contract|temporary|permanent|(?:voll|teil)zeit)"
)
PLACE = re.compile(r"[A-ZÀ-Þ][\w .'-]{1,25} ?, (?:[A-Z]{2}|USA|UAE)(?: \d{5})?\b")
FIELD_LABEL = re.compile(
    r"(?i)(?:^|(?<=\| ))(?:(?P<employer>(?:name (?:and|und) \w+ (?:of|des) )?(?:employer|arbeitgebers?)|company|"
    r"organi[sz]ation|公司)|(?P<title>(?:occupation or )?position(?: held)?|role|designation|(?:job )?title|职位)"
    r"|(?P<place>location)|dates?|period|duration|zeitraum|时间)\s*[:：|]\s*"
)
