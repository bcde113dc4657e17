"""All that a recipe takes from the data folder and from the project's own labels."""

from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from engine.text.language import Language
from training import examples, plain, treebank
from training.examples import Example
from training.recipes import Recipe


@dataclass
class Material:
    public: list[Example]
    labelled: list[Example]
    written: list[Example]
    tagged: list[Example]
    tags: list[str]
    plain: dict[str, list[list[str]]]
    """By file."""
    function_words: frozenset[str]

    @property
    def sentences(self) -> list[list[str]]:
        return list(chain.from_iterable(self.plain.values()))


def gather(language: Language, recipe: Recipe, data: Path) -> Material:
    # Half as the treebank splits its words, and half as our tokenizer does.
    trees = treebank.load(data / recipe.treebank) if recipe.treebank else []
    trees = [treebank.as_tokenized(tree) if i % 2 else tree for i, tree in enumerate(trees)]
    tags = sorted({tag for tree in trees for _, tag in tree}) or [""]
    return Material(
        [example for name in recipe.public_labels for example in examples.public(data, name, language)],
        examples.model_labelled(data, language),
        examples.model_written(language),
        examples.tagged(trees, tags),
        tags,
        plain.sample(data, recipe.plain_text, language),
        language.listed("stop") | language.listed("negation") | language.listed("wish"),
    )
