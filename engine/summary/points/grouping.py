"""Which segments make the same point, and which points dispute each other."""

from collections import Counter, defaultdict
from typing import NamedTuple

import polars as pl

from engine.features.tree import ROOT
from engine.progress import Progress
from engine.summary.points.meanings import Meaning, Meanings, meanings_of
from engine.text.languages import LANGUAGES
from engine.text.reading import Reading

COMMONER = 2
"""How many times commoner a shorter wording must be to take a longer one in."""
USUAL_SUBJECT = 0.35
"""The share of an opinion's subjects from which it goes without saying: "hot" is "hot coffee"."""
USUAL_SUBJECT_USES = 4


class Claim(NamedTuple):
    meanings: Meanings
    positive: bool
    meaning: Meaning


def group(segments: pl.DataFrame, reading: Reading, progress: Progress) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each segment's `point` and whether it `is_typical` of it, saying just what the point does; and each
    point's `positive`, `overall`, `opposite` and `is_fragment`."""
    said = _what_is_said(segments, reading)
    distinct = said.group_by(said.columns, maintain_order=True).len()
    tally = _Tally()
    claims: list[Claim] = []
    for rows in distinct.iter_slices():
        progress(len(claims) / len(distinct))
        claims += [tally.count(*row) for row in rows.iter_rows()]
    homes = {claim: tally.home(claim) for claim in dict.fromkeys(claims)}
    numbers = {claim: number for number, claim in enumerate(dict.fromkeys(homes.values()))}
    points = pl.DataFrame(
        [
            (
                c.positive,
                c.meanings.is_verdict(c.meaning),
                _disputer(c, numbers),
                c.meanings.is_fragment(c.meaning),
            )
            for c in numbers
        ],
        {"positive": pl.Boolean, "overall": pl.Boolean, "opposite": pl.UInt32, "is_fragment": pl.Boolean},
        orient="row",
    )
    placed = distinct.with_columns(
        point=pl.Series([numbers[homes[claim]] for claim in claims], dtype=pl.UInt32),
        is_typical=pl.Series([homes[claim] == claim for claim in claims], dtype=pl.Boolean),
    )
    return said.join(placed, on=said.columns, how="left", maintain_order="left")[
        "point", "is_typical"
    ], points


class _Tally:
    def __init__(self) -> None:
        self._counts = Counter[Claim]()
        self._subjects: dict[Claim, Meaning] = {}
        """Of the claims about a feature."""
        self._said_of: defaultdict[Claim, Counter[Claim]] = defaultdict(Counter)

    def count(
        self, code: str, positive: bool, is_feature: bool, subject: str, opinion: str, count: int
    ) -> Claim:
        meanings = meanings_of(LANGUAGES[code])
        about, said = meanings.of(subject), meanings.of(opinion)
        claim = Claim(meanings, positive, meanings.combined(about, said, positive))
        self._counts[claim] += count
        if is_feature:
            if about < claim.meaning:
                self._subjects[claim] = about
            if bare := meanings.elliptical(said, positive):
                self._said_of[Claim(meanings, positive, bare)][claim] += count
        return claim

    def _with_usual_subject(self, bare: Claim) -> Claim:
        for claim, count in self._said_of[bare].most_common(1) if bare in self._said_of else ():
            if count >= max(USUAL_SUBJECT_USES, USUAL_SUBJECT * self._said_of[bare].total()):
                return claim
        return bare

    def home(self, claim: Claim) -> Claim:
        """The point that a wording is an instance of: "leaks" for "leaks underneath"."""
        if not claim.meanings.is_quality(claim.meaning):
            return claim
        subject = self._subjects.get(claim, frozenset())
        shorter = [
            Claim(claim.meanings, claim.positive, claim.meaning - {part})
            for part in sorted(claim.meaning - subject)
            if claim.meanings.can_stand_for(claim.meaning - {part}, part)
        ]
        best = max(shorter, key=self._counts.__getitem__, default=claim)
        if self._counts[best] >= COMMONER * self._counts[claim]:
            return self.home(best)
        return self._with_usual_subject(claim)


def _what_is_said(segments: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    # By form, since the stems of "quite" and "highly" are "quit" and "high".
    kept = ~reading.listed("degree")

    def stems(span: str) -> pl.Series:
        first, stop = (segments[f"{span}_{edge}"].fill_null(0).to_numpy() for edge in ("first", "stop"))
        return reading.phrases(first, stop, "stem", kept)

    # In "easy to clean" the opinion has it all.
    is_inside = pl.col("target_first").is_between("opinion_first", "opinion_stop", "left").fill_null(False)
    said = segments.select(
        "feature",
        "positive",
        has_subject=~pl.col("is_general") & ~is_inside,
        language=reading.words["language"].gather(reading.word[segments["first"].to_numpy()]),
        target=stems("target"),
        opinion=stems("opinion"),
    )
    # A feature's commonest name speaks for its synonyms.
    usual = (
        said.filter("has_subject", pl.col("feature") != ROOT)
        .group_by("feature", "language")
        .agg(subject=pl.col("target").mode().min())
    )
    return said.join(usual, on=["feature", "language"], how="left", maintain_order="left").select(
        "language",
        "positive",
        is_feature=pl.col("has_subject") & (pl.col("feature") != ROOT),
        subject=pl.when("has_subject").then(pl.coalesce("subject", "target")).fill_null(""),
        opinion="opinion",
    )


def _disputer(claim: Claim, numbers: dict[Claim, int]) -> int | None:
    denials = (Claim(claim.meanings, not claim.positive, m) for m in claim.meanings.denials(claim.meaning))
    return next((numbers[denial] for denial in denials if denial in numbers), None)
