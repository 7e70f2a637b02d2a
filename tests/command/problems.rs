//! A user's own problem folder.

use serde_json::json;

use crate::support::{Folder, needs, results, run};

const MANIFEST: &str = r#"format = 1
name = "even-split"
entry = "splits"
returns = "bool"
oracle = "brute.py"
oracle_max_size = 5

[[params]]
name = "nums"
type = "list<int>"
len = [2, 50]
range = [1, 1000000]
"#;
const BRUTE: &str = "def splits(nums):\n    return 2 * nums[0] > sum(nums)\n";

fn problem(extra_keys: &str, files: &[(&str, &str)]) -> Folder {
    let folder =
        Folder::with(&[("problem.toml", &format!("{extra_keys}{MANIFEST}")), ("brute.py", BRUTE), ("right.py", BRUTE)]);
    files.iter().for_each(|(name, text)| _ = folder.write(name, text));
    folder
}

#[test]
fn a_new_problem_works_at_once_and_is_never_overwritten() {
    needs!("python3");
    let folder = Folder::with(&[("wrong.py", "def maxSubArray(nums):\n    return max(0, max(nums))\n")]);
    assert_eq!(run(&folder, "new mine").code, 0);
    assert_eq!(run(&folder, "check mine/solution.py -p mine").code, 0);
    assert_eq!(results(&folder, "wrong.py -p mine")[0]["counterexample"]["input"], json!({"nums": [-1]}));
    run(&folder, "new mine").refuses(2, "not empty");
}

#[test]
fn bisection_finds_a_tie_among_large_values() {
    needs!("python3");
    let folder = problem(
        "",
        &[(
            "wrong.py",
            "def splits(nums):\n    return 2 * nums[0] > sum(nums) or 5000 < 2 * nums[0] == sum(nums) < 1999000 and len(set(nums)) > 2 < min(nums)\n",
        )],
    );
    let result = results(&folder, "wrong.py -p .").remove(0);
    assert_eq!(result["verdict"], "WA", "{result}");
    assert!(results(&folder, "right.py -p .")[0]["coverage"]["gaps"][0].as_str().unwrap().contains("no reference"));
}

#[test]
fn a_mistake_in_the_manifest_is_shown_with_its_line() {
    for (right, wrong, message) in [
        ("range =", "rnage =", "problem.toml:12: unknown field `rnage`"),
        ("list<int>", "list<float>", "problem.toml:10: unknown type"),
        ("[2, 50]", "[50, 2]", "problem.toml:11: expected `[least, most]`"),
        ("brute.py", "gone.py", "problem.toml:5: there is no file"),
        ("format = 1", "format = 2", "problem.toml:1: this dpjudge reads format 1 only"),
        ("even-split", "../up", "problem.toml:2: a name may hold"),
    ] {
        run(&problem("", &[("problem.toml", &MANIFEST.replace(right, wrong))]), "check right.py -p .")
            .refuses(2, message);
    }
}

#[test]
fn a_faulty_problem_is_never_blamed_on_a_contestant() {
    needs!("python3");
    for (key, file, source, message) in [
        (
            "",
            "brute.py",
            "def splits(nums):\n    return nums[4] > 0\n",
            "its oracle ./brute.py fails on [1,1]: line 2: IndexError",
        ),
        ("", "brute.py", "def splits(nums):\n    return bool(open('/proc/1/cmdline'))\n", "PermissionError"),
        ("", "brute.py", "import time\ndef splits(nums):\n    time.sleep(60)\n", "Lower `oracle_max_size`"),
        (
            "reference = 'fast.py'\n",
            "fast.py",
            "def splits(nums):\n    return 2 * nums[0] >= sum(nums)\n",
            "fails on [1,1]: it answers true, but the oracle answers false",
        ),
        ("valid = 'valid.py'\n", "valid.py", "def valid(nums):\n    return sum(nums) == 777\n", "`valid` accepts only"),
    ] {
        let outcome = run(&problem(key, &[(file, source)]), "check right.py -p .");
        outcome.refuses(2, "the problem is at fault");
        outcome.refuses(2, message);
    }
}

#[test]
fn valid_keeps_inputs_from_the_solver_even_while_shrinking() {
    needs!("python3");
    let folder = problem(
        "valid = 'valid.py'\n",
        &[
            ("valid.py", "def valid(nums):\n    return nums[0] % 2 == 0\n"),
            (
                "wrong.py",
                "def splits(nums):\n    assert nums[0] % 2 == 0\n    return 2 * nums[0] > sum(nums) and nums[0] < 1001\n",
            ),
        ],
    );
    assert_eq!(results(&folder, "wrong.py -p .")[0]["counterexample"]["input"], json!({"nums": [1002, 1]}));
}
