// Each player takes as many piles as the limit allows.
pub fn stone_game_ii(piles: &[i32]) -> i32 {
    let mut totals = [0, 0];
    let (mut row, mut m, mut player) = (piles, 1, 0);
    while !row.is_empty() {
        let (taken, rest) = row.split_at(row.len().min(2 * m));
        totals[player] += taken.iter().sum::<i32>();
        (row, m, player) = (rest, m.max(taken.len()), 1 - player);
    }
    totals[0]
}
