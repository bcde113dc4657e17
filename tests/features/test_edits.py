import errno
import random
from dataclasses import replace

import polars as pl
import pytest

from engine.analysis import Analysis
from engine.errors import InputError, UsageError
from engine.features import edits as e
from engine.features.edits import Edit, add_edit, apply_edits, load_edits, undo_edit
from engine.features.tree import Feature, FeatureTree
from engine.settings import Settings
from engine.text.reading import FIELD
from tests.features.helper import corpus_of, paths

TREE = FeatureTree(
    (
        Feature("Overall"),
        Feature("Carafe", 0),
        Feature("Lid", 1),
        Feature("Jug", 0),
        Feature("Tank", 0),
        Feature("Lid", 4),
    )
)
CARAFE, LID, JUG, TANK = 1, 2, 3, 4
SAID = [
    ("leaks", False, 1, 0),
    ("leaking", False, 1, 0),
    ("leaks", False, 3, 1),
    ("tight", True, 2, 2),
    ("loose", False, 2, 3),
]


@pytest.fixture
def analysis():
    segments = pl.DataFrame(SAID, ["text", "positive", "feature", "point"], orient="row").with_row_index(
        "review"
    )
    segments = segments.with_columns(field=pl.lit("text", FIELD), start=0, end=pl.col("text").str.len_chars())
    points = segments.unique("point", keep="first", maintain_order=True).select(
        "text",
        "positive",
        "feature",
        overall=False,
        opposite=pl.Series([None, None, 3, 2]),
        within=pl.lit(None, pl.UInt32),
    )
    corpus = corpus_of(segments["text"])
    corpus = replace(
        corpus, reviews=corpus.reviews.with_columns(id=pl.lit("r"), entity=pl.Series(list("AABBB")))
    )
    wordings = pl.DataFrame({"review": [2], "point": [1], "text": ["drips"]})
    return Analysis(corpus, Settings(), segments, points, wordings, TREE, segments, segments, pl.Series())


def listing(analysis):
    counts = dict(analysis.segments["point"].value_counts().rows())
    return {
        (" > ".join(analysis.tree.path(feature)), "-+"[positive] + text): counts.get(point, 0)
        for point, (text, positive, feature) in enumerate(
            analysis.points["text", "positive", "feature"].rows()
        )
    }


def test_features_are_renamed_moved_and_hidden(analysis):
    edited = apply_edits(
        analysis, (e.rename_feature(TREE, CARAFE, "Pot"), Edit("move", "pot > lid", under="Jug"))
    )
    assert paths(edited.tree) == {"Pot", "Jug", "Jug > Lid", "Tank", "Tank > Lid"}
    assert listing(edited)["Jug > Lid", "+tight"] == 1
    hidden = apply_edits(analysis, (e.hide_feature(TREE, CARAFE),))
    assert listing(hidden) == {("Jug", "-leaks"): 1} and len(hidden.mentions) == len(hidden.descriptors) == 1


def test_merged_features_add_up_their_points(analysis):
    edited = apply_edits(analysis, (e.merge_features(TREE, JUG, CARAFE),))
    assert listing(edited)["Carafe", "-leaks"] == 3 and edited.tree[CARAFE].aliases == ("Jug",)
    assert edited.points["opposite"].to_list() == [None, 2, 1]
    assert "Lid" in paths(apply_edits(analysis, (e.merge_features(TREE, CARAFE, LID),)).tree)


def test_points_are_dismissed_flipped_and_merged(analysis):
    assert ("Jug", "-leaks") not in listing(
        dismissed := apply_edits(analysis, (e.dismiss_point(analysis, 1),))
    )
    assert listing(dismissed)["Carafe", "-leaks"] == 2
    flipped = apply_edits(analysis, (e.flip_point(analysis, 2),))
    assert listing(flipped)["Carafe > Lid", "-tight"] == 1
    assert not flipped.segments["positive"].any() and flipped.points["opposite"].is_null().all()
    assert listing(apply_edits(analysis, (e.merge_points(analysis, 2, 1),)))["Jug", "-leaks"] == 2


def test_a_point_is_found_after_a_refit_rewords_it(analysis):
    assert ("Carafe", "-leaks") not in listing(apply_edits(analysis, (Edit("dismiss", "Leaking"),)))


def test_a_review_that_variants_share_counts_once(analysis):
    edited = apply_edits(analysis, (e.merge_products("B", "A"),))
    assert edited.corpus.reviews["entity"].to_list() == ["A", "A", None, "A", "A"]
    assert edited.segments["review"].to_list() == [0, 1, 3, 4]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (Edit("hide", "Carafee"), "Did you mean “Carafe”"),
        (Edit("hide", "Lid"), "“Carafe > Lid” or “Tank > Lid”"),
        (Edit("move", "Carafe", under="Carafe > Lid"), "under itself"),
        (Edit("flip", "wobbly"), "No point reads"),
        (Edit("merge_product", "C", into="A"), "No product"),
    ],
)
def test_an_edit_that_fits_nothing_is_reported_and_passed_over(analysis, edit, words):
    warnings = []
    assert listing(apply_edits(analysis, (replace(edit, line=7),), warnings.append)) == listing(analysis)
    assert len(warnings) == 1 and "line 7" in warnings[0] and words in warnings[0]


def test_aliases_follow_a_rename_back():
    edits = (Edit("rename", "Carafe", to="Pot"), Edit("alias", "Pot > Lid", words=("cap",)))
    assert e.aliases_of(edits) == {("Carafe", "Lid"): ("cap",)}


@pytest.mark.parametrize("seed", range(25))
def test_any_edits_made_on_screen_apply_and_can_be_undone(analysis, tmp_path, seed):
    rng, shown, history = random.Random(seed), analysis, [()]
    for _ in range(6):
        tree, name = shown.tree, rng.choice(["Lid", "Cap", 'a "b" \\ #c', "盖子"])
        one, other = rng.choices(range(len(tree)), k=2)
        point, into = rng.choices(range(max(len(shown.points), 1)), k=2)
        makers = [
            (e.rename_feature, tree, one, name),
            (e.merge_features, tree, one, other),
            (e.move_feature, tree, one, other),
            (e.alias_feature, tree, one, [name]),
            (e.hide_feature, tree, one),
        ]
        if len(shown.points):
            makers += [(e.flip_point, shown, point), (e.merge_points, shown, point, into)]
        make, *arguments = rng.choice(makers)
        try:
            history.append(add_edit(tmp_path, edit := make(*arguments)))
        except UsageError:
            continue
        assert history[-1] == (*history[-2], edit)
        shown = apply_edits(analysis, history[-1], pytest.fail)
        own = shown.points[shown.segments["point"]]
        assert own["feature", "positive"].equals(shown.segments["feature", "positive"])
    for edits in history[-2::-1]:
        assert undo_edit(tmp_path) == edits == load_edits(tmp_path)
    assert len(add_edit(tmp_path, Edit("hide", "Jug"))) == 1


def test_the_users_file_is_kept_as_written(tmp_path):
    written = b"# Mine\r\nversion = 1\r\n\r\n[[edit]] # one\r\nhide = 'Jug'  # two\r\n# three\r\n"
    (file := tmp_path / "features.toml").write_bytes(written)
    add_edit(tmp_path, Edit("hide", "Tank"))
    assert file.read_bytes().startswith(written)
    undo_edit(tmp_path)
    assert file.read_bytes() == written
    assert undo_edit(tmp_path) == ()
    assert all(comment in file.read_text() for comment in ("# Mine", "# one", "# two", "# three"))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("version = 2", 1, "newer"),
        ("\n[[edit]]\nhide = Lid", 3, "not valid TOML"),
        ("[[edit]]\nhide = 'a'\n\n[[edit]]\nrenam = 'a'", 5, "Did you mean rename?"),
        ("[[edit]]\nrename = 'a'", 2, "to ="),
        ("[[edit]]\nmerge = 'a'\nto = 'b'", 3, "does not take 'to'"),
        ("[[edit]]\nhide = 'a'\nflip = 'b'", 3, "of its own"),
        ("[[edit]]\nalias = 'a'\nwords = 'b'", 3, "list"),
        ("[[edit]]\nflip = 'a'\nside = 'up'", 3, '"pro" or "con"'),
        ("# Hello\n[rename]\na = 'b'", 2, "[[edit]]"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_never_overwritten(tmp_path, text, line, words):
    (file := tmp_path / "features.toml").write_text(text)
    with pytest.raises(InputError) as error:
        add_edit(tmp_path, Edit("hide", "Jug"))
    assert f"line {line}" in str(error.value) and words in str(error.value)
    assert file.read_text() == text


def test_a_read_only_folder_is_named(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "")

    monkeypatch.setattr("engine.features.edits.file.write_whole", refuse)
    with pytest.raises(InputError, match="read-only"):
        add_edit(tmp_path, Edit("hide", "Jug"))


def test_a_broad_point_is_dismissed_or_flipped_with_its_cases(analysis):
    analysis = replace(analysis, points=analysis.points.with_columns(within=pl.Series([None, None, None, 0])))
    dismissed, flipped = (
        apply_edits(analysis, (Edit(action, "leaks", feature="Carafe", side="con"),))
        for action in ("dismiss", "flip")
    )
    assert listing(dismissed) == {("Jug", "-leaks"): 1, ("Carafe > Lid", "+tight"): 1}
    assert dismissed.wordings.rows() == [(2, 0, "drips")]
    assert flipped.points["positive", "within"].rows() == [
        (True, None),
        (False, None),
        (True, None),
        (True, 0),
    ]
