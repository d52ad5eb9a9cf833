"""Othello positions that several tests play from."""

BLACK_MUST_PASS = "f5f6d3g5h5h4f7h6"
"""White then has c5 and e7."""

WHITE_NEVER_MOVES = "XO----OX" + "-" * 16 + "---XX---" * 2 + "-" * 16 + "XO------ X"
"""Black plays c1, c8 and f1, with a pass by White between each two."""

WIPE_OUT = "f5d6c5f6e7f4g5e6e3"
"""Over, 13 discs to 0."""
