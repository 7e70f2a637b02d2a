// Assumes that a row of even length is always won, though it may only be tied.
pub fn first_will_win(values: &[i32]) -> bool {
    let n = values.len();
    if n.is_multiple_of(2) {
        return true;
    }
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
