"""Products side by side, feature by feature."""

from collections.abc import Sequence

from engine.features.tree import ROOT
from engine.summary.model import Contrast, Standing
from engine.summary.tally import Tally
from engine.summary.trend import FEW, errors_apart

CLEAR_LEAD = 1.64
"""In standard errors: chance gives one product such a lead over another once in twenty."""


def compare(tallies: Sequence[Tally], feature: int = ROOT) -> list[Contrast]:
    """The features below `feature` that have an opinion or a value, in reading order."""
    children = {child for tally in tallies for child in tally.children(feature)}
    below = {child: [tally.standing(child) for tally in tallies] for child in children}
    contrasts = []
    for child in sorted(below, key=lambda child: (-sum(each.reviews for each in below[child]), child)):
        deeper = compare(tallies, child)
        if deeper or any(each.positive or each.negative or each.value for each in below[child]):
            contrasts += [Contrast(child, tallies[0].index.paths[child], below[child]), *deeper]
    return contrasts


def leader(standings: Sequence[Standing]) -> int | None:
    """Which product's opinions on a feature are clearly the most favourable, of those with enough."""
    judged = sorted(
        (standing.positive / opinions, at, (standing.positive, opinions))
        for at, standing in enumerate(standings)
        if (opinions := standing.positive + standing.negative) >= FEW
    )
    if len(judged) < 2:
        return None
    (_, _, second), (_, best, first) = judged[-2:]
    return best if errors_apart(*first, *second) >= CLEAR_LEAD else None
