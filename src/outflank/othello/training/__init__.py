"""Makes the champion's network and opening book, from its own games.

Start with `run`. Each of its rounds is `selfplay`, `fitting`, the `calibration` of ProbCut, and a
`match` against the round before. `book_building` comes last.
"""
