# Tries every count of the first coin, and pays the rest with the other coins.
def coinChange(coins: list[int], amount: int) -> int:
    if amount == 0:
        return 0
    if not coins:
        return -1
    totals = []
    for count in range(amount // coins[0] + 1):
        rest = coinChange(coins[1:], amount - count * coins[0])
        if rest != -1:
            totals.append(count + rest)
    return min(totals, default=-1)
