"""An advert from its link, within limits of time, size and redirects."""

import asyncio
import ipaddress
import re
import socket
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx

from ..errors import InputError
from .model import Document
from .read import read_document

MOST_SECONDS = 20.0
MOST_BYTES = 5 * 2**20
MOST_REDIRECTS = 5
_CONNECT_SECONDS = 6.0
_LONGEST_LINK = 2000
_SHORTEST_ADVERT = 200  # characters; a page that scripts fill in has fewer
_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Redraft)",
    "Accept": "text/html,application/xhtml+xml,application/pdf;q=0.9,*/*;q=0.5",
    "Accept-Encoding": "gzip",
}
_INSTEAD = "Open the advert in your browser, copy its text, and paste that instead."
_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")  # outside it, an IPv6 address may wrap a private IPv4 one


class _Refused(Exception):
    """Its message is a sentence for the person."""


def fetch_advert(link: str, *, public_only: bool) -> Document:
    """With `public_only`, no request goes to a private address, or through a proxy, which would choose its own."""
    # On a thread, as the caller may have an event loop, and a name lookup cannot be interrupted.
    pool = ThreadPoolExecutor(1)
    try:
        fetching = asyncio.wait_for(_page(_address_of(link), public_only), MOST_SECONDS)
        document = read_document(*pool.submit(asyncio.run, fetching).result(MOST_SECONDS + 1))
        if len(document.text) >= _SHORTEST_ADVERT:
            return document
        problem = "That page shows no advert without a browser, or without signing in."
    except InputError:
        problem = "No advert could be read from that page."
    except _Refused as error:
        problem = str(error)
    except (TimeoutError, httpx.TimeoutException):
        problem = "That site took too long to answer."
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError, zlib.error):
        problem = "That site could not be reached. The link may be mistyped."
    finally:
        pool.shutdown(wait=False)
    raise InputError(f"{problem} {_INSTEAD}")


def with_scheme(link: str) -> str:
    """People copy links without one."""
    link = link.strip()
    return link if not link or re.match(r"(?i)[a-z][a-z+-]*:(?!\d)", link) else f"https://{link}"


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address) and (ip not in _GLOBAL_UNICAST or ip.sixtofour or ip.teredo):
        return False
    return ip.is_global and not ip.is_multicast


def resolve(host: str) -> list[str]:
    return list(dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


def _address_of(link: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(with_scheme(link))
        is_whole = url.host and "%" not in url.host and 0 < (url.port or 80) < 2**16
        if url.scheme in ("http", "https") and is_whole and not url.userinfo and len(link) <= _LONGEST_LINK:
            return url
    raise _Refused("That is not the link of a web page.")


async def _page(url: httpx.URL, public_only: bool) -> tuple[bytes, str]:
    """The content, and a file name that suits it."""
    timeout = httpx.Timeout(MOST_SECONDS, connect=_CONNECT_SECONDS)
    for _ in range(MOST_REDIRECTS + 1):
        # A client for each hop, so that no cookie or connection passes between two names of one address.
        async with httpx.AsyncClient(headers=_HEADERS, timeout=timeout, trust_env=not public_only) as client:
            reply = await (_from_public(client, url) if public_only else _get(client, url))
            if not reply.has_redirect_location:
                return await _content(reply), "advert.html" if "html" in reply.headers.get("content-type", "") else ""
            url = _address_of(str(url.join(reply.headers["location"])))
    raise _Refused("That link leads on from page to page without arriving.")


async def _from_public(client: httpx.AsyncClient, url: httpx.URL) -> httpx.Response:
    """Connects to the very address that was checked, so a name cannot give another in between."""
    addresses = await asyncio.to_thread(resolve, url.raw_host.decode())
    if not addresses or not all(map(is_public, addresses)):
        raise _Refused("This site fetches adverts from public web addresses only.")
    *firsts, last = addresses
    for address in firsts:
        with suppress(httpx.ConnectError, httpx.ConnectTimeout):
            return await _get(client, url, address)
    return await _get(client, url, last)


async def _get(client: httpx.AsyncClient, url: httpx.URL, address: str | None = None) -> httpx.Response:
    request = client.build_request("GET", url)
    if address:  # the Host header and the certificate's check keep the name
        request.url = url.copy_with(host=address)
        request.extensions["sni_hostname"] = url.raw_host.decode()
    return await client.send(request, stream=True)


async def _content(reply: httpx.Response) -> bytes:
    if reply.status_code in (404, 410):
        raise _Refused("There is no page at that link. The advert may have been taken down.")
    if not reply.is_success:
        raise _Refused("That site would not give Redraft the page. Many job sites open only in a browser.")
    # Unpacked here, as httpx would unpack a small reply to any size.
    unpacker = zlib.decompressobj(31) if reply.headers.get("content-encoding", "").lower() == "gzip" else None
    data = bytearray()
    async for piece in reply.aiter_raw():
        data += unpacker.decompress(piece, MOST_BYTES + 1) if unpacker else piece
        if max(len(data), reply.num_bytes_downloaded) > MOST_BYTES:
            raise _Refused(f"That page is larger than {MOST_BYTES // 2**20} MB.")
    if reply.charset_encoding and reply.headers["content-type"].startswith("text/"):
        with suppress(LookupError, UnicodeError):  # a wrong label leaves the reader to tell
            return data.decode(reply.charset_encoding).removeprefix("\ufeff").encode("utf-8-sig")
    return bytes(data)
