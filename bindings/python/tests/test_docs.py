import re
import subprocess
import sys
from importlib.metadata import metadata

import pytest


@pytest.mark.parametrize("page", ["docs/python.md", "docs/guide.md", "docs/jobs.md", "bindings/python/README.md"])
def test_the_documented_examples_run(page, root, tmp_path):
    """A page's examples run in order as one program. One that opens with a file's name is written to that file."""
    examples = re.findall(r"^```python\n(.*?)^```", (root / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    program = ""
    for example in examples:
        if name := re.match(r"# (\w+\.py)\n", example):
            (tmp_path / name[1]).write_text(example, "utf-8")
            compile(example, name[1], "exec")
        else:
            program += example
    assert "import inarow" in program
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


def test_the_wheels_description_stands_alone():
    description = metadata("inarow")["Description"]
    assert "import inarow" in description
    assert not re.findall(r"\]\((?!https://)|[A-Z]+_URL", description)
