"""A segment's words → a set of meanings, the same for all the ways of saying one thing."""

from functools import cache

from engine.text.language import Language

Meaning = frozenset[str]
DENIED = "<not>"
LONGEST_PHRASE = 4


class Meanings:
    """A language's `meanings.toml`, ready for stems. A listed meaning is written in angle brackets."""

    def __init__(self, language: Language) -> None:
        self._stem, data = language.stem, language.data
        self._names = data["meanings"].keys()
        self._phrases = {
            tuple(map(language.stem, phrase.split())): f"<{name}>"
            for name, phrases in data["meanings"].items()
            for phrase in phrases.split(",")
        }
        self._opposites = {
            f"<{a}>": f"<{b}>" for pair in data["opposites"].items() for a, b in (pair, pair[::-1])
        }
        self._implied = {self._parse(said): self._parse(meant) for said, meant in data["implied"].items()}
        self._verdicts = self._parse(data["points"]["verdicts"]) | {DENIED}
        self._incomplete = self._parse(data["points"]["incomplete"]) | {DENIED}
        self._negations = self._stems(language, "negation")
        self._idle = self._stems(language, "stop", "degree", "filler", "generic", "bridge", "wish")

    def of(self, stems: list[str]) -> Meaning:
        found: set[str] = set()
        at = 0
        while at < len(stems):
            sizes = range(min(LONGEST_PHRASE, len(stems) - at), 0, -1)
            size = next((size for size in sizes if tuple(stems[at : at + size]) in self._phrases), 0)
            if size:
                found.add(self._phrases[tuple(stems[at : at + size])])
            elif stems[at] in self._negations:
                found.add(DENIED)
            elif stems[at] not in self._idle and stems[at][0].isalpha():
                found.add(stems[at])
            at += size or 1
        return frozenset(found)

    def combined(self, subject: Meaning, opinion: Meaning, positive: bool) -> Meaning:
        meaning = subject | opinion
        deniable = sorted(opinion & self._opposites.keys())
        if DENIED in meaning and len(deniable) == 1:
            meaning = meaning - {DENIED, *deniable} | {self._opposites[deniable[0]]}
        # The side is known, so a verdict adds something only where nothing else is said.
        meaning -= {"<good>", "<bad>"}
        if not meaning - subject - {DENIED} and (opinion & {"<good>", "<bad>"} or not opinion):
            meaning = meaning - {DENIED} | {"<good>" if positive else "<bad>"}
        return self._implied.get(meaning, meaning)

    def denials(self, meaning: Meaning) -> list[Meaning]:
        """What would dispute it."""
        swapped = [
            meaning - {part} | {self._opposites[part]} for part in sorted(meaning & self._opposites.keys())
        ]
        return [*swapped, meaning ^ {DENIED}]

    def is_verdict(self, meaning: Meaning) -> bool:
        return meaning <= self._verdicts

    def can_stand_for(self, shorter: Meaning, dropped: str) -> bool:
        """Whether a meaning with one more part is still an instance of it."""
        return (
            dropped != DENIED
            and dropped not in self._opposites
            and not shorter & self._incomplete
            and not self.is_verdict(shorter)
        )

    def _parse(self, written: str) -> Meaning:
        return frozenset(f"<{part}>" if part in self._names else self._stem(part) for part in written.split())

    def _stems(self, language: Language, *lists: str) -> set[str]:
        return {language.stem(word) for name in lists for word in language.listed(name)}


@cache
def meanings_of(language: Language) -> Meanings:
    return Meanings(language)
