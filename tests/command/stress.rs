//! `dpjudge stress`, and the options that it shares with `diff` and `new`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Folder, Outcome, command, needs, root, run};

const BRUTE: &str = include_str!("../../docs/stress/brute.py");
const GENERATOR: &str = include_str!("../../docs/stress/gen.py");
const WRONG: &str = "from bisect import *\ninput()\nends = []\nfor a in map(int, input().split()):\n    \
    at = bisect_right(ends, a)\n    ends[at : at + 1] = [a]\nprint(len(ends))\n";
const DESCRIBED: [&str; 4] = [
    "--layout",
    "n; a[n]",
    "--constraints",
    "1 <= n <= 20; 1 <= a[i] <= 20",
];
const ROB: &str =
    "def rob(a: list[int]) -> int:\n    return max(rob(a[1:]), a[0] + rob(a[2:])) if a else 0\n";

fn kit(more: &[(&str, &str)]) -> Folder {
    let right = WRONG.replace("bisect_right", "bisect_left");
    let files = [
        ("brute.py", BRUTE),
        ("gen.py", GENERATOR),
        ("wrong.py", WRONG),
        ("right.py", &right),
    ];
    Folder::with(&[&files, more].concat())
}

/// `line` is split at spaces, and `more` are not.
fn run_with(folder: &Path, line: &str, more: &[&str]) -> Outcome {
    Outcome::of(command(folder, line).args(more))
}

fn result(folder: &Path, files: &str, more: &[&str]) -> Value {
    run_with(folder, &format!("stress {files} --format json"), more).json()["results"][0].clone()
}

#[test]
fn a_planted_bug_is_shown_in_a_dozen_tokens() {
    needs!("python3", "g++", "javac");
    for (shape, solution) in [
        ("queries", "cpp"),
        ("tree", "cpp"),
        ("cases", "cpp"),
        ("grid", "java"),
        ("strings", "py"),
    ] {
        let folder = root().join("tests/fixtures/stress").join(shape);
        let description = fs::read_to_string(folder.join("description")).unwrap();
        let (layout, constraints) = description.split_once('\n').unwrap();
        let options = ["--layout", layout, "--constraints", constraints];
        let result = result(&folder, &format!("sol.{solution} brute.py"), &options);
        let tokens = result["counterexample"]["stdin"]
            .as_str()
            .map(|text| text.split_whitespace().count());
        assert!(
            result["verdict"] == "WA" && tokens <= Some(12),
            "{shape}: {result}"
        );
    }
}

#[test]
fn the_command_that_it_prints_replays_the_failure() {
    needs!("python3");
    let folder = kit(&[]);
    let first = run_with(&folder, "stress wrong.py brute.py", &DESCRIBED);
    insta::assert_snapshot!(first.stdout);
    let line = first
        .stdout
        .lines()
        .find_map(|line| line.trim().strip_prefix("reproduce dpjudge "));
    let words = shlex::split(line.unwrap()).unwrap();
    let again = Outcome::of(command(&folder, "").args(words));
    assert_eq!((first.code, again.code, again.stdout), (1, 1, first.stdout));
}

#[test]
fn a_generator_needs_no_layout_and_its_failure_is_saved() {
    needs!("python3");
    let folder = kit(&[]);
    let wrong = result(
        &folder,
        "wrong.py brute.py --generator gen.py --save --save-input in.txt",
        &[],
    );
    assert_eq!(wrong["counterexample"]["stdin"], "2\n1 1\n");
    assert_eq!(
        fs::read_to_string(folder.join("in.txt")).unwrap(),
        "2\n1 1\n"
    );
    let right = result(
        &folder,
        "right.py brute.py --generator gen.py --count 20 --max-size 2",
        &[],
    );
    assert_eq!(
        right["coverage"]["phases"],
        json!({"examples": 1, "generated": 20})
    );
    run(
        &folder,
        "stress wrong.py brute.py --generator gen.py --save-input brute.py",
    )
    .refuses(2, "would overwrite");
}

#[test]
fn with_a_layout_its_inputs_are_checked_and_shrunk() {
    needs!("python3");
    let folder = kit(&[(
        "long.py",
        &GENERATOR.replace("randint(1, 10)", "randint(30, 40)"),
    )]);
    let files = "wrong.py brute.py --generator long.py";
    assert_eq!(
        result(&folder, files, &DESCRIBED[..2])["counterexample"]["stdin"],
        "2\n1 1\n"
    );
    let line = format!("stress {files}");
    run_with(&folder, &line, &DESCRIBED)
        .refuses(2, "long.py fails on the seed 1: what it prints breaks");
    run_with(&folder, &line, &["--layout", "n k; a[n]"])
        .refuses(2, "seed 1: it does not follow the layout");
}

#[test]
fn a_generator_that_ignores_its_seed_is_reported() {
    needs!("python3");
    let [stuck, unseeded] = ["7", "None"].map(|seed| GENERATOR.replace("int(sys.argv[1])", seed));
    let folder = kit(&[("stuck.py", &stuck), ("unseeded.py", &unseeded)]);
    run(&folder, "stress wrong.py brute.py --generator stuck.py")
        .refuses(2, "stuck.py ignores its seed");
    let result = result(&folder, "wrong.py brute.py --generator unseeded.py", &[]);
    assert!(
        result["verdict"] == "WA" && result["notes"].to_string().contains("ignores its seed"),
        "{result}"
    );
}

#[test]
fn a_crashing_or_slow_brute_force_is_named() {
    needs!("python3");
    let folder = kit(&[
        ("crash.py", &format!("{BRUTE}assert n < 3\n")),
        ("short.py", &format!("{BRUTE}assert n < 12\n")),
        (
            "slow.py",
            &format!("import time\ntime.sleep(0.03)\n{BRUTE}"),
        ),
    ]);
    for options in [&DESCRIBED[..], &["--generator", "gen.py"]] {
        run_with(&folder, "stress right.py crash.py", options)
            .refuses(2, "error: the brute force crash.py fails on");
    }
    for (brute, words) in [
        ("short.py", "short.py crashes beyond"),
        ("slow.py", "slow.py is slow"),
    ] {
        let result = result(
            &folder,
            &format!("right.py {brute} --count 0 --max-size 2"),
            &DESCRIBED,
        );
        assert!(
            result["verdict"] == "AC" && result["notes"].to_string().contains(words),
            "{result}"
        );
    }
}

#[test]
fn typed_functions_need_no_signature_and_may_differ_in_name() {
    needs!("python3");
    let untyped = "def greedy(a):\n    return max(sum(a[::2]), sum(a[1::2]))\n";
    let folder = Folder::with(&[("rob.py", ROB), ("greedy.py", untyped)]);
    let outcome = run(&folder, "stress greedy.py rob.py");
    let bounds = "--constraints '1 <= len(a) <= 100; 1 <= a[i] <= 100'";
    assert!(
        outcome.stdout.contains("\na = [2,1,1,2]\n") && outcome.stdout.contains(bounds),
        "{}",
        outcome.stdout
    );
    let wide = [
        "--constraints",
        "1 <= len(a) <= 4; 10^12 <= a[i] <= 10^12 + 1",
    ];
    assert_eq!(result(&folder, "greedy.py rob.py", &wide)["verdict"], "WA");
    run(&folder, "stress greedy.py greedy.py").refuses(2, "--signature 'greedy(a: ?) -> ?'");
}

#[test]
fn a_mistake_in_an_option_is_shown_there() {
    let folder = kit(&[]);
    run(&folder, "stress wrong.py brute.py").refuses(2, "say what the programs read");
    run_with(
        &folder,
        "stress wrong.py brute.py --layout n;a[m]",
        &DESCRIBED[2..],
    )
    .refuses(2, "--layout:1:5: ");
}

#[test]
fn a_rewrite_is_compared_with_no_problem() {
    needs!("python3");
    let quick = "def quick(a):\n    x = y = 0\n    for item in a:\n        x, y = y, max(y, x + item)\n    return y\n";
    let crashing = quick.replace("    x = y", "    assert len(a) != 4\n    x = y");
    let folder = Folder::with(&[("old.py", ROB), ("new.py", quick), ("crash.py", &crashing)]);
    let slow = run(&folder, "diff old.py new.py --time-limit 300ms --count 0");
    assert!(
        slow.code == 0 && slow.stdout.starts_with("No difference found"),
        "{}",
        slow.stdout
    );
    let found = run(&folder, "diff crash.py old.py --max-size 5 --format json");
    let expected = json!({
        "input": {"a": [1, 1, 1, 1]}, "old": "RE: line 2: AssertionError", "new": 2, "expected": null, "right": "unknown"
    });
    assert_eq!((found.code, &found.json()["difference"]), (1, &expected));
}

#[test]
fn a_one_off_becomes_a_folder() {
    needs!("python3");
    let task = json!({
        "name": "B. Long Climb", "url": "https://example.invalid/b", "timeLimit": 1500, "memoryLimit": 64,
        "tests": [{"input": "3\r\n1 1 2\r\n", "output": "2\n"}], "input": {"type": "stdin"}, "batch": {"size": 1}
    });
    let folder = kit(&[
        ("task.json", &format!("\u{feff}{task}")),
        (
            "talk.json",
            r#"{"name": "", "tests": [], "interactive": true}"#,
        ),
    ]);
    for (dir, options) in [
        ("laid-out", &DESCRIBED[..]),
        ("generated", &["--generator", "gen.py"]),
    ] {
        assert_eq!(
            run_with(
                &folder,
                &format!("new {dir} --brute brute.py --companion task.json"),
                options
            )
            .code,
            0
        );
        let report = run(&folder, &format!("check wrong.py -p {dir} --format json")).json();
        assert_eq!(report["problem"], "b-long-climb");
        assert_eq!(report["results"][0]["counterexample"]["stdin"], "2\n1 1\n");
    }
    insta::assert_snapshot!(fs::read_to_string(folder.join("laid-out/problem.toml")).unwrap());
    run(&folder, "new talk --companion talk.json")
        .refuses(2, "talk.json: the problem is interactive");
}
