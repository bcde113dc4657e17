"""A pretrained transformer, fine-tuned to mark opinions and then used to label plain reviews."""

import random
from collections.abc import Iterator
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from training.examples import UNKNOWN, Example, Lesson
from training.heads import HAS_BFLOAT16, Heads

LINK_WIDTH = 32
MOST_PIECES = 5
RATE, HEAD_RATE = 6e-5, 1e-3
LEARNED_AT_ONCE, LABELLED_AT_ONCE = 640, 1536
"""In word pieces."""


class Teacher(nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        # Drawing dropout masks for attention takes a fifth of the time on a CPU.
        self.encoder = AutoModel.from_pretrained(
            name, add_pooling_layer=False, attention_probs_dropout_prob=0.0
        )
        self.encoder.embeddings.requires_grad_(False)
        self.heads = Heads(self.encoder.config.hidden_size, LINK_WIDTH)
        self.pieces = cache(self._pieces)

    def _pieces(self, word: str) -> list[int]:
        spelled = word.lower() if (word.isupper() and len(word) > 3) or not self._is_cased else word
        pieces = self.tokenizer(" " + spelled, add_special_tokens=False)["input_ids"]
        return pieces[:MOST_PIECES] or [self.tokenizer.unk_token_id]

    @property
    def _is_cased(self) -> bool:
        return self.tokenizer.convert_tokens_to_ids("The") != self.tokenizer.unk_token_id

    def forward(self, sentences: list[list[str]]) -> Tensor:
        """A state for each word: the mean of its pieces' states."""
        ids, owners = [], []
        for words in sentences:
            pieces = [(piece, i) for i, word in enumerate(words) for piece in self.pieces(word)]
            pieces = [(self.tokenizer.cls_token_id, -1), *pieces, (self.tokenizer.sep_token_id, -1)]
            ids.append(torch.tensor([piece for piece, _ in pieces]))
            owners.append(torch.tensor([owner for _, owner in pieces]))
        padded = pad_sequence(ids, batch_first=True, padding_value=self.tokenizer.pad_token_id)
        states = self.encoder(padded, attention_mask=padded != self.tokenizer.pad_token_id).last_hidden_state
        owner = pad_sequence(owners, batch_first=True, padding_value=-1)
        pooling = (owner[:, None, :] == torch.arange(max(map(len, sentences)))[None, :, None]).float()
        return F.normalize(pooling, p=1, dim=-1) @ states.float()

    def batches(self, sentences: list[list[str]], pieces: int) -> Iterator[list[int]]:
        """Sentences of like length together, so that little is padding."""
        lengths = [2 + sum(len(self.pieces(word)) for word in words) for words in sentences]
        batch: list[int] = []
        for i in sorted(range(len(sentences)), key=lambda i: (lengths[i], random.random())):
            if (len(batch) + 1) * lengths[i] > pieces and batch:
                yield batch
                batch = []
            batch.append(i)
        yield batch

    def learn(self, examples: list[Example], epochs: int) -> None:
        sentences = [example.words for example in examples]
        steps = []
        for _ in range(epochs):
            batches = list(self.batches(sentences, LEARNED_AT_ONCE))
            steps += random.sample(batches, len(batches))
        body = [parameter for parameter in self.encoder.parameters() if parameter.requires_grad]
        optimizer = torch.optim.AdamW([{"params": body}, {"params": self.heads.parameters()}], fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer,
            [RATE, HEAD_RATE],
            len(steps),
            pct_start=0.08,
            anneal_strategy="linear",
            cycle_momentum=False,
        )
        self.train()
        losses = []
        for step, batch in enumerate(steps, 1):
            loss = self._loss([examples[i] for i in batch])
            loss.backward()
            nn.utils.clip_grad_norm_(body, 1.0, foreach=True)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            if step % 50 == 0:
                print(f"teacher step {step}/{len(steps)}, loss {np.mean(losses[-50:]):.3f}", flush=True)

    def _loss(self, examples: list[Example]) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            states = self([example.words for example in examples])
        marks = self.heads(states.float())
        target, opinion = torch.full((2, *marks.target.shape[:2]), UNKNOWN)
        link = torch.full(marks.link.shape, UNKNOWN)
        for i, example in enumerate(examples):
            n = len(example.words)
            target[i, :n], opinion[i, :n] = torch.tensor(example.target), torch.tensor(example.opinion)
            link[i, :n, :n] = torch.tensor(example.link)
        known = link != UNKNOWN
        total = F.cross_entropy(marks.target.mT, target, reduction="sum")
        total += 0.6 * F.cross_entropy(marks.opinion.mT, opinion, reduction="sum")
        total += 0.2 * F.binary_cross_entropy_with_logits(
            marks.link[known], link[known].float(), reduction="sum"
        )
        return total / target.numel()

    @torch.inference_mode()
    def label(self, sentences: list[list[str]]) -> list[Lesson]:
        self.eval()
        if HAS_BFLOAT16:
            self.encoder.bfloat16()
        lessons = []
        for step, batch in enumerate(self.batches(sentences, LABELLED_AT_ONCE), 1):
            some = [sentences[i] for i in batch]
            marks = self.heads(self(some))
            shares = marks.target.softmax(-1), marks.opinion.softmax(-1), marks.link.sigmoid()
            for words, target, opinion, link in zip(some, *(s.half().numpy() for s in shares), strict=True):
                n = len(words)
                lessons.append(Lesson(words, target[:n], opinion[:n], link[:n, :n]))
            if step % 200 == 0:
                print(f"teacher labelled {len(lessons)} of {len(sentences)} sentences", flush=True)
        return lessons
