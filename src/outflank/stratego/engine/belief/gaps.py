"""What the empty places of a short army say of the pieces among them."""

from outflank.native.kernels import inline, subroutine
from outflank.stratego.engine.features.belief import Gaps, PieceFeatures
from outflank.stratego.engine.numbering import pieces_of, place_of
from outflank.stratego.rules import NOBODY, State

_LONGEST_SHORT_ARMY = 10
_FIRST_LAKE_FILE = 2  # from the edge; the next is one too


@inline
def _note_piece(gaps: Gaps, state: State, side: int, place: int) -> None:
    row, file = place // 10, place % 10
    inward = min(file, 9 - file)
    gaps.place[row, inward] = 1
    gaps.screened = _FIRST_LAKE_FILE <= inward <= _FIRST_LAKE_FILE + 1
    left, right, level, behind = file == 0, file == 9, 1, 0
    for other in pieces_of(side):
        if state.rank[other] == NOBODY or place_of(other) == place:
            continue
        rows, files = place_of(other) // 10 - row, other % 10 - file
        steps = abs(rows) + abs(files)
        if steps == 1:
            gaps.beside[rows + 1] += 1
        elif steps == 2 and abs(rows) == 1:
            gaps.at_corners[(rows + 1) // 2] += 1
        gaps.company += (steps <= 2) / 3
        gaps.screened = max(gaps.screened, files == 0 and rows > 0)
        left, right = left or (rows == 0 and files < 0), right or (rows == 0 and files > 0)
        level, behind = level + (rows == 0), behind + (rows < 0)
    gaps.flanked, gaps.rearmost = (int(left) + int(right)) / 2, (behind == 0) / level


@subroutine
def note_gaps(pieces: list[PieceFeatures], state: State, side: int) -> bool:
    """Tell whether a side's army is short, and if so fill in its pieces' `gaps`."""
    count = 0
    for piece in pieces_of(side):
        count += state.rank[piece] != NOBODY
    if count > _LONGEST_SHORT_ARMY:
        return False
    for piece in pieces_of(side):
        if state.rank[piece] != NOBODY:
            _note_piece(pieces[piece].gaps, state, side, place_of(piece))
    return True
