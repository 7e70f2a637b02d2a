// Has no base case for three coins left, so the loop's first step reads past the table.
class Solution {
    public boolean firstWillWin(int[] values) {
        int n = values.length;
        if (n <= 2) {
            return n > 0;
        }
        long[] dp = new long[n + 1];
        dp[n - 1] = values[n - 1];
        dp[n - 2] = values[n - 2] + dp[n - 1];
        for (int i = n - 3; i >= 0; i--) {
            long one = Math.min(dp[i + 2], dp[i + 3]);
            long two = values[i + 1] + Math.min(dp[i + 3], dp[i + 4]);
            dp[i] = values[i] + Math.max(one, two);
        }
        return 2 * dp[0] > Arrays.stream(values).asLongStream().sum();
    }
}
