# best[j] is a longest common subsequence of b[:j] and the part of a read so far.
def longestCommon(a: str, b: str) -> str:
    best = [""] * (len(b) + 1)
    for x in a:
        above, best = best, [""]
        for j, y in enumerate(b):
            best.append(above[j] + x if x == y else max(above[j + 1], best[j], key=len))
    return best[-1]
