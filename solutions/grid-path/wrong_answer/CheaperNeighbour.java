// Always steps to the cheaper neighbour, whatever lies beyond it.
class Solution {
    public int minPathSum(int[][] grid) {
        int bottom = grid.length - 1;
        int right = grid[0].length - 1;
        int row = 0;
        int column = 0;
        int cost = grid[0][0];
        while (row < bottom || column < right) {
            if (column == right || (row < bottom && grid[row + 1][column] < grid[row][column + 1])) {
                row++;
            } else {
                column++;
            }
            cost += grid[row][column];
        }
        return cost;
    }
}
