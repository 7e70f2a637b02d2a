// Counts a tie as a win for Alice.
pub fn stone_game_iii(values: &[i32]) -> &'static str {
    let n = values.len();
    // margin[i] is the mover's lead from stone i on.
    let mut margin = vec![0; n + 1];
    for i in (0..n).rev() {
        let (mut best, mut taken) = (i32::MIN, 0);
        for (j, &value) in values[i..].iter().take(3).enumerate() {
            taken += value;
            best = best.max(taken - margin[i + j + 1]);
        }
        margin[i] = best;
    }
    match margin[0] {
        0.. => "Alice",
        _ => "Bob",
    }
}
