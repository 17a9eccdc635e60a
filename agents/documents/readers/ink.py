"""What a page really shows, judged from a picture of it."""

import numpy as np
from numpy.typing import NDArray


class Ink:
    def __init__(self, pixels: NDArray[np.uint8], scale: float) -> None:
        """`pixels` is rows of RGB, with `scale` of them to the point."""
        self._pixels, self._scale = pixels, scale

    def shows(self, left: float, right: float, baseline: float, size: float) -> bool:
        """Whether anything stands out where this text should be."""
        patch = self._patch(left, right, baseline - size * 0.7, baseline + size * 0.1)
        if not patch.size:
            return False
        # Measured along each row of pixels, so that a rule through the text does not count.
        return bool((np.ptp(patch, axis=1).max(axis=1) > 24).mean() > 0.2)

    def blends(self, left: float, right: float, baseline: float, size: float, colour: tuple[int, int, int]) -> bool:
        """Whether the text has the colour of what is around it."""
        patch = self._patch(left - 1, right + 1, baseline - size, baseline + size * 0.3)
        return bool(patch.size) and bool((np.abs(patch - np.array(colour)).max(axis=2) < 14).mean() > 0.55)

    def is_flat(self, left: float, right: float, baseline: float, size: float) -> bool:
        """Whether the background here is one colour, and not a photo."""
        patch = self._patch(left - 1, right + 1, baseline - size, baseline + size * 0.3).reshape(-1, 3)
        return bool((np.abs(patch - np.median(patch, axis=0)).max(axis=1) < 6).mean() > 0.35)

    def has_dot(self, left: float, baseline: float, size: float, limit: float) -> bool:
        """Whether a bullet is drawn before the text, to the right of `limit`. Browsers draw them as shapes."""
        patch = self._patch(
            max(left - size * 2.2, limit), left - size * 0.12, baseline - size * 0.95, baseline + size * 0.25
        )
        if patch.size == 0:
            return False
        marked = np.abs(patch - np.median(patch.reshape(-1, 3), axis=0)).max(axis=2) > 30
        columns = np.flatnonzero(marked.any(axis=0))
        if not columns.size:
            return False
        nearest = np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1)[-1]
        rows = np.flatnonzero(marked[:, nearest].any(axis=1))
        width, height = len(nearest), rows[-1] - rows[0] + 1
        inside = nearest[0] > 0 and rows[0] > 0 and rows[-1] < len(marked) - 1
        return bool(inside and 0.13 < width / self._scale / size < 0.56 and 0.6 < width / height < 1.6)

    def _patch(self, left: float, right: float, top: float, bottom: float) -> NDArray[np.int16]:
        x0, x1, y0, y1 = (max(0, round(length * self._scale)) for length in (left, right, top, bottom))
        return self._pixels[y0:y1, x0:x1].astype(np.int16)
