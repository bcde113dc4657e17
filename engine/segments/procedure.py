"""The names of procedures and pattern sets, checked before any work is done."""

from dataclasses import dataclass

from engine.errors import UsageError

PATTERN_SETS = {"product": (1, 2, 3, 4, 5), "service": (1, 3, 5)}
PUBLISHED = ("Baseline+SWN", "AW+SWN", "AW+SEN", "AW+SEN+RANK", "AW+SEN+SW", "ASUM", "JST")
"""The rows of the paper's Tables 7 and 8."""

_STEPS = ("BASELINE", "SEN", "SWN", "AW", "SW", "RANK", "ASUM", "JST")
_CLASSIFIERS = ("SEN", "SWN")
_RIVALS = ("ASUM", "JST")
_NEED_A_SIDE = ("SW", "RANK")
_CHOICES = (
    "Use default, or join steps with +: a classifier (SEN, SWN, ASUM or JST) and any of the filters "
    "Baseline, AW, SW, RANK, ASUM and JST, with SW and RANK after the classifier. "
    f"The published procedures are {', '.join(PUBLISHED)}."
)


@dataclass(frozen=True)
class Procedure:
    steps: tuple[str, ...]
    """In upper case, and empty for the default. The first step that can classify does."""

    @property
    def is_default(self) -> bool:
        return not self.steps


def parse_procedure(name: str) -> Procedure:
    """Raises `UsageError`, with the choices, for a name that makes no sense."""
    steps = tuple(step.strip() for step in name.upper().split("+"))
    if steps == ("DEFAULT",):
        return Procedure(())
    if fault := _fault(steps):
        raise UsageError(f"The procedure {name!r} makes no sense: {fault}. {_CHOICES}")
    return Procedure(steps)


def parse_patterns(name: str) -> tuple[int, ...]:
    """The patterns' numbers. Raises `UsageError`, with the choices, for anything else."""
    if named := PATTERN_SETS.get(name.strip().lower()):
        return named
    numbers = set(name.replace(",", " ").replace("+", " ").split())
    if not numbers or not numbers <= set(map(str, PATTERN_SETS["product"])):
        raise UsageError(
            f"There are no patterns called {name!r}. Use product (all five), service (1, 3 and 5), "
            "or numbers from 1 to 5 such as 2,4."
        )
    return tuple(sorted(map(int, numbers)))


def _fault(steps: tuple[str, ...]) -> str | None:
    classifier = None
    for step in steps:
        if step not in _STEPS:
            return f"there is no step called {step!r}"
        if steps.count(step) > 1:
            return f"it has {step} twice"
        if step in _NEED_A_SIDE and not classifier:
            return f"{step} needs each segment's sentiment, so a classifier must come before it"
        if step in _CLASSIFIERS and classifier:
            return f"{classifier} has already classified the segments when {step} comes"
        if step in _CLASSIFIERS + _RIVALS:
            classifier = classifier or step
    return None if classifier else "nothing in it tells pros from cons"
