import random
import re
from datetime import date

import polars as pl
import pytest

from engine.corpus.cleaning import clean_name, clean_text
from engine.corpus.dates import read_dates
from engine.corpus.ratings import UnclearScale, read_ratings
from tests.corpus.helper import column


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("5|4.5|3,5|0|５|2.0e+00", [5, 4.5, 3.5, None, 5, 2]),
        ("10|8|5|1", [5, 4, 2.5, 1]),
        ("100|80|30|0", [5, 4, 1.5, 1]),
        ("4.0 out of 5 stars|8/10|Rated 3 out of 5|60%|4,0 von 5 Sternen", [4, 4, 3, 3, 4]),
        ("ONE|Five Stars|Very good|好评|star3|4星|2 stars|bubble_40", [1, 5, 4, 5, 3, 4, 2, 4]),
        ("★★★☆☆|⭐️⭐️|👍|Not Recommended|TRUE|false", [3, 2, 5, 1, 5, 1]),
        ("1|0|1", [5, 1, 5]),
        ("1|1", [1, 1]),
        ("4|soon|-1|7/5|2024-01-02", [4, None, None, None, None]),
        ("4|" * 200 + "44", [4] * 200 + [None]),
    ],
)
def test_ratings(cells, expected):
    assert read_ratings(pl.Series(cells.split("|")), None)[0].to_list() == expected


@pytest.mark.parametrize("cells", ["10|20|50", "1|2|3|4|5|99", "1|2|3|4|5|5|6", "0.2|0.9", "250|3"])
def test_an_unclear_scale_is_not_guessed(cells):
    with pytest.raises(UnclearScale):
        read_ratings(pl.Series(cells.split("|")), None)


def test_a_scale_can_be_stated(folder):
    content = "text,rating\nHot,50\nCold,20\n"
    assert "--rating-scale" in folder.refusal("a.csv", content)
    assert column(folder.load(rating_scale=50), "rating") == [5, 2]


@pytest.mark.parametrize(
    "cell",
    [
        "2024-02-03",
        "2024/2/3 23:59",
        "2024.02.03",
        "2024-02-03T23:30:00-08:00",
        "2024年2月3日",
        "20240203",
        "3 Feb 2024",
        "03-Feb-24\n    ",
        "3rd of February, 2024",
        "February 3, 2024",
        "Reviewed in Canada on Feb. 3, 2024",
        "Sat Feb 03 10:00:00 +0000 2024\n    ",
        "Sat, 03 Feb 2024 10:00:00 GMT",
        "02 3, 2024",
        "1706954400",
        "1706954400000",
        "1.7069544E+12",
        "1706954400000000",
        "45325",
        "45325.5",
    ],
)
def test_dates(cell):
    assert read_dates(pl.Series([cell]).str.strip_chars(), None)[0].item() == date(2024, 2, 3)


@pytest.mark.parametrize(
    "cell", ["0", "2024", "2 weeks ago", "2024-13-45", "0001-01-01", "31/31/2024", "1e999"]
)
def test_not_dates(cell):
    assert read_dates(pl.Series([cell]), None)[0].item() is None


@pytest.mark.parametrize("spelling", ["%d/%m/%Y", "%m/%d/%Y %H:%M", "%d.%m.%y", "%m-%d-%Y"])
def test_one_telling_date_settles_the_column(spelling):
    rng = random.Random(0)
    days = [date(2020, rng.randint(1, 12), rng.randint(1, 12)) for _ in range(50)] + [date(2020, 5, 13)]
    assert read_dates(pl.Series([day.strftime(spelling) for day in days]), None)[0].to_list() == days


def test_day_and_month_are_never_guessed(folder):
    message = folder.refusal("a.csv", "text,date\nHot,01/01/2024\nCold,01/02/2024\n")
    assert all(part in message for part in ("a.csv, line 3", "01/02/2024", "--date-order"))
    assert column(folder.load(date_order="dmy"), "date")[1] == date(2024, 2, 1)
    assert "line 3" in folder.refusal("a.csv", "text,date\nHot,13/01/2024\nCold,01/13/2024\n")


def test_unreadable_values_are_told_and_their_reviews_kept(folder):
    corpus = folder.read("a.csv", "text,rating,date\nHot,4,2024-01-02\nCold,soon,n/a\nLoud,0,last week\n")
    assert len(corpus.reviews) == 3
    assert [warning.split(" cannot")[0] for warning in corpus.warnings] == [
        'a.csv, line 3: "rating"',
        'a.csv, line 4: "date"',
    ]


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("<p>Hot</p><p>and <b>fast</b></p>", "Hot\nand fast"),
        ('<a href="http://example.com">this</a> one<script>alert(1)</script>', "this one"),
        ("&amp;quot;ok&#34; &lt;br&gt;caf&eacute;", '"ok"\ncafé'),
        ("好nbsp;很好hellip;", "好 很好…"),
        ("好#65292;才80065292;很好12290;大amp;小", "好，才800，很好。大&小"),
        ("\x1b[31mred\x1b[0m\x1b]0;title\x07 \u202eto\u200bo &#27;", "red too"),
        ("a\t\xa0b \r\n\r\n c\u2028d", "a b\nc\nd"),
    ],
)
def test_cleaning(text, cleaned):
    assert clean_text(pl.Series([text])).item() == cleaned


@pytest.mark.parametrize(
    "text",
    [
        "Order #12290; 15 amp; camp;",
        "型号50176;",
        "I <3 it",
        "a<b and c>d",
        "<sarcasm>",
        "AT&T; R&D",
        "[bold]x[/]",
        "👩\u200d💻",
        "NÃO",
    ],
)
def test_what_only_resembles_markup_stays(text):
    assert clean_text(pl.Series([text])).item() == text


def test_nothing_that_a_terminal_obeys_survives():
    rng = random.Random(0)
    pieces = [
        *map(chr, [*range(33), *range(127, 161)]),
        "\x1b[",
        "31m",
        "&#",
        "27;",
        "155;",
        "<b>",
        "<br>",
        "a",
        "\u202e",
    ]
    texts = ["".join(rng.choices(pieces, k=12)) for _ in range(2000)]
    for text in clean_text(pl.Series(texts)):
        assert text.replace("\n", "").isprintable() and not re.search(r"^\s|\s\s|\s$", text)
    assert all(clean_name(text + "\udcff").isprintable() for text in texts[:50])
