# Walks back from the last coin; the mover gets whatever the opponent's best play leaves.
class Solution:
    def firstWillWin(self, values: list[int]) -> bool:
        total = best = previous = 0
        for value in reversed(values):
            total += value
            best, previous = total - min(best, previous), best
        return best > total - best
