"""What can be chosen about an analysis."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    procedure: str = "default"
    """`default`, or the paper's classifiers and filters joined by `+`, such as `AW+SEN+SW`."""
    patterns: str = "product"
    """`product`, `service`, or pattern numbers such as `1,3,5`."""
    topics: int = 7
    schedule: str = "auto"
    """`auto` stops when the likelihood levels off; `paper` is 2,000 sweeps."""
    seed: int = 0
