"""Top pros and cons with a few segments each, to be judged: `python -m benchmarks.reading DATA SET ...`."""

import sys
from pathlib import Path

import polars as pl

from engine.corpus import load_corpus
from engine.pipeline import analyse
from engine.spans import segment_lines
from engine.summary.summarise import summarise

PRODUCTS, SHOWN = 3, 3


def main(data: Path, names: list[str]) -> None:
    for name in names:
        analysis = analyse(load_corpus(data / name))
        sizes = (
            analysis.corpus.reviews["entity"].value_counts().sort("count", "entity", descending=[True, False])
        )
        lines = segment_lines(analysis)
        for product in summarise(analysis, sizes["entity"].head(PRODUCTS).to_list()).products:
            print(f"## {product.name}")
            own = lines.filter(pl.col("entity") == product.name)
            for point in (*product.pros, *product.cons):
                said = own.filter(point=point.text, polarity="positive" if point.positive else "negative")[
                    "text"
                ]
                print(
                    "−+"[point.positive],
                    point.text,
                    point.reviews,
                    "·",
                    " | ".join(said.shuffle(0).head(SHOWN)),
                )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
