"""The sampler against tomotopy's LDA on the same terms, one thread each: `python -m benchmarks.sampler DATA`.

Ours has 7 topics with two sides, so LDA gets 14. Both are timed in CPU seconds, after a warm-up.
To time it with AVX2, set NUMBA_CPU_NAME=haswell and NUMBA_CPU_FEATURES="": with the name alone, Numba still
uses all that the processor has. TOMOTOPY_ISA=avx2 does the same for tomotopy.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import polars as pl
import tomotopy

from engine.corpus import load_corpus
from engine.settings import Settings
from engine.text.read import read_reviews
from engine.text.reading import Reading
from engine.topics import fit_model, smoothers
from engine.topics.chain import ALPHA, BETA, Chain
from engine.topics.documents import gather

CORPORA = ("en-coffee", "en-hotels")
TOPICS, WARM_UP, SWEEPS = 7, 25, 100


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def rates(reading: Reading) -> tuple[int, float, float]:
    """The number of terms, then our token-sweeps a second and tomotopy's."""
    vocabulary, documents = gather(reading, Settings())
    y = smoothers.prior_mode(len(vocabulary.terms) - vocabulary.aspects, TOPICS)
    chain = Chain(documents, vocabulary.aspects, smoothers.smoothers(y), seed=0)
    list(chain.run(WARM_UP))
    ours = seconds(lambda: list(chain.run(SWEEPS)))

    lda = tomotopy.LDAModel(k=2 * TOPICS, alpha=ALPHA, eta=BETA, seed=0)
    lda.optim_interval = 0
    uses = pl.DataFrame({"review": documents.document[documents.bag], "term": documents.term.astype(str)})
    for terms in uses.group_by("review").agg("term").sort("review")["term"].to_list():
        lda.add_doc(terms)
    lda.train(WARM_UP, workers=1)
    theirs = seconds(lambda: lda.train(SWEEPS, workers=1))
    assert lda.num_words == len(documents.term)
    return lda.num_words, lda.num_words * SWEEPS / ours, lda.num_words * SWEEPS / theirs


def main(data: Path, names: list[str]) -> None:
    print(f"| Corpus | Terms | Ours | tomotopy ({tomotopy.isa}) | Ratio | Whole fit |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in names or CORPORA:
        reading = read_reviews(load_corpus(data / name).reviews)
        terms, ours, theirs = rates(reading)
        whole = seconds(lambda reading=reading: fit_model(reading, Settings()))
        speeds = f"{ours / 1e6:.0f}M/s | {theirs / 1e6:.1f}M/s | {ours / theirs:.1f}×"
        print(f"| {name} | {terms:,} | {speeds} | {whole:.2f} s |")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
