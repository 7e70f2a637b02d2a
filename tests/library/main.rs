//! The library, and the shipped solvers called in-process.

mod same;
#[path = "../toolchains/mod.rs"]
mod toolchains;

use dpjudge::arbitrary::{CoinsII, InDomain};
use dpjudge::{Judge, Verdict, assert_solves};
use quickcheck::{Gen, QuickCheck};

macro_rules! solvers {
    ($($name:ident),*) => {$(
        mod $name {
            pub struct Solution;
            include!(concat!("../../solutions/coins-ii/accepted/", stringify!($name), ".rs"));

            #[test]
            fn passes_strict() {
                let judgement = dpjudge::Judge::new("coins-ii").strict(true).run(Solution::first_will_win).unwrap();
                assert!(judgement.is_accepted() && judgement.cases >= 50_000, "{judgement}");
            }

            #[test]
            fn agrees_with_the_oracle() {
                super::holds(|case| Solution::first_will_win(case.input) == case.expected);
            }
        }
    )*};
}

solvers!(top_down_memo, bottom_up, rolling);

mod tie {
    include!("../../solutions/coins-ii/wrong_answer/tie_as_win.rs");
}

fn holds(property: fn(InDomain<CoinsII>) -> bool) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(20, 1))
        .tests(300)
        .min_tests_passed(300)
        .quickcheck(property);
}

#[test]
#[should_panic(expected = "[1,1,2]")]
fn a_wrong_solver_panics_with_the_smallest_counterexample() {
    assert_solves("coins-ii", |values: &[i32]| tie::first_will_win(values));
}

#[test]
fn a_judgement_is_stable_enough_to_snapshot() {
    insta::assert_json_snapshot!(Judge::new("coins-ii").run(tie::first_will_win).unwrap());
}

#[test]
fn a_panic_is_a_shrunk_counterexample() {
    let short_table = |values: Vec<i32>| {
        assert!(values.len() < 77, "table too short");
        rolling::Solution::first_will_win(values)
    };
    let judgement = Judge::new("coins-ii").run(short_table).unwrap();
    assert!(
        judgement.verdict == Verdict::RE && judgement.message.contains("table too short"),
        "{judgement}"
    );
    assert_eq!(
        judgement
            .counterexample
            .unwrap()
            .input
            .get("values")
            .unwrap()
            .as_str(),
        format!("{:?}", [1; 77]).replace(' ', "")
    );
}

#[test]
fn a_failure_that_needs_a_tie_shrinks_while_keeping_it() {
    let late_tie = |values: Vec<i32>| {
        if values.len() > 200 {
            tie::first_will_win(&values)
        } else {
            rolling::Solution::first_will_win(values)
        }
    };
    let found = Judge::new("coins-ii")
        .run(late_tie)
        .unwrap()
        .counterexample
        .unwrap();
    let values: Vec<i32> =
        serde_json::from_str(found.input.get("values").unwrap().as_str()).unwrap();
    assert!(
        values.len() == 201 && values.iter().sum::<i32>() < 300,
        "{values:?}"
    );
}

#[test]
fn arbitrary_inputs_stay_in_the_domain_as_they_shrink() {
    holds(|case| {
        let smaller = quickcheck::Arbitrary::shrink(&case).map(|smaller| smaller.input);
        smaller.chain([case.input]).all(|input| {
            !input.is_empty() && input.iter().all(|coin| (1..=1_000_000).contains(coin))
        })
    });
}

#[test]
fn a_solver_of_the_wrong_type_is_an_error() {
    let error = Judge::new("coins-ii").run(|n: i32| n > 0).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("firstWillWin(values: list<int>) -> bool")
    );
}

#[test]
fn other_games_take_their_own_types() {
    assert_solves("coins-i", |n: i32| n % 3 != 0);
    assert_eq!(
        Judge::new("stone-game-iii")
            .run(|_: &[i32]| "Tie")
            .unwrap()
            .diagnosis
            .unwrap()
            .id,
        "constant-answer"
    );
}

#[test]
fn a_problem_folder_works_with_two_parameters() {
    toolchains::needs!("python3", "g++");
    let judgement = Judge::new("problems/coin-change")
        .run(|coins: &[i32], amount: i32| if coins.contains(&amount) { 1 } else { -1 })
        .unwrap();
    assert_eq!(
        judgement.counterexample.unwrap().input.to_string(),
        "coins = [1], amount = 0"
    );
}

#[test]
fn a_problem_with_only_a_layout_takes_text() {
    toolchains::needs!("python3");
    let last_value = |text: &str| text.split_whitespace().last().unwrap().to_owned();
    let judgement = Judge::new("problems/knapsack").max_size(3).count(0);
    let failure = judgement.run(last_value).unwrap().counterexample.unwrap();
    assert_eq!(failure.stdin.unwrap(), "2 1\n1 2\n1 1\n");
}
