"""Which segments make the same point, and which points dispute each other."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import polars as pl

from engine.features.tree import ROOT
from engine.summary.points.meanings import Meaning, Meanings, meanings_of
from engine.text.languages import LANGUAGES
from engine.text.reading import Reading

COMMONER = 3
"""How many times commoner a shorter wording must be to take a longer one in."""


class Claim(NamedTuple):
    meanings: Meanings
    positive: bool
    meaning: Meaning


def group(segments: pl.DataFrame, reading: Reading) -> tuple[pl.Series, pl.DataFrame]:
    """Each segment's point, and each point's `positive`, `overall` and `opposite`."""
    said = _what_is_said(segments, reading)
    distinct = said.group_by(said.columns, maintain_order=True).len()

    @cache
    def meaning(code: str, stems: str) -> Meaning:
        return meanings_of(LANGUAGES[code]).of(stems.split())

    claims, counts = [], Counter[Claim]()
    for code, positive, subject, target, opinion, count in distinct.iter_rows():
        meanings = meanings_of(LANGUAGES[code])
        about = meaning(code, subject)
        claim = Claim(
            meanings,
            positive,
            meanings.combined(about, meaning(code, opinion) - meaning(code, target), positive),
        )
        claims.append(claim)
        counts[claim] += count
    homes = {claim: _commoner(claim, counts) for claim in counts}
    numbers = {claim: number for number, claim in enumerate(dict.fromkeys(homes.values()))}
    points = pl.DataFrame(
        [
            (claim.positive, claim.meanings.is_verdict(claim.meaning), _disputer(claim, numbers))
            for claim in numbers
        ],
        {"positive": pl.Boolean, "overall": pl.Boolean, "opposite": pl.UInt32},
        orient="row",
    )
    numbered = distinct.with_columns(
        point=pl.Series([numbers[homes[claim]] for claim in claims], dtype=pl.UInt32)
    )
    return said.join(numbered, on=said.columns, how="left", maintain_order="left")["point"], points


def _what_is_said(segments: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    def stems(span: str) -> pl.Series:
        first, stop = (segments[f"{span}_{edge}"].fill_null(0).to_numpy() for edge in ("first", "stop"))
        return reading.phrases(first, stop, "stem")

    said = segments.select(
        "feature",
        "positive",
        "is_general",
        language=reading.words["language"].gather(reading.word[segments["first"].to_numpy()]),
        target=stems("target"),
        opinion=stems("opinion"),
    )
    # A feature's commonest name speaks for its synonyms.
    usual = (
        said.filter(~pl.col("is_general"), pl.col("feature") != ROOT)
        .group_by("feature", "language")
        .agg(subject=pl.col("target").mode().min())
    )
    subject = pl.when(~pl.col("is_general")).then(pl.coalesce("subject", "target")).fill_null("")
    joined = said.join(usual, on=["feature", "language"], how="left", maintain_order="left")
    return joined.select("language", "positive", subject, "target", "opinion")


def _commoner(claim: Claim, counts: Counter[Claim]) -> Claim:
    """The point that a rare wording is an instance of: "leaks" for "leaks underneath"."""
    shorter = [
        claim._replace(meaning=claim.meaning - {part})
        for part in sorted(claim.meaning)
        if claim.meanings.can_stand_for(claim.meaning - {part}, part)
    ]
    best = max(shorter, key=counts.__getitem__, default=claim)
    return _commoner(best, counts) if counts[best] >= COMMONER * counts[claim] else claim


def _disputer(claim: Claim, numbers: dict[Claim, int]) -> int | None:
    denials = (
        Claim(claim.meanings, not claim.positive, meaning)
        for meaning in claim.meanings.denials(claim.meaning)
    )
    return next((numbers[denial] for denial in denials if denial in numbers), None)
