import pytest

import inarow


def test_a_review_names_the_move_that_lost_the_game():
    review = inarow.review("4455667")
    assert [value.winner for value in review.values] == ["x"] * 3 + [inarow.solve("445").winner] + ["x"] * 4
    point = review.turning_points[-1]
    assert (point.ply, point.side, point.move, point.after) == (4, "o", "5", "x")
    assert inarow.solve("445" + point.best).winner == point.before
    assert (4, "5", True) in [(mistake.ply, mistake.move, mistake.proven) for mistake in review.mistakes]


def test_a_proof_is_written_checked_and_not_replaced_unasked(tmp_path):
    path = tmp_path / "proof.txt"
    solution = inarow.solve("4455", proof=path)
    proof = inarow.verify(path)
    assert (proof.game, proof.winner, proof.plies) == ("connect4", solution.winner, solution.plies)
    assert inarow.Board("4455" + "".join(proof.line)).winner == "x"
    with pytest.raises(ValueError, match="force=True"):
        inarow.solve("4455", proof=path)
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    with pytest.raises(ValueError, match=r"proof\.txt"):
        inarow.verify(path)
    with pytest.raises(ValueError, match="a limit ran out"):
        inarow.solve("startpos", game="drop:8x8:4", nodes=10, proof=tmp_path / "none.txt")
    assert list(tmp_path.iterdir()) == [path]


def test_a_gauntlet_pairs_only_its_runner_with_the_others(tmp_path):
    def first(board):
        return board.legal_moves()[0]

    result = inarow.match(first, "a=random", "b=random", gauntlet=True, rounds=2, table=tmp_path / "table.csv")
    assert result.games == 8
    assert [row.split(",")[0] for row in (tmp_path / "table.csv").read_text().splitlines()[1:]] == ["first", "a", "b"]
