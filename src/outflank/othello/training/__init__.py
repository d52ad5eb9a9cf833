"""Makes the champion's network and opening book, from its own games.

Start with `run`. Each of its rounds is `selfplay` from some `starts`, `fitting`, the `calibration`
of ProbCut, and `validation` against the best network so far. `book_building` comes last.
"""
