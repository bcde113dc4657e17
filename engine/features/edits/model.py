"""An edit, and how to make one from what is on screen. A maker raises `UsageError` for a senseless one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from engine.errors import UsageError
from engine.features.tree import ROOT, FeatureTree, Route

if TYPE_CHECKING:
    from engine.analysis import Analysis

STEP = " > "
SIDES = {True: "pro", False: "con"}
NOT_A_FEATURE = "That stands for the whole product. Choose a feature under it."


@dataclass(frozen=True)
class Edit:
    """One `[[edit]]` table: `action = subject`, then the keys that the action takes."""

    action: str
    subject: str
    to: str = ""
    into: str = ""
    under: str = ""
    words: tuple[str, ...] = ()
    side: str = ""
    feature: str = ""
    into_side: str = ""
    into_feature: str = ""
    line: int = field(default=0, compare=False)

    def __str__(self) -> str:
        return ACTIONS[self.action].wording.format_map(
            vars(self) | {"under": self.under or "the top", "words": ", ".join(self.words)}
        )


Edits = tuple[Edit, ...]


@dataclass(frozen=True)
class Action:
    wording: str
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()


_POINT = ("side", "feature")
ACTIONS = {
    "rename": Action("rename “{subject}” to “{to}”", ("to",)),
    "merge": Action("merge “{subject}” into “{into}”", ("into",)),
    "move": Action("move “{subject}” under {under}", ("under",)),
    "hide": Action("hide “{subject}”"),
    "alias": Action("count {words} as “{subject}”", ("words",)),
    "dismiss": Action("dismiss “{subject}”", (), _POINT),
    "flip": Action("flip “{subject}”", (), _POINT),
    "merge_point": Action(
        "merge “{subject}” into “{into}”", ("into",), (*_POINT, "into_side", "into_feature")
    ),
    "merge_product": Action("merge “{subject}” into “{into}”", ("into",)),
}


def route(written: str) -> Route:
    return tuple(name.strip() for name in written.split(STEP.strip()) if name.strip())


def rename_feature(tree: FeatureTree, feature: int, name: str) -> Edit:
    check_name(name)
    return Edit("rename", _below_root(tree, feature), to=" ".join(name.split()))


def merge_features(tree: FeatureTree, feature: int, into: int) -> Edit:
    if feature == into:
        raise UsageError("Choose another feature to merge it into.")
    return Edit("merge", _below_root(tree, feature), into=STEP.join(tree.path(into)))


def move_feature(tree: FeatureTree, feature: int, under: int) -> Edit:
    subject = _below_root(tree, feature)
    check_move(tree, feature, under)
    return Edit("move", subject, under=STEP.join(tree.path(under)))


def hide_feature(tree: FeatureTree, feature: int) -> Edit:
    return Edit("hide", _below_root(tree, feature))


def alias_feature(tree: FeatureTree, feature: int, words: Sequence[str]) -> Edit:
    if not (given := tuple(word.strip() for word in words if word.strip())):
        raise UsageError("Give at least one word that reviewers use for it.")
    return Edit("alias", STEP.join(tree.path(feature)), words=given)


def dismiss_point(analysis: Analysis, point: int) -> Edit:
    text, side, feature = _name_point(analysis, point)
    return Edit("dismiss", text, side=side, feature=feature)


def flip_point(analysis: Analysis, point: int) -> Edit:
    text, side, feature = _name_point(analysis, point)
    return Edit("flip", text, side=side, feature=feature)


def merge_points(analysis: Analysis, point: int, into: int) -> Edit:
    """The point takes the wording, side and feature of the other."""
    if point == into:
        raise UsageError("Choose another point to merge it into.")
    text, side, feature = _name_point(analysis, point)
    other, into_side, into_feature = _name_point(analysis, into)
    return Edit(
        "merge_point",
        text,
        into=other,
        side=side,
        feature=feature,
        into_side=into_side,
        into_feature=into_feature,
    )


def merge_products(product: str, into: str) -> Edit:
    if product == into:
        raise UsageError("Choose another product to merge it into.")
    return Edit("merge_product", product, into=into)


def aliases_of(edits: Edits) -> dict[Route, tuple[str, ...]]:
    """The user's words for each feature, under the names that it had before any was renamed."""
    aliases: dict[Route, tuple[str, ...]] = {}
    original: dict[str, str] = {}
    for edit in edits:
        path = tuple(original.get(name.casefold(), name) for name in route(edit.subject))
        if edit.action == "rename" and path:
            original[edit.to.casefold()] = path[-1]
        elif edit.action == "alias":
            aliases[path] = aliases.get(path, ()) + edit.words
    return aliases


def check_name(name: str) -> None:
    if not name.strip() or STEP.strip() in name or not name.isprintable():
        raise UsageError(f"A feature needs a name of printable characters, without “{STEP.strip()}”.")


def check_move(tree: FeatureTree, feature: int, under: int) -> None:
    if under in tree.branch(feature):
        raise UsageError(f"“{tree[feature].name}” cannot go under itself or one of its own features.")


def _below_root(tree: FeatureTree, feature: int) -> str:
    if feature == ROOT:
        raise UsageError(NOT_A_FEATURE)
    return STEP.join(tree.path(feature))


def _name_point(analysis: Analysis, point: int) -> tuple[str, str, str]:
    row = analysis.points.row(point, named=True)
    return row["text"], SIDES[row["positive"]], STEP.join(analysis.tree.path(row["feature"]))
