// The base case for three coins left takes the first two coins of the whole row.
pub fn first_will_win(values: &[i32]) -> bool {
    let n = values.len();
    let coin = |left: usize| i64::from(values[n - left]);
    // dp[i] is the mover's total with i coins left.
    let mut dp = vec![0; n + 1];
    for i in 1..=n {
        dp[i] = match i {
            1 => coin(1),
            2 => coin(2) + coin(1).max(0),
            3 => i64::from(values[0]) + i64::from(values[1]),
            _ => {
                let one = coin(i) + dp[i - 2].min(dp[i - 3]);
                let two = coin(i) + coin(i - 1) + dp[i - 3].min(dp[i - 4]);
                one.max(two)
            }
        };
    }
    dp[n] > (1..=n).map(coin).sum::<i64>() - dp[n]
}
