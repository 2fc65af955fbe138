"""Compares VectorEnv with Pgx and dataset with BitBully, by CPU time on one core. Both peers must be installed."""

import argparse
import os
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import inarow

STEPS, ROUNDS = 200, 7


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def random_games(count: int) -> tuple[NDArray[np.int64], int]:
    """Legal actions for every step, and how many of them are moves rather than restarts."""
    env, random = inarow.VectorEnv("connect4", count), np.random.default_rng(1)
    seen, _ = env.reset()
    actions, moves, ended = np.empty((STEPS, count), np.int64), 0, np.zeros(count, np.bool_)
    for step in range(STEPS):
        actions[step] = (random.random((count, 7)) * seen["action_mask"]).argmax(axis=1)
        moves += count - int(ended.sum())
        seen, _, ended, _, _ = env.step(actions[step])
    return actions, moves


def compare_environments(count: int) -> None:
    """Both replay the same actions. Pgx is spared its restarts, and all its steps count, where only our moves do."""
    import jax
    import pgx

    actions, moves = random_games(count)
    env, peer = inarow.VectorEnv("connect4", count), pgx.make("connect_four")
    start = jax.jit(jax.vmap(peer.init))(jax.random.split(jax.random.PRNGKey(1), count))
    step, peer_actions = jax.jit(jax.vmap(peer.step)), [jax.numpy.asarray(row) for row in actions]

    def ours() -> None:
        env.reset()
        for row in actions:
            env.step(row)

    def theirs() -> None:
        state = start
        for row in peer_actions:
            state = step(state, row)
        state.observation.block_until_ready()

    mine, other = np.min([[cpu_seconds(ours), cpu_seconds(theirs)] for _ in range(ROUNDS)], axis=0)
    speeds = moves / mine / 1e6, actions.size / other / 1e6
    print(f"{count} games: {speeds[0]:.1f}M steps/s, Pgx {speeds[1]:.2f}M: {speeds[0] / speeds[1]:.1f} times as fast")


def compare_labelling(count: int) -> None:
    import bitbully

    made: list[inarow.Dataset] = []
    mine = cpu_seconds(lambda: made.append(inarow.dataset(count, plies=(8, 30), seed=1, concurrency=1)))
    print(f"{count} positions: {mine:.1f} s")
    for name, peer in [("its book", bitbully.BitBully()), ("no book", bitbully.BitBully(opening_book=None))]:
        began = time.process_time()
        answers = [peer.score_all_moves(bitbully.Board([int(move) - 1 for move in text])) for text in made[0].positions]
        other = time.process_time() - began
        ours = [
            dict(zip(np.flatnonzero(legal), row[legal], strict=True))
            for row, legal in zip(made[0].scores, made[0].legal, strict=True)
        ]
        differing = sum(answer != row for answer, row in zip(answers, ours, strict=True))
        print(f"BitBully with {name}: {other:.1f} s, {other / mine:.1f} times ours; {differing} positions differ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="*", default=[256, 1024, 4096], help="sizes of the environment")
    parser.add_argument("--positions", type=int, default=300, help="how many to label")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for count in arguments.games:
        compare_environments(count)
    if arguments.positions:
        compare_labelling(arguments.positions)


if __name__ == "__main__":
    main()
