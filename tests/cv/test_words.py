import pytest

from agents.cv.lang.words import content_words


@pytest.mark.parametrize(
    ("one", "other", "language"),
    [
        ("Organised the programmes", "organizing a program", "en"),
        ("paediatric centre", "pediatric centers", "en"),
        ("Led and taught", "leading, teaching", "en"),
        ("supervised", "supervision", "en"),
        ("certiﬁed staﬃng", "certified staffing", "en"),
        ("Prüfung der Rechnungen", "Pruefung einer Rechnung", "de"),
    ],
)
def test_forms_of_a_word_agree(one, other, language):
    assert content_words(one, language) == content_words(other, language) != []


@pytest.mark.parametrize(
    "pair", ["hospital hospitality", "customs customer", "medical medication", "market marketing", "C C++", "C C#"]
)
def test_different_words_stay_apart(pair):
    assert len(set(content_words(pair, "en"))) == 2


def test_chinese_gives_pairs_and_keeps_latin_names():
    assert content_words("报表的编制Excel", "zh") == ["报表", "编制", "excel"]
