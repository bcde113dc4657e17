"""What each language's reader is made from. Paths are within the data folder."""

from dataclasses import dataclass, field

DMASTE = [f"en-dmaste-{name}" for name in ("book", "electronics", "fashion", "grocery", "home", "toy")]
_REWORDINGS = {
    "en-coffee/reviews": 3,
    "en-restaurants/reviews": 5,
    "en-restaurants-zomato/reviews": 4,
    "en-acos-laptop/gold": 25,
    "en-oats-food/gold": 6,
    "en-huliu/gold": 10,
    "en-oposum/reviews": 10,
    "en-cameras-proscons/reviews": 10,
    "en-employers-proscons/reviews": 3,
    "en-mams/gold": 8,
    **{f"{name}/gold": 15 for name in DMASTE},
    "en-unlabelled.txt": 35,
}


@dataclass(frozen=True)
class Recipe:
    teacher: str
    public_labels: list[str]
    """Learned first, for one epoch. The project's own labels come after, so their conventions prevail."""
    teacher_epochs: int
    teacher_rate: float
    encoder: str
    """The sentence encoder that gives each word piece its general meaning."""
    pieces: int
    plain_text: dict[str, int]
    """Thousands of tokens from each file, for the teacher to label."""
    treebank: str | None
    reader_epochs: int
    tokens_a_step: int
    rewordings: dict[str, int] = field(default_factory=dict)
    """How many times to reword each file's sentences. The kinds of product with least text get most."""


RECIPES = {
    "en": Recipe(
        teacher="FacebookAI/roberta-large",
        public_labels=[*DMASTE, "en-mams"],
        teacher_epochs=3,
        teacher_rate=2e-5,
        encoder="sentence-transformers/all-MiniLM-L6-v2",
        pieces=34_000,
        plain_text={
            "en-hotels/reviews": 5000,
            "en-phones/reviews": 2500,
            "en-phones-proscons/reviews": 1500,
            **dict.fromkeys(_REWORDINGS, 1000),
        },
        treebank="en-treebank/train.tsv.gz",
        reader_epochs=30,
        tokens_a_step=24_000,
        rewordings=_REWORDINGS | {"en-phones/reviews": 1},
    ),
    "zh": Recipe(
        teacher="google-bert/bert-base-chinese",
        public_labels=[],
        teacher_epochs=3,
        teacher_rate=6e-5,
        encoder="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        pieces=22_000,
        plain_text={
            "zh-phone/reviews": 480,
            "zh-notebook/reviews": 220,
            "zh-camera/reviews": 70,
            "zh-notebook-zhijiang/reviews": 250,
            "zh-asqp-food/gold": 130,
            "zh-restaurants-asap/reviews": 50,
            "zh-phone-diaasq/gold": 50,
        },
        treebank=None,
        reader_epochs=14,
        tokens_a_step=2048,
    ),
}
