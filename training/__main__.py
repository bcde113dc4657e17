"""Rebuild a language's reader: `python -m training en|zh DATA`. It replaces the weights in the tree."""

import random
import sys
from pathlib import Path

import torch

from engine.text.language import Language
from engine.text.languages import LANGUAGES
from engine.text.network import Network
from training import examples, plain, table, treebank, variation
from training.recipes import RECIPES, Recipe
from training.student import Student
from training.teacher import Teacher

VARIED_COPIES, RUN_TOGETHER, WRITTEN_REPEATS = 6, 3000, 3
LAST_EPOCHS, LAST_RATE = 2, 1.2e-3


def rebuild(language: Language, recipe: Recipe, data: Path) -> None:
    written = examples.model_written(f"{language.code}-written.txt", language)
    labelled = examples.model_labelled(data, language)
    labelled += [example for name in recipe.other_kinds for example in examples.model_written(name, language)]
    teacher = Teacher(recipe.teacher)
    if public := [
        example for name in recipe.public_labels for example in examples.public(data, name, language)
    ]:
        teacher.learn(public, epochs=1)
    teacher.learn(labelled + written, recipe.teacher_epochs)

    sentences = plain.sample(data, recipe.plain_text, language)
    pieces = table.build(sentences, recipe.encoder, recipe.pieces, teacher, language)
    varied = variation.vary(written, written + labelled, VARIED_COPIES)
    taught = teacher.label(sentences + varied + variation.run_together(written + labelled, RUN_TOGETHER))
    hard = [example.as_lesson() for example in written]
    own = [example.as_lesson() for example in labelled] + hard * WRITTEN_REPEATS

    # Half as the treebank splits its words, and half as our tokenizer does.
    trees = treebank.load(data / recipe.treebank) if recipe.treebank else []
    tagged = [treebank.as_tokenized(tree) if i % 2 else tree for i, tree in enumerate(trees)]
    student = Student(pieces, sorted({tag for sentence in tagged for _, tag in sentence}), language)
    student.learn(taught + own, tagged, recipe.reader_epochs)
    student.save(language.folder / "reader.npz")

    if recipe.second_text:
        seen = set(map(tuple, sentences))
        unseen = [
            words for words in plain.sample(data, recipe.second_text, language) if tuple(words) not in seen
        ]
        taught += teacher.label(plain.most_doubtful(unseen, Network(language), recipe.doubtful_tokens))
        student.learn(taught + own, tagged, recipe.reader_epochs)
        # The teacher's probabilities say more than yes-or-no labels, so they have the last word.
        student.learn(taught + hard, tagged, LAST_EPOCHS, LAST_RATE)
        student.save(language.folder / "reader.npz")


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in RECIPES:
        sys.exit(__doc__)
    random.seed(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rebuild(LANGUAGES[sys.argv[1]], RECIPES[sys.argv[1]], Path(sys.argv[2]))
