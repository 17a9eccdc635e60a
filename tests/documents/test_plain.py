import pytest

from agents.documents.plain import clean, damage_warnings, repaired, split_marker

SOUND = [
    "Âge : 34 ans",
    "Ørsted and Müller",
    "CHÂTEAU “CAFÉ”",
    "SÃO PAULO “IRMÃ”",
    "Â. Silva",
    "gyda â’r tîm",
    "«Hawaï»",
]


def misread(text, lost=None):
    """As Windows-1252 shows UTF-8. `lost` takes the place of the bytes that it has no character for."""
    shown = (
        bytes([byte]).decode("cp1252", "ignore") or (chr(byte) if lost is None else lost) for byte in text.encode()
    )
    return "".join(shown)


@pytest.mark.parametrize("lost", [None, "", "\u200b", "\ufffd"])
def test_a_wrong_encoding_is_undone_even_with_bytes_missing(lost):
    text = "● Won “Baker of the Year” in Málaga – Jörg’s £5 café"
    assert repaired(misread(text, lost)) == text
    assert repaired(misread("self‐taught － Leeds", lost)).replace("‐", "-").replace("－", "–") == "self-taught – Leeds"


def test_damage_is_undone_twice_over_in_other_scripts_and_among_sound_text():
    assert repaired(misread(misread("Jörg’s"))) == "Jörg’s"
    assert repaired(misread("Менеджер склада")) == "Менеджер склада"
    assert clean("Zoë ledÂ the cafÃ©.Â Â ÂThen GarcÃa did.Â") == "Zoë led the café. Then García did."


@pytest.mark.parametrize("text", SOUND)
def test_real_letters_stay(text):
    assert repaired(text) == text
    assert split_marker(text) == (False, text)


@pytest.mark.parametrize("marker", ["â€¢ ", "â—Â Â ", "ï‚§ ", "Â·", "\uf0d8\t", "Ø\t"])
def test_a_damaged_bullet_is_a_bullet(marker):
    assert split_marker(clean(f"{marker}Baked bread")) == (True, "Baked bread")


def test_text_that_looks_damaged_gets_a_warning():
    line = "Baked bread for forty shops and trained the night shift. "
    assert damage_warnings(line * 9 + "Donaudampfschifffahrtsgesellschaft") == []
    assert "lost the spaces" in damage_warnings((line.replace(" ", "") + " ") * 3)[0]
    assert "into letters" in damage_warnings(" ".join(line * 2))[0]
    assert "�" in damage_warnings("Certi\ufffded")[0]
