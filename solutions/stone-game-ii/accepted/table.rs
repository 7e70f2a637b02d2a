// The mover gets whatever the opponent's best play leaves. O(n^3) time.
pub fn stone_game_ii(piles: &[i32]) -> i32 {
    let n = piles.len();
    // dp[i][m] is the mover's total from pile i on, when M is m.
    let mut dp = vec![vec![0; n + 2]; n + 1];
    let mut sum = 0;
    for i in (0..n).rev() {
        sum += piles[i];
        for m in 1..=n {
            let moves = 1..=(2 * m).min(n - i);
            let opponent = moves.map(|x| dp[i + x][m.max(x)]).min();
            dp[i][m] = sum - opponent.unwrap_or(0);
        }
    }
    dp[0][1]
}
