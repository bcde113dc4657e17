"""Rebuild a language's reader: `python -m training en|zh DATA`. It replaces the weights in the tree."""

import random
import sys
from pathlib import Path

import torch

from engine.text.languages import LANGUAGES
from training import table
from training.material import gather
from training.recipes import RECIPES
from training.student import Student
from training.teaching import course_from, trained_teacher

if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in RECIPES:
        sys.exit(__doc__)
    random.seed(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("high")
    language, recipe = LANGUAGES[sys.argv[1]], RECIPES[sys.argv[1]]
    material = gather(language, recipe, Path(sys.argv[2]))
    teacher = trained_teacher(material, recipe)
    pieces = table.build(material.sentences, recipe.encoder, recipe.pieces, teacher, language)
    student = Student(pieces, material.tags, language)
    student.learn(course_from(teacher, material, recipe), recipe.reader_epochs, recipe.tokens_a_step)
    student.save(language.folder / "reader.npz")
