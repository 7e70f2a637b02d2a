// Never updates M, so every move takes one or two piles.
pub fn stone_game_ii(piles: &[i32]) -> i32 {
    let (mut sum, mut best, mut previous) = (0, 0_i32, 0_i32);
    for &pile in piles.iter().rev() {
        sum += pile;
        (best, previous) = (sum - best.min(previous), best);
    }
    best
}
