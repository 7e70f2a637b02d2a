// Looks two moves ahead but takes the max over the replies, as if the opponent were helping.
pub fn first_will_win(values: &[i32]) -> bool {
    let n = values.len();
    let coin = |i: usize| values.get(i).map_or(0, |&value| i64::from(value));
    // dp[i] is the mover's total from coin i on.
    let mut dp = vec![0_i64; n + 4];
    for i in (0..n).rev() {
        let one = coin(i) + dp[i + 2].max(dp[i + 3]);
        let two = coin(i) + coin(i + 1) + dp[i + 3].max(dp[i + 4]);
        dp[i] = one.max(two);
    }
    dp[0] > (0..n).map(coin).sum::<i64>() - dp[0]
}
