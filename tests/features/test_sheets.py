import json
import random

import pytest
import xlsxwriter

from engine.corpus.sheets import Sheet, assign_products, load_sheets, sheet_from_mapping

GROUPED = [(("Body", "Weight"), "180 g"), (("Body", "Ratio"), "16:9"), (("Power", "Cord"), "1 m")]
NESTED = {"Body": {"Weight": "180 g", "Ratio": "16:9"}, "Power": {"Cord": "1 m"}}
RECORDS = [
    {"group": "Body", "params": [{"k": "Weight", "unit": "g", "v": 180}, {"k": "Ratio", "v": "16:9"}]},
    {"group": "Power", "params": [{"k": "Cord", "v": "1 m", "searchable": False}]},
]
SAME_SHEET = {
    "nested.json": json.dumps({"name": "Aria", "specs": NESTED}),
    "records.json": json.dumps(RECORDS),
    "a.yaml": "Body:\n  Weight: 180 g\n  Ratio: 16:9\nPower:\n  Cord: 1 m\n",
    "list.md": "# Aria\n\n- Body\n  - **Weight**: 180 g\n  - Ratio: 16:9\n- Power\n  - Cord: [1 m](x)\n",
    "tables.md": "## Body\n|Spec|Value|\n|-|-|\n|Weight|180 g|\n|Ratio|16:9|\n## Power\nCord: 1 m\n",
    "indented.txt": "Body\n\tWeight: 180 g\n\tRatio: 16:9\nPower\n\tCord: 1 m\n",
    "pasted.txt": "Aria\nBody\nWeight\t180 g\nRatio\t16:9\n\nPower:\nCord：1 m\n",
    "table.html": "<nav><p>Home: here</p></nav><table><tr><th colspan=2>Body<tr><th>Weight<td>180 <b>g</b>"
    "<tr><th>Ratio<td>16:9<tr><th colspan=2>Power<tr><th>Cord<td>1 m</table><script>a:1</script>",
    "rowspan.html": "<table><tr><th rowspan=2>Body<td>Weight<td>180 g<tr><td>Ratio<td>16:9</table>"
    "<table><tr><th rowspan=1>Power<td>Cord<td>1 m</table>",
    "lists.html": "<h1>Aria</h1><h3>Body</h3><dl><dt>Weight<dd>180 g<dt>Ratio<dd>16:9</dl>"
    "<h3>Power</h3><dl><dt>Cord<dd>1 m</dl>",
    "blocks.html": "<div><span>Body</span></div><div><p><b>Weight</b><span>180 g</span></p>"
    "<p><b>Ratio</b>16:9</p></div><h2>Power</h2><ul><li>Cord: 1 m</ul>",
    "long.csv": "Group;Feature;Value;Unit\nBody;Weight;180;g\nBody;Ratio;16:9;\nPower;Cord;1;m\n",
}


def load(folder, name, content, encoding="utf-8"):
    (folder / name).write_bytes(content.encode(encoding))
    sheets, problems = load_sheets(folder)
    assert not problems
    return sheets


@pytest.mark.parametrize("name", SAME_SHEET)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_every_format_gives_the_same_sheet(tmp_path, name, encoding, newline):
    (sheet,) = load(tmp_path, name, SAME_SHEET[name].replace("\n", newline), encoding)
    assert list(sheet.specs) == GROUPED


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("wide.csv", "Model,Weight,Cord,url\nAria 1,2 kg,NULL,http://a\nBrio 2,3 kg,1 m,http://b\n"),
        ("turned.tsv", "\tAria 1\tBrio 2\nWeight\t2 kg\t3 kg\nCord\t-\t1 m\n"),
        (
            "list.json",
            '[{"name": "Aria 1", "Weight": "2 kg"}, {"name": "Brio 2", "Weight": "3 kg", "Cord": "1 m"}]',
        ),
        (
            "l.jsonl",
            '{"title": "Aria 1", "Weight": "2 kg"}\n{"title": "Brio 2", "Weight": "3 kg", "Cord": "1 m"}',
        ),
    ],
)
def test_a_file_of_several_products(tmp_path, name, content):
    first, second = load(tmp_path, name, content)
    assert (first.name, first.labels[0], second.labels[0]) == (f"{name}#1", "Aria 1", "Brio 2")
    assert first.specs[-1] == (("Weight",), "2 kg")
    assert second.specs[-1] == (("Cord",), "1 m")


def test_a_workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "range.xlsx") as book:
        tab = book.add_worksheet()
        for row, cells in enumerate(
            [["Our range"], ["Name", "Power (W)", "Lid"], ["Aria", 900, "Yes"], ["Brio", 1.5]]
        ):
            tab.write_row(row, 0, cells)
    assert [sheet.specs for sheet in load_sheets(tmp_path)[0]] == [
        ((("Power (W)",), "900"), (("Lid",), "Yes")),
        ((("Power (W)",), "1.5"),),
    ]


def test_clutter_is_taken_out():
    details = {
        "Best Sellers Rank": {"Kitchen": 12},
        "Date First Available": "2020",
        "param_url": "x",
        "Manual": "https://example.com/a.pdf",
        "Memory": "32 GB",
        "\xa0": "eMMC",
        "Colour": "N/A",
        "内存": "12GB>游戏运行流畅纠错",
        "Ports": "['USB', 'HDMI']",
        "Li\x1b[31md": True,
    }
    assert dict(sheet_from_mapping("a", details).specs) == {
        ("Memory",): "32 GB; eMMC",
        ("Colour",): "",
        ("内存",): "12GB",
        ("Ports",): "USB, HDMI",
        ("Lid",): "Yes",
    }


def test_lost_separators_in_a_legacy_encoding(tmp_path):
    (sheet,) = load(tmp_path, "a.txt", "处理器\t\nCPU型号i5 CPU主频2.5GHz\n多媒体\t\n蓝牙BT 4.2\n", "gb18030")
    assert list(sheet.specs) == [
        (("处理器", "CPU型号"), "i5"),
        (("处理器", "CPU主频"), "2.5GHz"),
        (("多媒体", "蓝牙"), "BT 4.2"),
    ]


BOMB = "a0: &a0 {x: 1}\n" + "".join(
    f"a{n}: &a{n} {{p: *a{n - 1}, q: *a{n - 1}, r: *a{n - 1}}}\n" for n in range(1, 22)
)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.json", b'{"a": 1,\n"b"}', "line 2"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.yaml", b"a: [1\nb: 2", "not valid YAML"),
        ("a.yaml", BOMB.encode(), "20,000 values"),
        ("a.txt", b"Just a note to myself.\nNothing more.", "no names with values"),
        ("a.csv", b"", "no names with values"),
        ("a.xlsx", b"PK", "damaged"),
        ("a.pdf", b"%PDF", "is not JSON"),
    ],
    ids=range(8),
)
def test_a_bad_sheet_is_named_and_the_rest_load(tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "good.txt").write_text("Weight: 2 kg")
    sheets, (problem,) = load_sheets(tmp_path)
    assert [sheet.name for sheet in sheets] == ["good.txt"]
    assert name in problem and reason in problem


def test_damaged_sheets_give_a_sheet_or_a_reason(tmp_path):
    rng = random.Random(0)
    for number in range(40):
        for name, content in SAME_SHEET.items():
            first, second = sorted(rng.sample(range(len(content)), 2))
            noise = "".join(rng.choices('\n\t:|,"[]{}<>#- ', k=rng.randrange(4)))
            (tmp_path / f"{number}-{name}").write_text(content[:first] + noise + content[second:], "utf-8")
    sheets, problems = load_sheets(tmp_path)
    assert len({sheet.name.partition("#")[0] for sheet in sheets}) + len(problems) == 40 * len(SAME_SHEET)
    assert all(name.strip() for sheet in sheets for spec in sheet.specs for name in spec.path)


@pytest.mark.parametrize(
    ("label", "product"),
    [
        ("shop-grind-and-brew", "Grind & Brew"),
        ("B00X", "Aria 12"),
        ("Aria 12 (black)", "Aria 12"),
        ("Aria 12 Pro, black", "Aria 12 Pro"),
        ("Aria 12 Max", None),
        ("Aria 120", None),
        ("shop-7", None),
    ],
)
def test_a_sheet_goes_to_the_product_that_it_names(label, product):
    products = {name: name for name in ("Grind & Brew", "Aria 12", "Aria 12 Pro", "7")} | {"B00X": "Aria 12"}
    sheet = Sheet("a.json", (), (label,))
    assert assign_products([sheet], products)[0].product == product
    assert assign_products([sheet], products, {"a.json": "B00X"})[0].product == "Aria 12"
