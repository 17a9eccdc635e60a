"""What can go wrong with a call to a model: each fault in plain words, and how often it is worth another try."""

from ..engine.errors import UnusableReply
from ..errors import ModelError
from .complaint import Complaint
from .providers import OLLAMA, PROVIDERS
from .wire import Endpoint

FOR_THE_OPERATOR = "Only whoever runs this site can mend that. Meanwhile, use the built-in model or your own key."
_LONGEST_WAIT = 120
_AGAIN = "Try again, or choose another model."
# Providers have no shared code for these, and LiteLLM recognises only some of their wordings.
_OVERFLOW = r"context.{0,12}(size|length|window)|prompt is too long|input length|too many tokens|input token count"
_NO_CREDIT = r"insufficient.(balance|credit)|credit balance|arrearage"
_BAD_KEY = r"api.key.(not.valid|invalid|expired)"
_REASONERS_REFUSE = r"unsupported.(parameter|value)\W{1,8}(max_tokens|temperature)"


class Fault(ModelError):
    """`tries` is how many calls may end this way before giving up; `wait` is the provider's own Retry-After.

    Tries are counted by class, and within one by `kind`.
    """

    def __init__(self, what: str, advice: str, *, tries: int = 1, wait: float | None = None, kind: str = "") -> None:
        self.what, self.tries, self.wait, self.kind = what[0].upper() + what[1:], tries, wait, (type(self), kind)
        super().__init__(f"{self.what} {advice}")


class Unusable(Fault, UnusableReply):
    """The model was reached, but this request got nothing of use from it."""


class TooLong(Unusable):
    """The text does not fit the model's context. A caller that can split its work may catch this."""

    def __init__(self) -> None:
        super().__init__(
            "The text is too long for this model.", "Nothing was cut: shorten it, or choose a model that reads more."
        )


class Truncated(Unusable):
    def __init__(self, tries: int) -> None:
        super().__init__(
            "The model's reply was cut off at its length limit.", "Try a shorter text or another model.", tries=tries
        )


class Rejected(Fault):
    """The provider did not accept the request as it was put. A plainer one may do."""


class ReasonsFirst(Rejected):
    """It was turned down for an option that only reasoning models refuse."""


def refused() -> Fault:
    return Unusable("The model declined to answer.", "Check the text, or choose another model.")


def empty() -> Fault:
    return Unusable("The model's reply was empty.", _AGAIN, tries=2, kind="empty")


def cut(endpoint: Endpoint) -> Fault:
    return Fault(f"The reply from {endpoint.recipient} broke off.", _AGAIN, tries=3, kind="cut")


def stalled(endpoint: Endpoint, seconds: float) -> Fault:
    return Fault(
        f"{endpoint.recipient} timed out: it sent nothing for {seconds:g} seconds.", _AGAIN, tries=2, kind="stall"
    )


def explain(complaint: Complaint, endpoint: Endpoint, *, streaming: bool) -> Fault:
    """In words that hold no key. `streaming` is whether the provider had accepted the call."""
    if fault := _of_the_account(complaint, endpoint):
        return fault
    who, status, is_ollama = endpoint.recipient, complaint.status, endpoint.provider == OLLAMA
    if status == 429:
        return _busy(f"{who} is limiting requests.", complaint.wait)
    if "ContextWindowExceededError" in complaint.kinds or status == 413 or complaint.says(_OVERFLOW):
        return TooLong()
    if "ContentPolicyViolationError" in complaint.kinds or (status == 403 and complaint.says("flagged|moderation")):
        return refused()
    if status == 403:
        what = f"{who} does not allow this use of {endpoint.model}: {complaint.sentence(endpoint.key)}"
        return Fault(what, _mend(endpoint, "Check what the key may use, or choose another model."))
    if status == 404:
        advice = "Download it in Ollama first." if is_ollama else "Check its name and the address."
        return Fault(f"{who} has no model called {endpoint.model}.", _mend(endpoint, advice))
    if complaint.unreached:
        return _unreached(complaint, endpoint)
    if streaming and (status != 400 or is_ollama):  # LiteLLM calls any error in Ollama's stream a bad request
        return cut(endpoint)
    if is_ollama and status == 500:  # such as too little memory, which waiting does not mend
        return Fault(f"{who} failed: {complaint.sentence(endpoint.key)}", _AGAIN, tries=2)
    if status and (status >= 500 or status == 408):
        return _busy(f"{who} is having trouble (error {status}).", complaint.wait)
    if status is None:
        what = f"The reply from {who} could not be understood ({complaint.kinds[0]})."
        return Fault(what, _mend(endpoint, "Check the address and the model."))
    rejected = ReasonsFirst if complaint.says(_REASONERS_REFUSE) else Rejected
    what = f"{who} did not accept the request: {complaint.sentence(endpoint.key)}"
    return rejected(what, _mend(endpoint, "Another model may accept it."))


def _of_the_account(complaint: Complaint, endpoint: Endpoint) -> Fault | None:
    who, status = endpoint.recipient, complaint.status
    whose = "this site's" if endpoint.on_the_operator else "the"
    if status == 402 and complaint.wait is not None:  # OpenRouter, while other calls hold the credit
        return _busy(f"{who} is limiting requests.", complaint.wait)
    # DashScope gives OpenAI's code for an empty account to its limit on tokens a minute.
    spent = complaint.says("insufficient_quota") and endpoint.provider != "dashscope"
    if status == 402 or spent or complaint.says(_NO_CREDIT):
        what = f"{whose} account with {who} has no credit left."
        return Fault(what, _mend(endpoint, "Add credit, or choose another model."))
    if status == 429 and complaint.says(r"quotaId\W{1,8}\w*PerDay"):  # Gemini asks for a wait of seconds all the same
        what = f"{whose} account with {who} has used up today's quota for {endpoint.model}."
        return Fault(what, "Go on tomorrow, or choose another model.")
    if status == 429 and complaint.says("request too large"):
        what = f"This request is more than {who} lets {whose} account send in a minute."
        return Fault(what, "Shorten the text, or choose another model.")
    if status == 401 or complaint.says(_BAD_KEY):
        regional = endpoint.provider in PROVIDERS and PROVIDERS[endpoint.provider].regions
        advice = (
            "A key works only in the region where it was made. Check both."
            if regional
            else "Check it, and give it again."
        )
        return Fault(f"{who} did not accept {whose} key.", _mend(endpoint, advice))
    return None


def _unreached(complaint: Complaint, endpoint: Endpoint) -> Fault:
    what = f"{endpoint.recipient} could not be reached"
    if complaint.says("CERTIFICATE_VERIFY_FAILED"):
        advice = "Behind a company's proxy, set SSL_CERT_FILE to its certificate."
        return Fault(f"{what}: its certificate is not trusted.", _mend(endpoint, advice))
    if any("Proxy" in kind for kind in complaint.kinds):
        return Fault(f"{what} through the proxy.", _mend(endpoint, "Check the proxy's settings."), tries=2)
    nearby = endpoint.provider == OLLAMA and endpoint.free
    advice = "Start it, or correct the address." if nearby else "Check the connection and the address."
    return Fault(f"{what}.", _mend(endpoint, advice), tries=2)


def _mend(endpoint: Endpoint, advice: str) -> str:
    return FOR_THE_OPERATOR if endpoint.on_the_operator else advice


def _busy(what: str, wait: float | None) -> Fault:
    if wait and wait > _LONGEST_WAIT:
        return Fault(what, f"It asks for a wait of {wait / 60:.0f} minutes. Go on then, or choose another model.")
    return Fault(what, "Try again in a few minutes, or choose another model.", tries=5, wait=wait, kind="busy")
