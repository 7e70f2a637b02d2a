// Looks only one coin ahead: each player picks the move that gains most over the coin it uncovers.
pub fn first_will_win(values: &[i32]) -> bool {
    let coin = |i: usize| values.get(i).map_or(0, |&value| i64::from(value));
    let mut totals = [0, 0];
    let (mut i, mut player) = (0, 0);
    while i < values.len() {
        let (one, two) = (coin(i), coin(i) + coin(i + 1));
        let takes_two = two - coin(i + 2) > one - coin(i + 1);
        let (gain, taken) = if takes_two { (two, 2) } else { (one, 1) };
        totals[player] += gain;
        i += taken;
        player = 1 - player;
    }
    totals[0] > totals[1]
}
