"""Unlabelled sentences for the teacher to label, with every evaluation line left out."""

import random
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import polars as pl

from engine.text.language import Language
from engine.text.languages import detect
from engine.text.network import Network
from engine.text.tokens import Tokens, tokenize
from training.examples import read_lines

HELD_OUT = re.compile(
    r"semeval|-aste-|oats-hotels|memd|asqp-phone|^zh-(phone|notebook|camera|notebook-zhijiang)$"
)
TELLING_LENGTH = 8
"""A Chinese evaluation line is a clause. From this length on, a sentence does not hold one by chance."""
UNHAPPY_WEIGHT = 2.5
DOUBTED_AT_ONCE = 20_000


class HeldOut:
    def __init__(self, data: Path, language: Language) -> None:
        files = [
            path
            for path in data.glob(f"{language.code}-*/gold.jsonl.gz")
            if HELD_OUT.search(path.parent.name)
        ]
        texts = [row["text"] for path in files for row in read_lines(path)]
        self.lines = {_letters(text) for text in texts} | {
            _letters("".join(s)) for s in sentences_of(texts, language)
        }
        self.by_opening = defaultdict(list)
        for line in self.lines:
            if len(line) >= TELLING_LENGTH and not line.isascii():
                self.by_opening[line[:TELLING_LENGTH]].append(line)

    def __contains__(self, words: list[str]) -> bool:
        text = _letters("".join(words))
        starts = range(0 if text.isascii() else len(text))
        inside = (
            text.startswith(line, i)
            for i in starts
            for line in self.by_opening.get(text[i : i + TELLING_LENGTH], ())
        )
        return text in self.lines or any(inside)


def sentences_of(texts: list[str], language: Language) -> list[list[str]]:
    tokens = tokenize(pl.Series(texts), language)
    words = tokens.words.to_numpy()[tokens.word].tolist()
    return [words[first:stop] for first, stop in zip(tokens.bounds, tokens.bounds[1:], strict=False)]


def sample(data: Path, quotas: dict[str, int], language: Language) -> list[list[str]]:
    """Up to each file's thousands of tokens, in distinct sentences. Cons are rare, so low ratings lead."""
    held_out, seen, chosen = HeldOut(data, language), set(), []
    for name, thousands in quotas.items():
        rows, quota = read_lines(data / f"{name}.jsonl.gz"), 1000 * thousands
        rows.sort(key=lambda row: random.expovariate(UNHAPPY_WEIGHT if (row.get("rating") or 5) < 4 else 1))
        texts = pl.Series([f"{row.get('title') or ''}\n{row['text']}".strip() for row in rows[: quota // 10]])
        for words in sentences_of(texts.filter(detect(texts) == language.code).to_list(), language):
            letters = _letters("".join(words))
            if quota > 0 and letters not in seen and words not in held_out:
                seen.add(letters)
                chosen.append(words)
                quota -= len(words)
    return chosen


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def most_doubtful(sentences: list[list[str]], network: Network, quota: int) -> list[list[str]]:
    """The sentences that a first reader is least sure of, up to a number of tokens."""
    doubts = []
    for at in range(0, len(sentences), DOUBTED_AT_ONCE):
        some = sentences[at : at + DOUBTED_AT_ONCE]
        words, word = np.unique(
            np.array([word for words in some for word in words], object), return_inverse=True
        )
        bounds = np.cumsum([0, *map(len, some)])
        outputs = network(Tokens(pl.Series(words, dtype=pl.String), word, word, word, bounds, bounds[:-1]))
        target, opinion = (
            (p[:, 1:3] * (1 - p[:, 1:3])).sum(axis=1) for p in (outputs.target, outputs.opinion)
        )
        # The constant keeps the list from filling with fragments.
        doubts += (np.add.reduceat(target + opinion / 4, bounds[:-1]) / (np.diff(bounds) + 6)).tolist()
    ranked = [sentences[i] for i in np.argsort(doubts)[::-1]]
    return ranked[: np.searchsorted(np.cumsum([len(words) for words in ranked]), quota)]
