"""How many tokens a reply may take."""

from dataclasses import dataclass, replace

TO_THINK = 8192


@dataclass(frozen=True)
class Room:
    """`longest` caps the reply itself, and thinking comes on top. `most` is the model's own limit on both."""

    reply: int | None
    thinking: int = 0
    longest: int | None = None
    most: int | None = None
    repeating: bool = False  # a small model that ran out of room was probably repeating itself

    @property
    def tokens(self) -> int | None:
        reply = min(filter(None, (self.reply, self.longest)), default=None)
        return reply and min(reply + self.thinking, self.most or reply + self.thinking)

    def grown(self, *, thinks: bool, small: bool) -> "Room":
        thinking = max(self.thinking, TO_THINK) if thinks else self.thinking
        return replace(self, reply=self.reply and 2 * self.reply, thinking=thinking, repeating=small)
