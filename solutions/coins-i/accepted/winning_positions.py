# A position is won when some move leaves the opponent a lost one.
class Solution:
    def firstWillWin(self, n: int) -> bool:
        # Marking the position before 0 as won keeps the mover from taking a missing coin.
        wins, previous = False, True
        for _ in range(n):
            wins, previous = not (wins and previous), wins
        return wins
