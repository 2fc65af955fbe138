"""Fits the five-in-a-row network by self-play. Stop it at any time, and run it again to go on.

Each round plays games with the weights of the round before, the first with the engine's own. Then it fits
those weights further, to the games of the latest rounds. It needs PyTorch and NumPy.
"""

import argparse
import copy
import math
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

import torch
from five_model import SETS, Network
from five_samples import Batch, Samples
from torch import Tensor
from torch.nn import functional

ROOT = Path(__file__).resolve().parents[2]
FIT_FIVE = ["cargo", "run", "--quiet", "--release", f"--manifest-path={ROOT}/Cargo.toml", "--example=fit_five", "--"]
BUILT_IN = ROOT / "crates/engine/src/eval/five/weights.bin"
BATCH = 256
LEARNING_RATE = 0.008
WARM_UP_STEPS = 100
# A set's own changes are held back more than the weights that all share.
SHARED_DECAY, CHANGES_DECAY = 0.01, 0.3
POLICY_SHARE = 0.15
# A game's number decides its opening, so each round has numbers of its own. Round 0 is held out.
NUMBERS_A_ROUND = 10_000_000
HELD_OUT_GAMES = 500
# The engine's scales, and how far its integers may lie from the fitted network on average, in logits and in bits.
POINTS_A_LOGIT, LARGEST_VALUE, BIT = 200, 3000, 64
TOLERANCE = 0.15


def fit_five(*arguments: object, weights: Path | None = None) -> None:
    subprocess.run([*FIT_FIVE, *map(str, arguments), *([f"--weights={weights}"] if weights else [])], check=True)


@contextmanager
def samples_of(logs: list[Path], weights: Path | None = None) -> Iterator[Samples]:
    with tempfile.TemporaryDirectory(dir=logs[0].parent) as folder:
        fit_five("samples", Path(folder, "samples"), *logs, weights=weights)
        yield Samples(Path(folder, "samples"))


def surprise(logits: Tensor, batch: Batch) -> Tensor:
    """At each best move that is worth learning, in natural units."""
    return functional.cross_entropy(logits * math.log(2), batch.best, reduction="none") * batch.is_best_telling


def fit(network: Network, samples: Samples, passes: float, seed: int) -> None:
    before = copy.deepcopy(network)
    groups = [
        {"params": network.shared.parameters(), "weight_decay": SHARED_DECAY},
        {"params": network.changes.parameters(), "weight_decay": CHANGES_DECAY},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    steps = math.ceil(passes * len(samples) / BATCH)
    batches = chain.from_iterable(samples.batches(BATCH, 1000 * seed + each) for each in range(math.ceil(passes)))
    for step, batch in enumerate(islice(batches, steps)):
        rate = LEARNING_RATE * min((step + 1) / WARM_UP_STEPS, 1 - step / steps)
        optimiser.param_groups[0]["lr"], optimiser.param_groups[1]["lr"] = rate, rate / 4
        value, logits = network(batch)
        loss = functional.binary_cross_entropy_with_logits(value, batch.chance.float())
        optimiser.zero_grad()
        (loss + POLICY_SHARE * surprise(logits, batch).mean()).backward()
        optimiser.step()
    # A set with no games would only drift with the shared weights.
    for weight_set in set(range(SETS)) - {weight_set for weight_set, _ in samples.tables}:
        network.copy_set(before, weight_set)


@torch.no_grad()
def check(network: Network, samples: Samples) -> None:
    """Reports the errors on held-out games, and fails unless the engine's integers agree with the network."""
    totals = torch.zeros(4, dtype=torch.float64)
    for batch in samples.batches(BATCH, 0):
        value, logits = network(batch)
        first = logits.isfinite().int().argmax(1, keepdim=True)
        lead = (logits.gather(1, batch.best[:, None]) - logits.gather(1, first)).squeeze(1)
        points = (value * POINTS_A_LOGIT).clamp(-LARGEST_VALUE, LARGEST_VALUE)
        errors = [(value.sigmoid() - batch.chance).square(), surprise(logits, batch) / math.log(2)]
        gaps = [(points - batch.engine_value).abs() / POINTS_A_LOGIT, (lead - batch.engine_logit / BIT).abs()]
        totals += torch.tensor([each.sum() for each in errors + gaps])
    squared_error, bits, value_gap, policy_gap = (totals / len(samples)).tolist()
    print(f"The value's squared error is {squared_error:.5f}, and the policy's surprise {bits:.3f} bits.")
    print(f"The engine's integers are off by {value_gap:.3f} logits and {policy_gap:.3f} bits.", flush=True)
    if max(value_gap, policy_gap) > TOLERANCE:
        raise SystemExit("error: the engine does not compute the network that was fitted")


def run_round(number: int, options: argparse.Namespace) -> Path:
    """Gives the round's file of weights, which exists only once the round is complete."""
    folder: Path = options.folder
    weights = folder / f"weights-{number}.bin"
    if weights.exists():
        return weights
    print(f"Round {number}", flush=True)
    last_weights = folder / f"weights-{number - 1}.bin" if number > 1 else BUILT_IN
    for log, games in (0, HELD_OUT_GAMES), (number, options.games):
        terms = [f"--until={games}", f"--first={log * NUMBERS_A_ROUND}", f"--nodes={options.nodes}"]
        terms += [f"--mix={options.mix}"] if options.mix else []
        fit_five("play", folder / f"games-{log}.txt", *terms, f"--threads={options.threads}", weights=last_weights)

    latest = range(1, number + 1)[-options.window :]
    with samples_of([folder / f"games-{log}.txt" for log in latest]) as samples:
        torch.manual_seed(number)
        network = Network(samples.features)
        if number > 1 or not options.afresh:
            network.load_bytes(last_weights.read_bytes())
        fit(network, samples, options.passes, number)
    unchecked = weights.with_suffix(".unchecked")
    unchecked.write_bytes(network.to_bytes())
    with samples_of([folder / "games-0.txt"], unchecked) as samples:
        check(network, samples)
    return unchecked.replace(weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--folder", type=Path, default=ROOT / "target/five", help="where the games and weights go")
    parser.add_argument("--rounds", type=int, default=3, help="stop after so many in all")
    parser.add_argument("--games", type=int, default=25_000, help="of each round")
    parser.add_argument("--mix", help="the games to play in turn, such as renju,gomoku, in place of the usual mix")
    parser.add_argument("--nodes", type=int, default=3000, help="of each move's search")
    parser.add_argument("--window", type=int, default=4, help="the latest rounds whose games are fitted to")
    parser.add_argument("--passes", type=float, default=2, help="over those games, in each round")
    parser.add_argument("--afresh", action="store_true", help="fit the first round from random weights")
    parser.add_argument("--threads", type=int, default=1, help="for playing and for fitting")
    options = parser.parse_args()
    if min(options.rounds, options.games, options.window, options.passes, options.threads) <= 0:
        parser.error("each number must be above 0")
    options.folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    for number in range(1, options.rounds + 1):
        weights = run_round(number, options)
    print(f"The weights are in {weights}.")


if __name__ == "__main__":
    main()
