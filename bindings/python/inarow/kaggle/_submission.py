"""A Kaggle ConnectX agent that carries inarow's compiled engine, and needs only Python 3.10 or later."""

import base64
import importlib.machinery
import importlib.util
import lzma
import os
import secrets
import sys
import tempfile
from typing import Any

PLAYER = ""
ENGINE_NAME = ""
ENGINE = ""

# The share of a move's time that it plans to use, and of the overage that it may add to find a proof.
TIME_SHARE = 0.7
OVERAGE_SHARE = 0.25

players: list[Any] = []


def load_engine() -> Any:
    """The file is run again for each game, but a process loads the engine once."""
    if ENGINE_NAME not in sys.modules:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = os.path.join(folder, "_native" + importlib.machinery.EXTENSION_SUFFIXES[-1])
            with open(path, "wb") as file:
                file.write(lzma.decompress(base64.b64decode(ENGINE)))
            spec = importlib.util.spec_from_file_location(ENGINE_NAME, path)
            assert spec is not None
            assert spec.loader is not None
            engine = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(engine)
        sys.modules[ENGINE_NAME] = engine
    return sys.modules[ENGINE_NAME]


# Kaggle takes the last function in the file for the agent.
def agent(observation: Any, configuration: Any) -> int:
    engine = load_engine()
    if not players:
        players.append(engine.Player(PLAYER, engine.Settings(1, 128, secrets.randbits(64)), None, False))
    game = f"drop:{configuration['columns']}x{configuration['rows']}:{configuration['inarow']}"
    try:
        engine.Board(game=game)
    except ValueError as error:
        raise ValueError(f"inarow cannot play this size ({error}): change the configuration to fit") from None
    board = engine.Board(str({"board": list(observation["board"]), "mark": observation["mark"]}), game)
    seconds = TIME_SHARE * configuration.get("actTimeout", 2)
    choice = players[0].choose(board, engine.Limits(None, seconds, None), None)
    overage = OVERAGE_SHARE * observation.get("remainingOverageTime", 0)
    if choice["fell_back"] and overage > seconds:
        choice = players[0].choose(board, engine.Limits(None, overage, None), None)
    return int(board.action_of(choice["best"]))
