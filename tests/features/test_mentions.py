import json
import random
import subprocess
import sys

import polars as pl
import pytest

from engine.features.published import by_frequency, by_sheets
from engine.spans import quote
from tests.features.helper import CHINESE_PHONE, PHONE, Built, corpus_of, paths
from tests.helpers import write_corpus


def published(text, sheet):
    corpus = corpus_of([text], [sheet])
    found = by_sheets(corpus)
    features = (" > ".join(found.tree.path(feature)) for feature in found.mentions["feature"])
    return list(zip(quote(found.mentions, corpus.reviews), features, found.mentions["kind"], strict=True))


@pytest.mark.parametrize(
    ("text", "sheet", "mention"),
    [
        ("我觉得屏幕分辨率不高", CHINESE_PHONE, ("屏幕分辨率", "屏幕 > 屏幕分辨率", "explicit")),
        ("閃光燈很亮", CHINESE_PHONE, ("閃光燈", "摄像头 > 闪光灯", "explicit")),
        ("才800万像素", CHINESE_PHONE, ("800万像素", "摄像头 > 后置摄像头", "implicit")),
        ("Both batteries died", PHONE, ("batteries", "Battery", "explicit")),
        ("Fine screen size.", PHONE, ("screen size", "Display > Size", "explicit")),
        ("It holds 12 cups.", {"Capacity": "10 cups"}, ("12 cups", "Capacity", "implicit")),
        ("A twelve-cup model", {"Capacity": "10 cups"}, ("twelve-cup", "Capacity", "implicit")),
        ("I have 50MP now", PHONE, ("50MP", "Camera > Rear camera", "implicit")),
        ("Just 8 megapixels", PHONE, ("8 megapixels", "Camera > Front camera", "implicit")),
    ],
)
def test_the_sheets_alone(text, sheet, mention):
    assert published(text, sheet) == [mention]


@pytest.mark.parametrize("text", ["I waited 20 hours", "It is a 6 in 1", "I lost 40 pounds", "", "屏 幕"])
def test_what_is_no_mention(text):
    assert published(text, PHONE | CHINESE_PHONE) == []


def test_a_unit_goes_to_the_feature_that_is_stated_in_it():
    assert published("I drink two cups", {"Capacity": "10 cups", "Drip tray": "250 ml"}) == []


def test_a_shared_name_is_settled_by_its_context():
    assert published("I like the size of the display", PHONE)[0][1] == "Display > Size"
    assert published("I like the size", PHONE)[0][1] == "Body > Dimensions"
    assert published("The battery gives 18 hours", PHONE)[1] == (
        "18 hours",
        "Battery > Talk time",
        "implicit",
    )


def test_matching_sheets_needs_no_segmenter(tmp_path):
    (write_corpus(tmp_path, ["屏幕尺寸正好，800万像素"]) / "specs").mkdir()
    (tmp_path / "specs" / "a.json").write_text(json.dumps(CHINESE_PHONE))
    program = "import sys; sys.modules['jieba'] = None; from reviewtui.cli import main; main()"
    command = [sys.executable, "-c", program, "mentions", tmp_path, "--method", "specs"]
    lines = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout.splitlines()
    assert [json.loads(line)["text"] for line in lines] == ["屏幕尺寸", "800万像素"]


def test_the_reader_settles_doubtful_matches():
    built = Built("The [screen protector] is {thin}", "Nice [screen]", *["We talk a lot"] * 3, sheets=[PHONE])
    assert [(text, kind) for text, _, kind in built.mentions(0)] == [("screen protector", "mined")]
    assert built.mentions(1) == [("screen", "Display", "explicit")]
    assert built.mentions(2) == []


def test_synonyms_share_a_feature_and_different_things_do_not():
    targets = ["carafe", "carafe", "glass carafe", "coffee pot", "lid", "carafe lid", "lids"]
    built = Built(*(f"The [{target}] is {{good}}" for target in targets))
    assert built.segments == ["Carafe"] * 4 + ["Carafe > Lid"] * 3
    assert all(node.mined for node in built.tree.nodes[1:])


def test_products_and_brands_are_not_features():
    targets = ["coffee maker", "coffeemaker", "Zorvex", "Zorvex machine", "product"] * 3
    built = Built(*(f"This [{target}] is {{great}}" for target in targets), entity="Zorvex Daily 12")
    assert len(built.tree) == 1 and built.features.mentions.is_empty()
    assert built.features.segment_is_general.all()


def test_a_part_that_reviewers_point_at_is_the_product():
    built = Built(
        *["I {love} this [coffee pot]"] * 10, "A {fine} [budget coffee maker]", "The [pot] is {big}"
    )
    assert built.features.segment_is_general.to_list() == [True] * 11 + [False]


def test_a_rare_target_is_at_the_root_but_is_not_the_product():
    built = Built("The [gizmo] is {great}")
    assert (built.segments, built.features.segment_is_general.to_list()) == ([""], [False])


def test_an_opinion_can_imply_its_feature():
    built = Built(
        "It {leaks}",
        "This [machine] {stopped working}",
        "So {overpriced}",
        "A {big mistake}",
    )
    assert built.segments == ["Reliability", "Reliability", "Price", ""]


def test_a_word_means_what_the_corpus_is_about():
    hotel = Built(*["Kind [staff]", "Slow [front desk]", "Nice [service]", "Rude [reception]"] * 3)
    phone = Built(*["Poor [signal]", "Fast [wifi]", "Poor [bluetooth]", "Bad [reception]"] * 3)
    assert hotel.mentions(3)[0][1] == "Service > Front desk"
    assert phone.mentions(3)[0][1] == "Connectivity > Signal"


def test_what_no_sheet_lists_is_mined_beside_what_they_do():
    built = Built(*["[手感]{很好}", "[屏幕]{不清晰}", "[续航]{很长}"], sheets=[CHINESE_PHONE])
    assert built.segments == ["手感", "屏幕", "电池 > 续航"]
    assert {node.name for node in built.tree.nodes if node.mined} == {"手感", "续航"}
    assert built.descriptors["text"].to_list() == ["好", "不清晰", "长"]


def test_a_thing_takes_its_sides_from_the_sheets():
    built = Built("The [cord] is {frayed}", sheets=[{"Power": {"Cord length": "1 m", "Voltage": "120 V"}}])
    assert built.segments == ["Power > Cord"] and "Power > Cord > Cord length" in paths(built.tree)


@pytest.mark.parametrize(
    ("opinion", "descriptors"),
    [
        ("{very small}", ["small"]),
        ("{too small}", ["too small"]),
        ("not {bright}", ["not bright"]),
        ("{not bright enough}", ["not bright enough"]),
        ("{easy to read}", ["easy to read"]),
        ("{a complete waste of space}", []),
    ],
)
def test_descriptors_keep_their_negation(opinion, descriptors):
    assert Built(f"The [screen] is {opinion}.").descriptors["text"].to_list() == descriptors


def test_the_users_aliases_win():
    texts = ["The [doohickey] is {dim}"] * 3 + ["I watch the telly bit"]
    built = Built(*texts, sheets=[PHONE], aliases={("Display",): ["doohickey", "telly bit"]})
    assert built.segments == ["Display"] * 3 and "Doohickey" not in {node.name for node in built.tree.nodes}
    assert built.mentions(3) == [("telly bit", "Display", "explicit")]


@pytest.mark.parametrize("seed", range(8))
def test_any_text_gives_sound_mentions(seed):
    rng = random.Random(seed)
    words = ["[screen]", "[size]", "[lid]", "[屏幕]", "[this]", "[gadget bay]", "[>]", "battery", "48", "MP"]
    words += ["6", "inches", "$", ",", ".", "the", "800万像素", "🙂", "4G"]
    texts = [" ".join(rng.choices(words, k=rng.randrange(1, 12))) + " and {good}" for _ in range(30)]
    built = Built(*texts, sheets=[PHONE, CHINESE_PHONE][: seed % 3])
    mentions, tree = built.features.mentions, built.tree
    assert len(mentions) and all(text == text.strip() != "" for text in quote(mentions, built.corpus.reviews))
    assert mentions.select((pl.col("start") >= pl.col("end").shift().over("review")).all()).item()
    assert built.features.segment_feature.is_between(0, len(tree) - 1).sum() == len(texts)
    assert all(tree.find(tree.path(feature)) == [feature] for feature in range(len(tree)))


def test_hu_and_liu_find_frequent_nouns_and_those_beside_their_opinion_words():
    corpus = corpus_of(["The battery life is great."] * 4 + ["The strap is great.", "My uncle sent it."])
    found = by_frequency(corpus)
    assert quote(found.mentions, corpus.reviews).to_list() == ["battery life"] * 4 + ["strap"]
