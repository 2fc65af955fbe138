import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

import inarow
from inarow import Board, Player


def first_move(board):
    return board.legal_moves()[0]


def broken(*_):
    return {}["oops"]


def endless(board):
    while True:
        board.legal_moves()


def test_a_function_plays_a_match_in_every_game(game):
    result = inarow.match("alphabeta:depth=2", first_move, game=game, games=4, seed=1)
    assert result.wins + result.draws + result.losses == result.games == 4
    assert [result.details["players"][1][key] for key in ("name", "forfeits")] == ["first_move", 0]


def test_a_python_evaluation_plays_the_games_of_the_built_in_one(tmp_path, saved_games):
    def runs(board, side):
        return board.evaluate("runs", side)

    ours = inarow.match(Player("alphabeta", evaluation=runs), "random", depth=2, games=20, seed=1, out=tmp_path / "a")
    inarow.match("alphabeta:eval=runs", "random", depth=2, games=20, seed=1, out=tmp_path / "b")
    assert saved_games(tmp_path / "a") == saved_games(tmp_path / "b")
    assert str(ours).endswith("alphabeta with runs is stronger than random.")


@pytest.mark.parametrize(
    ("player", "reason", "shown"),
    [
        (broken, "crash", 'return {}["oops"]'),
        (Player("minimax", evaluation=broken), "crash", "KeyError: 'oops'"),
        (lambda board: sys.exit(), "crash", "SystemExit"),
        (lambda board: "8", "illegal", "there is no column 8"),
        (lambda board: 3, "illegal", "move_of"),
        (lambda observation, configuration: 7, "illegal", "returned 7, but the open columns, from 0"),
        (endless, "time", "in endless"),
    ],
)
def test_a_fault_forfeits_that_game_and_is_shown(player, reason, shown):
    result = inarow.match(player, "random", games=4, seed=1, timeout=0.1 if reason == "time" else None)
    assert (result.losses, result.details["reasons"]) == (4, {reason: 4})
    assert shown in str(result)


SUSPENDS_ITSELF = """
import os, signal, inarow

def player(board):
    if board.notation == "44":
        os.kill(os.getpid(), signal.SIGSTOP)
    return board.legal_moves()[0]

print(inarow.match(player, "random", games=2, openings=["44"], timeout=1).details["players"][0]["forfeits"])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Ctrl-Z")
def test_a_function_is_not_charged_for_time_in_which_the_match_was_suspended():
    with subprocess.Popen([sys.executable, "-c", SUSPENDS_ITSELF], stdout=subprocess.PIPE, text=True) as child:
        assert os.WIFSTOPPED(os.waitpid(child.pid, os.WUNTRACED)[1])
        time.sleep(1.5)
        child.send_signal(signal.SIGCONT)
        assert child.stdout.read() == "0\n"


def test_openings_may_count_their_columns_from_0(tmp_path):
    inarow.match("random", "random", games=4, openings=["30", Board("45")], columns_from=0, out=tmp_path / "m")
    assert [Board(tmp_path / "m", number=number).notation[:2] for number in (1, 3)] == ["41", "45"]
    with pytest.raises(ValueError, match=r"line 2.*columns_from=0"):
        inarow.match("random", "random", openings=["33", "30"])


def test_a_function_cannot_change_the_referees_board():
    def meddler(board):
        move = first_move(board)
        board.undo()
        return move

    assert inarow.match(meddler, "random", games=4).details["players"][0]["forfeits"] == 0


def test_any_executor_gives_the_same_games_and_resumes(tmp_path, saved_games):
    settings = {"game": "trinity", "games": 40, "seed": 1, "openings": ["f1", Board("b5", "trinity")]}
    inarow.match("alphabeta:depth=2", "random", out=tmp_path / "local", **settings)
    (tmp_path / "pool").write_text((tmp_path / "local").read_text()[:5000])
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        result = inarow.match("alphabeta:depth=2", "random", out=tmp_path / "pool", resume=True, executor=pool)
    assert result.games == 40
    assert saved_games(tmp_path / "pool") == saved_games(tmp_path / "local")


def test_an_sprt_stops_at_the_same_game_on_an_executor():
    local = inarow.match("alphabeta:depth=2", first_move, sprt=(0, 20), seed=1)
    with ThreadPoolExecutor(3) as pool:
        pooled = inarow.match("alphabeta:depth=2", first_move, sprt="0,20", seed=1, executor=pool)
    assert local.games == pooled.games < 200


@pytest.mark.parametrize(
    ("opponent", "options", "kind", "message"),
    [
        ("randim", {}, ValueError, "unknown player 'randim'"),
        ("randim", {"executor": ThreadPoolExecutor(1)}, ValueError, "unknown player 'randim'"),
        (42, {}, TypeError, "a player is a name"),
        ("random", {"games": -2}, ValueError, "games must be a whole number"),
        ("random", {"time": "1s"}, ValueError, "time must be a number of seconds"),
        ("random", {"clock": "10"}, ValueError, "such as 10s"),
        ("random", {"concurrency": 0}, ValueError, "at least 1"),
        ("random", {"openings": ["44", "48"]}, ValueError, "line 2: move 2"),
        (lambda observation, configuration: 0, {"game": "trinity"}, ValueError, "plays drop games"),
    ],
)
def test_a_bad_request_raises_and_writes_nothing(opponent, options, kind, message, tmp_path):
    with pytest.raises(kind, match=message):
        inarow.match("random", opponent, out=tmp_path / "games", **options)
    assert not (tmp_path / "games").exists()


def test_a_function_is_graded():
    perfect = inarow.grade(lambda board: inarow.solve(board).best, game="tictactoe", positions=12)
    assert perfect.best == perfect.kept == perfect.positions > 6
    assert inarow.grade(first_move, game="tictactoe", positions=12).kept < perfect.kept
    assert "KeyError: 'oops'" in str(inarow.grade(broken, game="tictactoe", positions=12))


def test_a_bot_that_does_not_start_is_not_graded():
    with pytest.raises(ValueError, match="ugiok"):
        inarow.grade("ugi:" + shlex.join([sys.executable, "-c", "pass"]), game="tictactoe", positions=2)


def test_a_search_is_told_why_it_got_no_board():
    result = inarow.match(lambda board, depth: board.legal_moves()[0], "random", rounds=1)
    assert result.games == 2
    assert "taken for a Kaggle agent" in str(result)


def served(function):
    return "ugi:" + shlex.join([sys.executable, "-c", f"import inarow; inarow.serve_ugi({function})"])


def test_a_function_is_served_as_a_bot_in_one_line(tmp_path, saved_games):
    bot = served("lambda board: print('bestmove a1') or board.legal_moves()[0]")
    inarow.match(bot, "random", game="trinity", games=4, seed=1, out=tmp_path / "served")
    inarow.match(first_move, "random", game="trinity", games=4, seed=1, out=tmp_path / "called")
    assert saved_games(tmp_path / "served") == saved_games(tmp_path / "called")


def test_a_served_function_that_raises_forfeits_with_its_traceback():
    result = inarow.match(served("lambda board: 1 / 0"), "random", games=2)
    assert result.details["reasons"] == {"crash": 2}
    assert "| Traceback" in str(result)
    assert "| ZeroDivisionError" in str(result)
