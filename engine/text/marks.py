"""The network's outputs for each word → targets, opinions, and which belongs with which."""

import numpy as np
import polars as pl

from engine.arrays import Floats, Ints, expand, offsets, runs
from engine.text.network import LINK_WIDTH, Outputs
from engine.text.pieces import means
from engine.text.tokens import LONGEST_SENTENCE, Tokens

NONE, POSITIVE, NEGATIVE = 0, 1, 2
IN_TARGET = 0.3
IN_OPINION = 0.22
"""Low, so that an opinion is taken whole. It counts only if some word of it reaches `AN_OPINION`."""
AN_OPINION = 0.4
TURN = 0.1
"""Two neighbouring words are separate opinions when they lean this clearly to opposite sides."""
JUDGED = 0.25
"""The least confidence that is handed on. The procedures ask for more."""
SURE_LINK, BEST_LINK = 0.5, 0.15


def decode(outputs: Outputs, tokens: Tokens, by_distance: Floats) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `targets` and `opinions` of a `Reading`."""
    bounds, is_word = tokens.bounds, ~tokens.words.is_in([",", ";", "、"]).to_numpy()[tokens.word]
    opens = np.zeros(bounds[-1], bool)
    opens[bounds[:-1]] = True
    leaning = outputs.opinion[:, POSITIVE] - outputs.opinion[:, NEGATIVE]
    turns = leaning * np.roll(leaning, 1) < -TURN
    is_target = outputs.target[:, NONE] < 1 - IN_TARGET
    is_opinion = outputs.opinion[:, POSITIVE] + outputs.opinion[:, NEGATIVE] > IN_OPINION
    targets, queries = _spans(runs(is_target & is_word, opens), outputs.target, outputs.query, bounds)
    opinions, keys = _spans(runs(is_opinion & is_word, opens | turns), outputs.opinion, outputs.key, bounds)

    judged = targets.filter(pl.col("judged") > JUDGED).select(
        "sentence", pl.exclude("sentence").name.prefix("target_")
    )
    said = opinions.filter(pl.col("judged") > AN_OPINION).select(
        "sentence", pl.exclude("sentence").name.prefix("opinion_")
    )
    linked = _link(judged.join(said, on="sentence"), queries, keys, by_distance)
    judgements = pl.concat(
        [
            linked,
            judged.join(linked, on="target_row", how="anti"),
            said.join(linked, on="opinion_row", how="anti"),
        ],
        how="diagonal",
    )
    # A target's best opinion is as sure as the target; a further one, no surer than its link.
    pairing = pl.col("link") * pl.col("opinion_judged")
    is_further = (pairing < pairing.max().over("target_row")).fill_null(False)
    sure = 0.7 * pl.col("target_judged") + 0.3 * pl.col("target_named")
    of_target = pl.when(is_further).then(pl.min_horizontal(sure, pairing)).otherwise(sure)
    return (
        targets.select("sentence", "first", "stop", confidence="named"),
        judgements.select(
            "sentence",
            "target_first",
            "target_stop",
            "opinion_first",
            "opinion_stop",
            confidence=pl.coalesce(of_target, "opinion_judged"),
            positive=pl.mean_horizontal("target_positive", "opinion_positive", "opinion_positive"),
        ).sort("sentence", "target_first", "opinion_first"),
    )


def _spans(
    spans: tuple[Ints, Ints], classes: Floats, vectors: Floats, bounds: Ints
) -> tuple[pl.DataFrame, Floats]:
    first, stop = spans
    position, _ = expand(first, stop)
    runs_at = offsets(stop - first)
    mean, peak = means(classes[position], runs_at), np.maximum.reduceat
    table = pl.DataFrame(
        {
            "sentence": (np.searchsorted(bounds, first, side="right") - 1).astype(np.int32),
            "first": first.astype(np.int32),
            "stop": stop.astype(np.int32),
            "named": peak(1 - classes[position, NONE], runs_at[:-1]),
            "judged": peak(classes[position, POSITIVE] + classes[position, NEGATIVE], runs_at[:-1]),
            "positive": mean[:, POSITIVE] / (mean[:, POSITIVE] + mean[:, NEGATIVE]),
        }
    )
    return table.with_row_index("row"), means(vectors[position], runs_at)


def _link(pairs: pl.DataFrame, queries: Floats, keys: Floats, by_distance: Floats) -> pl.DataFrame:
    """Keep the pairs that surely belong together, and each target's best if it has a fair one."""
    distance = pairs.select(
        (pl.col("opinion_first") + pl.col("opinion_stop") - pl.col("target_first") - pl.col("target_stop"))
        // 2
    )
    agreement = (queries[pairs["target_row"].to_numpy()] * keys[pairs["opinion_row"].to_numpy()]).sum(axis=1)
    logit = agreement / LINK_WIDTH**0.5 + by_distance[distance.to_series().to_numpy() + LONGEST_SENTENCE]
    link = pl.col("link")
    return pairs.with_columns(link=(np.tanh(logit / 2) + 1) / 2).filter(
        (link > SURE_LINK) | ((link > BEST_LINK) & (link == link.max().over("target_row")))
    )
