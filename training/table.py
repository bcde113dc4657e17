"""The reader's word pieces, and the vectors that they start from."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from engine.text.language import Language
from engine.text.network import MEANING_WIDTH
from training.heads import HAS_BFLOAT16
from training.teacher import Teacher

LEARNED_WIDTH = 64


@dataclass
class Table:
    pieces: list[str]
    meaning: torch.Tensor
    learned: torch.Tensor


def build(sentences: list[list[str]], encoder: str, size: int, teacher: Teacher, language: Language) -> Table:
    pieces = _choose(sentences, teacher, encoder, size, language)
    spelled = [piece.removeprefix(language.continuation) or piece for piece in pieces]
    inputs = teacher.encoder.embeddings.word_embeddings.weight
    learned = torch.stack([inputs[teacher.pieces(word)].mean(0) for word in spelled])
    return Table(
        pieces,
        _principal(_meanings(pieces, spelled, encoder), MEANING_WIDTH),
        _principal(learned, LEARNED_WIDTH),
    )


def _choose(
    sentences: list[list[str]], teacher: Teacher, encoder: str, size: int, language: Language
) -> list[str]:
    """A published vocabulary's pieces for this script, then the reviews' commonest other words."""
    counts = Counter(word.lower() for words in sentences for word in words)
    if language.continuation:
        stock = [piece for piece in AutoTokenizer.from_pretrained(encoder).get_vocab() if piece.isascii()]
    else:
        stock = [piece for piece in teacher.tokenizer.get_vocab() if len(piece) == 1]
    stock = sorted(piece for piece in stock if len(piece) == 1 or not piece.startswith("["))
    common = [word for word, count in counts.most_common() if count > 1 and not word[0].isdigit()]
    return list(dict.fromkeys(["[UNK]", *stock, *common]))[:size]


@torch.inference_mode()
def _meanings(pieces: list[str], spelled: list[str], name: str) -> torch.Tensor:
    """What a sentence encoder makes of each piece alone."""
    tokenizer, encoder = (
        AutoTokenizer.from_pretrained(name),
        AutoModel.from_pretrained(name, dtype=torch.bfloat16 if HAS_BFLOAT16 else torch.float32),
    )
    vocabulary = tokenizer.get_vocab()
    ids = [
        [tokenizer.cls_token_id, vocabulary[piece], tokenizer.sep_token_id] if piece in vocabulary else found
        for piece, found in zip(pieces, tokenizer(spelled)["input_ids"], strict=True)
    ]
    lengths = np.array([len(row) for row in ids])
    vectors = torch.empty(len(ids), encoder.config.hidden_size)
    for length in np.unique(lengths):
        for batch in torch.tensor(np.flatnonzero(lengths == length)).split(512):
            vectors[batch] = encoder(torch.tensor([ids[i] for i in batch])).last_hidden_state.float().mean(1)
    return vectors


def _principal(vectors: torch.Tensor, width: int) -> torch.Tensor:
    centred = vectors.detach().clone() - vectors.mean(0)
    projected = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -width:].flip(1)
    return (projected / projected.std() / 2).detach()
