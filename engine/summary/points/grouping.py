"""Which segments make the same point, which points lie within others, and which dispute each other."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

import polars as pl

from engine.progress import Progress
from engine.summary.points.meanings import DENIED, UNSTATED, WANTED, Meaning, Meanings, meanings_of
from engine.summary.points.statements import what_is_said
from engine.text.languages import LANGUAGES
from engine.text.reading import Reading

COMMONER = 2
"""How many times commoner a shorter wording must be to take a longer one in."""
USUAL_SUBJECT = 0.5
"""The share of an opinion's subjects from which it goes without saying: "hot" is "hot coffee"."""
OF_THE_WHOLE = 0.15
"""An opinion less often said of the product itself, or alone, needs a subject: "small", for a hotel."""
TELLING_USES = 6
STRAY = 20
"""A broader point that is this many times rarer than its case belongs to another kind of product."""
SYNONYM = 0.6
"""How typical of a point a wording is that calls its feature by a rarer name: "iOS" for "OS"."""

Claim = tuple[str, bool, Meaning]
"""A language's code, a side, and what is said."""
_POINT = {
    "positive": pl.Boolean,
    "overall": pl.Boolean,
    "bare": pl.Boolean,
    "opposite": pl.UInt32,
    "within": pl.UInt32,
    "is_fragment": pl.Boolean,
}


def group(segments: pl.DataFrame, reading: Reading, progress: Progress) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each segment's `point` and its `typicality`, which is 1 if it says just what the point does; and each
    point's `positive`, `overall`, `bare`, `opposite`, `within` and `is_fragment`."""
    progress(0)
    said = what_is_said(segments, reading)
    progress(0.2)
    # Many wordings have one meaning, so the rest is done once for each.
    opinions = _Opinions(said)
    progress(0.3)
    statements = said.select(
        "language", "positive", "is_listed", "is_unstated", "subject", opinion=opinions.number
    )
    statements = statements.with_columns(variant=pl.when(opinions.may_deny).then(said["variant"]))
    distinct = statements.group_by(statements.columns, maintain_order=True).len()
    tally = _Tally(opinions.meanings)
    counted: list[tuple[Claim, bool]] = []
    for rows in distinct.iter_slices():
        progress(0.4 + 0.4 * len(counted) / len(distinct))
        counted += [tally.count(*row) for row in rows.iter_rows()]
    completions = tally.completions()
    homes, is_typical = [], []
    for (claim, is_spelled_out), is_unstated in zip(counted, distinct["is_unstated"].to_list(), strict=True):
        home = tally.home(claim)
        homes.append(completions.get(home, home) if is_unstated else home)
        is_typical.append(is_spelled_out and homes[-1] == claim)
    progress(0.9)
    numbers = {claim: number for number, claim in enumerate(dict.fromkeys(homes))}
    placed = distinct.with_columns(
        point=pl.Series([numbers[home] for home in homes], dtype=pl.UInt32),
        is_typical=pl.Series(is_typical, dtype=pl.Boolean),
    )
    joined = statements.join(
        placed, on=statements.columns, how="left", nulls_equal=True, maintain_order="left"
    )
    is_typical_too = pl.col("is_typical") & said["variant"].is_null()
    typicality = is_typical_too.cast(pl.Float32) * pl.when(said["is_synonym"]).then(SYNONYM).otherwise(1)
    return joined.select("point", typicality=typicality), pl.DataFrame(
        _described(numbers, tally), _POINT, orient="row"
    )


@cache
def _meanings(code: str) -> Meanings:
    return meanings_of(LANGUAGES[code])


def _described(numbers: dict[Claim, int], tally: _Tally) -> Iterator[tuple[int | None, ...]]:
    for code, positive, meaning in numbers:
        meanings = _meanings(code)
        disputes = (numbers.get((code, not positive, denial)) for denial in meanings.denials(meaning))
        wider = ((code, positive, whole) for whole in meanings.broader(meaning, positive))
        broader = [
            claim for claim in wider if STRAY * tally.uses(claim) >= tally.uses((code, positive, meaning))
        ]
        yield (
            positive,
            meanings.is_verdict(meaning),
            meanings.is_bare(meaning),
            next((number for number in disputes if number is not None), None),
            numbers.get(max(broader, key=tally.uses)) if broader else None,
            meanings.is_fragment(meaning),
        )


class _Opinions:
    """The distinct `meanings` of the opinions, and for each segment the `number` of its own."""

    def __init__(self, said: pl.DataFrame) -> None:
        wordings = said.select("language", "opinion").unique(maintain_order=True)
        numbers: dict[Meaning, int] = {}
        found = [
            numbers.setdefault(_meanings(code).of(words), len(numbers)) for code, words in wordings.rows()
        ]
        numbered = wordings.with_columns(number=pl.Series(found, dtype=pl.UInt32))
        self.meanings = list(numbers)
        self.number = said.join(numbered, on=wordings.columns, how="left", maintain_order="left")["number"]
        denies = [DENIED in meaning or WANTED in meaning for meaning in self.meanings]
        self.may_deny = pl.Series(denies, dtype=pl.Boolean).gather(self.number)


class _Tally:
    def __init__(self, opinions: list[Meaning]) -> None:
        self._opinions = opinions
        self._counts: dict[Claim, int] = {}
        self._subjects: dict[Claim, Meaning] = {}
        """Of the claims about something other than the product."""
        self._said_of: defaultdict[Claim, Counter[Claim]] = defaultdict(Counter)
        """For an opinion alone, the claims in which it has a subject. Of the product, it is itself."""
        self._homes: dict[Claim, Claim] = {}

    def count(
        self,
        code: str,
        positive: bool,
        is_listed: bool,
        is_unstated: bool,
        subject: str,
        opinion: int,
        variant: str | None,
        count: int,
    ) -> tuple[Claim, bool]:
        """The claim, and whether the words spell it out: "only one server" is blame, but not in its words."""
        meanings = _meanings(code)
        about, said = meanings.of(subject), self._opinions[opinion]
        meaning = meanings.combined(about, said, positive)
        # "No wireless charging" is not "no charging", though its faults and merits are those of charging.
        if variant and meanings.is_absence(meaning):
            meaning = meanings.combined(about := meanings.of(variant), said, positive)
        is_spelled_out = meanings.is_quality(said) or not meanings.is_bare(meaning)
        # Blame that no word states is mostly misread, so it does not swell "poor service".
        if about and not (is_spelled_out or positive or is_listed):
            meaning |= {UNSTATED}
        claim = code, positive, meaning
        self._counts[claim] = self._counts.get(claim, 0) + count
        if about and about < meaning:
            self._subjects[claim] = about
        if not is_unstated and not meanings.is_aside(about) and (bare := meanings.alone(said, positive)):
            self._said_of[code, positive, bare][claim] += count
        return claim, is_spelled_out

    def uses(self, claim: Claim) -> int:
        return self._counts.get(claim, 0)

    def home(self, claim: Claim) -> Claim:
        """The point that a wording is an instance of: "leaks" for "leaks underneath"."""
        code, positive, meaning = claim
        if len(meaning) < 2:
            return claim
        if claim not in self._homes:
            best, most = claim, COMMONER * self._counts[claim] - 1
            for shorter in _meanings(code).shortenings(meaning, self._subjects.get(claim, frozenset())):
                if (count := self.uses((code, positive, shorter))) > most:
                    best, most = (code, positive, shorter), count
            self._homes[claim] = claim if best is claim else self.home(best)
        return self._homes[claim]

    def completions(self) -> dict[Claim, Claim]:
        """What an opinion with no subject is about, going by the subjects that it has elsewhere."""
        return {bare: self._completed(bare, uses) for bare, uses in self._said_of.items()}

    def _completed(self, bare: Claim, uses: Counter[Claim]) -> Claim:
        # What is mostly said alone is not short for anything rarer.
        alone = self.uses(bare) - uses[bare]
        if (total := uses.total()) < max(TELLING_USES, alone):
            return bare
        usual, count = uses.most_common(1)[0]
        if count >= max(USUAL_SUBJECT * total, COMMONER * uses[bare], alone):
            return self.home(usual)
        code, positive, meaning = bare
        stands = uses[bare] + alone / COMMONER >= OF_THE_WHOLE * total
        return bare if stands else (code, positive, meaning | {UNSTATED})
