"""The reader in PyTorch: it learns the teacher's marks, and is saved for `engine.text.network`."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from engine.text.language import Language
from engine.text.network import LINK_WIDTH, MEANING_WIDTH
from engine.text.pieces import MOST_PIECES, TRAIT_ROWS, Pieces, traits
from training.course import Course
from training.encoder import DEVICE
from training.heads import Heads, Marks
from training.table import LEARNED_WIDTH, Table

HIDDEN = 64
WIDTH = MEANING_WIDTH + LEARNED_WIDTH
RATE, DECAY, DROPOUT = 6e-3, 0.03, 0.05
TAG_WEIGHT = 0.06
SHOUTED_SHARE, LOWERED_SHARE = 0.03, 0.07


class Student(nn.Module):
    def __init__(self, table: Table, tags: list[str], language: Language) -> None:
        super().__init__()
        self.piece_names, self.tag_names = table.pieces, tags
        self.pieces = Pieces(table.pieces, language.continuation)
        self.meaning = nn.Buffer(table.meaning)
        self.learned = nn.Parameter(table.learned.clone())
        self.traits = nn.Parameter(torch.zeros(TRAIT_ROWS, LEARNED_WIDTH))
        self.widen, self.narrow = nn.Linear(WIDTH, 256), nn.Linear(256, WIDTH, bias=False)
        self.layers = nn.ModuleList(
            nn.LSTM(size, HIDDEN, bidirectional=True, batch_first=True) for size in (WIDTH, 2 * HIDDEN)
        )
        self.heads = Heads(2 * HIDDEN, LINK_WIDTH, len(tags))
        self.to(DEVICE)

    def learn(self, course: Course, epochs: int, tokens_a_step: int, rate: float = RATE) -> None:
        self._spell(course.words)
        steps = epochs * len(course.epoch(tokens_a_step))
        optimizer = torch.optim.AdamW(self.parameters(), weight_decay=DECAY, betas=(0.9, 0.99), fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer, rate, steps, pct_start=0.04, anneal_strategy="linear", cycle_momentum=False
        )
        for epoch in range(1, epochs + 1):
            losses = []
            for group, rows in course.epoch(tokens_a_step):
                words, *labels = (column[rows] for column in group)
                loss = _imitation(self.heads(self(self._recase(words))), *labels) / tokens_a_step
                loss.backward()
                nn.utils.clip_grad_norm_(self.layers.parameters(), 1.0, foreach=True)
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
                losses.append(loss.detach())
            print(f"reader epoch {epoch}/{epochs}, loss {torch.stack(losses).mean():.4f}", flush=True)

    def forward(self, words: Tensor) -> Tensor:
        distinct, place = words.unique(return_inverse=True)
        rows, shares = self.word_pieces[distinct], self.piece_shares[distinct]
        meaning, learned = (
            F.embedding_bag(rows, t, mode="sum", per_sample_weights=shares)
            for t in (self.meaning, self.learned)
        )
        vectors = torch.cat(
            [meaning, learned + F.embedding_bag(self.word_traits[distinct], self.traits, mode="sum")], 1
        )
        vectors = F.dropout(vectors, DROPOUT)
        vectors = vectors + self.narrow(self.widen(vectors).relu())
        lower = self.layers[0](F.embedding(place, vectors))[0]
        return lower + self.layers[1](lower)[0]

    def _spell(self, written: list[str]) -> None:
        """Words are numbered as written, then in capitals, then in lower case."""
        every = [*written, *map(str.upper, written), *map(str.lower, written)]
        split = [self.pieces.split(word) for word in every]
        self.word_pieces = torch.tensor(
            [rows + [0] * (MOST_PIECES - len(rows)) for rows in split], device=DEVICE
        )
        counts = torch.tensor([len(rows) for rows in split])[:, None]
        self.piece_shares = ((torch.arange(MOST_PIECES) < counts) / counts).to(DEVICE)
        self.word_traits = torch.tensor(traits(every), device=DEVICE)

    def _recase(self, words: Tensor) -> Tensor:
        draw = torch.rand(len(words), 1, device=DEVICE)
        return words + len(self.word_pieces) // 3 * ((draw < SHOUTED_SHARE) + 2 * (draw > 1 - LOWERED_SHARE))

    @torch.no_grad()
    def save(self, path: Path) -> None:
        self.cpu()
        parts = [self.meaning, self.learned]
        scales = [part.abs().amax(1, keepdim=True) / 127 for part in parts]
        weights = {
            "scales": torch.cat(scales, 1),
            "traits": self.traits,
            "widen": self.widen.weight.T,
            "widen_bias": self.widen.bias,
            "narrow": self.narrow.weight.T,
            "output": self.heads.linear.weight.T,
            "output_bias": self.heads.linear.bias,
            "distance": self.heads.distance,
        }
        for i, layer in enumerate(self.layers):
            weights[f"input{i}"], weights[f"recurrent{i}"] = (
                _gates(layer, "weight_ih"),
                _gates(layer, "weight_hh"),
            )
            weights[f"bias{i}"] = _gates(layer, "bias_ih") + _gates(layer, "bias_hh")
        np.savez(
            path,
            pieces=np.frombuffer("\n".join(self.piece_names).encode(), np.uint8),
            tags=np.array(self.tag_names),
            table=torch.cat([part / scale for part, scale in zip(parts, scales, strict=True)], 1)
            .round()
            .char()
            .numpy(),
            **{name: values.detach().half().contiguous().numpy() for name, values in weights.items()},
        )


def _gates(layer: nn.LSTM, name: str) -> Tensor:
    """Both directions, with the three sigmoid gates first and halved."""
    ways = []
    for suffix in ("_l0", "_l0_reverse"):
        admit, keep, candidate, show = getattr(layer, name + suffix).chunk(4)
        ways.append(torch.cat([admit / 2, keep / 2, show / 2, candidate]).movedim(0, -1))
    return torch.stack(ways)


def _imitation(marks: Marks, target: Tensor, opinion: Tensor, link: Tensor, tag: Tensor) -> Tensor:
    target, opinion, link = target.float(), opinion.float(), link.float()
    divergence = sum(
        weight * F.kl_div(logits.log_softmax(-1), shares, reduction="sum")
        for weight, logits, shares in ((1.5, marks.target, target), (1.0, marks.opinion, opinion))
    )
    divergence += TAG_WEIGHT * F.cross_entropy(marks.tag.flatten(0, 1), tag.flatten().long(), reduction="sum")
    matters = target[..., 1:3].sum(-1)[:, :, None] * opinion[..., 1:3].sum(-1)[:, None, :]
    return divergence + 0.15 * F.binary_cross_entropy_with_logits(marks.link, link, matters, reduction="sum")
