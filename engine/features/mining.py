"""Features that reviewers discuss and no sheet lists."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import polars as pl

from engine.features.families import Families, members
from engine.features.lexicon import LONGEST_NAME, Terms, atoms, is_character, lexicon, stretches
from engine.features.names import Names
from engine.features.shape import tidy
from engine.features.targets import Targets

KNOWN_SHARE, UNKNOWN_SHARE = 0.0002, 0.0005
"""Of all targets, for a name that the languages' data lists, and for any other."""
_FEW_TARGETS = 200
"""In a corpus with no more, fewer uses make a feature."""
_NOUN = 72
MOST_UNKNOWN = 200
_SHOWN_ALIASES = 6


@dataclass
class Find:
    terms: Terms
    count: int = 0
    nouns: int = 0
    """The sum of each use's percentage of being a noun."""
    proper: int = 0
    wordings: Counter[str] = field(default_factory=Counter)
    """How it is written where it is the whole of a target."""
    compounds: Counter[str] = field(default_factory=Counter)
    """The longer targets that hold it."""

    def names(self, families: Families) -> list[str]:
        """The clearest first: the commonest, in its listed form or else in the singular."""
        forms: dict[Terms, list[str]] = {}
        for wording, _ in self.wordings.most_common():
            if lexicon().is_clean(wording):
                forms.setdefault(atoms(wording), []).append(wording)
        counts: Counter[str] = Counter()
        for written in forms.values():
            singular = written[0].removesuffix("s")
            usual = singular if 8 * self.wordings[singular] > self.wordings[written[0]] else written[0]
            counts[lexicon().shown(usual)] += sum(self.wordings[form] for form in written)
        names = [name for name, count in counts.most_common(_SHOWN_ALIASES) if 30 * count >= counts.total()]
        listed = [m.name for m in members().get(self.terms, ()) if lexicon().terms(m.name) == self.terms]
        if listed and (families.knows(self.terms) or not names) and 4 * self.wordings.total() < self.count:
            names.insert(0, families.worded(listed))
        elif (
            not listed and self.compounds and 2 * (longer := self.compounds.most_common(1)[0])[1] > self.count
        ):
            names.insert(0, longer[0])
        return list(
            dict.fromkeys(tidy(joined(name)) for name in names or [*self.compounds, *self.wordings][:1])
        )


def mine(targets: Targets, names: Names, families: Families, cues: pl.Series) -> list[Find]:
    """The commonest first. `cues` are the names that opinions with no target imply."""
    total = int(targets.phrases["count"].sum())
    finds: dict[Terms, Find] = {}
    rows = targets.phrases["text", "count", "nouns", "proper"].iter_rows()
    for (text, count, nouns, proper), terms in zip(rows, targets.terms, strict=True):
        if not count:
            break
        for key, words in _readings(text, terms, names):
            if not names.is_taken(key) and not names.is_taken(sense := families.sense(key)):
                words = words if sense == key else ""
                find = finds.setdefault(sense, Find(sense))
                find.count += count
                find.nouns += nouns * text.endswith(words)
                find.proper += proper * (words == text)
                if words == text:
                    find.wordings[text] += count
                elif lexicon().terms(text) == terms:
                    find.compounds[text] += count
                if words:
                    find.wordings[words] += 0
    for name, count in sorted(cues.drop_nulls().value_counts(name="uses").rows()):
        if not names.is_taken(key := lexicon().terms(name)):
            find = finds.setdefault(key, Find(key))
            find.count += count
            find.nouns += 100 * count
            find.wordings[name] += count
    ranked = sorted(finds.values(), key=lambda find: (-find.count, find.terms))
    least = max(1 + (total > _FEW_TARGETS), KNOWN_SHARE * total)
    known = [find for find in ranked if families.knows(find.terms) and find.count >= least]
    least = max(2 + (total > _FEW_TARGETS), UNKNOWN_SHARE * total)
    unknown = [f for f in ranked if f.count >= least and not families.knows(f.terms) and _is_noun(f)]
    return sorted(known + unknown[:MOST_UNKNOWN], key=lambda find: (-find.count, find.terms))


def _readings(text: str, terms: Terms, names: Names) -> Iterator[tuple[Terms, str]]:
    """The features that a target is evidence for, each with its words there if they can be told."""

    def is_listed(part: Terms) -> bool:
        return part in members() or names.feature(part) is not None

    if not terms:
        return
    words = text.split()
    parts = (" ".join(part) for part in stretches(tuple(words)))
    spelled = {lexicon().terms(part): part for part in parts} if len(words) <= LONGEST_NAME else {}
    spelled[lexicon().terms(text)] = text
    if (
        not is_listed(terms)
        and len(terms) == 2
        and lexicon().things(terms)
        and lexicon().is_attribute(terms[1])
    ):
        yield terms, spelled.get(terms, "")
    while len(terms) > 1 and not is_listed(terms) and not lexicon().things(terms[-1:]):
        terms = terms[:-1]
    tails = [terms[first:] for first in range(len(terms))]
    is_word = (tail for tail in reversed(tails) if tail in spelled and not is_character("".join(tail)))
    if head := next(filter(is_listed, tails), None) or next(is_word, None):
        yield head, spelled.get(head, "")


def _is_noun(find: Find) -> bool:
    is_empty = find.terms in lexicon().listed("empty") or not (
        find.terms in members() or lexicon().things(find.terms)
    )
    name = "".join(find.terms)
    is_word = name.isalpha() and len(name) > (2 if name.isascii() else 1)
    return (
        is_word
        and not is_empty
        and find.nouns > _NOUN * find.count
        and any(map(lexicon().is_clean, find.wordings))
        and 3 * find.proper < find.count
    )


def joined(text: str) -> str:
    """Tokens as they are written: with no space beside a character of an unspaced script."""
    words = text.split()
    gaps = ("" if is_character(a[-1]) or is_character(b[0]) else " " for a, b in pairwise(words))
    return "".join(word + next(gaps, "") for word in words)
