"""A segment's words → a set of meanings, the same for all the ways of saying one thing."""

from collections.abc import Iterator
from functools import cache, lru_cache

from engine.text.language import Language

Meaning = frozenset[str]
DENIED, WANTED, GOOD, BAD = "<not>", "<wanted>", "<good>", "<bad>"
UNSTATED = "<unstated>"
"""Marks a meaning whose subject or opinion is missing."""
LONGEST_PHRASE = 4
PHRASES_REMEMBERED = 2**18


class Meanings:
    """A language's `meanings.toml`, ready for stems. A listed meaning is written in angle brackets."""

    def __init__(self, language: Language) -> None:
        self._stem, data = language.stem, language.data
        self._names = {*data["meanings"], "not"}
        degrees = language.listed("degree")
        listed = {f"<{name}>": phrases for name, phrases in data["meanings"].items()}
        listed |= {language.stem(name): phrases for name, phrases in data["things"].items()}
        self._phrases = {
            tuple(language.stem(word) for word in phrase.split() if word not in degrees): name
            for name, phrases in listed.items()
            for phrase in phrases.split(",")
        }
        self._openers = {phrase[0] for phrase in self._phrases if len(phrase) > 1}
        pairs = [(f"<{one}>", f"<{other}>") for one, other in data["opposites"].items()]
        self._opposites = dict(pairs) | {other: one for one, other in pairs}
        self._deniable = frozenset(self._opposites)
        self._implied, self._implied_of_part = (
            {self._parse(said): self._parse(meant) for said, meant in data[name].items()}
            for name in ("implied", "implied_of_a_part")
        )
        self._within = {
            self._parse(case): list(map(self._parse, wholes.split(",")))
            for case, wholes in data["within"].items()
        }
        self._verdicts = self._parse(data["points"]["verdicts"]) | {DENIED}
        self._incomplete = self._parse(data["points"]["incomplete"]) | {DENIED}
        self._qualities = {f"<{name}>" for name in self._names} - self._incomplete | self._deniable
        self._whole = set(self._implied.values())
        self._unclear = {self._parse(name) | {DENIED} for name in data["points"]["ever_present"].split()}
        self._near_verdicts = self._parse(data["points"]["near_verdicts"])
        self._aside = self._parse(data["points"]["aside"])
        self._faults = self._qualities - self._deniable
        self._spreading = {
            positive: self._parse(data["points"][name])
            for positive, name in ((True, "spreading_pros"), (False, "spreading_cons"))
        }
        self._markers = dict.fromkeys(self._stems(language, "negation"), DENIED)
        self._markers |= dict.fromkeys(self._stems(language, "wish", "wanting"), WANTED)
        self._idle = self._stems(language, "stop", "padding", "generic", "bridge")
        self._idle -= self._stems(language, "particle") | self._verdicts
        self.of = lru_cache(PHRASES_REMEMBERED)(self._of)
        self.alone = lru_cache(PHRASES_REMEMBERED)(self._alone)

    def _of(self, phrase: str) -> Meaning:
        stems, at = tuple(phrase.split()), 0
        found: set[str] = set()
        while at < len(stems):
            size = LONGEST_PHRASE if stems[at] in self._openers else 1
            while size and stems[at : at + size] not in self._phrases:
                size -= 1
            if size:
                found.add(self._phrases[stems[at : at + size]])
            elif stems[at] in self._markers:
                found.add(self._markers[stems[at]])
            elif stems[at] not in self._idle and stems[at][0].isalpha():
                found.add(stems[at])
            at += size or 1
        return frozenset(found)

    def combined(self, subject: Meaning, opinion: Meaning, positive: bool) -> Meaning:
        verdict = GOOD if positive else BAD
        # "Could be brighter" complains that it is not bright.
        if WANTED in opinion:
            opinion = opinion - {WANTED} if positive else opinion - {WANTED} | {DENIED}
        # A con about the noise is that there is some, though "could hear" sounds like a wish.
        if not positive and not subject.isdisjoint(self._spreading[False]):
            opinion -= {DENIED}
        if subject:
            opinion = self._implied_of_part.get(opinion, opinion)
        deniable = opinion & self._deniable
        if DENIED in opinion and len(deniable) == 1:
            opinion = opinion - {DENIED} - deniable | {self._opposites[part] for part in deniable}
        meaning = (subject | opinion) - {GOOD, BAD, WANTED}
        # The side is known, so a verdict is worth keeping only where it is all that is said of one thing.
        is_bare = meaning <= subject or (len(meaning) == 1 and meaning != subject | opinion)
        if is_bare and not self.is_quality(meaning):
            meaning |= {verdict}
        return self._implied.get(meaning) or self._implied.get(meaning | {verdict}, meaning)

    def _alone(self, opinion: Meaning, positive: bool) -> Meaning | None:
        """What a quality means with no subject, if it may be short for something."""
        if not self.is_quality(opinion):
            return None
        alone = self.combined(frozenset(), opinion, positive)
        stands = len(alone) > 1 or alone <= self._spreading[positive]
        return None if stands or self.is_verdict(alone) else alone

    def broader(self, meaning: Meaning, positive: bool) -> list[Meaning]:
        """What it may be a case of: where the lid leaks, the product does."""
        if meaning in self._within:
            return self._within[meaning]
        if len(meaning) < 2 or DENIED in meaning:
            return []
        spreading = meaning & self._spreading[positive]
        if len(spreading) == 1:
            whole = self._implied.get(spreading, spreading)
            return [] if whole == meaning else [whole]
        vaguer = meaning & self._near_verdicts
        return [meaning - vaguer | {GOOD if positive else BAD}] if vaguer else []

    def denials(self, meaning: Meaning) -> list[Meaning]:
        """What would dispute it."""
        deniable = sorted(meaning & self._deniable)
        return [*(meaning - {part} | {self._opposites[part]} for part in deniable), meaning ^ {DENIED}]

    def is_verdict(self, meaning: Meaning) -> bool:
        return meaning <= self._verdicts and meaning != {DENIED}

    def is_fragment(self, meaning: Meaning) -> bool:
        """Such as "a bit high", with nothing to say what is."""
        is_open = meaning <= self._incomplete and not self.is_verdict(meaning) and meaning not in self._whole
        return is_open or UNSTATED in meaning or meaning in self._unclear

    def is_bare(self, meaning: Meaning) -> bool:
        """Whether it only praises or blames its subject."""
        return GOOD in meaning or BAD in meaning

    def is_aside(self, subject: Meaning) -> bool:
        return not self._aside.isdisjoint(subject)

    def is_absence(self, meaning: Meaning) -> bool:
        return DENIED in meaning and not self.is_quality(meaning)

    def shortenings(self, meaning: Meaning, subject: Meaning) -> Iterator[Meaning]:
        """The meanings with one detail fewer, of which this is still an instance."""
        if DENIED in meaning or not self.is_quality(meaning):
            return
        for detail in sorted(meaning - subject - self._deniable):
            shorter = meaning - {detail}
            # "Drains fast" is no instance of "fast".
            needed = self._faults if detail in self._faults else self._qualities
            if not shorter.isdisjoint(needed) and shorter.isdisjoint(self._incomplete):
                yield shorter

    def is_quality(self, meaning: Meaning) -> bool:
        return not self._qualities.isdisjoint(meaning)

    def _parse(self, written: str) -> Meaning:
        return frozenset(f"<{part}>" if part in self._names else self._stem(part) for part in written.split())

    def _stems(self, language: Language, *lists: str) -> set[str]:
        return {language.stem(word) for name in lists for word in language.listed(name)}


@cache
def meanings_of(language: Language) -> Meanings:
    return Meanings(language)
