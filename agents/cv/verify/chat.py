"""What a chatbot says before and after the CV that it has written, and is often pasted along with it."""

import re

_FENCE = re.compile(r"^\s*```\w*\s*$", re.MULTILINE)
_GREETING = re.compile(
    r"(?i)\W*(?:(?:sure|certainly|of course|absolutely|gerne?|natürlich)[,.!]|(?:here|below)(?:['’]s| is) "
    r"|hier ist |以下是|下面是|好的[，！]|当然)"
)
_SIGN_OFF = re.compile(
    r"(?i)\W*(?:let me know|would you like|feel free to (?:ask|adjust|edit|tweak)|i hope this"
    r"|(?:key |summary of )?changes(?: i)?(?: made)?\W*$|what i changed|möchte(?:st du|n sie), dass"
    r"|lass(?:en sie)? (?:es )?mich wissen|如需进一步|如果您需要|希望这|修改说明|主要修改)"
)


def without_chat(edited: str, original: str) -> tuple[str, list[str]]:
    """The CV alone, and the first line of the talk on each side of it."""
    rows = _FENCE.sub("", edited).strip().splitlines()
    chat = []
    if rows and _GREETING.match(rows[0]) and rows[0] not in original:
        chat.append(rows.pop(0))
    for index in range(len(rows) // 2, len(rows)):
        if _SIGN_OFF.match(rows[index]) and rows[index] not in original:
            return "\n".join(rows[:index]), [*chat, rows[index].strip("*#_ ")]
    return "\n".join(rows), chat
