import itertools
import math
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import inarow
from inarow import Board, Player


def test_the_tools_of_five_in_a_row():
    board = Board("h8 i9 j8 g9", game="gomoku")
    chosen = inarow.analyze(board, moves="a1, i8", nodes=20_000)
    assert list(chosen.moves) == ["i8", "a1"]
    assert chosen.moves["i8"].chances > chosen.moves["a1"].chances
    assert sum(value.bound == "exact" for value in inarow.analyze(board, lines=9, nodes=40_000).moves.values()) >= 9
    moves, value = inarow.analyze(board, balance=2, nodes=40_000).balanced[0]
    assert len(moves) == 2
    assert 0.3 < value.chances < 0.7
    threat = inarow.analyze("a1 h8 a3 i8 o15 j8", game="gomoku", threat=True, nodes=20_000)
    assert next(iter(threat.moves.values())).winner == "o"
    twos = Board("h8 a1 i8 a3 j9 o1 j10 o3", game="gomoku")
    assert inarow.solve(twos, by="fours").winner is None
    assert len(inarow.solve(twos, by="threats").line) == 5
    with pytest.raises(ValueError, match="h8"):
        inarow.analyze(board, moves=["h8"])


def test_best_move_and_analysis():
    assert inarow.best_move("12121", "easy") == "1"
    analysis = inarow.analyze("4455", depth=6)
    assert {move for move, value in analysis.moves.items() if str(value) == "x wins in 3"} == {"3", "6"}
    assert analysis.moves[analysis.line[0]].score == 18


def test_all_moves_are_solved():
    solution = inarow.solve("466721", all_moves=True)
    assert [value.score for value in solution.moves.values()] == [3, 4, 6, 5, 5, 4, 2]
    assert (solution.score, solution.best, inarow.solve("466721").moves) == (6, "3", None)
    assert list(inarow.solve_many(["466721"], all_moves=True)) == [solution]
    cut_short = inarow.solve("121212", all_moves=True, weak=True, depth=1)
    assert (cut_short.winner, cut_short.moves["1"].winner, cut_short.moves["2"]) == ("x", "x", None)


def test_every_game_gets_a_legal_move_and_a_proof(boards):
    assert inarow.best_move(boards[1], nodes=1000) in boards[1].legal_moves()
    assert sorted(inarow.analyze(boards[1], depth=1).moves) == sorted(boards[1].legal_moves())
    assert (inarow.solve(boards[-1]).winner, inarow.solve(boards[-1]).plies) == (boards[-1].winner, 0)


def test_a_limit_gives_no_guess():
    assert inarow.solve("startpos", game="gomoku", nodes=100, book=False).winner is None


def test_solve_many_gives_the_known_scores_in_order(scores):
    assert [(each.position, each.score) for each in inarow.solve_many(scores)] == list(scores.items())
    weak = inarow.solve_many(map(Board, scores), weak=True)
    assert [each.winner == "draw" for each in weak] == [score == 0 for score in scores.values()]


def test_solve_many_takes_a_process_pool(scores):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert list(inarow.solve_many(map(Board, scores), executor=pool)) == [*map(inarow.solve, scores)]


def test_solve_many_reads_an_endless_stream_only_a_bounded_way_ahead():
    taken = itertools.count()
    solutions = inarow.solve_many(("121212" for _ in taken), concurrency=2)
    assert [each.best for each in itertools.islice(solutions, 20_000)] == ["1"] * 20_000
    solutions.close()
    assert next(taken) < 20_000 + 2 * 33 * 2048


def test_solve_many_sees_a_board_as_it_was_when_yielded():
    def replay():
        board = Board(game="tictactoe")
        for move in ("a1", "b2", "c3"):
            board.play(move)
            yield board

    assert [each.position for each in inarow.solve_many(replay())] == ["a1", "a1 b2", "a1 b2 c3"]


@pytest.mark.parametrize(("bad", "message"), [("4444444", "move 7: column 4 is full"), ("\n", "it is blank")])
def test_solve_many_stops_at_a_bad_position_and_names_it(bad, message):
    solutions = inarow.solve_many(["\ufeff121212\r\n", bad])
    assert next(solutions).position == "121212"
    with pytest.raises(ValueError, match=rf"positions\[1\]: {message}"):
        next(solutions)


def test_a_progress_bar_is_shown_on_request(capsys):
    list(inarow.solve_many(["121212"] * 3, progress=True))
    assert "3/3" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["minimax:depth=2", "alphabeta:depth=3"])
def test_a_python_evaluation_searches_as_the_built_in_one(name, boards):
    board = boards[4]
    ours = Player(name, evaluation=lambda board, side: board.evaluate("windows", side)).choose(board, depth=1)
    theirs = Player(name).choose(board, depth=1)
    assert (ours.best, ours.value, ours.nodes) == (theirs.best, theirs.value, theirs.nodes)


@pytest.mark.parametrize("worth", [0.001, -0.25, 33_554_431, 3e9])
def test_an_evaluation_may_be_any_number(worth):
    def evaluation(board, side):
        return worth if board.cells[5][4] == side else -math.inf

    choice = Player("minimax:depth=1", evaluation=evaluation).choose(Board())
    assert (choice.best, choice.value.estimate) == ("5", pytest.approx(worth, rel=1e-7))


def test_a_win_outranks_any_evaluation():
    assert Player("minimax:depth=1", evaluation=lambda *_: math.inf)(Board("323232")) == "3"


@pytest.mark.parametrize(
    ("mistake", "kind", "message"),
    [
        (lambda: Player("alphabeta", evaluation=lambda *_: 1 / 0)(Board()), ZeroDivisionError, "zero"),
        (lambda: Player("minimax", evaluation=lambda *_: None)(Board()), TypeError, "must return a number"),
        (lambda: Player("minimax", evaluation=lambda *_: math.nan)(Board()), ValueError, "is nan"),
        (lambda: Player("hard", evaluation=max), ValueError, "only minimax and alphabeta"),
        (lambda: inarow.best_move("1212121"), ValueError, "the game is over: x won"),
        (lambda: inarow.best_move("4", time=-1), ValueError, "number of seconds"),
        (lambda: inarow.analyze("4", depth=0), ValueError, "depth is a whole number"),
        (lambda: inarow.solve(Board(), game="trinity"), ValueError, "one of connect4"),
        (lambda: inarow.solve_many("4453"), TypeError, "use solve"),
        (lambda: list(inarow.solve_many([4453])), TypeError, "not 4453"),
    ],
)
def test_mistakes_raise(mistake, kind, message):
    with pytest.raises(kind, match=message):
        mistake()


@pytest.mark.parametrize(
    "endless",
    [
        "inarow.solve('startpos', game='gomoku')",
        "inarow.analyze('h8', game='gomoku', time=1e6)",
        "inarow.best_move('h8', 'minimax:depth=20', game='gomoku')",
        "inarow.Player('minimax:depth=20', evaluation=lambda *_: 0)(inarow.Board())",
        "list(inarow.solve_many(['startpos'] * 9, game='gomoku'))",
        "inarow.match('minimax:depth=20', 'random')",
        "inarow.match(lambda board: [0 for _ in iter(int, 1) if 0], 'random', timeout=1e6)",
        "inarow.grade('minimax:depth=30', game='free:6x6:3', positions=100_000)",
    ],
)
def test_searches_let_other_threads_run_and_obey_ctrl_c(endless):
    program = f"""
import inarow, signal, threading, tqdm.auto
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, print, ["still running"]).start()
{endless}"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", program], text=True, **pipes) as child:
        try:
            assert child.stdout.readline() == "still running\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[1].endswith("KeyboardInterrupt\n")
        finally:
            child.kill()


def test_columns_may_count_from_0():
    assert Board("3302", columns_from=0).notation == "4413"
    assert inarow.best_move("010101", columns_from=0) == inarow.solve("010101", columns_from=0).best == "1"
    assert inarow.analyze("010101", depth=1, columns_from=0).line[0] == "1"
    assert [each.position for each in inarow.solve_many(["3344", "010101"], columns_from=0)] == ["4455", "121212"]
    with pytest.warns(UserWarning, match="counts columns from 0"):
        assert Board("3344\n010101\n", number=1).notation == "4455"
    with pytest.raises(ValueError, match=r"positions\[1\].*columns_from=0"):
        list(inarow.solve_many(["3344", "010101"]))
    with pytest.raises(ValueError, match="from 0 or from 1"):
        inarow.solve_many([], columns_from=2)


def test_an_analysis_marks_its_bounds():
    values = list(inarow.analyze("h8 i9 j6", game="renju", nodes=50_000).moves.values())
    assert (values[0].bound, values[-1].bound) == ("exact", "upper")
    assert str(values[-1]).startswith("at best ")


def test_a_solution_has_its_line_and_its_bounds():
    solution = inarow.solve("466721")
    assert (len(solution.line), solution.bounds) == (solution.plies, (6, 6))
    assert Board("466721" + "".join(solution.line)).winner == "x"
    for each in inarow.solve_many(["a1 a2 b1", "a1 a2 b1 b2 c1"], game="tictactoe", weak=True):
        assert Board(" ".join([each.position, *each.line]), "tictactoe").winner == "x"
    cut_short = inarow.solve("44", book=False, nodes=100)
    assert (cut_short.line, cut_short.bounds[0] < 1 < cut_short.bounds[1]) == ([], True)
    assert inarow.solve("a1 a2 b1 b2", game="tictactoe").bounds is None


def test_a_winner_that_was_proved_outlasts_the_limit():
    moves = "h8 i9 j6 i7 i8 j8 k7 k9 l10 l8 h9 h7 j10 g10 k6 g7 f7 g8 g9 f9 e10 h11 i12 f12 g11 k8 i6 h6 g5 f8 e9 e8"
    solution = inarow.solve(f"{moves} d7 l5 i10 k10 k12", game="renju", nodes=400_000)
    assert (solution.winner, solution.shortest) == ("o", False)
    assert solution.plies >= len(solution.line) > 0
