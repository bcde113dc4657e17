"""The user's corrections, kept in `features.toml`.

    edits = add_edit(corpus.folder, rename_feature(shown.tree, feature, "Lid"))
    shown = apply_edits(analysis, edits)

Edits apply in order, so a new one names things as they are shown after all the earlier ones. Only a change
in `aliases_of(edits)` needs the features built again.
"""

from engine.features.edits.apply import apply_edits, edit_tree
from engine.features.edits.file import add_edit, load_edits, undo_edit
from engine.features.edits.model import (
    NOT_A_FEATURE,
    Edit,
    Edits,
    alias_feature,
    aliases_of,
    dismiss_point,
    flip_point,
    hide_feature,
    merge_features,
    merge_points,
    merge_products,
    move_feature,
    rename_feature,
)

__all__ = [
    "NOT_A_FEATURE",
    "Edit",
    "Edits",
    "add_edit",
    "alias_feature",
    "aliases_of",
    "apply_edits",
    "dismiss_point",
    "edit_tree",
    "flip_point",
    "hide_feature",
    "load_edits",
    "merge_features",
    "merge_points",
    "merge_products",
    "move_feature",
    "rename_feature",
    "undo_edit",
]
