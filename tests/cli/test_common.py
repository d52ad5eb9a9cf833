"""The tables that commands print."""

import sys

from outflank.cli.common import print_table


def test_a_table_lines_up_wide_letters_and_shows_control_characters(capsys):
    print_table(["Player", "Elo>"], [("山田", 5), ("a\x1b[2J", 1200)], title="Ratings")

    assert capsys.readouterr().out.splitlines() == [
        "Ratings",
        "",
        "  Player      Elo",
        " ─────────────────",
        "  山田          5",
        r"  a\x1b[2J   1200",
        "",
    ]


def test_a_terminal_folds_the_widest_column_and_a_pipe_does_not(capsys, monkeypatch):
    row = "champion:level=3,book=false", 1200
    monkeypatch.setenv("COLUMNS", "24")
    print_table(["Player", "Elo>"], [row])
    assert capsys.readouterr().out.splitlines()[3:] == ["  champion:level=3,book=false   1200", ""]

    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_table(["Player", "Elo>"], [row])
    assert capsys.readouterr().out.splitlines()[3:] == [
        "  champion:level   1200",
        "  =3,book=false",
        "",
    ]
