"""Files as people gave them. An owner's file is stored once, however many runs use it."""

import hashlib
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes = field(repr=False)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()
