"""A first run, on an empty compile cache."""

import io
import os
import subprocess
import sys
from functools import partial

import psutil
import pytest
from playwright.sync_api import expect

from outflank.core.game import GAMES, roster
from outflank.web.games.adapter import adapter
from outflank.web.jobs import compiler
from outflank.web.jobs.compiler import RULES, steps
from tests.processes import is_gone, wait_until
from tests.web.harness import Api, Server

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_come_first_and_the_strongest_player_last(game):
    names = [step.name for step in steps(game) if step.name not in adapter(game).tools()]

    assert (names[0], names[-1]) == (RULES, roster(game).analyst)
    assert roster(game).opponent in names


def test_the_explorer_is_made_ready_too():
    script = """if True:
        from outflank.othello.explorer.scan import fill_checkpoints, scan
        from outflank.web.jobs.compiler import steps

        next(step for step in steps("othello") if step.name == "the explorer").run()
        print(len(fill_checkpoints.signatures), len(scan.signatures))
    """
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"1", b"1"]


def test_where_the_cache_cannot_be_written_the_server_loads_what_its_children_compile(tmp_path):
    script = """if True:
        import time
        from outflank.native import cache
        from outflank.web.jobs.warmup import WARMUP

        with WARMUP.children():
            while not any(cache.root().glob("othello.rules-*/advance-*.nbc")):
                time.sleep(0.05)
        from outflank.othello import Board, rules

        Board()
        print(sum(rules.advance.stats.cache_hits.values()))
    """
    (tmp_path / "file").touch()
    env = os.environ | {"OUTFLANK_CACHE": str(tmp_path / "file" / "cache")}

    assert int(subprocess.check_output([sys.executable, "-c", script], env=env, timeout=120)) == 1


@pytest.mark.browser
def test_the_page_shows_progress_and_plays_while_children_compile(open_page, tmp_path):
    with Server(tmp_path / "home", env={"OUTFLANK_CACHE": str(tmp_path)}) as server:
        page = open_page(base_url=server.url)
        page.goto("/")
        expect(page.get_by_role("link", name="Play Othello")).to_be_visible()
        expect(page.locator("#warmup")).to_contain_text("First run: compiling")
        children = psutil.Process(server.process.pid).children()
        with Api(server) as api:
            assert api.reply(api.new_game("othello", "random"))["ply"] == 1
        assert len(children) == len(GAMES)
        expect(page.locator("#warmup")).to_be_visible()
        page.goto("/#/othello/new?vs=champion&side=white")  # stopping must not wait for this
        expect(page.locator(".status")).to_contain_text("is thinking")

    wait_until(lambda: all(map(is_gone, children)), 10)


@pytest.mark.parametrize(
    ("opened", "order"),
    [("", "o1 o2 s1 s2 o3"), ("stratego", "o1 s1 s2 o2 o3"), ("othello", "o1 o2 o3")],
)
def test_a_child_helps_first_with_the_game_that_is_open(opened, order, monkeypatch):
    def three_steps(game):
        names = f"{game[0]}1", f"{game[0]}2", f"{game[0]}3"
        return [compiler.Step(it, it, partial(ran.append, it), "3" in it) for it in names]

    ran = []
    monkeypatch.setattr(compiler, "steps", three_steps)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{opened}\n" * 3))
    monkeypatch.setattr("numba.core.event.register", lambda *_: None)
    compiler._fill_cache("othello")
    assert ran == order.split()
