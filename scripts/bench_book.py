#!/usr/bin/env python3
"""Compares `inarow solve` with BitBully, each with its book, on one thread. It needs `pip install bitbully`.

It times every column's score in played games, each from an empty table, and then checks random openings.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import bitbully

PLAYED = Path(__file__).parent.parent / "tests/data/connect4-played.txt"
BOOK_PLIES = 12


def run(program: str, positions: list[str], *flags: str) -> str:
    command = [program, "solve", "--threads", "1", *flags]
    return subprocess.run(command, input="\n".join(positions), stdout=subprocess.PIPE, text=True, check=True).stdout


def solve(program: str, positions: list[str], *flags: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in run(program, positions, "--json", *flags).splitlines()]


def board_of(moves: str) -> Any:
    return bitbully.Board([int(move) - 1 for move in moves])


def compare_columns(program: str, peer: Any) -> int:
    positions = [line.split()[0] for line in PLAYED.read_text().splitlines()]
    answers = solve(program, positions, "--all", "--fresh")
    # JSON also has each win played out, which the peer does not do.
    began = time.perf_counter()
    run(program, positions, "--all", "--fresh")
    ours = time.perf_counter() - began
    theirs = 0.0
    differing = 0
    for moves, answer in zip(positions, answers, strict=True):
        peer.reset_transposition_table()
        began = time.perf_counter()
        scores = peer.score_all_moves(board_of(moves))
        theirs += time.perf_counter() - began
        differing += scores != {int(move["move"]) - 1: move["score"] for move in answer["moves"]}
    slowest = max(answer["ms"] for answer in answers)
    print(f"{len(positions)} played positions: {ours:.1f} s, and {slowest:.0f} ms at most; BitBully {theirs:.1f} s")
    print(f"inarow is {theirs / ours:.1f} times as fast, and {differing} differ")
    return differing


def random_opening(choices: random.Random) -> str:
    """One to twelve moves, more often many than few, that leave the game unfinished."""
    while True:
        moves = "".join(choices.choices("1234567", k=max(choices.choices(range(1, BOOK_PLIES + 1), k=4))))
        board = bitbully.Board()
        if all(board.play(int(move) - 1) and not board.is_game_over() for move in moves):
            return moves


def compare_openings(program: str, peer: Any, count: int) -> int:
    choices = random.Random(1)
    positions = [random_opening(choices) for _ in range(count)]
    answers = zip(positions, solve(program, positions), strict=True)
    differing = sum(bool(answer["score"] != peer.mtdf(board_of(moves))) for moves, answer in answers)
    print(f"{count} random openings: {differing} differ")
    return differing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--inarow", default="target/release/inarow")
    parser.add_argument("--openings", type=int, default=20_000, help="how many random openings to check")
    options, peer = parser.parse_args(), bitbully.BitBully()
    if compare_columns(options.inarow, peer) + compare_openings(options.inarow, peer, options.openings):
        sys.exit("error: the scores differ")


if __name__ == "__main__":
    main()
