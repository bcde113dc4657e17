"""Telling products from reviewers, and reviewers from the shop."""

import json

import pytest

from engine import cache
from tests.corpus.helper import column

TEXTS = ["This kettle boils fast", "The lid of the toaster broke", "Too loud for a morning"]
REPLY = "We are sorry and will send a new one"


def labelled(labels, header=""):
    rows = (f"{labels[n % 2]},{TEXTS[n % 3]} on day {n},{n % 4 + 1}\n" for n in range(12))
    return header + "".join(rows)


def cached():
    return b"".join(path.read_bytes() for path in cache.folder().glob("*"))


HEADERS = pytest.mark.parametrize("header", ["", "Name,Review,Rating\n"])


@HEADERS
@pytest.mark.parametrize(
    "products",
    [
        ("Aria 12-Cup", "Brio"),
        ("Aria Kettle", "Brio Toaster"),
        ("Larch Cafe", "Elm Bar"),
        ("甲牌手机", "乙牌P60"),
    ],
)
def test_labels_that_name_things_are_products(products, header, folder):
    corpus = folder.read("a.csv", labelled(products, header))
    assert (column(corpus, "entity"), corpus.warnings) == ([*products] * 6, [])


@HEADERS
@pytest.mark.parametrize(
    "people", [("John Private", "Mary Private"), ("Private A.", "Private B."), ("tom_1", "amy")]
)
def test_labels_that_name_people_are_dropped(people, header, folder):
    assert set(column(folder.read("a.csv", labelled(people, header)), "entity")) == {"a"}
    assert people[0].encode() not in cached()


@pytest.mark.parametrize(("header", "name"), [("", "1"), ("Name,Review,Rating\n", "Name")])
def test_labels_that_could_be_either_are_asked_about(header, name, folder):
    message = folder.refusal("a.csv", labelled(("Private", "Brio"), header))
    assert all(part in message for part in ("a.csv", f'{name}"', "reviewers", "--entity-column none"))
    assert set(column(folder.load(columns={"entity": "none"}), "entity")) == {"a"}
    assert b"Private" not in cached()
    assert set(column(folder.load(columns={"entity": name}), "entity")) == {"Private", "Brio"}


def test_many_products_with_two_reviews_each(folder):
    corpus = folder.read("a.csv", "".join(f"Aria {n // 2},{TEXTS[n % 3]},4\n" for n in range(40)))
    assert corpus.reviews["entity"].n_unique() == 20


@pytest.mark.parametrize(("authors", "products"), [(12, {"Aria", "Brio"}), (2, {"a"})])
def test_a_bare_name_beside_its_author(authors, products, folder):
    rows = (f"{['Aria', 'Brio'][n % 2]},u{n % authors},Hot\n" for n in range(12))
    assert set(column(folder.read("a.csv", "name,user_id,text\n" + "".join(rows)), "entity")) == products


@pytest.mark.parametrize("name", ["kirjoittaja", "Assignee", "Platform user", "Store manager", "col_7"])
def test_recurring_user_names_are_no_filter(name, folder):
    assert folder.read("a.csv", labelled(("private1", "Private"), f"{name},text,rating\n")).facets == ()
    assert b"rivate" not in cached()


def test_a_filter_has_few_plain_values_or_is_asked_for(folder):
    assert folder.read("a.csv", labelled(("Twin", "Suite"), "Room type,text,rating\n")).facets == (
        "Room type",
    )
    assert folder.read("a.csv", labelled(("Dark", "Light"), "Roast,text,rating\n")).facets == ("Roast",)
    assert folder.read("a.csv", labelled(("dark2", "light3"), "Roast,text,rating\n")).facets == ()
    folder.write("corpus.toml", 'filters = ["roast"]')
    assert folder.load().facets == ("Roast",)


def test_reviews_keyed_by_their_writers(folder):
    content = json.dumps({"alice": [{"text": TEXTS[0]}], "bob": [{"text": TEXTS[1]}]})
    assert column(folder.read("a.json", content), "entity") == ["a", "a"]


@pytest.mark.parametrize("ratings", [("5", ""), ("5", "5"), ("", "")])
@pytest.mark.parametrize(
    ("name", "customer", "shop"),
    [
        ("author_type", "customer", "merchant"),
        ("Role", "Verified Buyer", "STORE_OWNER"),
        ("type", "review", "reply"),
        ("posted_by", "", "Seller"),
        ("is_owner", "false", "true"),
        ("fromMerchant", "0", "1"),
        ("is_staff", "FALSCH", "WAHR"),
        ("用户类型", "买家", "商家"),
    ],
)
def test_a_row_marked_as_the_shops(name, customer, shop, ratings, folder):
    rows = [f"{text},{ratings[0]},{customer}" for text in TEXTS] + [f"{REPLY},{ratings[1]},{shop}"]
    corpus = folder.read("a.csv", "\n".join([f"text,rating,{name}", *rows, ""]))
    assert (column(corpus, "text"), corpus.files[0].skipped) == (TEXTS, {"marked as a reply": 1})
    assert corpus.files[0].columns["answers"] == [name]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Role", ("Owner", "Designer", "User")),
        ("type", ("store", "product", "product")),
        ("Trip type", ("Business", "Family", "Couple")),
        ("has_reply", ("true", "false", "false")),
        ("is_owner", ("true", "true", "false")),
        ("fulfilled", ("merchant", "", "")),
    ],
)
def test_a_reviewer_who_only_sounds_like_the_shop(name, values, folder):
    rows = (f"{text},4,{value}\n" for text, value in zip(TEXTS, values, strict=True))
    assert column(folder.read("a.csv", f"text,rating,{name}\n" + "".join(rows)), "text") == TEXTS
