from agents.runs.views.word_diff import diff_html


def test_only_the_changed_words_are_marked_and_markup_stays_text():
    assert diff_html("Gave <b>IV</b> drugs", "Gave <b>IV</b> medication") == (
        "Gave &lt;b&gt;IV&lt;/b&gt; <del>drugs</del><ins>medication</ins>"
    )


def test_a_new_line_does_not_shred_its_neighbour():
    assert diff_html("Title\nRan the shop daily", "Title\nA summary\nRan the store daily") == (
        "Title\n<ins>A summary</ins>\nRan the <del>shop</del><ins>store</ins> daily"
    )


def test_chinese_is_compared_by_character():
    assert diff_html("协助完成审计", "配合完成审计") == "<del>协助</del><ins>配合</ins>完成审计"


def test_a_line_that_moved_is_shown_once_with_only_its_new_words():
    before = "Cook\nWashed up\nMopped\nBaked ten loaves daily\nSang"
    assert diff_html(before, "Cook\nBaked ten sourdough loaves daily\nWashed up\nMopped").splitlines() == [
        "Cook",
        '<span class="moved">Baked ten <ins>sourdough </ins>loaves daily</span>',
        "Washed up",
        "Mopped",
        "<del>Sang</del>",
    ]
