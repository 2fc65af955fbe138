"""The five-in-a-row network in floating point, and its file. `crates/engine/src/eval/five` is the same in integers."""

import math
import zlib
from typing import Any

import numpy as np
import torch
from five_samples import DISTANCES, Batch
from torch import Tensor, nn
from torch.nn import functional

HEADER = b"inarow-five-net 2\n"
CHANNELS = 32
SETS = 3
# The set of the side that is not to move.
OPPONENT = (0, 2, 1)
# What 1 is stored as, and the most that a weight, or a layer's input, can be.
ONE = 2048
LARGEST_WEIGHT = 15.9
LARGEST_UNIT = 32.0
# A sum of activations counts for so much less.
POOLING = 32
# The neighbours that a point's message goes to, each with its share.
STAR = torch.tensor([[1, 0, 1, 0, 1], [0, 1, 1, 1, 0], [1, 1, 0, 1, 1], [0, 1, 1, 1, 0], [1, 0, 1, 0, 1]]) / 8
# The parts of a set as the file has them: each whole, or one of the two policies' share of it.
SET_ORDER = [
    *((name, slice(None)) for name in ("own", "message", "summary", "hidden", "output")),
    *((name, slice(at, at + 1)) for at in (0, 1) for name in ("policy", "shape_logits", "distance_logits")),
]
FILE_ORDER = [(weight_set, name, policy) for weight_set in range(SETS) for name, policy in SET_ORDER]


class Embed(torch.autograd.Function):
    """For each point, the sum of two rows of a table. PyTorch's own gradient for this takes several times as long."""

    @staticmethod
    def forward(context: Any, table: Tensor, batch: Batch) -> Tensor:
        context.batch = batch
        return functional.embedding_bag(batch.rows, table, mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        points, starts = context.batch.points_by_row
        return functional.embedding_bag(points, gradient.contiguous(), starts, mode="sum"), None


class Activate(torch.autograd.Function):
    """Rectifies and squares the channels. As one step, its gradient passes over them only once.

    It gives each position's sums of activations and highest channels, and each ranked point's activations.
    """

    @staticmethod
    def forward(context: Any, channels: Tensor, ranked: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        rectified = channels.detach().relu_()
        highest, places = functional.adaptive_max_pool2d(rectified, 1, return_indices=True)
        points = rectified.permute(0, 2, 3, 1).flatten(1, 2)
        chosen = points.flatten(0, 1).index_select(0, ranked)
        context.kept = points, chosen, ranked, places.flatten(1)[:, None], highest.flatten(1) > 0, channels.shape[2]
        return torch.linalg.vecdot(points, points, dim=1), highest.flatten(1), chosen.square()

    @staticmethod
    def backward(context: Any, of_sums: Tensor, of_highest: Tensor, of_ranked: Tensor) -> tuple[Tensor, None]:
        points, chosen, ranked, places, is_positive, size = context.kept
        gradient = points * (2 * of_sums[:, None])
        gradient.scatter_add_(1, places, (of_highest * is_positive)[:, None])
        gradient.view(-1, CHANNELS).index_add_(0, ranked, chosen * of_ranked, alpha=2)
        return gradient.view(-1, size, size, CHANNELS).permute(0, 3, 1, 2), None


class Network(nn.Module):
    """Each set's weights are those that all sets share, plus its own changes: renju learns from freestyle too."""

    def __init__(self, features: Tensor) -> None:
        super().__init__()
        self.features = features
        count = features.shape[1]
        # Each part's shape and first spread. A layer's last row is its bias.
        parts = {
            "own": ((count, CHANNELS), 0.1),
            "message": ((count, CHANNELS), 0.1),
            "summary": ((2 * CHANNELS + 1, CHANNELS), 0.1),
            "hidden": ((CHANNELS + 1, CHANNELS), 0.17),
            "output": ((CHANNELS + 1, 1), 0.1),
            "policy": ((2, CHANNELS + 1, CHANNELS), 0.015),
            "shape_logits": ((2, 2, count), 0.0),
            "distance_logits": ((2, 2, DISTANCES), 0.0),
        }
        self.shared = nn.ParameterDict({name: torch.randn(shape) * spread for name, (shape, spread) in parts.items()})
        self.changes = nn.ModuleList(
            nn.ParameterDict({name: torch.zeros(shape) for name, (shape, _) in parts.items()}) for _ in range(SETS)
        )

    def part(self, name: str, weight_set: int) -> Tensor:
        return (self.shared[name] + self.changes[weight_set][name]).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The logit of the mover's chance, and those of all the points, in bits."""
        sums, highest, ranked = Activate.apply(self.channels(batch), batch.ranked)
        pooled = torch.cat([sums / POOLING, highest], 1).clamp(max=LARGEST_UNIT)
        summary = linear(pooled, self.part("summary", batch.weight_set)).clamp(0, LARGEST_UNIT)
        hidden = linear(summary, self.part("hidden", batch.weight_set)).clamp(0, LARGEST_UNIT)
        value = linear(summary + hidden, self.part("output", batch.weight_set))
        return value.squeeze(1), self.policy(batch, ranked, summary)

    def channels(self, batch: Batch) -> Tensor:
        """The channels of every point, with the mover's half first."""
        features = self.features[batch.shapes]

        def embed(name: str) -> Tensor:
            mover = self.part(name, batch.weight_set)
            other = self.part(name, OPPONENT[batch.weight_set]).roll(CHANNELS // 2, 1)
            points = Embed.apply(torch.cat([features @ mover, features @ other]), batch)
            return points.view(-1, batch.size, batch.size, CHANNELS).permute(0, 3, 1, 2)

        star = STAR.repeat(CHANNELS, 1, 1, 1)
        return functional.conv2d(embed("message"), star, padding=2, groups=CHANNELS).add_(embed("own"))

    def policy(self, batch: Batch, ranked: Tensor, summary: Tensor) -> Tensor:
        quiet, threatened = (linear(summary, layer) for layer in self.part("policy", batch.weight_set))
        weights = torch.where(batch.is_threatened[:, None] > 0, threatened, quiet)
        positions = batch.ranked // batch.size**2
        logits = (ranked * weights.index_select(0, positions)).sum(1)

        policies = batch.is_threatened[positions, None]
        shapes = self.part("shape_logits", batch.weight_set) @ self.features[batch.shapes].T
        distances = self.part("distance_logits", batch.weight_set)
        for table, rows in (shapes, batch.rows[batch.ranked]), (distances, batch.distances):
            places = policies * table[0].numel() + rows
            logits = logits + table.flatten().index_select(0, places.flatten()).view(-1, 2).sum(1)
        return torch.full((len(batch.rows),), -math.inf).index_copy(0, batch.ranked, logits).view(len(summary), -1)

    def to_bytes(self) -> bytes:
        parts = [self.part(name, weight_set)[policy].flatten() for weight_set, name, policy in FILE_ORDER]
        numbers = (torch.cat(parts).detach() * ONE).round()
        return HEADER + zlib.compress(numbers.numpy().astype("<i2").tobytes(), 9)

    @torch.no_grad()
    def load_bytes(self, file: bytes) -> None:
        """Takes the first set for the shared weights."""
        numbers = torch.from_numpy(np.frombuffer(zlib.decompress(file.removeprefix(HEADER)), "<i2") / ONE)
        sizes = [self.shared[name][policy].numel() for _, name, policy in FILE_ORDER]
        for (weight_set, name, policy), part in zip(FILE_ORDER, numbers.split(sizes), strict=True):
            shared = self.shared[name][policy]
            weights = part.view(shared.shape).float()
            if weight_set == 0:
                shared.copy_(weights)
            self.changes[weight_set][name][policy] = weights - shared

    @torch.no_grad()
    def copy_set(self, other: "Network", weight_set: int) -> None:
        for name, shared in self.shared.items():
            self.changes[weight_set][name].copy_(other.part(name, weight_set) - shared)


def linear(inputs: Tensor, layer: Tensor) -> Tensor:
    return inputs @ layer[:-1] + layer[-1]
