"""A segment's words → a set of meanings, the same for all the ways of saying one thing."""

from functools import cache, lru_cache

from engine.text.language import Language

Meaning = frozenset[str]
DENIED, WANTED, GOOD, BAD = "<not>", "<wanted>", "<good>", "<bad>"
LONGEST_PHRASE = 4
PHRASES_REMEMBERED = 2**18


class Meanings:
    """A language's `meanings.toml`, ready for stems. A listed meaning is written in angle brackets."""

    def __init__(self, language: Language) -> None:
        self._stem, data = language.stem, language.data
        self._names = {*data["meanings"], "not"}
        degrees = language.listed("degree")
        self._phrases = {
            tuple(language.stem(word) for word in phrase.split() if word not in degrees): f"<{name}>"
            for name, phrases in data["meanings"].items()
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
        self._verdicts = self._parse(data["points"]["verdicts"]) | {DENIED}
        self._incomplete = self._parse(data["points"]["incomplete"]) | {DENIED}
        self._qualities = {f"<{name}>" for name in self._names} - self._incomplete | self._deniable
        self._whole = set(self._implied.values())
        self._elliptical = {
            positive: set(map(self._parse, data["points"][name].split()))
            for positive, name in ((True, "elliptical_pros"), (False, "elliptical_cons"))
        }
        self._markers = dict.fromkeys(self._stems(language, "negation"), DENIED)
        self._markers |= dict.fromkeys(self._stems(language, "wish", "wanting"), WANTED)
        self._idle = self._stems(language, "stop", "padding", "generic", "bridge")
        self._idle -= self._stems(language, "particle") | self._verdicts
        self.of = lru_cache(PHRASES_REMEMBERED)(self._of)
        self.elliptical = lru_cache(PHRASES_REMEMBERED)(self._alone_if_elliptical)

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

    def _alone_if_elliptical(self, opinion: Meaning, positive: bool) -> Meaning | None:
        if not self.is_quality(opinion):
            return None
        alone = self.combined(frozenset(), opinion, positive)
        return alone if alone in self._elliptical[positive] else None

    def denials(self, meaning: Meaning) -> list[Meaning]:
        """What would dispute it."""
        deniable = sorted(meaning & self._deniable)
        return [*(meaning - {part} | {self._opposites[part]} for part in deniable), meaning ^ {DENIED}]

    def is_verdict(self, meaning: Meaning) -> bool:
        return meaning <= self._verdicts and meaning != {DENIED}

    def is_fragment(self, meaning: Meaning) -> bool:
        """Such as "a bit high", with nothing to say what is."""
        return meaning <= self._incomplete and not self.is_verdict(meaning) and meaning not in self._whole

    def can_stand_for(self, shorter: Meaning, dropped: str) -> bool:
        """Whether a meaning with one more part is still an instance of it."""
        is_detail = dropped != DENIED and dropped not in self._opposites
        return is_detail and self.is_quality(shorter) and not shorter & self._incomplete

    def is_quality(self, meaning: Meaning) -> bool:
        return not self._qualities.isdisjoint(meaning)

    def _parse(self, written: str) -> Meaning:
        return frozenset(f"<{part}>" if part in self._names else self._stem(part) for part in written.split())

    def _stems(self, language: Language, *lists: str) -> set[str]:
        return {language.stem(word) for name in lists for word in language.listed(name)}


@cache
def meanings_of(language: Language) -> Meanings:
    return Meanings(language)
