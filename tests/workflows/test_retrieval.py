import pytest

from agents.errors import InputError
from agents.workflows.data.feeds import read_feed
from agents.workflows.data.figures import MARK, with_unsupported_marked
from agents.workflows.data.retrieval import Index, Passage, split_passages
from tests.workflows.support import TopicEmbeddings

PASSAGES = [
    Passage(name="pets", text="Dogs are welcome in the garden."),
    Passage(name="parts", text="Order the filter by its number, XK42."),
    Passage(name="hours", text="图书馆每周六上午九点开门。"),
]


@pytest.mark.parametrize(
    ("question", "names"),
    [("May my puppy come?", ["pets"]), ("What is XK42?", ["parts"]), ("周六几点开门", ["hours"]), ("Who won?", [])],
)
def test_passages_are_found_by_meaning_or_by_words(question, names):
    assert [passage.name for passage in Index(PASSAGES, TopicEmbeddings("dog puppy")).search(question)] == names


def test_a_rewritten_query_adds_to_the_question_but_cannot_displace_it():
    index = Index(PASSAGES, None)
    assert [passage.name for passage in index.search("May my puppy come?", "dogs")] == ["pets"]
    assert [passage.name for passage in index.search("What is XK42?", "dogs")] == ["parts", "pets"]


@pytest.mark.parametrize("text", ["One short sentence. " * 200, "没有空格的句子。" * 300, "x" * 3000, "Title\n" * 900])
def test_splitting_loses_nothing(text):
    passages = split_passages([Passage(name="a", text=text)])
    assert "".join("".join(passage.text for passage in passages).split()) == "".join(text.split())
    assert max(len(passage.text) for passage in passages) <= 1000


@pytest.mark.parametrize(
    "saved",
    [
        "<rss><channel><item><title>Old</title><pubDate>Mon, 01 Jan 2024 09:00:00 GMT</pubDate></item><item><title>New"
        "</title><pubDate>Fri, 02 Feb 2024 09:00:00 GMT</pubDate><description>&lt;b&gt;A&lt;/b&gt;</description></item>"
        "</channel></rss>",
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Old</title><updated>2024-01-01T09:00:00Z</updated>'
        "</entry><entry><title>New</title><updated>2024-02-02T09:00:00Z</updated><summary>A</summary></entry></feed>",
        "Date;Title;Summary\n01.01.2024;Old;\n02.02.2024;New;A\n",
    ],
    ids=["rss", "atom", "csv"],
)
def test_a_feed_comes_newest_first(saved):
    items = read_feed(saved.encode(), "news")
    assert [(i.title, i.date[:10], i.summary) for i in items] == [("New", "2024-02-02", "A"), ("Old", "2024-01-01", "")]


def test_a_broken_feed_is_refused():
    with pytest.raises(InputError, match="breaks at line 1"):
        read_feed(b"<rss><item>", "news.xml")


def test_only_figures_that_the_source_lacks_are_marked():
    marked = with_unsupported_marked("Up 12% to 1,200, or 46.3 [2]; 20% in Q3, and 99.", "12% of 1200 is 46.27 in 20")
    assert marked == f"Up 12% to 1,200, or 46.3 [2]; 20%{MARK} in Q3, and 99{MARK}."


@pytest.mark.parametrize(
    ("said", "source"),
    [
        ("It lasts 7 days, or 21 for members.", "seven days, or twenty-one"),
        ("Sales were £1.2 million.", "1234567.0"),
        ("Sales were 84,000,000.", "£84m"),
        ("It costs 1,234.50.", "1.234,50 €"),
        ("It grew 12%.", "growth 0.12"),
        ("It opens at 9:30 and shuts at 5 pm.", "09.30 to 17:00"),
        ("1. Use the 20-day average.\n2. Wait.", "MA20"),
        ("Profit of 6.1 on sales of 84 is 7.3%, which leaves 77.9.", "6.1 and 84"),
    ],
)
def test_a_correct_figure_is_not_marked_however_it_is_written(said, source):
    assert with_unsupported_marked(said, source) == said
    assert MARK in with_unsupported_marked(f"{said} It is 4321.", source)
