#!/usr/bin/env python3
"""Times `inarow explore` on your own RenLib libraries and Gomocup games, and checks it against plain readers.

    scripts/bench_records.py --libraries FOLDER --games FOLDER

The time of one answer needs the `inarow` package, and is left out without it.
"""

import argparse
import importlib.util
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

HEADER_BYTES = 20
HAS_MORE_FLAGS, IS_NO_MOVE, HAS_COMMENT = 0x01, 0x02, 0x08
SIDE = 15
CHECKED_PLIES = 10

Point = tuple[int, int]


def explore(program: str, *arguments: str | Path) -> tuple[dict[str, Any], str]:
    """The answer, and what it cost."""
    began = time.perf_counter()
    command = [program, "explore", "--json", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout
        answer = json.load(child.stdout)
        usage = os.wait4(child.pid, 0)[2]
    cpu = usage.ru_utime + usage.ru_stime
    return answer, f"{time.perf_counter() - began:.2f} s, {cpu:.2f} s of CPU, {usage.ru_maxrss / 1024:.0f} MiB"


def moves_in(library: bytes) -> int:
    offset = HEADER_BYTES
    moves = 0
    while offset + 2 <= len(library):
        point, flags = library[offset : offset + 2]
        is_root = point == 0 and offset == HEADER_BYTES
        moves += not is_root and not flags & IS_NO_MOVE
        offset += 2
        texts = int(bool(flags & HAS_COMMENT))
        if flags & HAS_MORE_FLAGS:
            texts += library[offset + 1] & 1
            offset += 2
        for _ in range(texts):
            offset = (library.index(0, offset) | 1) + 1
    return moves


def check_libraries(program: str, folder: Path) -> int:
    paths = sorted(
        (path for path in folder.rglob("*.lib") if path.stat().st_size), key=lambda path: path.stat().st_size
    )
    # A child's peak memory counts this program's too, so all are timed before any is read here.
    answers = [explore(program, "--games", path) for path in paths]
    wrong = 0
    for path, (answer, cost) in zip(paths, answers, strict=True):
        if answer["libraries"]:
            moves = answer["libraries"][0]["moves"]
        else:
            line = subprocess.run([program, "export", path], capture_output=True, check=True).stdout
            moves = line.count(b";B[") + line.count(b";W[")
        is_right = moves == moves_in(path.read_bytes()) and not answer["unreadable"]
        wrong += not is_right
        print(f"{'ok   ' if is_right else 'WRONG'} {path.name}: {moves} moves, {cost}")
    return wrong


def renju_games(paths: list[Path]) -> list[list[Point]]:
    games = []
    for path in paths:
        lines = path.read_text("latin-1").split()
        if "renju" in lines[-1].lower():
            moves = [line.split(",") for line in lines[4:] if line.count(",") == 2]
            games.append([(int(x) - 1, int(y) - 1) for x, y, _ in moves])
    return games


def key_of(moves: list[Point]) -> list[tuple[int, int, int]]:
    """The least of the position's eight images."""
    stones = [(ply % 2, x, y) for ply, (x, y) in enumerate(moves) if x >= 0]
    images = []
    for _ in range(4):
        stones = [(side, y, SIDE - 1 - x) for side, x, y in stones]
        images += [sorted(stones), sorted((side, y, x) for side, x, y in stones)]
    return min(images)


def notation(moves: list[Point]) -> str:
    return " ".join(f"{chr(ord('a') + x)}{y + 1}" for x, y in moves) or "startpos"


def time_games(program: str, folder: Path, paths: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as tenth:
        for index, path in enumerate(paths[::10]):
            Path(tenth, f"{index}.psq").symlink_to(path.resolve())
        for folders in [[Path(tenth)], [folder], [folder] * 10]:
            answer, cost = explore(program, "--games", *folders)
            print(f"      {answer['records']} games, {answer['unreadable']} damaged: {cost}")


def check_games(folder: Path, paths: list[Path]) -> int:
    import inarow

    explorer = inarow.Explorer(folder, game="renju")
    games = renju_games(paths)
    random.seed(1)
    wrong = 0
    times = []
    for ply in range(CHECKED_PLIES + 1):
        reached = [game[:ply] for game in games if len(game) >= ply and len(set(game[:ply])) == ply]
        counts = Counter(str(key_of(moves)) for moves in reached)
        for moves in random.sample([moves for moves in reached if min(moves, default=(0, 0))[0] >= 0], 50):
            began = time.process_time()
            found = explorer.explore(notation(moves))
            times.append(time.process_time() - began)
            wrong += found.games != counts[str(key_of(moves))]
    verdict = "WRONG" if wrong else "ok   "
    print(f"{verdict} {len(times)} positions, {wrong} wrong; the slowest took {max(times) * 1000:.1f} ms of CPU")
    return wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--program", default="target/release/inarow")
    parser.add_argument("--libraries", type=Path, help="a folder of .lib files")
    parser.add_argument("--games", type=Path, help="a folder of Gomocup's .psq files, some of them renju")
    arguments = parser.parse_args()
    paths = sorted(arguments.games.rglob("*.psq")) if arguments.games else []
    if paths:
        time_games(arguments.program, arguments.games, paths)
    wrong = check_libraries(arguments.program, arguments.libraries) if arguments.libraries else 0
    if paths and importlib.util.find_spec("inarow"):
        wrong += check_games(arguments.games, paths)
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
