// The base cases for one and two coins left read the front of the row instead of its end.
pub fn first_will_win(values: &[i32]) -> bool {
    let n = values.len();
    let mut sum = 0;
    // dp[i] is the mover's total with i coins left.
    let mut dp = vec![0; n + 1];
    for i in 1..=n {
        sum += i64::from(values[n - i]);
        dp[i] = match i {
            1 => i64::from(values[0]),
            2 => i64::from(values[0]) + i64::from(values[1]).max(0),
            _ => sum - dp[i - 1].min(dp[i - 2]),
        };
    }
    dp[n] > sum - dp[n]
}
