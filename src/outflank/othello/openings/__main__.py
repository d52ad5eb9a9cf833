"""Make the list of balanced openings that ships, with the champion as its judge."""

from itertools import islice

from outflank.othello.openings.balanced import COUNT, FILE, MARGINS, find_openings
from outflank.othello.roster import player

if __name__ == "__main__":
    found = find_openings(player("champion:threads=1,book=false"), MARGINS, seed=0)
    FILE.write_text("".join(f"{board.transcript()}\n" for board in islice(found, COUNT)))
