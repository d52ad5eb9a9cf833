"""The built wheel works by itself, away from the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.web.harness import Api, Server

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """The command, from an environment that borrows only the dependencies from this one."""
    home = tmp_path_factory.mktemp("install") / "Zoë's jeux de société"
    venv.create(home)
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    python = Path(paths["scripts"], "python")
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index"]
    subprocess.run([*pip, wheel], check=True, capture_output=True)
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    where = [python, "-X", "utf8", "-c", "import outflank; print(outflank.__file__)"]
    assert subprocess.check_output(where, cwd=home, encoding="utf-8").startswith(str(home))
    return Path(paths["scripts"], "outflank")


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """The setting for a compile cache that starts empty."""
    return {"OUTFLANK_CACHE": str(tmp_path_factory.mktemp("cache"))}


def test_the_wheel_holds_every_file_and_its_weights_are_small(wheel):
    packed = {each.filename: each.file_size for each in ZipFile(wheel).infolist()}
    sources = (ROOT / "src").rglob("*.*")
    wanted = {
        path.relative_to(ROOT / "src").as_posix() for path in sources if path.suffix != ".pyc"
    }
    assert wanted <= packed.keys()
    assert 0 < sum(size for name, size in packed.items() if name.endswith(".npz")) < 25e6


def test_two_first_runs_at_once_play_both_games(installed, cache, tmp_path):
    matches = [("othello", "greedy")] * 2 + [("stratego", "random")]
    runs = [
        subprocess.Popen(
            [installed, "match", game, player, "random", "--games", "2", "--jobs", "1", "--json"],
            cwd=tmp_path,
            env=os.environ | cache,
            stdout=subprocess.PIPE,
        )
        for game, player in matches
    ]
    for run in runs:
        summary = json.loads(run.communicate(timeout=600)[0].splitlines()[-1])
        assert summary["wins"] + summary["draws"] + summary["losses"] == 2
        assert summary["faults"] == [0, 0]


def test_the_page_plays_both_games_and_nothing_is_written_to_the_install(
    installed, cache, tmp_path
):
    def contents():
        files = installed.parents[1].rglob("*")
        return {it: it.stat().st_mtime for it in files if it.is_file() and it.suffix != ".pyc"}

    before = contents()
    server = Server(tmp_path / "home", program=[installed], cwd=tmp_path, env=cache)
    with server, Api(server) as api:
        for path in ("", "main.js", "views/stratego/view.js", "css/board.css"):
            assert api.get(f"{server.url}/{path}").is_success
        for game in ("othello", "stratego"):
            assert api.reply(api.new_game(game, "random"))["ply"] == 1
    assert contents() == before


def test_help_and_import_do_not_load_numba():
    script = (
        "import sys, outflank; from outflank.core.discovery import import_modules; "
        "import_modules('outflank.cli.commands'); print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
