"""A stand-in for a hosted model, in OpenAI's wire format and at a provider's pace. It prints its loopback port.

Its replies have the right shape and a real one's length, and say nothing about how well a model tailors.
"""

import asyncio
import json
import random
import re
from collections.abc import Iterator
from typing import Any

FIRST_TOKEN_SECONDS = 0.5, 1.5
CHUNK_SECONDS, CHUNK_CHARACTERS = 0.05, 16  # about 80 tokens a second


def reply_to(request: dict[str, Any]) -> dict[str, Any]:
    prompt = request["messages"][-1]["content"]

    def rows(tag: str, pattern: str = r"\[(.+?)\].*? (.*)") -> list[tuple[str, str]]:
        found = re.search(rf"<{tag}>\n(.*?)\n</{tag}>", prompt, re.DOTALL)
        return re.findall(f"(?m)^{pattern}$", found[1] if found else "")

    bullets = [key for key, text in rows("cv") if text.startswith("- ")]
    match request["response_format"]["json_schema"]["name"]:
        case "Requirements":
            asked = [(int(number), text) for number, text in rows("advert", r"(\d+): (.*)") if len(text) > 25][:14]
            return {"requirements": [{"line": n, "text": text, "kind": "skill", "need": "must"} for n, text in asked]}
        case "Verdicts":
            keys = [key for key, _ in rows("requirements")]
            met = dict(zip(keys[::2], bullets, strict=False))
            verdicts = [(key, [met[key]], "met") if key in met else (key, [], "missing") for key in keys]
            return {"verdicts": [{"id": key, "lines": lines, "verdict": verdict} for key, lines, verdict in verdicts]}
        case "Findings":
            advice = "Lead with the result, and say how large the work was."
            findings = [{"kind": "weak", "lines": [key], "advice": advice, "weight": 2} for key in bullets[:4]]
            kind = request["response_format"]["json_schema"]["schema"]["$defs"]["Found"]["properties"]["kind"]["enum"][
                0
            ]
            found = [] if "At work," in prompt else [finding | {"kind": kind} for finding in findings]
            return {"impression": "It lists duties where a reader looks for results.", "findings": found}
        case "Checked":
            return {"problems": [], "supported": [key for key, _ in rows("new_lines")]}
    return {"parts": [part for part in _reworded(rows("cv")) if part["lines"] and "<original_cv>" not in prompt]}


def _reworded(lines: list[tuple[str, str]]) -> Iterator[dict[str, Any]]:
    part: dict[str, Any] = {"lines": []}
    for key, text in lines:
        if text.startswith(("(entry)", "(heading)")):
            yield part
            part = {"under": key, "lines": [], "why": "It reads better."}
        elif text.startswith("- ") and "under" in part:
            part["lines"].append({"sources": [key], "text": f"At work, {text[2].lower()}{text[3:]}"})
    yield part


async def _serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    head = await reader.readuntil(b"\r\n\r\n")
    length = re.search(rb"(?i)content-length: *(\d+)", head)
    body = await reader.readexactly(int(length[1]) if length else 0)
    request = json.loads(body)
    text = json.dumps(reply_to(request))

    def send(**fields: Any) -> None:
        chunk = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": request["model"], **fields}
        writer.write(f"data: {json.dumps(chunk)}\n\n".encode())

    await asyncio.sleep(random.uniform(*FIRST_TOKEN_SECONDS))
    writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n\r\n")
    for start in range(0, len(text), CHUNK_CHARACTERS):
        send(choices=[{"index": 0, "delta": {"content": text[start : start + CHUNK_CHARACTERS]}}])
        await asyncio.sleep(CHUNK_SECONDS)
    send(choices=[{"index": 0, "delta": {}, "finish_reason": "stop"}])
    read, written = len(body) // 4, len(text) // 4
    send(choices=[], usage={"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written})
    writer.write(b"data: [DONE]\n\n")
    writer.close()


async def main() -> None:
    server = await asyncio.start_server(_serve, "127.0.0.1", 0, backlog=500)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
