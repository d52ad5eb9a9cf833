"""Small games to import."""

WIPE_OUT = "f5d6c5f6e7f4g5e6e3"


def pgn(black="", white="", moves="f5 d6 c3", **tags):
    tags = {"Black": black, "White": white} | tags
    head = "".join(f'[{name} "{value}"]\n' for name, value in tags.items() if value)
    return f"{head or '[Event ' + chr(34) * 2 + ']'}\n{moves}\n\n"


def counts(imported):
    return imported.added, imported.known, imported.skipped
