import random

import numpy as np
import pytest
from pettingzoo.classic.connect_four.connect_four import env as connect_four_v3
from pettingzoo.test import api_test, seed_test

import inarow
from inarow import Board, kaggle
from inarow.pettingzoo import env, raw_env


def test_a_kaggle_agent_sees_what_kaggle_shows():
    seen = []

    def agent(observation, configuration):
        seen.append((observation.board, observation["mark"], observation.step, configuration.columns))
        return 6

    assert [kaggle.player(agent)(Board(moves)) for moves in ("1", "11")] == ["7", "7"]
    assert seen == [([0] * 35 + [1] + [0] * 6, 2, 1, 7), ([0] * 28 + [2] + [0] * 6 + [1] + [0] * 6, 1, 2, 7)]
    assert kaggle.player(lambda observation: observation.mark)(Board()) == "2"


def test_a_kaggle_agent_plays_a_match_unchanged():
    def leftmost(observation, configuration):
        return next(column for column in range(configuration.columns) if observation.board[column] == 0)

    result = inarow.match(leftmost, kaggle.agent("medium", seed=1), games=20, seed=1)
    assert (result.stronger, [each["forfeits"] for each in result.details["players"]]) == ("medium", [0, 0])


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "perfect"])
def test_our_levels_are_kaggle_agents(level):
    observation = {"board": [0] * 35 + [1, 1, 1, 0, 0, 2, 2], "mark": 2}
    assert kaggle.agent(level, time=0.05)(observation, {"rows": 6, "columns": 7, "inarow": 4}) == 3


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_own_checks_pass(game):
    api_test(env(game), num_cycles=300)
    seed_test(lambda: env(game), num_cycles=50)


def test_connect_four_equals_pettingzoos():
    ours, theirs, chance = env(), connect_four_v3(), random.Random(1)
    for _ in range(200):
        ours.reset(), theirs.reset()
        for agent in theirs.agent_iter():
            assert (ours.agent_selection, ours.last()[1:]) == (agent, theirs.last()[1:])
            for side in theirs.agents:
                np.testing.assert_equal(ours.observe(side), theirs.observe(side))
            is_over, mask = theirs.terminations[agent], theirs.observe(agent)["action_mask"]
            action = None if is_over else chance.choice(np.flatnonzero(mask).tolist())
            ours.step(action), theirs.step(action)
        assert ours.agents == []


def test_trinity_shows_double_turns_and_the_phase():
    trinity = env("trinity")
    trinity.reset()
    seen = []
    for move in ("f1", "g1", "d1"):
        planes = trinity.observe(trinity.agent_selection)["observation"]
        seen.append((trinity.agent_selection, planes[0, 4, :2].tolist(), planes[0, :3, 2].tolist(), planes[0, 0, 3]))
        trinity.step(trinity.unwrapped.board.action_of(move))
    assert seen == [
        ("player_0", [1, 0], [0, 0, 1], 0),
        ("player_1", [0, 1], [1, 0, 0], 1),
        ("player_1", [0, 1], [1, 0, 0], 0),
    ]
    assert planes[:, :, 4:].sum(axis=(0, 1)).tolist() == [4, 4, 5]


def test_completing_the_opponents_line_on_a_sabotage_cell_loses():
    trinity = env("trinity")
    trinity.reset(options={"position": "9/9/9/oooo5/9/9/9/9/9 x 1 1"})
    trinity.step(trinity.unwrapped.board.action_of("e4"))
    assert trinity.rewards == {"player_0": -1, "player_1": 1}


def test_the_bare_environment_draws_pixels():
    bare = raw_env(render_mode="rgb_array")
    bare.reset(options={"position": "45"})
    pixels = bare.render()
    assert (pixels.dtype, pixels.shape) == (np.uint8, (6 * 72, 7 * 72, 3))
    assert [bytes(pixels[-36, 36 + 72 * column]).hex() for column in (2, 3, 4)] == ["eef2fb", "d92f3c", "f7c531"]
