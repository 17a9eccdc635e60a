"""Keeps calls to a model on this computer away from any proxy, as such a model is sent a CV unmasked."""

import ipaddress
import os
import threading
from urllib.parse import urlsplit
from urllib.request import getproxies

_changing = threading.Lock()
_USUAL_HOSTS = ("localhost", "127.0.0.1", "::1")


def is_loopback(address: str | None) -> bool:
    host = urlsplit(address or "").hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def bypass_for_loopback(address: str | None = None) -> None:
    """LiteLLM makes its own clients, of several kinds, and the one thing that they all heed is NO_PROXY."""
    with _changing:
        proxies = getproxies()
        exempt = [host.strip() for host in proxies.pop("no", "").split(",") if host.strip()]
        hosts = [*_USUAL_HOSTS, *([urlsplit(address or "").hostname or ""] if is_loopback(address) else [])]
        if not proxies.keys() & {"http", "https", "all"} or "*" in exempt or set(hosts) <= set(exempt):
            return
        # Any such variable makes Python ignore the proxies in the system's settings, so those are carried over.
        for scheme, proxy in proxies.items():
            os.environ.setdefault(f"{scheme}_proxy", proxy)
        os.environ["NO_PROXY"] = os.environ["no_proxy"] = ",".join(dict.fromkeys([*exempt, *hosts]))


def uses_socks() -> bool:
    return any(proxy.lower().startswith("socks") for scheme, proxy in getproxies().items() if scheme != "no")
