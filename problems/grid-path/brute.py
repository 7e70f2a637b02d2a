# Follows every path from the top left cell to the bottom right one.
def minPathSum(grid: list[list[int]]) -> int:
    def cheapest(row: int, column: int) -> int:
        onward = []
        if row + 1 < len(grid):
            onward.append(cheapest(row + 1, column))
        if column + 1 < len(grid[0]):
            onward.append(cheapest(row, column + 1))
        return grid[row][column] + min(onward, default=0)

    return cheapest(0, 0)
