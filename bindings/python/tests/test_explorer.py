import pytest

import inarow


def test_it_joins_orders_of_moves_and_mirror_images(tmp_path):
    (tmp_path / "games.txt").write_text("1212121\n7676767\n1213\n", "utf-8")
    (tmp_path / "notes.txt").write_text("no game", "utf-8")
    with pytest.warns(UserWarning, match=r"notes\.txt"):
        explorer = inarow.Explorer(tmp_path)
    assert explorer.records == {"connect4": 3}
    found = explorer.explore("767")
    assert [(move.move, move.games, move.x_wins) for move in found.moves] == [("6", 2, 2), ("5", 1, 0)]
    assert found.moves[0].winner is not None
    example = found.examples[1]
    assert inarow.Board(example.file, number=example.number).notation == "7676767"


def test_a_library_has_its_moves_valued(root):
    library = root / "tests/data/records/renlib-tree.lib"
    assert inarow.Board(library).moves == ("h8", "h9", "j8", "g7", "i6")
    found = inarow.explore("h8", library, nodes=2000)
    assert (found.game, found.games, found.moves[0].move) == ("renju", 0, "h9")
    assert found.moves[0].library_moves >= 4
    assert found.moves[0].value is not None
    with pytest.raises(ValueError, match="missing"):
        inarow.explore(games=root / "missing.sgf")
