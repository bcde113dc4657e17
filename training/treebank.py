"""Part-of-speech tags from the English Web Treebank."""

import gzip
from pathlib import Path

Tagged = list[tuple[str, str]]


def load(path: Path, genre: str = "") -> list[Tagged]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        blocks = [block.splitlines() for block in file.read().strip().split("\n\n")]
    return [[tuple(line.split("\t")) for line in lines] for comment, *lines in blocks if genre in comment]


def as_tokenized(sentence: Tagged) -> Tagged:
    """Join what the treebank splits and our tokenizer does not: contractions and hyphenated words."""
    joined: Tagged = []
    in_compound = False
    for (word, tag), (_, following) in zip(sentence, [*sentence[1:], ("", "")], strict=True):
        is_clitic = word.lower() in ("n't", "nt", "n’t") or (word[0] in "'’" and word[1:].isalpha())
        if joined and in_compound:
            is_modifier = tag in ("VBN", "VBG", "RP", "RB", "IN") and following.startswith("NN")
            joined[-1] = (joined[-1][0] + word, "JJ" if is_modifier or tag == "VBN" else tag)
        elif joined and (is_clitic or tag == "HYPH"):
            joined[-1] = (joined[-1][0] + word.replace("’", "'"), joined[-1][1])
        else:
            joined.append((word, tag))
        in_compound = tag == "HYPH"
    return joined
