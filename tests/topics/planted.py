"""Reviews drawn from the model itself, with known topics and polarities."""

import random

from tests.topics.tagged import tagged

TOPICS = [
    (["lid", "spout", "handle", "carafe"], ["sturdy", "snug"], ["flimsy", "loose"]),
    (["clock", "timer", "button", "display"], ["bright", "clear"], ["dim", "confusing"]),
    (["taste", "aroma", "flavor", "crema"], ["rich", "smooth"], ["bitter", "weak"]),
]


def planted(reviews=400, seed=0):
    draw = random.Random(seed)

    def sentence(side):
        nouns, *sides = draw.choice(TOPICS)
        adjective = draw.choice([*sides[side], ["good", "bad"][side]])
        return f"maker/n {draw.choice(nouns)}/n {draw.choice(nouns)}/n is/v {adjective}/j"

    sides = [draw.randrange(2) for _ in range(reviews)]
    return tagged(*(" | ".join(sentence(side) for _ in range(4)) for side in sides))
