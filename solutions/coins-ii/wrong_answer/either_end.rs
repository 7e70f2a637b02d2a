// Solves Coins in a Line III, where a move takes one coin from either end.
pub fn first_will_win(values: &[i32]) -> bool {
    let n = values.len();
    // margin[i] is the mover's lead on the `len` coins that start at i.
    let mut margin = vec![0; n + 1];
    for len in 1..=n {
        for i in 0..=n - len {
            let left = i64::from(values[i]) - margin[i + 1];
            let right = i64::from(values[i + len - 1]) - margin[i];
            margin[i] = left.max(right);
        }
    }
    margin[0] > 0
}
