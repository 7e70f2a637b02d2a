//! `assert_same` and `Diff`.

use dpjudge::{Diff, assert_same};

const WINDOW: &str = "1 <= len(a) <= 1000; -50 <= a[i] <= 50; 1 <= k <= len(a)";

fn best_window(a: &[i32], k: i32) -> i32 {
    a.windows(k as usize)
        .map(|window| window.iter().sum())
        .max()
        .unwrap()
}

fn sliding(a: &[i32], k: usize, mut best: i32) -> i32 {
    let mut sum = 0;
    for (index, item) in a.iter().enumerate() {
        sum += item - index.checked_sub(k).map_or(0, |left| a[left]);
        best = if index + 1 >= k { best.max(sum) } else { best };
    }
    best
}

#[test]
fn a_faithful_rewrite_passes() {
    assert_same("a, k", WINDOW, best_window, |a: Vec<i32>, k: usize| {
        sliding(&a, k, i32::MIN)
    });
}

#[test]
#[should_panic = "the functions differ on a = [-1], k = 1\n    old  -1\n    new  0"]
fn a_faulty_one_panics_with_the_smallest_input() {
    assert_same("a, k", WINDOW, best_window, |a: &[i32], k: usize| {
        sliding(a, k, 0)
    });
}

#[test]
fn six_parameters_and_any_answer() {
    #[derive(Debug, PartialEq)]
    struct Own(bool, f64);
    type Pairs = Vec<(u16, i8)>;
    let constraints = "0 <= len(pairs) <= 5; 0 <= wide <= 10^18; 0.0 <= real <= 1.0; letter in \"a-c\"\n\
        0 <= len(word) <= 5; word[i] in \"a-c\"";
    let old = |_: Pairs, _: u128, _: f64, _: char, _: &str, _: bool| Own(false, f64::NAN);
    let new = |pairs: Pairs, wide: u128, _: f64, letter: char, word: &str, flag: bool| {
        let is_extreme = pairs.iter().any(|&(high, low)| high > 30_000 && low > 100);
        Own(
            is_extreme && wide > 1 << 40 && word.contains(letter) && flag,
            f64::NAN,
        )
    };
    let diff = Diff::new("pairs, wide, real, letter, word, flag", constraints);
    diff.assert_same(old, old);
    let found = diff.run(old, new).unwrap().unwrap();
    assert_eq!(found.input.get("pairs").unwrap().as_str(), "[[30001,101]]");
}

#[test]
fn a_panic_on_both_sides_agrees_only_if_asked() {
    let diff = Diff::new("a", "0 <= len(a) <= 5; 1 <= a[i] <= 5");
    let first = |a: &[u64]| a[0];
    assert!(
        diff.run(first, first)
            .unwrap()
            .unwrap()
            .to_string()
            .starts_with("both functions panic on a = []")
    );
    let diff = diff.panics_agree(true);
    assert_eq!(diff.run(first, first).unwrap(), None);
    let found = diff
        .run(first, |a: &[u64]| a.first().map_or(0, |&own| own))
        .unwrap()
        .unwrap();
    assert!(found.old.unwrap_err().contains("index out of bounds") && found.new == Ok(0));
}

#[test]
fn an_exponential_function_is_compared_as_far_as_it_goes() {
    fn slow(n: u32) -> u64 {
        if n < 2 { 1 } else { slow(n - 1) + slow(n - 2) }
    }
    let quick = |n: u32| (0..n).fold((1, 1), |(a, b), _| (b, a + b)).0 + u64::from(n == 20);
    let found = Diff::new("n", "0 <= n <= 90")
        .run(slow, quick)
        .unwrap()
        .unwrap();
    assert_eq!(found.input.to_string(), "20");
}

#[test]
fn a_description_that_does_not_fit_is_an_error() {
    let complaint = |names, constraints| {
        Diff::new(names, constraints)
            .run(best_window, best_window)
            .unwrap_err()
            .to_string()
    };
    assert!(complaint("a", WINDOW).starts_with("there are 1 names, for 2 parameters"));
    assert!(complaint("a, m", WINDOW).starts_with("constraints:1:46: "));
}
