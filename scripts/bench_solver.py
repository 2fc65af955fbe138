#!/usr/bin/env python3
"""Times the drop solver beside any other, on one thread with no book.

A peer reads one move list a line, or "startpos", and prints one line for each: either text that ends with
the score, or a JSON object with "score" and, if it likes, "nodes" and "ms". A peer that reports "ms" is
credited with that time alone. Otherwise it is charged its whole CPU time, as inarow always is.

A few hard positions decide the total. So if the peer reports "ms", the geometric mean of the ratios is given too,
in which every position counts alike.
"""

import argparse
import json
import re
import resource
import shlex
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Run:
    scores: list[int]
    nodes: int
    cpu_ms: float
    reported_ms: list[float]


def child_cpu_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)


def run(command: list[str], positions: list[str]) -> Run:
    before = child_cpu_ms()
    text = "".join(f"{position}\n" for position in positions)
    lines = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    answers = [json.loads(line) if line.startswith("{") else {"score": int(line.split()[-1])} for line in lines]
    return Run(
        scores=[answer["score"] for answer in answers],
        nodes=sum(answer.get("nodes", 0) for answer in answers),
        cpu_ms=child_cpu_ms() - before,
        reported_ms=[answer.get("ms", 0) for answer in answers],
    )


def geometric_mean_ratio(ours: Run, peer: Run) -> float:
    """Our CPU time is known only in total, so it is shared out by the time that we report for each position."""
    scale = ours.cpu_ms / sum(ours.reported_ms)
    pairs = zip(ours.reported_ms, peer.reported_ms, strict=True)
    return statistics.geometric_mean(peer_ms / (our_ms * scale) for our_ms, peer_ms in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, help="one position a line, with or without a score")
    parser.add_argument("--peer", help="the other solver's command")
    parser.add_argument("--game", default="connect4")
    parser.add_argument("--first", type=int, help="use only this many positions")
    parser.add_argument("--hash", default="64", help="our table in MiB; set the peer's to match")
    parser.add_argument("--inarow", default="target/release/inarow")
    options = parser.parse_args()

    # Beyond nine columns, spaces stand between the moves, and a tab before the score.
    size = re.match(r"drop:([0-9]+)", options.game)
    gap = "\t" if size and int(size[1]) > 9 else None
    rows = [line.split(gap) for line in options.file.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    rows = rows[: options.first]
    if not rows:
        sys.exit(f"{options.file} has no positions")
    positions = [row[0] for row in rows]
    flags = ["solve", "--no-book", "--fresh", "--threads", "1", "--hash", options.hash]
    flags += ["--game", options.game]
    ours = run([options.inarow, *flags, "--json"], positions)
    # JSON also has each win played out, which is no part of a solve.
    ours.cpu_ms = run([options.inarow, *flags], positions).cpu_ms
    for row, score in zip(rows, ours.scores, strict=True):
        if row[1:] and row[1] != str(score):
            sys.exit(f"{row[0]}: the file says {row[1]}, and inarow {score}")
    print(f"inarow  {ours.cpu_ms / len(rows):10.2f} ms {ours.nodes // len(rows):12} nodes a position")
    if options.peer:
        peer = run(shlex.split(options.peer), positions)
        if peer.scores != ours.scores:
            sys.exit("the peer's scores differ from ours")
        peer_ms = sum(peer.reported_ms) or peer.cpu_ms
        print(f"peer    {peer_ms / len(rows):10.2f} ms {peer.nodes // len(rows):12} nodes a position")
        print(f"inarow is {peer_ms / ours.cpu_ms:.2f} times as fast in total")
        if all(peer.reported_ms):
            print(f"and {geometric_mean_ratio(ours, peer):.2f} times by the geometric mean")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
