"""Top pros and cons with evidence, to be judged: `python -m benchmarks.reading DATA SKIP SET ...`.

It shows each corpus's three largest products after the `SKIP` largest.
"""

import random
import sys
from pathlib import Path

from engine.corpus import load_corpus
from engine.pipeline import analyse
from engine.summary.catalogue import Catalogue
from engine.summary.index import Index
from engine.summary.tally import Tally

PRODUCTS, POINTS, SHOWN, CONTEXT = 3, 10, 4, 40


def evidence(tally: Tally, point: int, review: int) -> str:
    span = tally.index.point_spans(review, point)[0]
    text = tally.catalogue.text(review, span.field)
    before, after = text[: span.start][-CONTEXT:], text[span.end :][:CONTEXT]
    return " ".join(f"{before}«{text[span.start : span.end]}»{after}".split())


def show(tally: Tally) -> None:
    print(f"## {tally.product}, {len(tally.reviews):,} reviews")
    for positive in (True, False):
        for point in tally.points(positive)[:POINTS].tolist():
            reviews = tally.point_reviews(point).tolist()
            print("−+"[positive], *tally.said(point))
            for review in random.Random(0).sample(reviews, min(SHOWN, len(reviews))):
                print("   ", evidence(tally, point, review))


def main(data: Path, skip: int, names: list[str]) -> None:
    for name in names:
        analysis = analyse(load_corpus(data / name))
        index, catalogue = Index(analysis), Catalogue(analysis.corpus)
        sizes = analysis.corpus.reviews["entity"].value_counts()
        for product in sizes.sort("count", "entity", descending=[True, False])["entity"].slice(
            skip, PRODUCTS
        ):
            show(Tally(index, catalogue, product))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
