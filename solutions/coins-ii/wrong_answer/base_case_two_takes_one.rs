// The base case for two coins left counts only the first of them.
pub fn first_will_win(values: &[i32]) -> bool {
    let n = values.len();
    let coin = |left: usize| i64::from(values[n - left]);
    // margin[i] is the mover's lead with i coins left.
    let mut margin = vec![0; n + 1];
    for i in 1..=n {
        margin[i] = match i {
            1 | 2 => coin(i),
            _ => (coin(i) - margin[i - 1]).max(coin(i) + coin(i - 1) - margin[i - 2]),
        };
    }
    margin[n] > 0
}
