"""Writes a submission for Kaggle's ConnectX: one file that runs where inarow is not installed."""

import argparse
import base64
import hashlib
import lzma
import re
import sys
from pathlib import Path

from .. import _native
from .._search import Player

# The start of a 64-bit ELF file, and the two bytes at offset 18 that say x86-64.
ELF = b"\x7fELF\x02"
X86_64 = b"\x3e\x00"
TEMPLATE = Path(__file__).with_name("_submission.py")


def submission(player: str, engine: bytes) -> str:
    values = {
        "PLAYER": player,
        "ENGINE_NAME": f"inarow_{hashlib.sha256(engine).hexdigest()[:16]}._native",
        "ENGINE": base64.b64encode(lzma.compress(engine, preset=2)).decode(),
    }
    template = TEMPLATE.read_text("utf-8")
    return re.sub(r'^(\w+) = ""$', lambda line: f"{line[1]} = {values[line[1]]!r}", template, flags=re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m inarow.kaggle", description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE", help="the submission to write, such as submission.py")
    parser.add_argument("--player", default="perfect", help="a built-in player, with its options [default: perfect]")
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    arguments = parser.parse_args()
    try:
        Player(arguments.player)
        engine = Path(_native.__file__).read_bytes()
        if not engine.startswith(ELF) or engine[18:20] != X86_64:
            raise ValueError("Kaggle runs x86-64 Linux: install inarow and run this there, as in a Kaggle notebook")
        text = submission(arguments.player, engine)
        _native.write_file(arguments.file, text.encode(), arguments.force, [TEMPLATE, _native.__file__])
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    glibc = max(map(int, re.findall(rb"GLIBC_2\.(\d+)", engine)), default=None)
    needs = "x86-64 Linux" + ("" if glibc is None else f" with glibc 2.{glibc} or later")
    print(f"Wrote {arguments.file}, {len(text) / 1e6:.1f} MB. It needs {needs}.", file=sys.stderr)


if __name__ == "__main__":
    main()
