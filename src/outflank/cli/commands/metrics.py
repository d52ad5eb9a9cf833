"""`outflank othello metrics`: what the evaluation sees in a position."""

from outflank.cli.common import Input, Json, print_json, print_table, warn
from outflank.cli.groups import TAKES_BOARD, othello


@othello.command(context_settings=TAKES_BOARD)
def metrics(source: Input, as_json: Json = False) -> None:
    """Measure each position of INPUT: discs, squares, mobility, stability, frontier and more."""
    from outflank.othello.classic.scale import describe_score
    from outflank.othello.formats import read_boards
    from outflank.othello.metrics import measure

    for board in read_boards(source, warn=warn):
        measured = measure(board)
        if as_json:
            print_json(measured.as_json())
            continue
        black, white = measured.shares
        print(board)
        print_table(
            ("Metric", "Black>", "White>", f"For {board.turn.name.title()}>"),
            (
                (name, black[name].amount, white[name].amount, describe_score(score))
                for name, score in measured.scores.items()
            ),
        )
        for side, shares, placements in zip(
            ("Black", "White"), measured.shares, measured.stable_if_placed, strict=True
        ):
            print(f"{side}'s stable discs: {' '.join(shares['stability'].squares) or 'none'}")
            print(f"{side}'s wedges: {' '.join(shares['wedges'].squares) or 'none'}")
            print(f"{side} would be stable on: {' '.join(placements) or 'no empty square'}")
        print()
