"""Rich Text Format. Libraries give its text only; finding headings and hidden text needs the formatting too."""

import re
from dataclasses import dataclass, replace

from ..model import Document
from ..plain import PAGE_NUMBER
from .order import table_order
from .outline import assemble
from .paragraphs import TINY, Cell, Look, Paragraph, as_drawn, from_runs

_TOKEN = re.compile(
    r"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}[\r\n]*)+)|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL
)
_SKIPPED = frozenset(
    "fonttbl colortbl stylesheet info pict object fldinst listtable listoverridetable themedata footnote annotation "
    "sp shprslt nonshppict revtbl headerl footerl pn".split()
)
_CHARACTERS = {
    "line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘", "rquote": "’",
    "ldblquote": "“", "rdblquote": "”", "emspace": " ", "enspace": " ", "~": " ", "_": "-", "\\": "\\",
    "{": "{", "}": "}",
}  # fmt: skip
_CHARSETS = {"128": "cp932", "129": "cp949", "134": "gb18030", "136": "cp950", "204": "cp1251", "238": "cp1250"}


@dataclass
class _State:
    look: Look
    encoding: str
    font: str = ""
    skipped: bool = False
    hidden: bool = False
    deleted: bool = False
    white: bool = False
    marker: bool = False
    margin: str = ""  # "header" or "footer"
    fallback: int = 1  # characters that follow a Unicode escape, for older programs


def read(data: bytes) -> Document:
    reader = _Reader(data.decode("latin-1"))
    return assemble(reader.read(), "rtf", reader.hidden)


class _Reader:
    def __init__(self, source: str) -> None:
        self.hidden: list[str] = []
        self._source = source
        page = re.search(r"\\ansicpg(125\d|9[345]\d)", source[:500])
        self._encoding = f"cp{page[1]}" if page else "cp1252"
        self._fonts = {
            int(font): _CHARSETS.get(charset)
            for font, charset in re.findall(r"\\f(\d+)[^;{}]{0,40}\\fcharset(\d+)", source)
        }
        self._font_names = dict(re.findall(r"\{\\f(\d+)\\([^;]{0,120});", source)[::-1])
        table = re.search(r"\\colortbl([^}]*)", source)
        colours = [re.findall(r"\d+", colour) for colour in table[1].split(";")] if table else []
        self._whites = {index for index, colour in enumerate(colours) if colour and min(map(int, colour[-3:])) >= 240}
        fills = {int(index) for index in re.findall(r"\\(?:clcbpat|cbpat|chcbpat|highlight)(\d+)", source)}
        if fills - self._whites - {0} or "fillColor" in source:  # white text may then stand on a colour
            self._whites = set()
        self._stack = [_State(Look(12), self._encoding)]
        self._runs: list[tuple[str, Look]] = []
        self._done: list[Paragraph] = []
        self._margins: dict[str, dict[str, Paragraph]] = {"header": {}, "footer": {}}
        self._cells: list[Cell] = [[]]
        self._rows: list[list[Cell]] = []
        self._bullet = self._in_table = False
        self._skip = 0
        self._instruction = ""  # of the field that is being read

    def read(self) -> list[Paragraph]:
        for word, number, escaped, symbol, brace, text in _TOKEN.findall(self._source):
            state = self._stack[-1]
            if brace == "{":
                self._stack.append(replace(state))
            elif brace:
                self._skip = 0
                if state.margin and self._runs and not self._stack[max(0, len(self._stack) - 2)].margin:
                    self._end_paragraph()
                del self._stack[max(1, len(self._stack) - 1) :]
            elif word in ("shpinst", "shptxt") and not self._stack[max(0, len(self._stack) - 2)].skipped:
                state.skipped = False
            elif word == "field":
                self._instruction = ""
            elif state.skipped:
                if "HYPERLINK" in text or (self._instruction and self._instruction.count('"') < 2):
                    self._instruction += text.strip()
            elif word == "fldrslt":
                target = re.match(r'HYPERLINK\s*"([^"]+)"', self._instruction)
                state.look = replace(state.look, link=target[1] if target else "")
            elif symbol == "*" or word in _SKIPPED:
                state.skipped = True
            elif escaped or text:
                raw = bytes.fromhex(escaped.replace("\\'", "")) if escaped else text.encode("latin-1")
                raw, self._skip = raw[self._skip :], max(0, self._skip - len(raw))
                self._add(raw.decode(state.encoding, "replace"))
            elif (word or symbol) in _CHARACTERS:
                self._add(_CHARACTERS[word or symbol])
            else:
                self._control("par" if symbol in ("\n", "\r") else word, int(number) if number else None, state)
        self._in_table = False
        self._end_paragraph()
        return [*self._margins["header"].values(), *self._done, *self._margins["footer"].values()]

    def _control(self, word: str, number: int | None, state: _State) -> None:
        match word:
            case "u" if number is not None:
                self._add(chr(number % 0x10000))
                self._skip = state.fallback
            case "uc":
                state.fallback = number or 0
            case "par" | "sect" | "page" | "nestcell":
                self._end_paragraph()
            case "cell":
                self._in_table = True
                self._end_paragraph()
                self._cells.append([])
            case "row":
                self._rows.append(self._cells[:-1])
                self._cells = [[]]
            case "pard" | "intbl":
                self._in_table = word == "intbl"
            case "listtext" | "pntext":
                state.marker = self._bullet = True
            case "plain":
                state.font = ""
                state.look, state.hidden, state.white, state.deleted = (
                    Look(12, link=state.look.link),
                    False,
                    False,
                    False,
                )
            case "header" | "headerf" | "headerr" | "footer" | "footerf" | "footerr":
                state.margin = word[:6]
            case "f":
                state.encoding = self._fonts.get(number or 0) or self._encoding
                state.font = self._font_names.get(str(number), "")
            case "fs" if number:
                state.look = replace(state.look, size=number / 2)
            case "b":
                state.look = replace(state.look, bold=number != 0)
            case "cf":
                state.white = number in self._whites
            case "v":
                state.hidden = number != 0
            case "deleted":
                state.deleted = number != 0

    def _add(self, text: str) -> None:
        state = self._stack[-1]
        if state.hidden or state.white or state.look.size < TINY:
            self.hidden.append(text)
        elif not state.marker and not state.deleted:
            self._runs.append((as_drawn(text, state.font), state.look))

    def _end_paragraph(self) -> None:
        paragraphs = from_runs(self._runs, self._bullet)
        self._runs, self._bullet = [], False
        if margin := self._stack[-1].margin:
            worded = (line for line in paragraphs if "@" in line.text or not PAGE_NUMBER.search(line.text))
            self._margins[margin] |= {line.text: replace(line, margin=True) for line in worded}
        elif self._in_table:
            self._cells[-1] += paragraphs
        else:
            self._done += table_order([*self._rows, self._cells]) + paragraphs
            self._rows, self._cells = [], [[]]
