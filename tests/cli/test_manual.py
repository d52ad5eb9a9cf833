"""The manual's page on the command line stays true to the commands."""

import re
from pathlib import Path

import typer

from outflank.cli.groups import root
from outflank.core.discovery import import_modules

PAGE = Path(__file__).parents[2] / "docs" / "command-line.md"


def commands(command, name):
    if not hasattr(command, "commands"):
        yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name} {word}")


def all_commands():
    import_modules("outflank.cli.commands")
    return dict(commands(typer.main.get_command(root), "outflank"))


def test_every_command_has_a_row_whose_options_exist():
    real = all_commands()
    rows = re.findall(r"^\| `(outflank(?: [a-z]+)+)(.*)", PAGE.read_text(encoding="utf-8"), re.M)

    assert sorted(name for name, _ in rows) == sorted(real)
    for name, row in rows:
        offered = {flag for it in real[name].params for flag in (*it.opts, *it.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", row)) <= offered, name
