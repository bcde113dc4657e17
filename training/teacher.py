"""The teacher: a fine-tuned transformer that labels plain text for the reader to learn from."""

import random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from transformers import AutoModel

from training.encoder import DEVICE, Encoder
from training.examples import UNKNOWN, Example, Lesson
from training.heads import Heads

LINK_WIDTH = 32
HEAD_RATE = 1e-3
LEARNED_AT_ONCE = 1024
"""In word pieces."""


class Teacher(nn.Module):
    def __init__(self, name: str, tags: int = 1) -> None:
        super().__init__()
        # Drawing dropout masks for attention takes a fifth of the time on a CPU.
        body = AutoModel.from_pretrained(name, add_pooling_layer=False, attention_probs_dropout_prob=0.0)
        body.embeddings.requires_grad_(False)
        self.encoder, self.heads = Encoder(name, body), Heads(body.config.hidden_size, LINK_WIDTH, tags)
        self.to(DEVICE)

    def learn(self, examples: list[Example], epochs: int, rate: float) -> None:
        sentences = [example.words for example in examples]
        steps = []
        for _ in range(epochs):
            batches = list(self.encoder.batches(sentences, LEARNED_AT_ONCE))
            steps += random.sample(batches, len(batches))
        body = [parameter for parameter in self.encoder.parameters() if parameter.requires_grad]
        optimizer = torch.optim.AdamW([{"params": body}, {"params": self.heads.parameters()}], fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer,
            [rate, HEAD_RATE],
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
            if step % 200 == 0:
                print(f"teacher step {step}/{len(steps)}, loss {np.mean(losses[-200:]):.3f}", flush=True)

    def _loss(self, examples: list[Example]) -> Tensor:
        with torch.autocast(DEVICE.type, torch.bfloat16):
            states = self.encoder([example.words for example in examples])
        marks = self.heads(states.float())
        by_word, link = np.full((3, *marks.target.shape[:2]), UNKNOWN), np.full(marks.link.shape, UNKNOWN)
        for i, example in enumerate(examples):
            n = len(example.words)
            by_word[:, i, :n], link[i, :n, :n] = (example.target, example.opinion, example.tag), example.link
        target, opinion, tag, link = (torch.from_numpy(labels).to(DEVICE) for labels in (*by_word, link))
        total = F.cross_entropy(marks.target.mT, target, reduction="sum")
        total += 0.6 * F.cross_entropy(marks.opinion.mT, opinion, reduction="sum")
        total += 0.3 * F.cross_entropy(marks.tag.mT, tag, reduction="sum")
        total += 0.2 * F.binary_cross_entropy_with_logits(
            marks.link, (link == 1).float(), (link != UNKNOWN).float(), reduction="sum"
        )
        return total / target.numel()

    @torch.inference_mode()
    def label(self, sentences: list[list[str]]) -> list[Lesson]:
        """In order of length."""
        self.eval()
        self.encoder.bfloat16()
        lessons = []
        for step, batch in enumerate(self.encoder.batches(sentences), 1):
            some = [sentences[i] for i in batch]
            marks = self.heads(self.encoder(some))
            shares = marks.target.softmax(-1), marks.opinion.softmax(-1), marks.link.sigmoid()
            found = *(share.half() for share in shares), marks.tag.argmax(-1).char()
            for words, target, opinion, link, tag in zip(
                some, *(f.cpu().numpy() for f in found), strict=True
            ):
                n = len(words)
                lessons.append(Lesson(words, target[:n], opinion[:n], link[:n, :n], tag[:n]))
            if step % 200 == 0:
                print(f"teacher labelled {len(lessons)} of {len(sentences)} sentences", flush=True)
        return lessons
