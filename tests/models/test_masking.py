import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.models.masking import Mask

DETAILS = ["Rose O'Neil", "rose@example.org", "+44 7700 900123", "12 Mill Lane", "linkedin.com/in/rose", "王小明"]
FRAGMENTS = [*DETAILS, "ROSE", "O'Neil", "[", "]", "\\", "NAME_1", "[NAME_1]", "[TEXT_2]", " ", "\n", "a", "7", '"']


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("ROSE  O'NEIL, nurse", "[NAME_1], nurse"),
        ("Rose says sales rose at Rosewood", "[NAME_1] says sales rose at Rosewood"),
        ("Call +44-7700-900123 or Rose@Example.org.", "Call [PHONE_1] or [EMAIL_2]."),
        ("12 Mill Lane | https://linkedin.com/in/rose", "[ADDRESS_1] | https://[LINK_2]"),
        ("姓名王小明性别", "姓名[NAME_1]性别"),
        ('{"text": "Hello\\nRose"}', '{"text": "Hello\\n[NAME_1]"}'),
    ],
)
def test_details_are_hidden_however_they_are_written(text, hidden):
    assert Mask(DETAILS).hide(text) == hidden


@given(st.lists(st.sampled_from(FRAGMENTS)).map("".join))
def test_restoring_gives_back_the_text_and_never_takes_back_what_was_streamed(text):
    mask = Mask(DETAILS)
    hidden = mask.hide(text)
    assert mask.restore(hidden) == text
    assert all(text.startswith(mask.restore(mask.settled(hidden[:end]))) for end in range(len(hidden)))


def test_placeholders_that_a_model_has_mangled_are_restored():
    mask = Mask(['Jo "JJ" Bell'])
    mask.hide('Jo "JJ" Bell')
    assert mask.restore(r"NAME_1, \[NAME\_1\], [NAME_9]") == 'Jo "JJ" Bell, Jo "JJ" Bell, [NAME_9]'
    assert json.loads(mask.restore('"[NAME_1]"', in_json=True)) == 'Jo "JJ" Bell'
