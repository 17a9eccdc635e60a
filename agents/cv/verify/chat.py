"""What a chatbot says before and after the CV that it has written, and is often pasted along with it."""

import re

from ..model import Cv, Finding

_FENCE = re.compile(r"`*(?:markdown|text)?")
_REASON = "This reads like the chatbot talking to you. It was not checked, so leave it out of your CV."
_GREETING = re.compile(
    r"(?i)\W*(?:(?:sure|certainly|of course|absolutely|gerne?|natürlich)[,.!]|(?:here|below)(?:['’]s| is) "
    r"|hier ist |以下是|下面是|好的[，！]|当然)"
)
_SIGN_OFF = re.compile(
    r"(?i)\W*(?:let me know|would you like|feel free to (?:ask|adjust|edit|tweak)|i hope this"
    r"|(?:key |summary of )?changes(?: i)?(?: made)?\W*$|what i changed|möchte(?:st du|n sie), dass"
    r"|lass(?:en sie)? (?:es )?mich wissen|如需进一步|如果您需要|希望这|修改说明|主要修改)"
)


def without_chat(edited: Cv, original: Cv) -> tuple[Cv, list[Finding]]:
    """The CV alone, and a finding for the first line of the talk on each side of it."""
    lines, known = [line for line in edited.lines if not _FENCE.fullmatch(line.text)], original.text
    talk = []
    if lines and _GREETING.match(lines[0].text) and lines[0].text not in known:
        talk.append(lines.pop(0))
    for index in range(len(lines) // 2, len(lines)):
        if _SIGN_OFF.match(lines[index].text) and lines[index].text not in known:
            lines, talk = lines[:index], [*talk, lines[index]]
            break
    findings = [Finding(line=line.text, status="unproved", reason=_REASON) for line in talk]
    return edited.model_copy(update={"lines": tuple(lines)}), findings
