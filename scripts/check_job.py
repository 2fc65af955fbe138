#!/usr/bin/env python3
"""Checks who wins in a finished job of an empty drop board, with none of inarow's code.

It follows the winner's moves and all of the loser's through the job's positions, down to the frontier: those that
one task settled. Then it asks another solver about a random sample of the frontier.

The peer is started for each position. It reads a move list, and prints text that ends with the result for the side to
move: a score, or "win", "draw" or "loss".
"""

import argparse
import json
import random
import re
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

NEVER = 1024
SIDES = "xo"
SIGNS = {"win": 1, "draw": 0, "loss": -1}
Moves = tuple[int, ...]


@dataclass(frozen=True)
class Claim:
    side: int
    wins: bool

    def __str__(self) -> str:
        return f"{SIDES[self.side]} {'wins' if self.wins else 'does not win'}"

    def is_up_to(self, mover: int) -> bool:
        """Whether one move is enough to bear it out."""
        return (mover == self.side) == self.wins

    def fits(self, mover: int, score: int) -> bool:
        return ((score if mover == self.side else -score) > 0) == self.wins


class Job:
    def __init__(self, folder: Path) -> None:
        header, *lines = map(json.loads, (folder / "job.jsonl").read_text(encoding="utf-8").splitlines())
        size = re.fullmatch(r"drop:(\d+)x(\d+):\d+", header["game"].replace("connect4", "drop:7x6:4"))
        if header["inarow-job"] != 1 or not size:
            raise ValueError("this is no job of a drop game, in version 1")
        self.columns, self.rows = int(size[1]), int(size[2])
        if header["position"] != self.position(()):
            raise ValueError("this job does not start from the empty board")
        self.known = {known["position"]: known for line in lines for known in line["entry"]["positions"]}
        self.frontiers: dict[tuple[str, Claim], dict[str, Moves] | None] = {}

    def position(self, moves: Moves) -> str:
        grid = [["."] * self.columns for _ in range(self.rows)]
        for ply, column in enumerate(moves):
            grid[-1 - moves[:ply].count(column)][column - 1] = SIDES[ply % 2]
        cells = "/".join(map("".join, grid))
        return re.sub(r"\.+", lambda gap: str(len(gap[0])), cells) + f" {SIDES[len(moves) % 2]}"

    def children(self, moves: Moves) -> Iterator[Moves]:
        """All but mirror images."""
        is_symmetric = self.position(moves) == self.position(tuple(self.columns + 1 - column for column in moves))
        last = (self.columns + 1) // 2 if is_symmetric else self.columns
        return ((*moves, column) for column in range(1, last + 1) if moves.count(column) < self.rows)

    def frontier(self, moves: Moves, claim: Claim) -> dict[str, Moves] | None:
        """The unfinished positions on which a claim rests, or None if the job does not bear it out."""
        key = (self.position(moves), claim)
        if key not in self.frontiers:
            self.frontiers[key] = self.find_frontier(moves, claim)
        return self.frontiers[key]

    def find_frontier(self, moves: Moves, claim: Claim) -> dict[str, Moves] | None:
        position = self.position(moves)
        if (known := self.known.get(position)) is None:
            return None
        if known["moves"]:
            below = [self.frontier(child, claim) for child in self.children(moves)]
            proved = [frontier for frontier in below if frontier is not None]
            if proved and claim.is_up_to(len(moves) % 2):
                return min(proved, key=len)
            if len(proved) == len(below):
                return {name: line for frontier in proved for name, line in frontier.items()}
        if not (known["latest"][claim.side] < NEVER if claim.wins else known["soonest"][claim.side] == NEVER):
            return None
        is_over = 0 in known["latest"] or len(moves) == self.columns * self.rows
        return {} if is_over else {position: moves}

    def claims(self) -> list[Claim]:
        """A win, or for a draw that neither side wins."""
        for claims in ([Claim(0, True)], [Claim(1, True)], [Claim(0, False), Claim(1, False)]):
            if all(self.frontier((), claim) is not None for claim in claims):
                return claims
        raise ValueError("this job has not found who wins")

    def written(self, moves: Moves) -> str:
        return (" " if self.columns > 9 else "").join(map(str, moves)) or "startpos"


def ask(peer: list[str], position: str, seconds: float) -> int | None:
    try:
        run = subprocess.run(
            peer, input=f"{position}\n", stdout=subprocess.PIPE, text=True, check=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        return None
    word = re.split(r"\s", run.stdout.strip())[-1]
    return SIGNS[word] if word in SIGNS else int(word)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peer", required=True, help="the other solver's command")
    parser.add_argument("--sample", type=int, default=100, help="the positions to ask about, for each claim")
    parser.add_argument("--seconds", type=float, default=60, help="the peer's time for each")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    job = Job(options.folder)
    verdicts: Counter[str] = Counter()
    for claim in job.claims():
        frontier = sorted((job.frontier((), claim) or {}).values())
        print(f"{claim}, if that holds in {len(frontier)} positions")
        random.Random(options.seed).shuffle(frontier)
        for moves in frontier[: options.sample]:
            score = ask(shlex.split(options.peer), job.written(moves), options.seconds)
            verdict = "unfinished" if score is None else "agree" if claim.fits(len(moves) % 2, score) else "differ"
            verdicts[verdict] += 1
            print(f"{job.written(moves)}\t{verdict}", flush=True)
    print(", ".join(f"{verdicts[verdict]} {verdict}" for verdict in ("agree", "differ", "unfinished")))
    sys.exit(1 if verdicts["differ"] or not verdicts["agree"] else 0)


if __name__ == "__main__":
    try:
        main()
    except KeyError as error:
        sys.exit(f"error: a line of the job lacks {error}")
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
