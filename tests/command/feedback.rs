//! The search that learns from the solver: its constants, its answers, its branches and its steps.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Folder, described, needs, results, root};

fn items(value: &Value) -> usize {
    let inner: Vec<&Value> = match value {
        Value::Array(items) => items.iter().collect(),
        Value::Object(fields) => fields.values().collect(),
        _ => return usize::from(!value.is_null()),
    };
    inner.into_iter().map(items).sum()
}

fn check(folder: &Path, arguments: &str) -> Value {
    results(folder, &format!("-p . {arguments}")).remove(0)
}

#[test]
fn each_kind_of_missed_bug_is_caught_and_shrunk() {
    needs!("python3");
    for folder in root()
        .join("tests/fixtures/missed-bugs")
        .read_dir()
        .unwrap()
    {
        let folder = folder.unwrap().path();
        let witness: Value =
            serde_json::from_slice(&std::fs::read(folder.join("witness.json")).unwrap()).unwrap();
        let result = check(&folder, "wrong.py");
        let size = items(&result["counterexample"]["input"]);
        let is_handy = result["verdict"] != "WA" || size <= 2 * items(&witness["input"]);
        assert!(
            result["verdict"] == witness["verdict"] && is_handy,
            "{}: {result}",
            folder.display()
        );
    }
}

#[test]
fn a_seed_gives_one_result_whatever_runs_beside_it() {
    needs!("python3");
    let folder = root().join("tests/fixtures/missed-bugs/coin-change-fuller-or-fewer");
    let together = results(&folder, "-p . fast.py wrong.py -j 2 --seed 2");
    assert_eq!(
        together,
        ["fast.py", "wrong.py"].map(|file| check(&folder, &format!("{file} -j 1 --seed 2")))
    );
    assert!(
        together[0]["verdict"] == "AC"
            && together[1]["coverage"]["phases"]["guided"].as_u64() > Some(0)
    );
}

fn doubling(files: &[(&str, &str)]) -> Folder {
    let keys = "signature = 'f(n: int) -> int'\nlayout = 'n'\nconstraints = '1 <= n <= 10^6'\noracle_within = ''";
    described(
        keys,
        &[&[("brute.py", "def f(n):\n    return 2 * n\n")], files].concat(),
    )
}

#[test]
fn an_accepted_file_is_told_which_lines_never_ran() {
    needs!("python3", "g++", "javac", "node");
    let body = "{\nif (n == 7654) return 15308;\nif (n < 0)\nreturn -1;\nreturn 2 * n; }";
    let files = [
        ("f.py", "def f(n):\n    if n == 7654: return 15308\n    if n < 0:\n        return -1\n    return 2 * n\ndef unused():\n    pass\n".to_owned()),
        ("f.js", format!("function f(n) {body}")),
        ("f.java", format!("class Solution {{ int f(int n) {body} }}")),
        ("f.cpp", format!("int f(int n) {body}")),
        ("main.cpp", format!("int g(int n) {body}\nint main() {{ int n; std::cin >> n; std::cout << g(n); }}")),
    ];
    let folder = doubling(&files.each_ref().map(|(name, text)| (*name, &text[..])));
    for (name, _) in files {
        let result = check(&folder, &format!("{name} --count 100 --max-size 1"));
        assert_eq!(
            result["coverage"]["traced"]["lines_never_run"],
            json!([4]),
            "{result}"
        );
    }
}

#[test]
fn what_only_the_counting_copy_gets_wrong_rejects_nobody() {
    needs!("python3");
    // A counter before the docstring makes it a plain string.
    let source = "def f(n):\n    'Doubles.'\n    return 2 * n + (f.__doc__ is None)\n";
    let result = check(&doubling(&[("f.py", source)]), "f.py --count 100");
    assert!(
        result["verdict"] == "AC" && result["coverage"]["traced"].is_null(),
        "{result}"
    );
}

#[test]
fn a_time_out_is_shrunk_by_its_steps() {
    needs!("python3");
    let keys = "signature = 'f(a: list<int>) -> int'\nconstraints = '1 <= len(a) <= 10^5; 1 <= a[i] <= 10^9'\noracle_within = 'len(a) <= 9'";
    let slow = "def f(a):\n    total = 0\n    for x in a:\n        for y in a:\n            total += 1\n    return total\n";
    let folder = described(
        keys,
        &[
            ("brute.py", "def f(a):\n    return len(a) ** 2\n"),
            ("slow.py", slow),
        ],
    );
    let result = check(&folder, "slow.py --count 0 --time-limit 200ms");
    let shown = result["counterexample"]["input"]["a"].as_array().unwrap();
    assert!(
        result["verdict"] == "TLE" && shown.len() < 6_000 && shown.iter().all(|item| item == 1),
        "{}",
        shown.len()
    );
}
