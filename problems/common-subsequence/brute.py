# Lists every subsequence of each string and picks a longest that they share.
def longestCommon(a: str, b: str) -> str:
    # Sorted, because the order of a set changes from run to run.
    return max(sorted(subsequences(a) & subsequences(b)), key=len)


def subsequences(text: str) -> set[str]:
    found = {""}
    for letter in text:
        found |= {start + letter for start in found}
    return found
