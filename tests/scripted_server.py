"""A model provider on loopback that replies from a script, in the wire format of the provider that is called.

with ScriptedServer("Hello", {"score": 1}, Fail(429, retry_after=1)) as server:
    model = connect(server.choice())  # or --model openai/scripted --api-base server.url
"""

import json
import threading
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from agents.models.choice import ModelChoice

INPUT_TOKENS, OUTPUT_TOKENS = 100, 20


@dataclass
class Say:
    """`end` is stop, length or refusal; or a fault after the text: cut, eof (a tidy but early end), error or stall.

    `finish` is sent as the provider's own finish reason, and `silence` is the seconds before anything is sent.
    """

    text: str = ""
    reasoning: str = ""
    calls: tuple = ()  # of (tool name, arguments)
    end: str = "stop"
    delay: float | None = None
    finish: str | None = None
    silence: float = 0


@dataclass
class Fail:
    status: int
    message: str = "Scripted failure"
    retry_after: float | str | None = None
    fields: dict = field(default_factory=dict)  # more of the error's body, such as its code


@dataclass
class Received:
    path: str
    headers: dict
    body: dict = field(repr=False)

    @property
    def text(self):
        """Everything that the model was given to read."""
        if "contents" in self.body:
            turns = [self.body.get("system_instruction") or {"parts": []}, *self.body["contents"]]
            return "\n".join(part.get("text") or str(part) for turn in turns for part in turn["parts"])
        parts = [self.body.get("system") or "", *(message.get("content") or "" for message in self.body["messages"])]
        blocks = [block for part in parts for block in ([{"text": part}] if isinstance(part, str) else part)]
        return "\n".join(block.get("text") or str(block.get("content", "")) for block in blocks)

    @property
    def schema(self):
        """The JSON schema asked for in OpenAI's format, or {}. Its `title` is the pydantic class's name."""
        return self.body.get("response_format", {}).get("json_schema", {}).get("schema", {})


class ScriptedServer:
    """Each reply is text, a dict (sent as JSON), a Say, a Fail, or a function from Received to one of those.

    `default` answers once the script is used up; without it, a further call fails the test when the server closes.
    """

    def __init__(self, *replies, default=None, delay=0.0, models=("scripted",), size="1.2B", shown=None):
        self.size, self.shown = size, shown or {}  # what Ollama tells of its models
        self.replies, self.default, self.delay, self.models = list(replies), default, delay, models
        self.requests = []
        self.unexpected = 0
        self.closing = threading.Event()
        self._lock = threading.Lock()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.script = self
        self.root = f"http://127.0.0.1:{self._http.server_port}"
        self.url = f"{self.root}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def choice(self, wire="openai", model="scripted"):
        paths = {"anthropic": "", "ollama": "", "azure": "", "gemini": "/v1beta", "openrouter": "/api/v1"}
        return ModelChoice(name=f"{wire}/{model}", api_base=self.root + paths.get(wire, "/v1"))

    def answer(self, received):
        with self._lock:
            self.requests.append(received)
            reply = self.replies.pop(0) if self.replies else self.default
            if reply is None:
                self.unexpected += 1
                return Fail(401, "The script has no reply for this call")
        reply = reply(received) if callable(reply) else reply
        if isinstance(reply, Say | Fail):
            return reply
        return Say(reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False))

    def close(self):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        self.close()
        assert kind or not self.unexpected, f"{self.unexpected} calls had no scripted reply"


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        script = self.server.script
        tags = [{"name": name, "details": {"parameter_size": script.size}} for name in script.models]
        self._json(200, {"models": tags, "data": [{"id": name} for name in script.models]})

    def do_POST(self):
        script = self.server.script
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.endswith("/api/show"):
            return self._json(200, {"template": "tools", "model_info": {}} | script.shown)
        reply = script.answer(Received(self.path, {key.lower(): value for key, value in self.headers.items()}, body))
        wire = next((wire for mark, wire in _WIRES.items() if mark in self.path), _openai)
        if isinstance(reply, Fail):
            return self._json(reply.status, _error_body(wire, reply), reply.retry_after)
        if self.path.endswith("/images/generations"):
            return self._json(200, {"created": 1, "data": [{"b64_json": reply.text}]})
        script.closing.wait(reply.silence)
        self._start(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        try:
            for event in wire(reply, body):
                self.wfile.write(b"%x\r\n%s\r\n" % (len(event.encode()), event.encode()))
                script.closing.wait(script.delay if reply.delay is None else reply.delay)
            if reply.end == "stall":
                script.closing.wait()
            if reply.end not in ("cut", "stall"):
                self.wfile.write(b"0\r\n\r\n")
        except ConnectionError:
            pass
        return None

    def _start(self, status, headers):
        self.send_response(status)
        for name, value in {**headers, "Connection": "close"}.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()

    def _json(self, status, value, retry_after=None):
        data = json.dumps(value).encode()
        self._start(
            status, {"Content-Type": "application/json", "Content-Length": len(data), "Retry-After": retry_after}
        )
        self.wfile.write(data)


def _pieces(text):
    return [text[start : start + 6] for start in range(0, len(text), 6)]


def _error_body(wire, fail):
    if wire is _ollama:
        return {"error": fail.message}
    if wire is _anthropic:
        return {"type": "error", "error": {"type": "api_error", "message": fail.message} | fail.fields}
    usual = {"type": "error", "param": None, "code": None} if wire is _openai else {"code": fail.status}
    return {"error": {"message": fail.message} | usual | fail.fields}


def _openai(say, body, thinking="reasoning_content"):
    def event(delta=None, finish=None, **more):
        choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
        chunk = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": body["model"], "choices": choices}
        return f"data: {json.dumps(chunk | more)}\n\n"

    yield event({"role": "assistant", "content": ""})
    yield from (event({thinking: piece}) for piece in _pieces(say.reasoning))
    yield from (event({"refusal" if say.end == "refusal" else "content": piece}) for piece in _pieces(say.text))
    for index, (name, arguments) in enumerate(say.calls):
        opening = {"index": index, "id": f"call_{index}", "type": "function", "function": {"name": name}}
        yield event({"tool_calls": [opening]})
        for piece in _pieces(json.dumps(arguments)):
            yield event({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    if say.end == "error":
        yield f"data: {json.dumps({'error': {'message': 'Overloaded', 'type': 'server_error', 'code': 503}})}\n\n"
    elif say.end in ("stop", "length", "refusal"):
        yield event({}, say.finish or ("length" if say.end == "length" else "tool_calls" if say.calls else "stop"))
        total = INPUT_TOKENS + OUTPUT_TOKENS
        yield event(usage={"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS, "total_tokens": total})
        yield "data: [DONE]\n\n"


def _anthropic(say, body):
    def event(kind, **data):
        return f"event: {kind}\ndata: {json.dumps({'type': kind, **data})}\n\n"

    def use(index, name, text):
        return (
            {"type": "tool_use", "id": f"call_{index}", "name": name, "input": {}},
            "input_json",
            "partial_json",
            text,
        )

    forced = body.get("tool_choice", {}).get("name")  # how models without native schemas give typed replies
    blocks = [
        ({"type": "thinking", "thinking": ""}, "thinking", "thinking", say.reasoning),
        use(0, forced, say.text) if forced else ({"type": "text", "text": ""}, "text", "text", say.text),
        *(use(index, name, json.dumps(arguments)) for index, (name, arguments) in enumerate(say.calls)),
    ]
    usage = {"input_tokens": INPUT_TOKENS, "output_tokens": 1}
    message = {"id": "m", "type": "message", "role": "assistant", "model": body["model"], "content": [], "usage": usage}
    yield event("message_start", message=message)
    for index, (block, kind, key, text) in enumerate(block for block in blocks if block[3]):
        yield event("content_block_start", index=index, content_block=block)
        for piece in _pieces(text):
            yield event("content_block_delta", index=index, delta={"type": f"{kind}_delta", key: piece})
        yield event("content_block_stop", index=index)
    ends = {"stop": "tool_use" if say.calls or forced else "end_turn", "length": "max_tokens", "refusal": "refusal"}
    if say.end == "error":
        yield event("error", error={"type": "overloaded_error", "message": "Overloaded"})
    elif say.end in ends:
        yield event(
            "message_delta", delta={"stop_reason": say.finish or ends[say.end]}, usage={"output_tokens": OUTPUT_TOKENS}
        )
        yield event("message_stop")


def _openrouter(say, body):
    yield ": OPENROUTER PROCESSING\n\n"
    yield from _openai(replace(say, end="eof") if say.end == "error" else say, body, thinking="reasoning")
    if say.end == "error":
        chunk = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": body["model"]}
        chunk["error"] = {"code": "server_error", "message": "Provider disconnected unexpectedly"}
        chunk["choices"] = [{"index": 0, "delta": {"content": ""}, "finish_reason": "error"}]
        yield f"data: {json.dumps(chunk)}\n\n"


def _gemini(say, body):
    def event(parts, usage=None, **more):
        candidate = {"content": {"role": "model", "parts": parts}, "index": 0, **more}
        return f"data: {json.dumps({'candidates': [candidate]} | ({'usageMetadata': usage} if usage else {}))}\r\n\r\n"

    yield from (event([{"text": piece, "thought": True}]) for piece in _pieces(say.reasoning))
    yield from (event([{"text": piece}]) for piece in _pieces(say.text))
    for name, arguments in say.calls:
        yield event([{"functionCall": {"name": name, "args": arguments}, "thoughtSignature": "c2lnbmVk"}])
    ends = {"stop": "STOP", "length": "MAX_TOKENS", "refusal": "SAFETY"}
    if say.end == "error":
        yield f"data: {json.dumps({'error': {'code': 503, 'message': 'Overloaded', 'status': 'UNAVAILABLE'}})}\r\n\r\n"
    elif say.end in ends:
        usage = {"promptTokenCount": INPUT_TOKENS, "candidatesTokenCount": OUTPUT_TOKENS}
        usage["totalTokenCount"] = INPUT_TOKENS + OUTPUT_TOKENS
        yield event([{"text": ""}], usage, finishReason=say.finish or ends[say.end])


def _ollama(say, body):
    def line(message, **more):
        message = {"role": "assistant", "content": ""} | message
        return json.dumps({"model": body["model"], "message": message, "done": False, **more}) + "\n"

    yield from (line({"thinking": piece}) for piece in _pieces(say.reasoning))
    yield from (line({"content": piece}) for piece in _pieces(say.text))
    yield from (line({"tool_calls": [{"function": {"name": name, "arguments": given}}]}) for name, given in say.calls)
    if say.end == "error":
        yield json.dumps({"error": "an error was encountered while running the model"}) + "\n"
    elif say.end in ("stop", "length"):
        counts = {"prompt_eval_count": INPUT_TOKENS, "eval_count": OUTPUT_TOKENS}
        yield line({}, done=True, done_reason=say.finish or say.end, **counts)


_WIRES = {"/messages": _anthropic, "/api/chat": _ollama, "GenerateContent": _gemini, "/api/v1/": _openrouter}
