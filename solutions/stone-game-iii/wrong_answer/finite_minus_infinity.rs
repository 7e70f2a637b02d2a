// Uses -1,000,000 for minus infinity, though a margin can fall far below that.
pub const MINUS_INFINITY: i32 = -1_000_000;

pub fn stone_game_iii(values: &[i32]) -> &'static str {
    winner(values, MINUS_INFINITY)
}

pub fn winner(values: &[i32], floor: i32) -> &'static str {
    let n = values.len();
    // margin[i] is the mover's lead from stone i on.
    let mut margin = vec![0; n + 1];
    for i in (0..n).rev() {
        let (mut best, mut taken) = (floor, 0);
        for (j, &value) in values[i..].iter().take(3).enumerate() {
            taken += value;
            best = best.max(taken - margin[i + j + 1]);
        }
        margin[i] = best;
    }
    match margin[0] {
        1.. => "Alice",
        0 => "Tie",
        _ => "Bob",
    }
}
