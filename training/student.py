"""The reader in PyTorch: it learns the teacher's marks, and is saved for `engine.text.network`."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from engine.text.language import Language
from engine.text.network import LINK_WIDTH, MEANING_WIDTH
from engine.text.pieces import MOST_PIECES, TRAIT_ROWS, Pieces, traits
from training.examples import Lesson
from training.heads import HAS_BFLOAT16, Heads, Marks
from training.table import LEARNED_WIDTH, Table
from training.treebank import Tagged

HIDDEN = 64
WIDTH = MEANING_WIDTH + LEARNED_WIDTH
BATCH_TOKENS = 2048
TAG_WEIGHT = 0.5
TAG_STEP_EVERY = 6
SHOUTED_SHARE, LOWERED_SHARE = 0.03, 0.07


class Student(nn.Module):
    def __init__(self, table: Table, tags: list[str], language: Language) -> None:
        super().__init__()
        self.piece_names, self.tag_names = table.pieces, tags or [""]
        self.pieces = Pieces(table.pieces, language.continuation)
        self.meaning = table.meaning
        self.learned = nn.Parameter(table.learned.clone())
        self.traits = nn.Parameter(torch.zeros(TRAIT_ROWS, LEARNED_WIDTH))
        self.widen, self.narrow = nn.Linear(WIDTH, 256), nn.Linear(256, WIDTH, bias=False)
        self.layers = nn.ModuleList(
            nn.LSTM(size, HIDDEN, bidirectional=True, batch_first=True) for size in (WIDTH, 2 * HIDDEN)
        )
        self.heads = Heads(2 * HIDDEN, LINK_WIDTH)
        self.tagger = nn.Linear(2 * HIDDEN, len(self.tag_names))

    def learn(self, lessons: list[Lesson], tagged: list[Tagged], epochs: int, rate: float = 5e-3) -> None:
        tagged_words = [[word for word, _ in sentence] for sentence in tagged]
        index = self._index([*(lesson.words for lesson in lessons), *tagged_words])
        tag_index = {name: i for i, name in enumerate(self.tag_names)}
        marked = _by_length(([index[word] for word in words], *shares) for words, *shares in lessons)
        parsed = _by_length(
            ([index[word] for word, _ in s], [tag_index[tag] for _, tag in s]) for s in tagged
        )
        steps = [batch for _ in range(epochs) for batch in _batches(marked)]
        optimizer = torch.optim.AdamW(self.parameters(), weight_decay=0.03, betas=(0.9, 0.99), fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer, rate, len(steps), pct_start=0.04, anneal_strategy="linear", cycle_momentum=False
        )
        losses, tag_batches = [], []
        for step, ((words, *shares), rows) in enumerate(steps, 1):
            loss = _imitation(self.heads(self(self._recase(words[rows]))), *(s[rows].float() for s in shares))
            losses.append(loss.item() / BATCH_TOKENS)
            if parsed and step % TAG_STEP_EVERY == 0:
                tag_batches = tag_batches or _batches(parsed)
                (words, tags), rows = tag_batches.pop()
                logits = self.tagger(self(words[rows], dropout=0.25))
                loss = loss + TAG_WEIGHT * F.cross_entropy(logits.mT, tags[rows], reduction="sum")
            (loss / BATCH_TOKENS).backward()
            nn.utils.clip_grad_norm_(self.layers.parameters(), 1.0, foreach=True)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            if step % 1000 == 0:
                print(f"reader step {step}/{len(steps)}, loss {np.mean(losses[-1000:]):.4f}", flush=True)

    def forward(self, words: Tensor, dropout: float = 0.1) -> Tensor:
        distinct, place = words.unique(return_inverse=True)
        rows, shares = self.word_pieces[distinct], self.piece_shares[distinct]
        meaning, learned = (
            F.embedding_bag(rows, t, mode="sum", per_sample_weights=shares)
            for t in (self.meaning, self.learned)
        )
        vectors = torch.cat(
            [meaning, learned + F.embedding_bag(self.word_traits[distinct], self.traits, mode="sum")], 1
        )
        vectors = F.dropout(vectors, dropout)
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            vectors = vectors + self.narrow(self.widen(vectors).relu())
            lower = self.layers[0](F.embedding(place, vectors))[0]
            return lower.float() + self.layers[1](lower)[0]

    def _index(self, sentences: list[list[str]]) -> dict[str, int]:
        """Number the words: as written, then in capitals, then in lower case."""
        written = list(dict.fromkeys(word for words in sentences for word in words))
        every = [*written, *map(str.upper, written), *map(str.lower, written)]
        split = [self.pieces.split(word) for word in every]
        self.word_pieces = torch.tensor([rows + [0] * (MOST_PIECES - len(rows)) for rows in split])
        counts = torch.tensor([len(rows) for rows in split])[:, None]
        self.piece_shares = (torch.arange(MOST_PIECES) < counts) / counts
        self.word_traits = torch.tensor(traits(every))
        return {word: i for i, word in enumerate(written)}

    def _recase(self, words: Tensor) -> Tensor:
        draw = torch.rand(len(words), 1)
        return words + len(self.word_pieces) // 3 * ((draw < SHOUTED_SHARE) + 2 * (draw > 1 - LOWERED_SHARE))

    @torch.no_grad()
    def save(self, path: Path) -> None:
        parts = [self.meaning, self.learned]
        scales = [part.abs().amax(1, keepdim=True) / 127 for part in parts]
        weights = {
            "scales": torch.cat(scales, 1),
            "traits": self.traits,
            "widen": self.widen.weight.T,
            "widen_bias": self.widen.bias,
            "narrow": self.narrow.weight.T,
            "output": torch.cat([self.heads.linear.weight, self.tagger.weight]).T,
            "output_bias": torch.cat([self.heads.linear.bias, self.tagger.bias]),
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


def _imitation(marks: Marks, target: Tensor, opinion: Tensor, link: Tensor) -> Tensor:
    divergence = sum(
        weight * F.kl_div(logits.log_softmax(-1), shares, reduction="sum")
        for weight, logits, shares in ((1.5, marks.target, target), (1.0, marks.opinion, opinion))
    )
    matters = target[..., 1:3].sum(-1)[:, :, None] * opinion[..., 1:3].sum(-1)[:, None, :]
    return divergence + 0.15 * F.binary_cross_entropy_with_logits(marks.link, link, matters, reduction="sum")


Group = tuple[Tensor, ...]


def _by_length(sentences: Iterator[tuple]) -> list[Group]:
    """Sentences of one length stack with no padding."""
    groups = defaultdict(list)
    for sentence in sentences:
        groups[len(sentence[0])].append(sentence)
    return [
        tuple(torch.tensor(np.array(column)) for column in zip(*rows, strict=True))
        for rows in groups.values()
    ]


def _batches(groups: list[Group]) -> list[tuple[Group, Tensor]]:
    batches = [
        (group, rows)
        for group in groups
        for rows in torch.randperm(len(group[0])).split(BATCH_TOKENS // max(group[0].shape[1], 4))
    ]
    return random.sample(batches, len(batches))
