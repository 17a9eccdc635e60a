"""Every name here resolves to the test's own server, so even a broken guard could reach nothing else."""

import os

import pytest

from agents.documents import fetch
from agents.documents.fetch import fetch_advert, is_public
from agents.errors import InputError
from tests.advert_site import advert_site


@pytest.fixture
def site(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with advert_site() as server:
        server.lookups, server.name = [], f"localhost:{server.server_port}"
        monkeypatch.setattr(fetch, "resolve", lambda host: server.lookups.append(host) or ["127.0.0.1"])
        yield server


def test_the_posting_or_else_the_main_text_is_read(site):
    posted = fetch_advert(f"{site.url}/moved", public_only=False).text
    assert posted.startswith("Senior Staff Nurse\nEmployer: Wharfe Clinic\n")
    assert ("- Experience with ECMO" in posted, "Welder" in posted) == (True, False)
    plain = fetch_advert(f"{site.url}/plain", public_only=False).text
    assert (plain.startswith("Café nurse"), "cookies" in plain) == (True, False)


@pytest.mark.parametrize(
    ("path", "said"),
    [("closed", "would not give"), ("gone", "no page"), ("scripted", "no advert"), ("circle", "without arriving"),
     ("swelling", "larger than"), ("endless", "too long")],
)  # fmt: skip
def test_a_page_that_cannot_be_had_says_why_and_what_to_do(site, monkeypatch, path, said):
    monkeypatch.setattr(fetch, "MOST_SECONDS", 0.5 if path == "endless" else 60)
    with pytest.raises(InputError, match=f"(?i){said}.*paste"):
        fetch_advert(f"{site.url}/{path}", public_only=False)


def test_only_a_web_link_is_fetched(site):
    for link in ("", "two words", f"ftp://{site.name}/job", f"http://me:secret@{site.name}/job"):
        with pytest.raises(InputError, match="not the link"):
            fetch_advert(link, public_only=True)
    assert site.lookups == site.asked == []


def test_hosted_a_private_address_is_never_contacted(site):
    with pytest.raises(InputError, match="public web addresses only"):
        fetch_advert(f"http://{site.name}/job", public_only=True)
    assert site.asked == []


def test_hosted_each_hop_is_checked_and_no_proxy_is_used(site, monkeypatch):
    verdicts = iter([True, True, True, False])
    monkeypatch.setattr(fetch, "is_public", lambda address: next(verdicts))
    with advert_site() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        assert "ECMO" in fetch_advert(f"http://{site.name}/moved", public_only=True).text
        with pytest.raises(InputError, match="public web addresses only"):
            fetch_advert(f"http://{site.name}/moved", public_only=True)
    assert site.asked == [(site.name, "/moved"), (site.name, "/job"), (site.name, "/moved")]
    assert (site.lookups, proxy.asked) == (["localhost"] * 4, [])


def test_which_addresses_are_public():
    private = "127.0.0.1 10.1.2.3 192.168.0.9 169.254.0.7 100.64.0.1 0.0.0.0 224.0.0.1 ::1 fd00::1 fe80::1"
    wrapped = "::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    assert [address for address in f"{private} {wrapped}".split() if is_public(address)] == []
    assert is_public("93.184.215.14")
    assert is_public("2a00:1450::1")
