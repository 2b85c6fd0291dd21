"""Rebuilds the model of worth: python benchmarks/rebuild_worth.py DATA"""

import sys
from pathlib import Path

import long_data
import numpy as np
import summary_data
import torch
import worth_lessons
from torch.nn import functional

from treepress.models.summary import weights as shipped
from treepress.models.summary.content.evidence import Described
from treepress.models.summary.content.worth import forward

NETWORKS, EPOCHS, DOCUMENTS_A_BATCH = 3, 6, 6
MEANING, WIDTH = 16, 48
RATE, DECAY, DROPOUT, HIDDEN_WORDS = 4e-3, 0.1, 0.1, 0.3
# How much each output counts, by word and by sentence.
OF_WORDS, OF_SENTENCES = torch.tensor([1, 1, 1, 1.0]), torch.tensor([0.3, 0.3])


def untrained(read):
    inputs = {
        "meaning": ([read.meanings.shape[1]], MEANING),
        "word": ([read.words.shape[1], MEANING], WIDTH),
        "sentence": ([read.sentences.shape[1], WIDTH], WIDTH),
        "phrase": ([WIDTH], WIDTH),
        "around": ([WIDTH], WIDTH),
        "context": ([WIDTH] * 3, WIDTH),
        "of_word": ([WIDTH], len(OF_WORDS)),
        "of_sentence": ([WIDTH], len(OF_SENTENCES)),
    }
    weights = {}
    for name, (sizes, outputs) in inputs.items():
        weights[name] = torch.full([outputs], -2.5 * (name == "of_word"))
        for at, size in enumerate(sizes):
            weights[f"{name}{at}"] = torch.randn(size, outputs) * 0.7 / sum(sizes) ** 0.5
    return {name: tensor.requires_grad_() for name, tensor in weights.items()}


def lift(array):
    return torch.as_tensor(array).float()


def hide(rows):
    return rows * (torch.rand(rows.shape[1]) > DROPOUT) / (1 - DROPOUT)


def loss(weights, batch, random):
    reads, of_words, of_sentences = zip(*batch, strict=True)
    read = Described(*map(np.concatenate, zip(*reads, strict=True)))
    # The network must manage without a word's meaning, as it must with a new word.
    read.meanings[random.random(len(read.meanings)) < HIDDEN_WORDS] = 0
    words, sentences = forward(weights, read, lift, hide)
    total = 0
    for logits, targets, shares in (
        (words, of_words, OF_WORDS),
        (sentences, of_sentences, OF_SENTENCES),
    ):
        wanted = lift(np.concatenate(targets))
        known, wanted = ~wanted.isnan(), wanted.nan_to_num()
        errors = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
        if logits is words:
            poisson = logits[:, :1].exp() - wanted[:, :1] * logits[:, :1]
            errors = torch.cat([poisson, errors[:, 1:]], 1)
        total += (errors * known * shares).mean(0).sum()
    return total


def fit(lessons, networks=NETWORKS):
    """The arrays of the model's file."""
    arrays = {}
    for number in range(networks):
        torch.manual_seed(number)
        random, weights = np.random.default_rng(number), untrained(lessons[0].read)
        order = np.concatenate([random.permutation(len(lessons)) for _ in range(EPOCHS)])
        batches = np.array_split(order, len(order) // DOCUMENTS_A_BATCH)
        optimizer = torch.optim.AdamW(weights.values(), RATE, weight_decay=DECAY, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer, RATE, len(batches), pct_start=0.1, anneal_strategy="linear"
        )
        for batch in batches:
            optimizer.zero_grad()
            loss(weights, [lessons[at] for at in batch], random).backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 1)
            optimizer.step()
            schedule.step()
        arrays |= {f"{number}.{n}": w.detach().numpy().astype("f2") for n, w in weights.items()}
    return arrays


def main(data):
    torch.set_num_threads(1)
    random = np.random.default_rng(0)
    lessons = [
        *worth_lessons.of_running(summary_data.running(data, "train"), random),
        *3 * [*worth_lessons.of_running(summary_data.invented(), random)],
        *worth_lessons.of_topics(summary_data.stories(data, "dev")),
        # These are the only themes, so they count twice.
        *2 * [*worth_lessons.of_topics(summary_data.multiling(data))],
        *worth_lessons.of_topics(summary_data.gum(data, "train")),
        *worth_lessons.of_long(long_data.documents("train")),
        *worth_lessons.of_written(random),
    ]
    np.savez_compressed(Path(shipped.__file__).with_name("worth.npz"), **fit(lessons))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
