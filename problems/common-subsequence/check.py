# Accepts any common subsequence that is as long as the expected one.
def check(a: str, b: str, expected: str, actual: object) -> bool:
    return (
        isinstance(actual, str)
        and len(actual) == len(expected)
        and is_subsequence(actual, a)
        and is_subsequence(actual, b)
    )


def is_subsequence(part: str, text: str) -> bool:
    # Each `in` consumes the iterator up to its match, which enforces the order.
    letters = iter(text)
    return all(letter in letters for letter in part)
