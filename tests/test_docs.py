"""Every Python example in the README and the docs runs, and prints what the page says it does.

A page's blocks run in order, as one script in an empty folder. A line `print(…)  # text` must print
that text, where `…` stands for anything.
"""

import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^( *)```python\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
PROMISE = re.compile(r"^print\(.*\)  +# (.+)$", re.MULTILINE)


def script_of(page):
    """The page's code, on the same lines as in the page, so that a traceback points there."""
    text, lines = page.read_text(encoding="utf-8"), []
    for block in BLOCK.finditer(text):
        lines += [""] * (text.count("\n", 0, block.start(2)) - len(lines))
        lines += [line.removeprefix(block[1]) for line in block[2].splitlines()]
    return "\n".join(lines)


PAGES = [page for page in [*ROOT.glob("README.md"), *ROOT.glob("docs/**/*.md")] if script_of(page)]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_examples_run(page, tmp_path):
    script = tmp_path / "example.py"
    script.write_text(script_of(page), encoding="utf-8")

    command = [sys.executable, "-X", "utf8", script]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=600)

    assert done.returncode == 0, done.stderr
    printed = iter(done.stdout.splitlines())
    for promise in PROMISE.findall(script_of(page)):
        pattern = ".*".join(map(re.escape, promise.split("…")))
        assert any(re.fullmatch(pattern, line) for line in printed), f"never printed: {promise}"
