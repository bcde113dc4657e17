"""What each language's reader is made from. Paths are within the data folder."""

from dataclasses import dataclass, field

DMASTE = [f"en-dmaste-{name}" for name in ("book", "electronics", "fashion", "grocery", "home", "toy")]


@dataclass(frozen=True)
class Recipe:
    teacher: str
    public_labels: list[str]
    """Learned first, for one epoch. The project's own labels come after, so their conventions prevail."""
    teacher_epochs: int
    encoder: str
    """The sentence encoder that gives each word piece its general meaning."""
    pieces: int
    plain_text: dict[str, int]
    """Thousands of tokens from each file, for the teacher to label."""
    treebank: str | None
    reader_epochs: int
    second_text: dict[str, int] = field(default_factory=dict)
    """More text, of which the teacher labels the `doubtful_tokens` that a first reader is least sure of."""
    doubtful_tokens: int = 0
    other_kinds: list[str] = field(default_factory=list)
    """Files of model-written sentences on kinds of product that the data has little of."""


RECIPES = {
    "en": Recipe(
        teacher="FacebookAI/roberta-base",
        public_labels=[*DMASTE, "en-mams"],
        teacher_epochs=2,
        encoder="sentence-transformers/all-MiniLM-L6-v2",
        pieces=34_000,
        plain_text={
            "en-hotels/reviews": 650,
            "en-phones/reviews": 700,
            "en-phones-proscons/reviews": 150,
            "en-coffee/reviews": 450,
            "en-restaurants/reviews": 270,
            "en-restaurants-zomato/reviews": 250,
            "en-acos-laptop/gold": 60,
            "en-oats-food/gold": 110,
            "en-huliu/gold": 75,
            "en-oposum/reviews": 45,
            "en-cameras-proscons/reviews": 20,
            "en-employers-proscons/reviews": 60,
            "en-mams/gold": 140,
            **{f"{name}/gold": 200 for name in DMASTE},
        },
        treebank="en-treebank/train.tsv.gz",
        reader_epochs=10,
        second_text={
            "en-hotels/reviews": 2600,
            "en-phones/reviews": 2200,
            "en-phones-proscons/reviews": 700,
            "en-coffee/reviews": 650,
            "en-restaurants-zomato/reviews": 400,
            "en-restaurants/reviews": 300,
        },
        doubtful_tokens=900_000,
        other_kinds=["en-kinds.txt"],
    ),
    "zh": Recipe(
        teacher="google-bert/bert-base-chinese",
        public_labels=[],
        teacher_epochs=3,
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
    ),
}
