// Uses the rule for the game in which a move takes up to three coins.
pub fn first_will_win(n: i32) -> bool {
    n % 4 != 0
}
