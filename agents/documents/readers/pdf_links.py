"""The links on a PDF page. They are areas laid over it, and know nothing of the words."""

import ctypes
from collections import defaultdict
from typing import Any

import pypdfium2.raw as pdfium

_TALLEST = 80  # points; a taller area is a picture or a whole panel


class Links:
    def __init__(self, page: Any) -> None:
        self.urls: list[str] = []
        self._at_height: dict[int, list[tuple[float, float, str]]] = defaultdict(list)
        position, link = ctypes.c_int(0), pdfium.FPDF_LINK()
        target = ctypes.create_string_buffer(2000)
        while pdfium.FPDFLink_Enumerate(page.raw, position, link):
            length = pdfium.FPDFAction_GetURIPath(page.pdf.raw, pdfium.FPDFLink_GetAction(link), target, len(target))
            if not 1 < length <= len(target):
                continue
            self.urls.append(target.value.decode("utf-8", "replace").strip())
            for xs, ys in _areas(link):
                if max(ys) - min(ys) < _TALLEST:
                    for height in range(round(min(ys)), round(max(ys)) + 1):
                        self._at_height[height].append((min(xs), max(xs), self.urls[-1]))

    def at(self, x: float, y: float) -> str:
        return next((url for left, right, url in self._at_height.get(round(y), ()) if left <= x <= right), "")


def _areas(link: Any) -> list[tuple[tuple[float, ...], tuple[float, ...]]]:
    """A link that runs over a line's end may give an area for each line."""
    quad, box = pdfium.FS_QUADPOINTSF(), pdfium.FS_RECTF()
    pdfium.FPDFLink_GetAnnotRect(link, box)
    return [
        ((quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4))
        for index in range(pdfium.FPDFLink_CountQuadPoints(link))
        if pdfium.FPDFLink_GetQuadPoints(link, index, quad)
    ] or [((box.left, box.right), (box.bottom, box.top))]
