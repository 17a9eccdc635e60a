"""Wraps an untrusted page for previewing. The browser enforces the limits: an empty sandbox and a content policy."""

from html import escape

import lxml.html
from lxml import etree

# The inner frame inherits this, and `default-src` also stops it from being sent to another address.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; form-action 'none'"
# A policy does not cover hints such as <link rel=preconnect>, or the look-up that hovering over a link starts.
_CONNECTING = ("script", "link", "meta", "base", "iframe", "frame", "object", "embed", "noscript", "template")


def parsed(html: str) -> lxml.html.HtmlElement:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True)
    try:
        return lxml.html.document_fromstring(html.encode(errors="replace"), parser)
    except etree.ParserError:
        return lxml.html.document_fromstring("<html><body></body></html>")


def sandboxed(html: str) -> str:
    root = parsed(html)
    etree.strip_elements(root, *_CONNECTING, with_tail=False)
    for link in root.iter("a", "area"):
        target = link.get("href", "")
        link.attrib.pop("xlink:href", "")
        link.set("href", "about:srcdoc" + (target if target.startswith("#") else "#"))
    inner = escape("<!doctype html>" + lxml.html.tostring(root, encoding="unicode"))
    return (
        f'<!doctype html><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<body style="margin:0"><iframe sandbox title="The page" style="display:block;box-sizing:border-box;'
        f'width:100%;height:100vh;border:1px solid #8b9995;border-radius:8px;background:#fff" '
        f'srcdoc="{inner}"></iframe>'
    )
