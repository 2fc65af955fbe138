"""What the first release's manual promises. These tests allow additions, and are never edited to suit a change."""

import inspect
import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import inarow
from inarow import Board, Player, kaggle
from inarow.pettingzoo import Environment, env

LIMITS = {"depth": 4, "time": 60.0, "nodes": 100_000}
ENDGAME = "3572726611663477333145322"


def first_move(board):
    return board.legal_moves()[0]


def leftmost(observation, configuration):
    return next(column for column in range(configuration.columns) if observation.board[column] == 0)


@pytest.mark.parametrize(
    ("call", "positional", "keywords"),
    [
        (Board, "position game", ""),
        (Board.from_numpy, "array game", "turn phase placements_left"),
        (Player, "name", "evaluation seed threads hash_mib"),
        (Player().choose, "board", "depth time nodes"),
        (inarow.best_move, "position player", "game depth time nodes seed"),
        (inarow.analyze, "position", "game depth time nodes threads hash_mib"),
        (inarow.solve, "position", "game weak depth time nodes threads hash_mib book"),
        (inarow.solve_many, "positions", "game weak depth time nodes hash_mib book executor concurrency progress"),
        (inarow.match, "", "game games seed openings depth time nodes clock margin timeout threads hash_mib sprt"),
        (inarow.match, "", "out resume csv report force executor concurrency progress"),
        (inarow.grade, "player", "game positions seed depth time nodes timeout concurrency progress"),
        (inarow.serve_ugi, "player game", ""),
        (kaggle.agent, "name", "time seed"),
        (kaggle.player, "agent", ""),
        (env, "game render_mode", ""),
    ],
)
def test_arguments_keep_their_names_and_order(call, positional, keywords):
    names = list(inspect.signature(call).parameters)
    assert names[: len(positional.split())] == positional.split()
    assert set(keywords.split()) <= set(names)


def test_the_names_are_exported():
    names = "Analysis Board Choice Grades MatchResult Player Solution Value analyze best_move grade kaggle match"
    assert {*names.split(), "serve_ugi", "solve", "solve_many"} <= set(inarow.__all__)
    assert isinstance(inarow.__version__, str)


def test_a_board_is_a_game_so_far():
    board = Board("121212")
    assert (board.game, board.family, board.rows, board.columns, board.line_length) == ("connect4", "drop", 6, 7, 4)
    assert (board.turn, board.winner, board.phase, board.placements_left) == ("x", None, None, 1)
    assert (board.moves, board.notation, board.position) == (tuple("121212"), "121212", "7/7/7/xo5/xo5/xo5 x")
    assert (board.legal_moves(), board.legal_actions(), board.action_count) == ([*"1234567"], [*range(7)], 7)
    assert (board.move_of(0), board.action_of("1"), board.cells[5]) == ("1", 0, "xo.....")
    won = board.after("1")
    assert (won.winner, sorted(won.winning_cells)) == ("x", [(2, 0), (3, 0), (4, 0), (5, 0)])
    copy = board.copy()
    copy.play("1")
    assert copy == won == pickle.loads(pickle.dumps(won))
    copy.undo()
    assert copy == board
    assert "<svg" in board._repr_svg_()
    assert "x o" in str(board)
    with pytest.raises(ValueError, match="move 7: column 4 is full"):
        Board("4444444")
    with pytest.raises(TypeError):
        board.play(1)


def test_trinity_has_its_state_and_cells():
    board = Board("?game=trinity&pos=f1")
    assert (board.family, board.turn, board.phase, board.placements_left) == ("trinity", "o", 0, 2)
    assert [board.special(*cell) for cell in [(1, 1), (2, 4), (4, 4), (0, 0)]] == ["mystic", "bomb", "sabotage", None]
    assert (board.action_count, board.move_of(81), board.action_of("g1")) == (82, "pass", 6)
    again = Board.from_numpy(board.to_numpy(), "trinity", turn="o", phase=0, placements_left=2)
    assert again.position == board.position
    assert Board(game="gomoku").family == "free"


def test_arrays_and_evaluations():
    board = Board("45")
    assert (board.to_numpy().dtype, board.to_numpy().shape) == (np.int8, (6, 7))
    assert board.to_numpy()[5].tolist() == (-board.to_numpy(side="o"))[5].tolist() == [0, 0, 0, 1, -1, 0, 0]
    assert Board.from_numpy(board.to_numpy(), "connect4").position == board.position
    assert [board.evaluate(name, "x") for name in ("centre", "windows", "runs")] == [1, 20, 0]


def test_searching():
    assert inarow.best_move("121212") == inarow.best_move(Board("121212"), "easy", seed=1, **LIMITS) == "1"
    choice = Player("minimax").choose(Board(), depth=4)
    assert (choice.value.estimate, choice.value.winner, choice.depth, choice.nodes) == (-35, None, 4, 2801)
    assert (choice.line[0], choice.fell_back, type(choice.seconds)) == (choice.best, False, float)
    analysis = inarow.analyze("4455", **LIMITS)
    best = next(iter(analysis.moves.values()))
    assert (best.estimate, best.winner, best.plies, best.score, str(best)) == (None, "x", 3, 18, "x wins in 3")
    assert sorted(analysis.moves) == [*"1234567"]


def test_solving():
    solution = inarow.solve("121212")
    assert (solution.winner, solution.plies, solution.score, solution.best) == ("x", 1, 18, "1")
    assert (type(solution.nodes), type(solution.seconds)) == (int, float)
    assert inarow.solve(ENDGAME, weak=True).winner == "o"
    assert inarow.solve("44", book=False, nodes=100).winner is None
    positions = ["4455", Board("121212"), ENDGAME]
    local = list(inarow.solve_many(positions, book=False, concurrency=1))
    assert [each.score for each in local] == [18, 18, 2]
    with ThreadPoolExecutor(2) as executor:
        assert list(inarow.solve_many(iter(positions), executor=executor, concurrency=2, progress=False)) == local
    with pytest.raises(ValueError, match=r"\[1\]"):
        list(inarow.solve_many(["4455", "9"]))


def test_functions_and_evaluations_are_players(tmp_path):
    def centre_column(board, side):
        return [row[3] for row in board.cells].count(side)

    def with_a_default(board, depth=3):
        return first_move(board)

    files = {"out": tmp_path / "m.jsonl", "csv": tmp_path / "m.csv", "report": tmp_path / "m.html"}
    searcher = Player("alphabeta:depth=2", evaluation=centre_column)
    result = inarow.match(searcher, with_a_default, games=4, seed=1, hash_mib=1, openings=["44", Board("45")], **files)
    assert (result.games, result.seed, result.wins + result.draws + result.losses) == (4, 1, 4)
    players = [(each["name"], each["forfeits"]) for each in result.details["players"]]
    assert players == [("alphabeta:depth=2 with centre_column", 0), ("with_a_default", 0)]
    assert (result.stronger, result.distinct, result.elo) == (None, 4, result.details["elo"])
    assert result.elo_error == result.details["elo_error"]
    assert "with_a_default" in str(result)
    assert json.loads(files["out"].read_text().splitlines()[1])["opening"] == 2
    assert all(path.exists() for path in files.values())
    with ThreadPoolExecutor(1) as executor:
        assert inarow.match("minimax", "random", sprt=(0, 200), seed=1, executor=executor, concurrency=1).wins > 0
    grades = inarow.grade("exhaustive", game="drop:5x4:4", positions=3)
    assert grades.positions == grades.kept == grades.best == grades.details["positions"] > 0


def test_an_exception_forfeits_with_its_traceback():
    result = inarow.match(lambda board: str(1 / 0), "random", games=2)
    assert (result.losses, "ZeroDivisionError" in str(result)) == (2, True)


def test_a_function_is_served_over_ugi():
    program = "import inarow; inarow.serve_ugi(lambda board: print('aside') or board.legal_moves()[0])"
    commands = "ugi\nposition startpos moves 111111\ngo movetime 1000\n"
    served = subprocess.run([sys.executable, "-c", program], input=commands, capture_output=True, text=True, check=True)
    assert (served.stdout.splitlines()[-1], served.stderr) == ("bestmove 2", "aside\n")


def test_kaggle_agents():
    assert inarow.match(leftmost, "easy", games=2).details["players"][0]["forfeits"] == 0
    assert kaggle.player(lambda observation: observation["mark"])(Board("4")) == "3"
    observation = {"board": [0] * 35 + [1, 1, 1, 0, 0, 2, 2], "mark": 2}
    configuration = {"rows": 6, "columns": 7, "inarow": 4}
    assert kaggle.agent("hard", time=0.1)(observation, configuration) == 3
    board = kaggle.board(observation, configuration)
    assert observation.items() <= kaggle.observation(board).items()
    assert configuration.items() <= kaggle.configuration(board).items()


def test_pettingzoo():
    game = env()
    game.reset(options={"position": "121212"})
    observation, *_ = game.last()
    assert (game.agent_selection, observation["observation"].shape) == ("player_0", (6, 7, 2))
    assert (observation["observation"][5, :2].tolist(), observation["action_mask"].sum()) == ([[1, 0], [0, 1]], 7)
    game.step(0)
    assert (game.rewards, game.unwrapped.board.notation) == ({"player_0": 1, "player_1": -1}, "1212121")
    assert isinstance(game.unwrapped, Environment)
    game.reset(options={"position": "111111"})
    game.step(0)
    assert game.rewards["player_0"] == -1

    trinity = env("trinity")
    trinity.reset()
    trinity.step(5)
    planes = trinity.last()[0]["observation"]
    assert planes.sum(axis=(0, 1)).tolist() == [2, 3, 27, 81, 4, 4, 5]
