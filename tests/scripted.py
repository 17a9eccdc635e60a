"""A model that replies from a script, and fails on a call that the script does not expect."""

import asyncio
import json

from agents.engine import Reply, ToolCall, Usage


class Scripted:
    """Each reply is text, a dict (sent as JSON), a ToolCall, an exception, or a function of the request."""

    name = "scripted"

    def __init__(self, *replies, delay=0.0):
        self.replies = list(replies)
        self.requests = []
        self.delay = delay

    async def complete(self, request, stream):
        assert self.replies, "the script has no reply for this call"
        self.requests.append(request)
        reply = self.replies.pop(0)
        reply = reply(request) if callable(reply) else reply
        reply = await reply if asyncio.iscoroutine(reply) else reply
        if isinstance(reply, BaseException):
            raise reply
        usage = Usage(calls=1, input_tokens=10, output_tokens=5, cost=0.01)
        if isinstance(reply, ToolCall):
            return Reply("", (reply,), usage)
        text = reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)
        for start in range(0, len(text), 8):
            stream.text(text[start : start + 8])
            await asyncio.sleep(self.delay)
        return Reply(text, usage=usage)

    def assert_used_up(self):
        assert not self.replies, f"{len(self.replies)} scripted replies were never asked for"
