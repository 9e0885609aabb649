import pytest


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("two thousand five hundred", 2500),
        ("three hundred and fifty-five", 355),
        ("a thousand and one", 1001),
        ("fifteen hundred", 1500),
        ("1.5 thousand", 1500),
    ],
)
def test_a_large_number_in_words_is_one_number(desk, words, number):
    assert desk.plain(f"Send {words} knights from Warwick to Oxford.") == [
        f"move {number} knights from Warwick to Oxford"
    ]


@pytest.mark.parametrize("words", ["Both galleys to Cornwall.", "Both Severn Sea galleys to Cornwall."])
def test_both_is_queried_where_there_is_only_one(desk, words):
    reading = desk.read(words)

    assert not reading.orders
    assert reading.problems[0].why == "You have only 1 galley in Severn Sea."
