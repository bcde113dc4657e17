"""A pretrained transformer that gives a state for each of our words."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from transformers import AutoTokenizer, PreTrainedModel

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
MOST_PIECES = 5
READ_AT_ONCE = 65_536 if DEVICE.type == "cuda" else 1536
"""In word pieces."""


class Encoder(nn.Module):
    def __init__(self, name: str, body: PreTrainedModel) -> None:
        super().__init__()
        self.tokenizer, self.body = AutoTokenizer.from_pretrained(name), body
        self.is_cased = self.tokenizer.convert_tokens_to_ids("The") != self.tokenizer.unk_token_id
        self.pieces = cache(self._pieces)

    def _pieces(self, word: str) -> list[int]:
        if word == self.tokenizer.mask_token:
            return [self.tokenizer.mask_token_id]
        spelled = word.lower() if (word.isupper() and len(word) > 3) or not self.is_cased else word
        pieces = self.tokenizer(" " + spelled, add_special_tokens=False)["input_ids"]
        return pieces[:MOST_PIECES] or [self.tokenizer.unk_token_id]

    def forward(self, sentences: list[list[str]]) -> Tensor:
        """A word's state is the mean of its pieces' states."""
        ends = [self.tokenizer.cls_token_id], [self.tokenizer.sep_token_id]
        rows = [[ends[0], *map(self.pieces, words), ends[1]] for words in sentences]
        counts = np.fromiter(map(len, rows), int)
        split = list(chain.from_iterable(rows))
        sizes = np.fromiter(map(len, split), int)
        starts = counts.cumsum() - counts
        lengths = np.add.reduceat(sizes, starts)
        is_piece = np.arange(lengths.max()) < lengths[:, None]
        ids, owner = np.full(is_piece.shape, self.tokenizer.pad_token_id), np.full(is_piece.shape, -1)
        ids[is_piece] = np.fromiter(chain.from_iterable(split), int)
        owner[is_piece] = (np.arange(len(split)) - starts.repeat(counts) - 1).repeat(sizes)
        ids, owner, is_piece = (torch.from_numpy(array).to(DEVICE) for array in (ids, owner, is_piece))
        states = self.body(ids, attention_mask=is_piece).last_hidden_state
        pooling = owner[:, None, :] == torch.arange(counts.max() - 2, device=DEVICE)[None, :, None]
        return F.normalize(pooling.float(), p=1, dim=-1) @ states.float()

    def batches(self, sentences: list[list[str]], pieces: int = READ_AT_ONCE) -> Iterator[list[int]]:
        """Sentences of like length together, so that little is padding."""
        lengths = [2 + sum(map(len, map(self.pieces, words))) for words in sentences]
        batch: list[int] = []
        for i in sorted(random.sample(range(len(sentences)), len(sentences)), key=lengths.__getitem__):
            if (len(batch) + 1) * lengths[i] > pieces and batch:
                yield batch
                batch = []
            batch.append(i)
        if batch:
            yield batch
