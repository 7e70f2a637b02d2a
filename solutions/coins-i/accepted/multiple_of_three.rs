// A multiple of three is lost: the opponent answers one coin with two, and two with one.
pub fn first_will_win(n: i32) -> bool {
    n % 3 != 0
}
