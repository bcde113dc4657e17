"""Unlabelled sentences for the teacher to label, with every evaluation line left out."""

import random
import re
from collections import defaultdict
from pathlib import Path

import polars as pl

from engine.text.language import Language
from engine.text.languages import detect
from engine.text.tokens import tokenize
from training.examples import LABELS, read_lines

HELD_OUT = re.compile(
    r"semeval|-aste-|oats-hotels|memd|asqp-phone|^zh-(phone|notebook|camera|notebook-zhijiang)$"
)
TELLING_LENGTH = 8
"""A Chinese evaluation line is a clause. From this length on, a sentence does not hold one by chance."""
UNHAPPY_WEIGHT = 2.5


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


def sample(data: Path, quotas: dict[str, int], language: Language) -> dict[str, list[list[str]]]:
    """Up to each file's thousands of tokens, in distinct sentences. Cons are rare, so low ratings lead."""
    held_out, seen, chosen = HeldOut(data, language), set(), {name: [] for name in quotas}
    for name, thousands in quotas.items():
        rows, quota = _rows(data, name), 1000 * thousands
        rows.sort(key=lambda row: random.expovariate(UNHAPPY_WEIGHT if (row.get("rating") or 5) < 4 else 1))
        texts = pl.Series([f"{row.get('title') or ''}\n{row['text']}".strip() for row in rows[: quota // 5]])
        for words in sentences_of(texts.filter(detect(texts) == language.code).to_list(), language):
            letters = _letters("".join(words))
            if quota > 0 and letters not in seen and words not in held_out:
                seen.add(letters)
                chosen[name].append(words)
                quota -= len(words)
    return chosen


def _rows(data: Path, name: str) -> list[dict]:
    """A name with a suffix is a file of the project's own model-written text."""
    if Path(name).suffix:
        return [{"text": line} for line in (LABELS / name).read_text(encoding="utf-8").splitlines()]
    return read_lines(data / f"{name}.jsonl.gz")


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())
