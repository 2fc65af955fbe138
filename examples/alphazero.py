"""AlphaZero for Connect Four: a network learns from its own games, and is measured against perfect play as it does.

It needs PyTorch. The solver only grades the network: nothing that it knows is learned from.
"""

import argparse
import time
from collections import deque
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor, nn
from torch.nn import functional

import inarow

ROWS, COLUMNS, LINE = 6, 7, 4
DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]
GAMES_A_ROUND, SIMULATIONS = 512, 64
ROUNDS_REMEMBERED = 12
BATCH, LEARNING_RATE = 256, 3e-3
# How often a new position is learned from, on average.
REUSE = 4
SIMULATIONS_IN_PLAY = 800
REPORTS = 10

Arrays = tuple[NDArray[Any], ...]


def lines() -> Tensor:
    """For each cell, and each four in a row: whether the cell is in it."""
    found = []
    for (row, column), (down, right) in product(np.ndindex(ROWS, COLUMNS), DIRECTIONS):
        cells = [(row + step * down, column + step * right) for step in range(LINE)]
        found.append([cell in cells for cell in np.ndindex(ROWS, COLUMNS)])
    return torch.tensor([line for line in found if sum(line) == LINE], dtype=torch.float32).T


class Network(nn.Module):
    """Small enough for a CPU. In place of convolutions, it sums the open lines through each empty cell."""

    def __init__(self, width: int = 128) -> None:
        super().__init__()
        self.lines = lines()
        self.body = nn.Sequential(nn.Linear(9 * ROWS * COLUMNS, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())
        self.head = nn.Linear(width, COLUMNS + 1)

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the moves, and the value for the side to move."""
        stones = observations.flatten(1, 2).transpose(1, 2).float()
        counts = stones @ self.lines
        open_counts = counts * (counts.flip(1) == 0)
        kinds = torch.cat([open_counts == 2, open_counts == 3], dim=1).float()
        empty = 1 - stones.sum(1, keepdim=True)
        playable = empty * (1 - functional.pad(empty[..., COLUMNS:], (0, COLUMNS)))
        threats = (kinds @ self.lines.T).clamp(max=2) * empty
        planes = torch.cat([stones, playable, threats, threats[:, 2:] * playable], dim=1)
        outputs = self.head(self.body(planes.flatten(1)))
        is_full = empty[:, 0, :COLUMNS] == 0
        return outputs[:, :COLUMNS].masked_fill(is_full, -1e9), outputs[:, COLUMNS].tanh()

    @torch.inference_mode()
    def predict(self, observations: NDArray[np.int8]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The network as inarow calls it."""
        logits, values = self(torch.from_numpy(observations))
        return logits.softmax(1).numpy(), values.numpy()


def examples(played: inarow.SelfPlay, withheld: set[bytes]) -> Arrays:
    """Each position and its mirror image, but for those of the exam."""
    observations = np.concatenate([played.observations, played.observations[:, :, ::-1]])
    policies = np.concatenate([played.policies, played.policies[:, ::-1]])
    is_kept = np.array([observation.tobytes() not in withheld for observation in observations])
    is_kept &= np.roll(is_kept, len(played.results))
    return observations[is_kept], policies[is_kept], np.tile(played.results, 2)[is_kept]


def train(network: Network, optimiser: torch.optim.Optimizer, memory: deque[Arrays]) -> None:
    """Moves the priors toward the search's visits, and the values toward the games' results."""
    observations, policies, results = (torch.from_numpy(np.concatenate(part)) for part in zip(*memory, strict=True))
    steps = REUSE * len(memory[-1][0]) // BATCH
    for batch in torch.randint(len(results), (steps, BATCH)):
        logits, values = network(observations[batch])
        loss = functional.cross_entropy(logits, policies[batch]) + functional.mse_loss(values, results[batch])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()


def kept(exam: inarow.Dataset, actions: ArrayLike) -> str:
    """How often the action keeps the result of perfect play, where some move throws it away."""
    counts = exam.grade(actions).details["decisive"]
    return f"keeps the result in {counts['kept'] / counts['positions']:.1%} of {counts['positions']} unseen positions"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of CPU time to learn for [default: 10]")
    parser.add_argument("--positions", type=int, default=1000, help="to draw for the exam [default: 1000]")
    parser.add_argument("--games", type=int, default=200, help="of the last match, against medium [default: 200]")
    parser.add_argument("--save", type=Path, help="a new file for the weights")
    arguments = parser.parse_args()
    if arguments.save and arguments.save.exists():
        parser.error(f"{arguments.save} exists")

    # So small a network gains nothing from threads.
    torch.set_num_threads(1)
    torch.manual_seed(1)
    network = Network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    exam = inarow.dataset(arguments.positions, plies=(8, 34), seed=1)
    boards = [inarow.Board(moves) for moves in exam.positions]
    questions = np.stack([board.observation() for board in boards])
    withheld = {question.tobytes() for question in questions}
    memory: deque[Arrays] = deque(maxlen=ROUNDS_REMEMBERED)

    def report(games: int) -> None:
        priors, _ = network.predict(questions)
        print(f"After {games} games, the network {kept(exam, priors.argmax(axis=1))}", flush=True)

    report(0)
    games, progress = 0, 0.0
    while progress < 1:
        began = time.process_time()
        played = inarow.self_play(network.predict, GAMES_A_ROUND, simulations=SIMULATIONS, batch=512, seed=games)
        games += GAMES_A_ROUND
        memory.append(examples(played, withheld))
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1.05 - progress)
        train(network, optimiser, memory)
        before, progress = progress, progress + (time.process_time() - began) / (60 * arguments.minutes)
        if int(REPORTS * progress) > int(REPORTS * before):
            report(games)

    if arguments.save:
        torch.save(network.state_dict(), arguments.save)
    player = inarow.Player(f"mcts:nodes={SIMULATIONS_IN_PLAY}", network=network.predict)
    print(f"With its search, it {kept(exam, [board.action_of(player(board)) for board in boards])}\n", flush=True)
    print(inarow.match(player, "medium", games=arguments.games, seed=1))


if __name__ == "__main__":
    main()
