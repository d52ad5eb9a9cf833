"""The scale of the classic players' scores: points, with a finished game beyond any estimate."""

UNITS = 100
"""Kernels count in whole hundredths of a point."""
WIN = 1_000_000
"""A finished game is worth this many points plus its margin in discs; a draw is worth 0."""
MAX_WEIGHT = 100


def describe_score(score: float | None) -> str:
    """Write any Othello player's score for a person: `+3.5`, or `wins by 12`."""
    if score is None:
        return ""
    if abs(score) >= WIN:
        return f"{'wins' if score > 0 else 'loses'} by {abs(score) - WIN:.0f}"
    return f"{round(score, 2):+g}" if round(score, 2) else "0"
