// Starts the search for the best margin at 0, so a losing position looks like a tie.
pub fn first_will_win(values: &[i32]) -> bool {
    let n = values.len();
    // margin[i] is the mover's lead from coin i on.
    let mut margin = vec![0; n + 1];
    for i in (0..n).rev() {
        let (mut best, mut taken) = (0_i64, 0_i64);
        for (j, &value) in values[i..].iter().take(2).enumerate() {
            taken += i64::from(value);
            best = best.max(taken - margin[i + j + 1]);
        }
        margin[i] = best;
    }
    margin[0] > 0
}
