import random
from dataclasses import replace

import pytest

from engine.features import clusters
from engine.features.merge import sheet_tree
from engine.features.shape import MOST_BRANCHES
from engine.features.tree import ROOT, FeatureTree
from engine.features.units import first_quantity
from tests.features.helper import CHINESE_PHONE, PHONE, paths, sheets_of, tree_of

FLAT_PHONE = {
    "ScreenSize": '6.4"',
    "item_weight": "6 oz",
    "Battery Capacity (mAh)": "4500",
    "Main camera resolution": "50 megapixels",
    "Selfie camera": "12 MP",
    "Bluetooth": "5.0",
    "WLAN": "Yes",
}


def names_at(tree, *path):
    (feature,) = tree.find(path)
    return {name for _, name in tree.sources(feature)}


@pytest.mark.parametrize(
    ("value", "quantity"),
    [
        ("800万像素", (800, "pixels")),
        ("Li-Po 4,000 mAh", (4000, "charge")),
        ("161 x 76 x 8 mm", (8, "length")),
        ("1,5 kg", (1.5, "mass")),
        ("$ 82.00", (82, "money")),
        ("256G", (256, "data")),
        ("4G LTE", None),
        ("LPDDR5X", None),
        ("2019年5月", None),
    ],
)
def test_quantities(value, quantity):
    found = first_quantity(value)
    assert (found and (found.number, found.units[0].measure)) == quantity


def test_flat_and_nested_sheets_meet():
    tree = tree_of(PHONE, PHONE, FLAT_PHONE)
    assert names_at(tree, "Display", "Size") == {"Size", "ScreenSize"}
    assert names_at(tree, "Body", "Weight") == {"Weight", "item_weight"}
    assert names_at(tree, "Camera", "Rear camera") == {"Rear camera", "Main camera resolution"}
    assert names_at(tree, "Camera", "Front camera") == {"Front camera", "Selfie camera"}
    assert {"Connectivity > Bluetooth", "Connectivity > WLAN"} <= paths(tree)
    assert tree[tree.find(["Battery", "Capacity"])[0]].unit == "mAh"


def test_a_shared_name_or_unit_does_not_make_one_feature():
    tree = tree_of(
        {"Display": {"Size": "6 in"}, "Sensor": {"Size": "1 in"}},
        {"Width": "7 cm", "3G bands": "850, 900", "HDD": "500 GB"},
        {"Height": "7 cm", "4G bands": "850, 900", "SSD": "500 GB"},
    )
    assert max(len(tree.sources(feature)) for feature in range(len(tree))) == 1


def test_headings_merge_by_their_children():
    parts = {"Tread": "Rubber", "Spokes": "32", "Rim": "Alloy"}
    tree = tree_of({"Wheels": parts}, {"Wheels and tyres": parts})
    assert len(tree.children(ROOT)) == 1 and len(tree) == 5


def test_chinese_sheets_in_either_script_meet():
    tree = tree_of(CHINESE_PHONE, CHINESE_PHONE, {"主屏尺寸": "6.5英寸", "電池容量": "5000毫安时"})
    assert names_at(tree, "屏幕尺寸") == {"屏幕尺寸", "主屏尺寸"}
    assert names_at(tree, "电池容量") == {"电池容量（mAh）", "電池容量"}


def test_a_product_has_its_own_values_with_their_units():
    first, second = sheets_of(PHONE, FLAT_PHONE)
    tree = sheet_tree([replace(first, product="Aria"), replace(second, product="Brio")])
    (capacity,) = tree.find(["Capacity"])
    assert [tree.values(name).get(capacity) for name in ("Aria", "Brio", "Cove")] == [
        "4000 mAh",
        "4500 mAh",
        None,
    ]


def random_sheets(rng, count):
    things = ["Battery", "Display", "Lens", "Lid", "Spoke", "Strap", "Pump", "Wheel", "屏幕", "General"]
    sides = ["", " size", " type", " weight", " life"]
    values = ["2 kg", "5 in", "Yes", "", "Steel", "3 h"]

    def part(depth):
        names = (rng.choice(things) + rng.choice(sides) for _ in range(rng.randrange(1, 6)))
        return {
            name: part(depth + 1) if rng.random() < 0.4 - 0.15 * depth else rng.choice(values)
            for name in names
        }

    return sheets_of(*(part(0) for _ in range(count)))


@pytest.mark.parametrize("seed", range(15))
def test_any_sheets_give_a_sound_tree_whatever_their_order(seed):
    rng = random.Random(seed)
    sheets = random_sheets(rng, 25)
    tree = sheet_tree(sheets)
    assert (
        sheet_tree(sheets[::-1] if seed % 2 else rng.sample(sheets, len(sheets))).outline() == tree.outline()
    )
    assert len(tree.children(ROOT)) <= MOST_BRANCHES + 1
    assert all(tree.find(tree.path(feature)) == [feature] for feature in range(len(tree)))
    assert all(ROOT <= node.parent < feature for feature, node in enumerate(tree.nodes) if feature)
    listed = {
        (sheet.name, spec.path[-1])
        for sheet in sheets
        for spec in sheet.specs
        if "General" not in spec.path[-1]
    }
    assert listed <= set(tree.specs["sheet", "name"].rows())
    assert FeatureTree.from_tables(tree.to_tables()).outline() == tree.outline()


def test_comparisons_grow_in_step_with_the_names(monkeypatch):
    calls, similarity = [], clusters.similarity
    monkeypatch.setattr(clusters, "similarity", lambda *pair: calls.append(1) or similarity(*pair))
    rng, counts = random.Random(0), []
    for size in (100, 400):
        calls.clear()
        tree_of(*({"".join(rng.choices("bcdfgklmnprt", k=7)) + " size": "Steel"} for _ in range(size)))
        counts.append(len(calls))
    assert 0 < counts[1] < 6 * counts[0]
