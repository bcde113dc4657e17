import random

import pytest

from engine.summary.catalogue import Catalogue
from engine.summary.index import Index
from reviewtui.browser.lines import fit, width_of, wrap
from reviewtui.browser.marking import snippet
from tests.summary.sample import sample

PIECES = ["a", "word", " ", "\n", "屏幕", "，", "👍", "é", "\x1b", "\u202e", "x" * 30]


@pytest.mark.parametrize("seed", range(5))
def test_fitting_is_exact_and_wrapping_loses_nothing(seed):
    rng = random.Random(seed)
    for _ in range(100):
        line = [("".join(rng.choices(PIECES, k=rng.randrange(6))), "") for _ in range(3)]
        width = rng.randrange(2, 40)
        assert width_of(fitted := fit(line, width)) == width
        assert all(text.isprintable() for text, _ in fitted)
        wrapped = wrap(line, width)
        assert max(map(width_of, wrapped)) <= width
        before, after = ("".join(text for each in lines for text, _ in each) for lines in ([line], wrapped))
        assert "".join(before.split()) == "".join(after.split())


@pytest.mark.parametrize("seed", range(5))
def test_a_snippet_shows_its_whole_span_and_marks_nothing_else(seed):
    rng = random.Random(seed)
    sides = [["".join(rng.choices(PIECES[:7], k=rng.randrange(90))) for _ in "ab"] for _ in range(50)]
    analysis = sample(
        reviews=[("a", 5, None, f"{left}{{clear:很清晰 ok}}{right}", None) for left, right in sides]
    )
    catalogue, index = Catalogue(analysis.corpus), Index(analysis)
    for review in range(len(sides)):
        width = rng.randrange(20, 120)
        line = fit(snippet(catalogue, review, index.segments(review), width, from_start=False), width)
        assert [text for text, roles in line if "mark" in roles] == ["+很清晰 ok"]
