import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

from inarow import Board

FORMAT_1_PICKLE = (
    b"\x80\x02cinarow\nBoard\nq\x00)\x81q\x01K\x01X\x07\x00\x00\x00trinityq\x02X\x05\x00\x00\x00f1 g1q\x03\x87q\x04b."
)


def test_play_and_undo():
    board = Board("121212")
    assert (board.turn, board.winner, board.legal_moves()) == ("x", None, list("1234567"))
    assert board.after("1").winner == "x"
    assert board.after("1").legal_moves() == []
    board.play("3")
    assert (board.undo(), board) == ("3", Board("121212"))
    with pytest.raises(IndexError, match="no move to undo"):
        Board().undo()


def test_trinity_has_double_turns_and_the_referees_draw():
    assert [Board(moves, "trinity").turn for moves in ("f1", "f1 g1", "f1 g1 d1")] == ["o", "o", "x"]
    start = "xxxoooxxo/xxooxxxxo/xoxx1oooo/ooxoxoxxx/oxxxxooxx/oxoxoxoxx/xxoxooxxo/xxoxxoxox/ooooxxooo x 0 2"
    board = Board(f"{start} moves {'e3 b3 e7 e1 e2 a3 ' * 4} e3 b3 e7", "trinity")
    assert (board.winner, board.legal_moves(), board.legal_actions()) == ("draw", [], [])


def test_arrays_are_top_row_first_for_both_players():
    expected = np.zeros((6, 7), np.int8)
    expected[5, 0], expected[4, 0], expected[5, 6] = 1, -1, 1
    board = Board("117")
    assert board.to_numpy().dtype == np.int8
    assert board.to_numpy().flags.writeable
    assert np.array_equal(board.to_numpy(), expected)
    assert np.array_equal(board.to_numpy("o"), -expected)
    assert board.cells[4:] == ("o......", "x.....x")
    assert Board.from_numpy(expected.astype(float)).position == "7/7/7/7/o6/x5x o"


def test_every_form_reads_back(boards):
    for board in boards:
        state = {"turn": board.turn, "phase": board.phase, "placements_left": board.placements_left}
        assert Board.from_numpy(board.to_numpy(), board.game, **state).position == board.position
        assert pickle.loads(pickle.dumps(board)) == copy.deepcopy(board) == eval(repr(board)) == board
        assert [board.move_of(action) for action in board.legal_actions()] == board.legal_moves()
        assert [board.action_of(move) for move in board.legal_moves()] == board.legal_actions()


def test_pickles_have_a_version():
    assert pickle.loads(FORMAT_1_PICKLE) == Board("f1 g1", "trinity")
    with pytest.raises(ValueError, match="pickled in format 2"):
        pickle.loads(FORMAT_1_PICKLE.replace(b"K\x01", b"K\x02"))


def test_actions_count_from_0_and_moves_from_1():
    assert Board().move_of(np.int64(0)) == "1"
    assert [Board(game="trinity").move_of(action) for action in (5, 80, 81)] == ["f1", "i9", "pass"]
    with pytest.raises(TypeError, match="move_of"):
        Board().play(3)


def test_a_board_draws_itself(boards):
    board = boards[-1]
    stones = "".join(board.cells)
    fills = [circle.get("fill") for circle in ElementTree.fromstring(board._repr_svg_()).findall("{*}circle")]
    assert (fills.count("#d92f3c"), fills.count("#f7c531")) == (stones.count("x"), stones.count("o"))
    assert str(Board("b2", "tictactoe")) == "   a b c\n 1 . . .\n 2 . x .\n 3 . . .\no to move"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Board("4444444"), "move 7: column 4 is full"),
        (lambda: Board().play("0"), "columns count from 1"),
        (lambda: Board(game="chess"), "unknown game 'chess'"),
        (lambda: Board().move_of(-1), "0 to 6, not -1"),
        (lambda: Board().to_numpy("red"), "a side is 'x' or 'o'"),
        (lambda: Board.from_numpy(np.zeros((7, 6))), r"shape \(6, 7\), not \(7, 6\)"),
        (lambda: Board.from_numpy(np.full((6, 7), 2)), r"array\[0, 0\] is 2"),
        (lambda: Board.from_numpy(Board("44").to_numpy()[::-1]), "has nothing under it"),
        (lambda: Board.from_numpy(Board("4").to_numpy("o")), "give turn"),
        (lambda: Board.from_numpy(np.zeros((9, 9)), "trinity"), "needs turn, phase"),
    ],
)
def test_mistakes_are_value_errors_that_name_the_cause(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()


def test_files_and_pictures_are_positions(root, boards):
    assert Board(str(boards[3]), boards[3].game).position == boards[3].position
    database = root / "tests/data/games/database.rif"
    assert Board(database, number=1) == Board(str(database), number=1) == Board("h8h9i10", "renju")
    assert Board(database.read_text(), number=2) == Board("a1 o15 pass b2", "gomoku-exact")
    with pytest.warns(UserWarning, match="move 3: h8 is taken; what comes before that is kept"):
        assert Board("(;GM[4];B[hh];W[ii];B[hh])").moves == ("h8", "i9")
    with pytest.raises(ValueError, match="there is no game 3"):
        Board(database, number=3)
