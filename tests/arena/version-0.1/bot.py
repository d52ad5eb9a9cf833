from helper import PLACE


class Bot:
    def choose(self, position, limit):
        return position.legal_moves[PLACE]
