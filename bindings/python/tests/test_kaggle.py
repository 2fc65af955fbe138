import json
import subprocess
import sys
import time

import numpy as np
import pytest

import inarow
from inarow import Board, kaggle

COUNTING_AGENT = """
import beside

seen = []

def helper():
    raise AssertionError("the last function is the agent")

def act(obs, config=None):
    assert not seen or seen[-1] + 2 == obs.step, "the globals are of another game"
    assert seen or obs.step < 2
    seen.append(obs.step)
    return beside.first_open(obs.board, config.columns)
"""


def forfeits(result):
    return [each["forfeits"] for each in result.details["players"]]


@pytest.fixture
def agent_file(tmp_path):
    (tmp_path / "beside.py").write_text("def first_open(board, columns):\n    return board[:columns].index(0)\n")
    (tmp_path / "agent.py").write_text(COUNTING_AGENT, "utf-8-sig")
    return tmp_path / "agent.py"


def test_a_file_is_run_afresh_for_each_game_and_side(agent_file):
    player = kaggle.player(str(agent_file))
    result = inarow.match(player, player, games=20, seed=1, concurrency=2)
    assert (forfeits(result), result.details["players"][0]["name"]) == ([0, 0], "agent.py #1")
    for _ in range(2):
        board = Board()
        while not board.winner:
            board.play(player(board))


SETS_ITSELF_UP = """
MARK = 1

def agent(obs, config):
    global MARK, order
    if {is_first_turn}:
        MARK = obs.mark
        order = list(range(config.columns))
    assert MARK == obs.mark
    return next(column for column in order if obs.board[column] == 0)
"""

KEEPS_ITS_OWN_BOARD = """
answers = []

def agent(obs, config):
    if answers and not all(obs.board[cell] == obs.mark for cell in answers):
        print("lost track")
    column = obs.board[:7].index(0)
    answers.append(max(cell for cell in range(column, 42, 7) if obs.board[cell] == 0))
    return column
"""


def leftmost(obs, config):
    return obs.board[: config.columns].index(0)


@pytest.mark.parametrize("is_first_turn", ["obs.step < 2", "sum(obs.board) < 2"])
@pytest.mark.parametrize("is_file", [True, False])
def test_an_agent_that_sets_itself_up_on_its_first_turn_plays_and_is_graded(is_first_turn, is_file, tmp_path):
    source = SETS_ITSELF_UP.format(is_first_turn=is_first_turn)
    (tmp_path / "agent.py").write_text(source)
    names = {}
    exec(source, names)
    agent = kaggle.player(tmp_path / "agent.py") if is_file else names["agent"]
    for openings in (None, ["7/7/7/7/3o3/2oxx2 x", "7/7/7/7/3o3/2oxxx1 o moves 7"]):
        result = inarow.match(agent, "alphabeta:depth=1", games=4, seed=1, openings=openings)
        assert (forfeits(result), result.distinct) == ([0, 0], 4)
    grades, expected = (inarow.grade(each, game="drop:5x4:4", positions=12) for each in (agent, leftmost))
    assert (grades.kept, grades.best) == (expected.kept, expected.best)
    assert grades.kept > 0


def test_a_file_that_follows_its_own_moves_is_shown_no_others(tmp_path, capsys):
    (tmp_path / "agent.py").write_text(KEEPS_ITS_OWN_BOARD)
    assert forfeits(inarow.match(kaggle.player(tmp_path / "agent.py"), "random", games=6, seed=1)) == [0, 0]
    assert capsys.readouterr().out == ""


def test_a_lead_in_is_not_on_the_clock():
    steps = []

    def agent(obs, config):
        steps.append(obs.step)
        time.sleep(1.5 if steps == [0] else 0)
        return leftmost(obs, config)

    result = inarow.match(kaggle.player(agent, overage=60), "random", games=2, openings=["4455"], clock="1s+0s")
    assert (steps[:2], forfeits(result)) == ([0, 4], [0, 0])


def test_none_is_column_0():
    assert kaggle.player(lambda obs: None)(Board()) == "1"
    assert "returned None, but" in str(inarow.match(lambda obs, config: None, "random", games=2, openings=["111111"]))


def test_what_only_kaggle_has_says_what_to_do():
    for call in (kaggle.player, kaggle.agent, inarow.grade, lambda name: inarow.match(leftmost, name)):
        with pytest.raises(ValueError, match=r"pass kaggle_environments\.envs"):
            call("negamax")
    assert kaggle.player("random")(Board()) in Board().legal_moves()
    with pytest.raises(ValueError, match=r"4 to 16 columns.*change the configuration"):
        kaggle.agent("easy")({"board": [0] * 100, "mark": 1}, {"rows": 5, "columns": 20, "inarow": 5})


def test_a_bad_file_names_the_cause(agent_file):
    with pytest.raises(FileNotFoundError):
        kaggle.player(agent_file.with_name("missing.py"))
    agent_file.write_text("def agent(:")
    with pytest.raises(SyntaxError):
        kaggle.player(agent_file)
    agent_file.write_text("depth = 3")
    assert "defines no function" in str(inarow.match(kaggle.player(agent_file), "random", games=2))
    with pytest.raises(ValueError, match="drop games"):
        inarow.match(kaggle.player(agent_file), "random", game="trinity")


def test_an_agent_with_a_default_is_told_what_to_do():
    def agent(obs, config=None):
        return obs.board[: config.columns].index(0)

    assert "pass inarow.kaggle.player(agent)" in str(inarow.match(agent, "random", games=2))
    assert forfeits(inarow.match(kaggle.player(agent), "random", games=2)) == [0, 0]


def test_attributes_and_keys_stay_in_step():
    config = kaggle.configuration(Board())
    config.depth, config["width"], config.rows = 3, 4, 5
    assert (config["depth"], config.width, config["rows"]) == (3, 4, 5)


def test_a_numpy_integer_is_taken_with_a_warning():
    with pytest.warns(UserWarning, match="int64, which Kaggle would refuse"):
        assert kaggle.player(lambda obs: np.int64(2))(Board()) == "3"


def test_a_slow_move_draws_on_the_overage():
    left = []

    def agent(obs, config):
        left.append(obs.remainingOverageTime)
        time.sleep(0.2 if obs.step < 10 else 0)
        return obs.board[:7].index(0)

    def play(**clock):
        return inarow.match(kaggle.player(agent, **clock), "random", games=2, seed=1, time=0.01, margin=0)

    assert play().details["reasons"] == {"time": 2}
    left.clear()
    assert forfeits(play(overage=60, act_timeout=0.05)) == [0, 0]
    assert (left.count(60), left[1] <= 59.85) == (2, True)
    assert play(overage=0.1, act_timeout=0.05).details["reasons"] == {"time": 2}


PLAY_A_SUBMISSION = """
import importlib.util, json
assert importlib.util.find_spec("inarow") is None
for game in range(2):
    names = {}
    exec(open("submission.py").read(), names)
    agent = [value for value in names.values() if callable(value)][-1]
    observation = {"board": [0] * 35 + [1, 1, 1, 0, 0, 2, 2], "mark": 2, "remainingOverageTime": 60}
    print(json.dumps(agent(observation, {"rows": 6, "columns": 7, "inarow": 4, "actTimeout": 2})))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Kaggle runs Linux")
def test_a_submission_plays_where_inarow_is_not_installed(tmp_path):
    def python(*arguments):
        return subprocess.run([sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False)

    assert "unknown player" in python("-m", "inarow.kaggle", "submission.py", "--player", "nobody").stderr
    assert python("-m", "inarow.kaggle", "submission.py", "--player", "perfect").stderr.startswith("Wrote")
    assert "--force" in python("-m", "inarow.kaggle", "submission.py").stderr
    played = python("-I", "-S", "-c", PLAY_A_SUBMISSION)
    assert [json.loads(line) for line in played.stdout.split()] == [3, 3], played.stderr
