// Top-down: minimax that remembers each position. O(n) time and space.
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
        let first = Self::best(n, &sum, &mut vec![None; n + 1]);
        first > sum[n] - first
    }

    fn best(i: usize, sum: &[i64], dp: &mut [Option<i64>]) -> i64 {
        // Two coins are no base case: a negative last coin is better left to the opponent.
        if i < 2 {
            return sum[i];
        }
        if let Some(score) = dp[i] {
            return score;
        }
        // Recursing into i - 2 first halves the depth: i - 1 then finds both its answers stored.
        let after_two = Self::best(i - 2, sum, dp);
        let after_one = Self::best(i - 1, sum, dp);
        let score = sum[i] - after_one.min(after_two);
        dp[i] = Some(score);
        score
    }
}
