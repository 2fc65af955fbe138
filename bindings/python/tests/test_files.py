"""Every call that writes a file, against a file that exists, against its own input, and killed as it writes."""

import signal
import subprocess
import sys

import pytest

import inarow
from inarow import Dataset

PRECIOUS = b"4453\n44\n"
# The real engine would take seconds to compress.
SUBMIT = """
import runpy, sys
inarow._native.__file__ = "engine.so"
sys.argv[1:] = [{path!r}] + ["--force"] * {force}
runpy.run_module("inarow.kaggle", run_name="__main__")
"""
ENGINE = b"\x7fELF\x02".ljust(18, b"\0") + b"\x3e\0"
WRITERS = {
    "save": "inarow.dataset(20, 'tictactoe').save({path!r}, force={force})",
    "dataset": "inarow.dataset(20, 'tictactoe', out={path!r}, force={force})",
    "match out": "inarow.match('random', 'random', games=40, out={path!r}, force={force})",
    "match csv": "inarow.match('random', 'random', games=40, csv={path!r}, force={force})",
    "match report": "inarow.match('random', 'random', games=40, report={path!r}, force={force})",
    "submission": SUBMIT,
}
# The system kills a process at the moment when a file of its own grows past the limit.
DIE_IN_MID_WRITE = """
import resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, ({most}, {most}))
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a process is killed by a limit of Linux")


def write(writer, path, *, force, most_bytes=None):
    limit = "" if most_bytes is None else DIE_IN_MID_WRITE.format(most=most_bytes)
    program = f"import inarow\n{limit}\n{WRITERS.get(writer, writer).format(path=str(path), force=force)}"
    return subprocess.run(
        [sys.executable, "-Bc", program], cwd=path.parent, capture_output=True, text=True, check=False
    )


@pytest.fixture
def path(tmp_path):
    (tmp_path / "engine.so").write_bytes(ENGINE)
    (tmp_path / "file").write_bytes(PRECIOUS)
    return tmp_path / "file"


@pytest.mark.parametrize("writer", WRITERS)
def test_a_file_is_replaced_only_by_force_and_only_whole(writer, path):
    refused = write(writer, path, force=False)
    assert (refused.returncode, path.read_bytes()) == (1, PRECIOUS)
    assert "force" in refused.stderr.splitlines()[-1]
    assert write(writer, path, force=True, most_bytes=100).returncode == -signal.SIGXFSZ
    assert path.read_bytes() == PRECIOUS
    assert write(writer, path, force=True).returncode == 0
    assert path.stat().st_size > 100


@pytest.mark.parametrize("output", ["out", "csv", "report"])
def test_a_match_never_replaces_its_openings(output, path):
    with pytest.raises(ValueError, match=path.name):
        inarow.match("random", "random", games=2, openings=path, force=True, **{output: path})
    assert path.read_bytes() == PRECIOUS


@pytest.mark.parametrize("output", ["out", "csv", "report"])
def test_a_match_never_replaces_an_agent(output, path):
    agent = inarow.kaggle.player(path)
    with pytest.raises(ValueError, match=path.name):
        inarow.match(agent, "random", games=2, force=True, **{output: path})
    assert path.read_bytes() == PRECIOUS


def test_a_submission_never_replaces_the_engine_that_it_carries(path):
    engine = path.with_name("engine.so")
    assert "also an input" in write("submission", engine, force=True).stderr
    assert engine.read_bytes() == ENGINE


def test_a_dataset_is_not_lost_to_a_part_of_itself_or_to_a_killed_resume(tmp_path):
    path = tmp_path / "data.npz"
    whole = inarow.dataset(20, "tictactoe", out=path)
    with pytest.raises(ValueError, match="force"):
        Dataset.load(path)[:5].save(path)
    resume = "inarow.dataset(400, out={path!r}, resume=True)"
    assert write(resume, path, force=False, most_bytes=path.stat().st_size).returncode == -signal.SIGXFSZ
    assert Dataset.load(path) == whole


def test_weights_are_loaded_once_and_only_if_whole(root, tmp_path):
    sample = root / "tests/data/weights-v2.bin"
    (tmp_path / "cut.bin").write_bytes(sample.read_bytes()[:-10])
    with pytest.raises(ValueError, match=r"cut\.bin.*damaged or cut short"):
        inarow.load_weights(tmp_path / "cut.bin")
    script = "import inarow, sys; inarow.load_weights(sys.argv[1]); print('loaded'); inarow.load_weights(sys.argv[1])"
    run = subprocess.run([sys.executable, "-c", script, sample], capture_output=True, text=True)
    assert run.stdout.split() == ["loaded"]
    assert "only once" in run.stderr
