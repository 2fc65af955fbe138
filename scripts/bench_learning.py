"""Compares VectorEnv with Pgx, dataset with BitBully, and self_play with OpenSpiel and mctx.

It goes by CPU time on one core. The peers must be installed.
"""

import argparse
import os
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import inarow

STEPS, ROUNDS = 200, 7
BATCH, SEARCH_ROUNDS = 256, 3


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


def our_search(simulations: int) -> Callable[[], int]:
    """Each of these three plays Connect Four with equal priors and values of 0, and returns its count of moves."""

    def network(observations: NDArray[np.int8]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return np.ones((len(observations), 7), np.float32), np.zeros(len(observations), np.float32)

    return lambda: len(inarow.self_play(network, BATCH, simulations=simulations, batch=BATCH, seed=1).results)


def open_spiels_search(simulations: int) -> Callable[[], int]:
    import pyspiel
    from open_spiel.python.algorithms import mcts

    class Evaluator:
        def evaluate(self, state: Any) -> list[float]:
            return [0.0, 0.0]

        def prior(self, state: Any) -> list[tuple[int, float]]:
            legal = state.legal_actions()
            return [(action, 1 / len(legal)) for action in legal]

    game = pyspiel.load_game("connect_four")
    bot = mcts.MCTSBot(game, 1.4, simulations, Evaluator(), solve=False, child_selection_fn=mcts.SearchNode.puct_value)

    def play() -> int:
        moves = 0
        for _ in range(4):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(bot.step(state))
                moves += 1
        return moves

    return play


def mctxs_search(simulations: int) -> Callable[[], int]:
    """On Pgx's boards, compiled beforehand. It plays each game's first six moves, none of which can end it."""
    import jax
    import mctx
    import pgx

    peer, zeros = pgx.make("connect_four"), jax.numpy.zeros(BATCH)

    def logits(state: Any) -> Any:
        return jax.numpy.where(state.legal_action_mask, 0.0, -1e9)

    def expand(_parameters: None, _key: Any, action: Any, state: Any) -> Any:
        after = jax.vmap(peer.step)(state, action)
        reward = after.rewards[jax.numpy.arange(BATCH), state.current_player]
        discount = jax.numpy.where(after.terminated, 0.0, -1.0)
        return mctx.RecurrentFnOutput(reward=reward, discount=discount, prior_logits=logits(after), value=zeros), after

    def search_and_move(state: Any, key: Any) -> Any:
        root = mctx.RootFnOutput(prior_logits=logits(state), value=zeros, embedding=state)
        return jax.vmap(peer.step)(state, mctx.muzero_policy(None, key, root, expand, simulations).action)

    move, keys = jax.jit(search_and_move), jax.random.split(jax.random.PRNGKey(1), BATCH)
    start = jax.vmap(peer.init)(keys)
    move(start, keys[0]).observation.block_until_ready()

    def play() -> int:
        state = start
        for key in keys[:6]:
            state = move(state, key)
        state.observation.block_until_ready()
        return 6 * BATCH

    return play


def compare_searches(simulations: int) -> None:
    def speed(play: Callable[[], int]) -> float:
        began = time.process_time()
        return play() * simulations / (time.process_time() - began)

    searches = [prepare(simulations) for prepare in (our_search, open_spiels_search, mctxs_search)]
    mine, *others = np.max([[speed(play) for play in searches] for _ in range(SEARCH_ROUNDS)], axis=0)
    print(f"{simulations} simulations a move: {mine / 1e3:.0f}k simulations/s")
    for name, other in zip(["OpenSpiel", "mctx"], others, strict=True):
        print(f"{name} {other / 1e3:.1f}k: {mine / other:.1f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="*", default=[256, 1024, 4096], help="sizes of the environment")
    parser.add_argument("--positions", type=int, default=300, help="how many to label")
    parser.add_argument("--simulations", type=int, nargs="*", default=[32, 100], help="for each move of self-play")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for count in arguments.games:
        compare_environments(count)
    for count in arguments.simulations:
        compare_searches(count)
    if arguments.positions:
        compare_labelling(arguments.positions)


if __name__ == "__main__":
    main()
