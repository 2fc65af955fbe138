import pytest

import inarow


def centred(board, side, sense=-0.2, idle=3):
    assert isinstance(idle, int)
    return sense * board.evaluate("windows", side)


def test_an_evaluation_is_improved_and_the_tuning_resumes(tmp_path):
    player = inarow.Player("alphabeta:depth=1", evaluation=centred)
    ranges, out = {"sense": (-1, 1), "idle": (0, 9)}, tmp_path / "tuning.jsonl"
    tuned = inarow.tune(player, ranges, games=40, test_games=20, seed=1, out=out, plot=tmp_path / "plot.svg")
    assert tuned.values["sense"] > 0
    assert tuned.gain
    assert "sense = " in (tmp_path / "plot.svg").read_text()
    out.write_text("".join(out.read_text().splitlines(keepends=True)[:25]))
    assert inarow.tune(player, ranges, out=out, resume=True).details == tuned.details


def test_a_function_whose_numbers_do_not_matter_gains_nothing():
    def first(board, idle=1.5):
        return board.legal_moves()[0]

    tuned = inarow.tune(first, {"idle": (0, 2)}, game="tictactoe", games=6, test_games=6)
    assert (tuned.values, tuned.elo, tuned.gain) == ({"idle": 1.5}, 0, False)


@pytest.mark.parametrize(
    ("ranges", "message"),
    [
        (None, "needs ranges"),
        ({"speed": (0, 1)}, "no argument speed"),
        ({"sense": 1}, r"is \(low, high\)"),
        ({"sense": (0, 1)}, "outside 0 to 1"),
    ],
)
def test_bad_ranges_are_refused(ranges, message):
    with pytest.raises(ValueError, match=message):
        inarow.tune(inarow.Player("alphabeta", evaluation=centred), ranges)
