// Answers a single coin up front and seeds two to four coins left, but leaves dp[1] at 0.
pub fn first_will_win(values: &[i32]) -> bool {
    let n = values.len();
    let coin = |left: usize| i64::from(values[n - left]);
    if n == 1 {
        return coin(1) > 0;
    }
    // dp[i] is the mover's total with i coins left.
    let mut dp = vec![0; n + 1];
    for i in 2..=n {
        dp[i] = match i {
            2 => coin(2) + coin(1).max(0),
            3 => coin(3) + coin(2).max(coin(1).min(0)),
            4 => coin(4) + dp[2].min(coin(1)).max(coin(3) + coin(1).min(0)),
            _ => {
                let one = coin(i) + dp[i - 2].min(dp[i - 3]);
                let two = coin(i) + coin(i - 1) + dp[i - 3].min(dp[i - 4]);
                one.max(two)
            }
        };
    }
    dp[n] > (1..=n).map(coin).sum::<i64>() - dp[n]
}
