"""Tests that need PyTorch. Only scripts/checks/slow/learning.sh runs them."""

import re
import subprocess
import sys
import zlib

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env

import inarow.gymnasium


def test_maskable_ppo_learns_to_beat_random():
    torch.set_num_threads(1)
    games = make_vec_env(lambda: gymnasium.make("inarow/Connect4-v0", opponent="random"), n_envs=16, seed=1)
    model = MaskablePPO("MlpPolicy", games, n_steps=128, batch_size=256, learning_rate=1e-3, seed=1)
    before, _ = evaluate_policy(model, games, 400, deterministic=False)
    after, _ = evaluate_policy(model.learn(60_000), games, 400, deterministic=False)
    print(f"The mean reward went from {before:.2f} to {after:.2f}")
    assert before < 0.2 < 0.6 < after


def test_the_alphazero_example_learns(root):
    command = [sys.executable, root / "examples/alphazero.py", "--minutes", "1", "--positions", "300", "--games", "4"]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    alone = [float(share) for share in re.findall(r"the network keeps the result in ([\d.]+)%", output)]
    assert alone[-1] > alone[0] + 25, output


def test_the_five_in_a_row_trainer_goes_on_from_its_folder_and_its_weights_load(root, tmp_path):
    def train(rounds):
        terms = f"--folder={tmp_path}", f"--rounds={rounds}", "--games=300", "--nodes=300", "--afresh"
        command = [sys.executable, "-B", root / "examples/fit_five/train.py", *terms]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert "Round 1" in train(1)
    resumed = train(2)
    assert "Round 1" not in resumed
    # With nothing learned it is over five.
    assert float(re.search(r"surprise ([\d.]+) bits", resumed)[1]) < 3.5
    inarow.load_weights(tmp_path / "weights-2.bin")


def test_a_round_of_renju_alone_leaves_the_other_rules_weights(root, tmp_path):
    def sets(file):
        numbers = zlib.decompress(file.read_bytes().split(b"\n", 1)[1])
        size = len(numbers) // 3
        return [numbers[at : at + size] for at in range(0, len(numbers), size)]

    terms = f"--folder={tmp_path}", "--rounds=1", "--games=30", "--nodes=200", "--mix=renju"
    subprocess.run([sys.executable, "-B", root / "examples/fit_five/train.py", *terms], check=True)
    before, after = sets(root / "crates/engine/src/eval/five/weights.bin"), sets(tmp_path / "weights-1.bin")
    assert [one == other for one, other in zip(before, after, strict=True)] == [True, False, False]
