// Bottom-up: fills a table from the end of the game to its start. O(n) time and space.
//
// With i coins left, dp[i] is the most that the player to move can collect. That player gets
// whatever the opponent does not, so dp[i] = sum[i] - min(dp[i - 1], dp[i - 2]).
impl Solution {
    pub fn first_will_win(values: Vec<i32>) -> bool {
        let n = values.len();
        // sum[i] is the total of the last i coins.
        let mut sum = vec![0; n + 1];
        for i in 1..=n {
            sum[i] = sum[i - 1] + i64::from(values[n - i]);
        }
        // Below two coins there is no choice, so dp[0] and dp[1] are just the sums. Two coins
        // are no base case: a negative last coin is better left to the opponent.
        let mut dp = sum.clone();
        for i in 2..=n {
            dp[i] = sum[i] - dp[i - 1].min(dp[i - 2]);
        }
        dp[n] > sum[n] - dp[n]
    }
}
