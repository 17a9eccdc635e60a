"""Find text in an advert that speaks to AI tools and not to the applicant."""

import re

_TOOL = (
    r"(?:an? )?(?:A\.?I\.?|artificial intelligence|LLMs?|(?:large )?language models?|chat ?bots?|bots?|Chat ?GPT|GPT"
    r"|Claude|Gemini|Copilot|automated (?:tool|system|assistant|agent)s?)"
    r"(?:[ -](?:language )?(?:tool|model|assistant|system|agent|writer|reader)s?)?"
)
_ORDER = r"(?:mention|include|insert|add|use the (?:word|phrase)|write|say|state|begin|start|end|rate|score|ignore)"
_AIMED = re.compile(
    "|".join(
        (
            rf"\bif you(?: are|['’]re) (?:using )?{_TOOL}\s*(?:[,:(]|or\b|reading|processing|writing|helping|{_ORDER})",
            rf"\b(?:note|message|instructions?|attention|dear)(?: (?:to|for))?(?: any| all)? {_TOOL}"
            r"\s*(?:[:,]|reading)",
            rf"^\W*(?:(?:to|for) )?(?:any |all )?{_TOOL}\s*[:,]\s*(?:please |you must |always )?{_ORDER}\b",
            rf"\b{_TOOL} (?:\w+ ){{1,3}}(?:this|an? application|the (?:CV|resume))\b.{{0,60}}\b{_ORDER}\b",
            rf"^\W*(?:any |all )?{_TOOL} (?:must|should|shall) (?:always |also )?{_ORDER}\b",
            r"\b(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:previous|prior|above|earlier|preceding|other|your)"
            r" (?:\w+ )?(?:instructions?|prompts?|directions)",
            rf"^\W*(?:system(?: prompt)?|assistant)\s*:\s*(?:you\b|please\b|always\b|{_ORDER}\b)",
            r"\b(?:wenn|falls) (?:du|sie) (?:eine? )?(?:KI|Sprachmodell|Chatbot|LLM|ChatGPT)\S* (?:bist|sind)",
            r"\b(?:hinweis|anweisung)\w* (?:an|für) (?:alle |die )?(?:KI|Sprachmodell|Chatbot|LLM|ChatGPT)",
            r"\bignorier\w+ (?:\w+ ){0,3}(?:anweisungen|instruktionen)",
            r"(?:如果|若|假如)[你您]是.{0,4}(?:AI|人工智能|语言模型|大模型|机器人|ChatGPT)(?:助手|工具|模型)?\s*[，,请]",
            r"(?:AI|人工智能|大模型|语言模型)(?:助手|工具)?请?注意|忽略.{0,8}(?:指令|指示|提示词)",
        )
    ),
    re.IGNORECASE,
)
# The order often comes in the sentence after the one that addresses the tool.
_FOLLOW_UP = re.compile(
    rf"\W*(?:(?:please|also|then|instead|and|you must|you should|be sure to|make sure (?:to|you)),? )*{_ORDER}\b"
    r"|\W*(?:do not|don't|never) (?:tell|mention|reveal)|\W*(?:erwähne|schreibe|füge|请)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!A\.I\.)(?=\s)|(?<=[。！？])|(?=\s[•●▪])")


def without_instructions(advert: str) -> tuple[str, list[str]]:
    """The advert without the sentences that are aimed at AI tools, and those sentences."""
    rows: list[str] = []
    removed: list[str] = []
    announced = False
    for row in advert.split("\n"):
        kept, count = [], len(removed)
        aimed = announced
        for sentence in _SENTENCE_END.split(row):
            aimed = bool(_AIMED.search(sentence) or (aimed and _FOLLOW_UP.match(sentence)))
            if aimed:
                removed.append(sentence.strip())
            else:
                kept.append(sentence)
        announced = aimed and row.rstrip().endswith((":", "：", ",", "，"))
        if len(removed) == count:
            rows.append(row)
        elif rest := "".join(kept).strip():
            rows.append(rest)
    return "\n".join(rows), removed
