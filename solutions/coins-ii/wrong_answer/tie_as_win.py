# Counts a tie as a win.
class Solution:
    def firstWillWin(self, values: list[int]) -> bool:
        total = best = previous = 0
        for value in reversed(values):
            total += value
            best, previous = total - min(best, previous), best
        return best >= total - best
