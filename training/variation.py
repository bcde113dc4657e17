"""More sentences of the hard kinds, made from the labelled ones, for the teacher to label."""

import random

from engine.arrays import runs
from engine.text.tokens import LONGEST_SENTENCE
from training.examples import Example

SHORT = 9
"""In tokens."""


def vary(examples: list[Example], stock: list[Example], copies: int) -> list[list[str]]:
    """Each sentence with other targets from `stock`, so that the reader learns its shape, not its nouns."""
    targets = [example.words[first:stop] for example in stock for first, stop in _targets(example)]
    varied = []
    for example in examples * copies:
        words = list(example.words)
        for first, stop in _targets(example)[::-1]:
            words[first:stop] = random.choice(targets)
        varied.append(words[:LONGEST_SENTENCE])
    return [list(words) for words in dict.fromkeys(map(tuple, varied))]


def run_together(examples: list[Example], count: int) -> list[list[str]]:
    """Short opinions with nothing between them, as people type on a phone."""
    short = [example for example in examples if len(example.words) <= SHORT and example.opinion.any()]
    pairs = ((*one.words, *other.words) for one, other in (random.sample(short, 2) for _ in range(count)))
    return [run for words in pairs if (run := [word.lower() for word in words if word[0].isalnum()])]


def _targets(example: Example) -> list[tuple[int, int]]:
    """Those that lie outside their opinion, which are nouns."""
    is_noun = (example.target > 0) & (example.opinion == 0)
    return list(zip(*runs(is_noun, is_noun & False), strict=True))
