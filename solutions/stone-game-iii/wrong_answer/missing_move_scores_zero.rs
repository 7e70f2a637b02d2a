// A move that runs off the row scores 0, which lets a player dodge negative stones at the end.
pub fn stone_game_iii(values: &[i32]) -> &'static str {
    let n = values.len();
    // margin[i] is the mover's lead from stone i on.
    let mut margin = vec![0; n + 1];
    for i in (0..n).rev() {
        let take = |count: usize| match values.get(i..i + count) {
            Some(taken) => taken.iter().sum::<i32>() - margin[i + count],
            None => 0,
        };
        margin[i] = take(1).max(take(2)).max(take(3));
    }
    match margin[0] {
        1.. => "Alice",
        0 => "Tie",
        _ => "Bob",
    }
}
