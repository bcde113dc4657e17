"""Points as a product's list shows them."""

import pytest

from engine.corpus import load_corpus
from engine.pipeline import analyse
from engine.spans import segment_lines
from engine.summary.catalogue import Catalogue
from engine.summary.index import Index
from engine.summary.tally import Tally
from tests.helpers import write_corpus

REVIEWS = {
    "everywhere": ["It leaks."] * 5 + ["The lid leaks."] * 2 + ["It leaks. The lid leaks too."],
    "at the lid": ["It leaks."] + ["The lid leaks."] * 4,
    "waited on": ["Great service."] + ["The waitress was great."] * 3 + ["Our server was excellent."],
    "loud": ["The beep is too loud."] * 6,
    "noisy": ["Noisy beep."] * 4,
    "wired": ["No wireless charging."] * 3 + ["There is no charging."] * 2 + ["Charging is slow."] * 9,
    "hotel": ["The room was small."] * 7 + ["Too small."] * 2,
    "glad": ["I love having no carafe.", "Great carafe.", "Nice carafe."],
    "snubbed": ["The staff were rude."] * 3 + ["The host was rude.", "The manager was rude."] * 2,
    "cut": ["The main (fish) was underwhelming."],
    "liked": ["Great timer."] * 9 + ["Great!"] * 2,
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    reviews = [{"entity": name, "text": text} for name, texts in REVIEWS.items() for text in texts]
    return Index(analyse(load_corpus(write_corpus(tmp_path_factory.mktemp("corpus"), reviews))))


def listed(index, product, positive=False, feature=()):
    tally = Tally(index, Catalogue(index.analysis.corpus), product)
    [number] = index.tree.find(feature) if feature else [0]
    return [tuple(tally.said(point)) for point in tally.points(positive, number).tolist()]


def test_a_broad_point_counts_its_cases_once_each_and_speaks_for_them(index):
    assert listed(index, "everywhere") == [("leaks", 8)]


def test_a_case_is_still_listed_under_its_feature(index):
    assert listed(index, "everywhere", feature=("Lid",)) == [("lid leaks", 3)]


def test_a_case_that_is_most_of_a_broad_point_speaks_for_it(index):
    assert listed(index, "at the lid") == [("lid leaks", 4)]


def test_mere_praise_of_the_staff_is_praise_of_the_service(index):
    assert listed(index, "waited on", True) == [("great service", 5)]


def test_every_review_of_a_point_has_words_to_show_for_it(index):
    tally = Tally(index, Catalogue(index.analysis.corpus), None)
    pairs = [
        (r, point) for point in tally.points(False).tolist() for r in tally.point_reviews(point).tolist()
    ]
    assert len(pairs) > 40 and all(index.point_spans(*pair) for pair in pairs)


def test_a_product_has_its_own_reviewers_name_for_a_point(index):
    assert listed(index, "loud") == [("beep is too loud", 6)]
    assert listed(index, "noisy") == [("noisy beep", 4)]
    assert set(segment_lines(index.analysis).filter(entity="loud")["point"]) == {"beep is too loud"}


def test_the_absence_of_one_kind_is_not_that_of_all(index):
    assert dict(listed(index, "wired")) == {
        "charging is slow": 9,
        "no wireless charging": 3,
        "no charging": 2,
    }


def test_an_opinion_alone_is_about_its_usual_subject(index):
    assert listed(index, "hotel") == [("room was small", 9)]


def test_a_verdict_stays_overall_however_often_it_is_said_of_parts(index):
    assert listed(index, "liked", True) == [("great timer", 9)]


def test_praise_of_an_absence_is_not_praise_of_the_thing(index):
    assert [count for _, count in listed(index, "glad", True)] == [2, 1]


def test_whoever_was_rude_it_is_one_point(index):
    assert [count for _, count in listed(index, "snubbed")] == [7]


def test_a_name_has_no_stray_bracket(index):
    assert listed(index, "cut") == [("fish was underwhelming", 1)]


def test_a_case_is_evidence_for_the_feature_of_its_broad_point(index):
    tally = Tally(index, Catalogue(index.analysis.corpus), "everywhere")
    feature = int(index.feature[tally.points(False)[0]])
    reviews = tally.feature_reviews(feature).tolist()
    assert feature and len(reviews) == 8 and all(index.feature_spans(review, feature) for review in reviews)
