// Plays by a local rule: takes the second coin too only when it is larger than the third.
pub fn first_will_win(values: &[i32]) -> bool {
    let coin = |i: usize| values.get(i).map_or(0, |&value| i64::from(value));
    let mut totals = [0, 0];
    let (mut i, mut player) = (0, 0);
    while i < values.len() {
        let taken = if coin(i + 1) > coin(i + 2) { 2 } else { 1 };
        totals[player] += (i..i + taken).map(coin).sum::<i64>();
        i += taken;
        player = 1 - player;
    }
    totals[0] > totals[1]
}
