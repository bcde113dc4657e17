"""More sentences, made from those at hand, for the teacher to label."""

import random

import torch
from transformers import AutoModelForMaskedLM

from engine.arrays import runs
from engine.text.tokens import LONGEST_SENTENCE
from training.encoder import DEVICE, Encoder
from training.examples import Example

SHORT = 9
"""In tokens."""
REWORDED_SHARE, LIKELIEST, TEMPERATURE = 0.3, 200, 1.5


def vary(examples: list[Example], stock: list[Example], copies: int) -> list[list[str]]:
    """Each sentence with other targets from `stock`, so that the reader learns its shape, not its nouns."""
    targets = [example.words[first:stop] for example in stock for first, stop in _targets(example)]
    varied = []
    for example in examples * copies:
        words = list(example.words)
        for first, stop in _targets(example)[::-1]:
            words[first:stop] = random.choice(targets)
        varied.append(words[:LONGEST_SENTENCE])
    return [list(words) for words in dict.fromkeys(map(tuple, varied))]


def run_together(examples: list[Example], count: int) -> list[list[str]]:
    """Short opinions with nothing between them, as people type on a phone."""
    short = [example for example in examples if len(example.words) <= SHORT and example.opinion.any()]
    pairs = ((*one.words, *other.words) for one, other in (random.sample(short, 2) for _ in range(count)))
    return [run for words in pairs if (run := [word.lower() for word in words if word[0].isalnum()])]


@torch.inference_mode()
def reword(sentences: list[list[str]], name: str, kept: frozenset[str]) -> list[list[str]]:
    """Each sentence with some words, other than those `kept`, replaced by others that could stand there."""
    model = AutoModelForMaskedLM.from_pretrained(name, dtype=torch.bfloat16).to(DEVICE)
    encoder = Encoder(name, model.base_model)
    mask, spellings = (
        encoder.tokenizer.mask_token,
        encoder.tokenizer.batch_decode([[i] for i in range(len(encoder.tokenizer))]),
    )
    # A piece that opens with a space begins a word.
    is_word = torch.tensor([piece[:1] == " " and piece[1:].isalpha() for piece in spellings], device=DEVICE)
    spellings = [piece.strip() for piece in spellings]
    free = {word for words in sentences for word in words if word.isalpha() and word.lower() not in kept}
    gapped = [
        [mask if word in free and random.random() < REWORDED_SHARE else word for word in words]
        for words in sentences
    ]
    gapped = [words for words in gapped if mask in words]
    for batch in encoder.batches(gapped):
        some = [gapped[i] for i in batch]
        gaps = [(row, at) for row, words in enumerate(some) for at, word in enumerate(words) if word == mask]
        states = encoder(some)[tuple(torch.tensor(gaps, device=DEVICE).T)]
        logits, pieces = model.lm_head(states.bfloat16()).masked_fill(~is_word, -torch.inf).topk(LIKELIEST)
        drawn = pieces.gather(1, (logits.float() / TEMPERATURE).softmax(1).multinomial(1))
        for (row, at), piece in zip(gaps, drawn.flatten().tolist(), strict=True):
            some[row][at] = spellings[piece]
    return gapped


def _targets(example: Example) -> list[tuple[int, int]]:
    """Those that lie outside their opinion, which are nouns."""
    is_noun = (example.target > 0) & (example.opinion == 0)
    return list(zip(*runs(is_noun, is_noun & False), strict=True))
