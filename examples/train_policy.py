"""Trains a small Connect Four policy on exact scores, and grades it on positions that it has not seen."""

import argparse

import numpy as np
from numpy.typing import NDArray

import inarow

Floats = NDArray[np.float64]


def windows() -> NDArray[np.intp]:
    """The cells of every four in a row."""
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
    starts = [(row, column, *step) for row in range(6) for column in range(7) for step in steps]
    inside = [(r, c, down, right) for r, c, down, right in starts if r + 3 * down < 6 and 0 <= c + 3 * right < 7]
    return np.array([[(r + n * down) * 7 + c + n * right for n in range(4)] for r, c, down, right in inside])


def features(boards: NDArray[np.int8]) -> Floats:
    """For each column: how many windows of each kind run through the cell that a disc fills, and the two above it."""
    cells = boards.reshape(len(boards), 42)
    seen = (cells * np.where(cells.sum(axis=1) == 0, 1, -1)[:, None])[:, windows()]
    own, other = (seen == 1).sum(axis=2), (seen == -1).sum(axis=2)
    kinds = [(mine == count) & (theirs == 0) for mine, theirs in [(own, other), (other, own)] for count in (1, 2, 3)]
    through = np.eye(42)[windows()].sum(axis=1)
    counts = np.pad(np.stack([kind @ through for kind in kinds], axis=2), [(0, 0), (21, 0), (0, 0)])
    row = (boards == 0).sum(axis=1) - 1
    stacks = [counts[np.arange(len(boards))[:, None], (row - up + 3) * 7 + np.arange(7)] for up in range(3)]
    return np.concatenate([*stacks, np.eye(7)[row], np.broadcast_to(np.eye(7), (len(boards), 7, 7))], axis=2)


def train(data: inarow.Dataset, steps: int) -> tuple[Floats, Floats]:
    """One hidden layer scores each column. It learns to share its choice among the best moves."""
    inputs, legal, random = features(data.boards), data.legal, np.random.default_rng(1)
    is_best = data.scores == data.scores.max(axis=1, keepdims=True)
    targets = is_best / is_best.sum(axis=1, keepdims=True)
    first, second = random.normal(0, 0.2, (inputs.shape[2], 32)), random.normal(0, 0.2, 32)
    for step in range(steps):
        batch, rate = random.integers(len(data), size=64), 0.4 * (1 - step / steps)
        hidden = np.maximum(inputs[batch] @ first, 0)
        logits = np.where(legal[batch], hidden @ second, -np.inf)
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        error = (chances / chances.sum(axis=1, keepdims=True) - targets[batch]) / len(batch)
        first -= rate * np.tensordot(inputs[batch], error[..., None] * second * (hidden > 0), ([0, 1], [0, 1]))
        second -= rate * np.tensordot(error, hidden)
    return first, second


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=10_000, help="how many to label [default: 10000]")
    count = parser.parse_args().positions

    data = inarow.dataset(count, plies=(14, 36), seed=1)
    training, unseen = data[: count * 4 // 5], data[count * 4 // 5 :]
    first, second = train(training, steps=count // 2)

    def policy(boards: NDArray[np.int8]) -> NDArray[np.intp]:
        logits = np.maximum(features(boards) @ first, 0) @ second
        return np.asarray(np.where(boards[:, 0] == 0, logits, -np.inf).argmax(axis=1))

    print("The first open column:", unseen.grade(unseen.legal.argmax(axis=1)), sep="\n")
    print("\nThe trained policy:", unseen.grade(policy), sep="\n")


if __name__ == "__main__":
    main()
