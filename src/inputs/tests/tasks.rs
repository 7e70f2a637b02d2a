//! Real contest tasks can be described, and their extremes are reached.

use std::collections::BTreeMap;

use crate::common::rng::Rng;
use crate::domain::Sheet;
use crate::inputs::enumerate::enumerate;
use crate::inputs::generate::Generator;
use crate::inputs::shrink::{Attempt, shrink};
use crate::problem::Problem;
use crate::problem::manifest::tests::problem;
use crate::value::Input;

fn laid_out(layout: &str, constraints: &str) -> Problem {
    problem(&format!(
        "layout = '{layout}'\nconstraints = '{constraints}'"
    ))
    .unwrap_or_else(|error| panic!("{error}"))
}

fn largest(problem: &Problem) -> Vec<Sheet> {
    let mut generator = Generator::new(problem, &problem.domain, Rng::new(1, 0));
    generator.largest(6, 6, 0);
    assert!(
        generator
            .batch
            .iter()
            .all(|words| problem.domain.holds(words)),
        "{}",
        problem.constraints
    );
    generator
        .batch
        .iter()
        .filter_map(|words| problem.domain.sheet(words))
        .collect()
}

#[test]
fn every_task_is_written_with_no_generator_and_no_filter() {
    let tasks: BTreeMap<String, BTreeMap<String, String>> =
        toml::from_str(include_str!("../../../tests/fixtures/tasks.toml")).unwrap();
    assert_eq!(tasks.len(), 26 + 19);
    for (name, task) in tasks {
        let problem = laid_out(&task["layout"], &task["constraints"]);
        let (domain, input) = (&problem.domain, problem.read_input(&task["stdin"]).unwrap());
        assert_eq!(
            (
                domain.complaint(&domain.words(&input)),
                problem.layout.print(&input)
            ),
            (None, task["stdin"].clone()),
            "{name}"
        );
        let mut generator = Generator::new(&problem, domain, Rng::new(1, 0));
        generator.random(100);
        assert!(
            generator.batch.len() == 100 && generator.batch.iter().all(|words| domain.holds(words)),
            "{name}"
        );
        assert!(
            enumerate(&problem.signature, domain, 128).inputs.len() >= 8,
            "{name}"
        );
        let sheets = largest(&problem);
        for slot in domain.size_slots() {
            let reaches = |sheet: &Sheet| {
                sheet[slot]
                    .values
                    .contains(&(domain.range(slot).high as i64))
            };
            assert!(
                sheets.iter().any(reaches),
                "{name}: {}",
                domain.slots()[slot].name
            );
        }
    }
}

#[test]
fn the_largest_inputs_reach_the_real_extremes() {
    let tree = laid_out(
        "n; n-1 lines: u v",
        "1 <= n <= 10^5; 1 <= u, v <= n; tree(n, u, v)",
    );
    let greatest_degree = |sheet: &Sheet| {
        let mut degrees = vec![0; 100_001];
        tree.domain
            .value_slots()
            .flat_map(|slot| &sheet[slot].values)
            .for_each(|&end| degrees[end as usize] += 1);
        (sheet[0].values[0], degrees.into_iter().max())
    };
    let degrees: Vec<_> = largest(&tree).iter().map(greatest_degree).collect();
    assert!(
        degrees.contains(&(100_000, Some(2))) && degrees.contains(&(100_000, Some(99_999))),
        "{degrees:?}"
    );

    let cases = laid_out(
        "t cases: n; a[n]",
        "1 <= t <= 10^4; 1 <= n; sum(n) <= 2 * 10^5; 1 <= a[i] <= 9",
    );
    let shapes: Vec<_> = largest(&cases)
        .iter()
        .map(|sheet| (sheet[0].values[0], sheet[1].total()))
        .collect();
    assert!(
        [(1, 200_000), (10_000, 200_000), (10_000, 10_000)]
            .iter()
            .all(|shape| shapes.contains(shape)),
        "{shapes:?}"
    );
}

/// What the first of the largest inputs that `fails` shrinks to.
fn shrunk(layout: &str, constraints: &str, fails: fn(&Input) -> bool) -> String {
    let problem = laid_out(layout, constraints);
    let start = largest(&problem)
        .iter()
        .map(|sheet| problem.domain.input(sheet))
        .rfind(fails)
        .unwrap();
    let mut first = |candidates: &[Input]| {
        Ok(candidates
            .iter()
            .position(fails)
            .map_or(Attempt::AllPassed, Attempt::Failed))
    };
    problem
        .layout
        .print(&shrink(&problem, &problem.domain, start, 6_000_000, &mut first).unwrap())
}

#[test]
fn structures_shrink_to_what_the_failure_needs() {
    let has_hub = |input: &Input| {
        let ends = [input[1].items(), input[2].items()].concat();
        ends.iter()
            .any(|end| ends.iter().filter(|other| *other == end).count() >= 4)
    };
    assert_eq!(
        shrunk(
            "n; n-1 lines: u v",
            "1 <= n <= 300; 1 <= u, v <= n; tree(n, u, v)",
            has_hub
        ),
        "5\n1 2\n1 3\n1 4\n1 5\n"
    );
    let has_nested = |input: &Input| {
        let spans = || input[2].items().iter().zip(input[3].items());
        spans().any(|outer| spans().any(|inner| outer.0 < inner.0 && inner.1 < outer.1))
    };
    assert_eq!(
        shrunk(
            "n m; m lines: l r",
            "1 <= n <= 10^9; 1 <= m <= 300; 1 <= l <= r <= n",
            has_nested
        ),
        "3 2\n1 3\n2 2\n"
    );
    let has_wide_case = |input: &Input| input[2].items().iter().any(|width| width.atom() >= 3);
    assert_eq!(
        shrunk(
            "t cases: h w; h lines: g",
            "1 <= t, h, w <= 9; len(g[i]) == w; g[i][j] in \"ab\"",
            has_wide_case
        ),
        "1\n1 3\naaa\n"
    );
}
