# Never moves the index, so the loop does not end.
class Solution:
    def firstWillWin(self, values: list[int]) -> bool:
        total = best = previous = 0
        i = len(values) - 1
        while i >= 0:
            total += values[i]
            best, previous = total - min(best, previous), best
        return best > total - best
