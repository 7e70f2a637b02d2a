// Rolling: the bottom-up table cut down to the entries still needed. O(n) time, O(1) space.
//
// With i coins left, dp[i] is the most that the player to move can collect, and
// dp[i] = sum[i] - min(dp[i - 1], dp[i - 2]) looks only two entries back.
impl Solution {
    pub fn first_will_win(values: Vec<i32>) -> bool {
        let mut sum = 0;
        // Starting both at 0 makes the first step give dp[1] = sum[1], so no base case is needed.
        let (mut dp, mut previous) = (0_i64, 0_i64);
        for &value in values.iter().rev() {
            sum += i64::from(value);
            (dp, previous) = (sum - dp.min(previous), dp);
        }
        dp > sum - dp
    }
}
