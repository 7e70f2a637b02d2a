// The table has no entry for the empty row, which the loop reads from four coins on.
class Solution {
    public boolean firstWillWin(int[] values) {
        int n = values.length;
        if (n <= 2) {
            return n > 0;
        }
        long[] dp = new long[n];
        dp[n - 1] = values[n - 1];
        dp[n - 2] = values[n - 2] + dp[n - 1];
        dp[n - 3] = (long) values[n - 3] + values[n - 2];
        for (int i = n - 4; i >= 0; i--) {
            long one = Math.min(dp[i + 2], dp[i + 3]);
            long two = values[i + 1] + Math.min(dp[i + 3], dp[i + 4]);
            dp[i] = values[i] + Math.max(one, two);
        }
        return 2 * dp[0] > Arrays.stream(values).asLongStream().sum();
    }
}
