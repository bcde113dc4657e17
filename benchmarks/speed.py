"""Every speed figure, side by side in one run: `python -m benchmarks.speed DATA [PART ...]`.

It needs the `benchmarks` and `training` extras, and NLTK's `averaged_perceptron_tagger_eng`. Commands are
timed from process start to exit, with an empty cache unless it says otherwise.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, process_time

import polars as pl
from threadpoolctl import threadpool_limits

from benchmarks import browser, rivals, sampler
from engine.text import read
from engine.text.reading import FIELDS
from training.recipes import RECIPES

PROTOTYPE_TEACHER = "intfloat/e5-small-v2"


def run(*words: object, cache: str | None = None, **environment: str) -> tuple[float, float]:
    """Seconds, and the peak of memory in GB."""
    with tempfile.TemporaryDirectory() as empty:
        began = perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "reviewtui", *map(str, words)],
            stdout=subprocess.DEVNULL,
            env=os.environ | environment | {"REVIEWTUI_CACHE": cache or empty},
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        assert status == 0, words
        return perf_counter() - began, usage.ru_maxrss / 2**20


def analysis(corpus: Path, **options: str) -> tuple[float, float]:
    """`topics` analyses everything and prints little."""
    return run("topics", corpus, **options)


def report(what: str, figure: str) -> None:
    print(f"{what:58} {figure}", flush=True)


def reviews_of(corpus: Path) -> pl.DataFrame:
    return pl.read_ndjson(corpus / "reviews.jsonl.gz", infer_schema_length=None)


def word_count(texts: pl.Series) -> int:
    return int(texts.str.count_matches(r"\S+").cast(pl.Int64).sum())


def small(data: Path) -> None:
    report("--help", f"{min(run('--help')[0] for _ in range(5)):.2f} s")
    with tempfile.TemporaryDirectory() as compiled:
        first, later = (analysis(Path("coffee"), NUMBA_CACHE_DIR=compiled)[0] for _ in range(2))
    report("The sample, first run after installing; later", f"{first:.1f} s; {later:.1f} s")
    analysis(Path("coffee"))
    report("en-coffee", f"{min(analysis(data / 'en-coffee')[0] for _ in range(3)):.1f} s")


def reader(data: Path) -> None:
    texts = reviews_of(data / "en-hotels")["text"].sample(8000, seed=0)
    with tempfile.TemporaryDirectory() as empty, threadpool_limits(1, "blas"):
        os.environ["REVIEWTUI_CACHE"] = empty
        reviews = pl.DataFrame(dict.fromkeys(FIELDS, "") | {"text": texts})
        # Loading the kernel and the weights is paid once, whatever the size.
        read.read_reviews(pl.DataFrame(dict.fromkeys(FIELDS, "") | {"text": ["Good.", "很好"]}))
        began = process_time()
        read.read_reviews(reviews)
        report(
            "The whole text stage, words a CPU second", f"{word_count(texts) / (process_time() - began):,.0f}"
        )


def large(data: Path) -> None:
    texts = reviews_of(data / "en-hotels")["text"]
    with tempfile.TemporaryDirectory() as cache:
        ours, memory = analysis(data / "en-hotels", cache=cache)
        report(f"en-hotels, {word_count(texts):,} words", f"{ours:.1f} s, {memory:.1f} GB")
        report(
            "  exporting every product, cached", f"{run('export', data / 'en-hotels', cache=cache)[0]:.1f} s"
        )
    tagging, sampling = rivals.do_it_yourself(texts)
    report(
        "  NLTK's tagger + tomotopy", f"{tagging:.0f} + {sampling:.0f} s, {(tagging + sampling) / ours:.1f}×"
    )
    for name in (RECIPES["en"].teacher, PROTOTYPE_TEACHER):
        theirs = rivals.transformer(texts, name)
        report(f"  {name}, labelling alone", f"{theirs:.0f} s, {theirs / ours:.0f}×")
    characters = reviews_of(data / "zh-phone")["text"].str.len_chars().sum()
    chinese, _ = analysis(data / "zh-phone")
    ratio = chinese / characters / (ours / word_count(texts))
    report(
        f"zh-phone, {characters:,} characters",
        f"{chinese:.1f} s; a character takes {ratio:.1f}× an English word",
    )


def huge(data: Path) -> None:
    """Copies are shuffled and renamed, so that neither the cache nor the duplicate rule spares any work."""
    hotels = reviews_of(data / "en-hotels")
    once, _ = analysis(data / "en-hotels")
    passages = hotels.with_columns(pl.col("text").str.extract_all(r"(?:\S+\s+){59}\S+")).explode("text")
    for name, source, count in (
        ("Ten times en-hotels", hotels, 10 * len(hotels)),
        ("A million reviews of 60 words", passages.drop_nulls("text"), 10**6),
    ):
        with tempfile.TemporaryDirectory() as folder:
            for copy, done in enumerate(range(0, count, len(source))):
                rows = source.sample(min(len(source), count - done), shuffle=True, seed=copy)
                rows.with_columns(pl.col("entity") + f" {copy}").write_ndjson(Path(folder, f"{copy}.jsonl"))
            seconds, memory = analysis(Path(folder))
            report(name, f"{seconds:.0f} s, {seconds / once:.1f}× en-hotels, {memory:.1f} GB")


PARTS = {
    "small": small,
    "reader": reader,
    "sampler": lambda data: sampler.main(data, []),
    "browser": lambda data: browser.main(str(data)),
    "large": large,
    "huge": huge,
}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        PARTS[part](Path(sys.argv[1]))
