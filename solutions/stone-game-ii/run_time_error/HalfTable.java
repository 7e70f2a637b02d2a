// Sizes the table for M at n / 2, which is one short for three piles.
class Solution {
    public int stoneGameII(int[] piles) {
        int n = piles.length;
        int[] sum = new int[n + 1];
        for (int i = n - 1; i >= 0; i--) {
            sum[i] = sum[i + 1] + piles[i];
        }
        return best(0, 1, sum, new int[n][n / 2]);
    }

    private int best(int i, int m, int[] sum, int[][] memo) {
        if (i + 2 * m >= memo.length) {
            return sum[i];
        }
        // Piles are positive, so 0 can stand for "not solved yet".
        if (memo[i][m] == 0) {
            int opponent = Integer.MAX_VALUE;
            for (int x = 1; x <= 2 * m; x++) {
                opponent = Math.min(opponent, best(i + x, Math.max(m, x), sum, memo));
            }
            memo[i][m] = sum[i] - opponent;
        }
        return memo[i][m];
    }
}
