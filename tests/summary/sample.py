"""A small analysis built by hand, so that tests know every count. `{key:words}` marks a segment."""

import re
from datetime import date, timedelta
from pathlib import Path

import polars as pl

from engine.analysis import Analysis
from engine.corpus.model import SCHEMA, TEXTS, Corpus, FileReport
from engine.features.tree import FEATURE, SPECS, Feature, FeatureTree
from engine.settings import Settings
from engine.topics.report import Topic, TopicReport

FIELD = pl.Enum(TEXTS)
ARIA, BRIO, PHONE = "Aria 12-Cup", "Brio Thermal", "岚舟 X5"
ODD = "[b]Cove[/url] <i>|=1"
ODD_TEXT = "[/url] ![x](http://example.com/a.png) <img src=x> | `a` www.example.com me@example.com \x1b[31m"
CARAFE, LID, CAPACITY, BREWING, TEMPERATURE, SCREEN = range(1, 7)
NODES = (
    Feature("Overall"),
    Feature("Carafe", 0, aliases=("pot",)),
    Feature("Lid", CARAFE),
    Feature("Capacity", CARAFE, "cups"),
    Feature("Brewing", 0),
    Feature("Temperature", BREWING),
    Feature("屏幕", 0),
)
POINTS = {
    "leaks": ("leaks", False, CARAFE, False, None),
    "lid": ("flimsy lid", False, LID, False, None),
    "hot": ("hot coffee", True, TEMPERATURE, False, 3),
    "cold": ("not hot enough", False, TEMPERATURE, False, 2),
    "easy": ("easy to use", True, 0, False, None),
    "love": ("love it", True, 0, True, None),
    "great": ("great product", True, 0, True, None),
    "junk": ("junk", False, 0, True, None),
    "loud": ("loud", False, BREWING, False, None),
    "clear": ("屏幕清晰", True, SCREEN, False, None),
    "odd": ("=cmd|[/b]", False, 0, False, None),
}
POINT = {key: number for number, key in enumerate(POINTS)}
TOPICS = TopicReport(
    [Topic("carafe, lid", 0.6, 0.3, ["carafe", "lid"], ["sturdy"], ["flimsy", "[/b]"])],
    {"sturdy": 1.0, "flimsy": -1.0},
    {10: -6.0, 20: -5.5, 30: -5.4},
)


def _reviews():
    """Aria's leaks start late and cost stars. Its lid is faulted more often, by people who mind less."""
    for n in range(60):
        day = date(2023, 1, 1) + timedelta(12 * n)
        if n >= 36 and n % 2 == 0:
            rating, text = 1, "The carafe {leaks:leaks}. It {leaks:started leaking} in a week. {junk:Junk}."
        elif n % 4 == 1:
            rating, text = 4, "It has a {lid:flimsy lid}, but it is {easy:easy to use}."
        elif n % 10 == 3:
            rating, text = 3, "The coffee is {cold:not hot enough}."
        else:
            rating, text = (
                5,
                "{love:Love it}! A {great:great product} with {hot:hot coffee} and a big carafe.",
            )
        yield ARIA, rating, day, text, "Black" if n % 3 else "Steel"
    for n in range(12):
        text = "Rather {loud:loud}." if n == 0 else "Always {hot:hot coffee}, and {easy:easy to use}."
        yield BRIO, 5 - n % 2, date(2024, 1 + n, 5), text, "Steel"
    yield BRIO, 2, date(2023, 6, 1), "Die Kanne tropft.", "Steel"
    yield PHONE, 5, date(2024, 2, 2), "用了一周，{clear:螢幕很清晰}，很满意。", None
    yield PHONE, None, None, "这是一段很长的开场白" * 12 + "，{clear:屏幕清晰}。", None
    yield ODD, 1, date(2024, 3, 3), "{odd:=cmd|[/b]} " + ODD_TEXT, None


def sample(folder=Path("shop"), reviews=None):
    rows, segments, mentions, descriptors = [], [], [], []
    for review, (product, rating, day, written, variant) in enumerate(reviews or _reviews()):
        text = ""
        for plain, key, words in re.findall(r"([^{]*)(?:\{(\w+):([^}]*)\})?", written):
            text += plain
            if key:
                _, positive, feature, *_ = POINTS[key]
                span = len(text), len(text) + len(words)
                segments.append((review, "text", *span, None, None, positive, 0.9, POINT[key], feature))
                descriptors += [(review, feature, words.split()[0])] if key in ("hot", "lid") else []
            text += words
        mentions += [(review, "text", *hit.span(), CARAFE, "explicit") for hit in re.finditer("carafe", text)]
        rows.append((f"r{review}", product, "", text, "", "", rating, day, "reviews.csv", variant))
    table = pl.DataFrame(rows, {**SCHEMA, "variant": pl.String}, orient="row")
    files = [FileReport("reviews.csv", "", len(rows), {"empty": 3})]
    span = {"review": pl.UInt32, "field": FIELD, "start": pl.Int32, "end": pl.Int32}
    judged = {
        "target_start": pl.Int32,
        "target_end": pl.Int32,
        "positive": pl.Boolean,
        "confidence": pl.Float32,
    }
    specs = [(CAPACITY, "a", "Capacity", ARIA, "12 cups"), (CAPACITY, "b", "Size", BRIO, "10 cups")]
    point = {"text": pl.String, "positive": pl.Boolean, "feature": FEATURE, "overall": pl.Boolean}
    return Analysis(
        Corpus(folder, table, ("variant",), [], files),
        Settings(),
        pl.DataFrame(segments, span | judged | {"point": pl.UInt32, "feature": FEATURE}, orient="row"),
        pl.DataFrame(list(POINTS.values()), point | {"opposite": pl.UInt32}, orient="row").with_columns(
            vague=False, bare=False, within=pl.lit(None, pl.UInt32)
        ),
        pl.DataFrame(schema={"review": pl.UInt32, "point": pl.UInt32, "text": pl.String}),
        FeatureTree(NODES, pl.DataFrame(specs, SPECS, orient="row")),
        pl.DataFrame(mentions, span | {"feature": FEATURE, "kind": pl.String}, orient="row"),
        pl.DataFrame(descriptors, {"review": pl.UInt32, "feature": FEATURE, "text": pl.String}, orient="row"),
        table["text"].str.starts_with("Die ").arg_true(),
        TOPICS,
    )
