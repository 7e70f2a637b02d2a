//! The `$` lines of each guide's console blocks run in order, and print what the guide shows.
//!
//! `...` in the output stands for anything.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Folder, Outcome, needs, root};

fn follow(guide: &str) {
    let folder = Folder::with(&[]);
    for name in ["solutions", "problems", "cases", "docs"] {
        assert!(
            Command::new("cp")
                .arg("-R")
                .arg(root().join(name))
                .arg(&*folder)
                .status()
                .unwrap()
                .success()
        );
    }
    let binary = Path::new(env!("CARGO_BIN_EXE_dpjudge")).parent().unwrap();
    let text = fs::read_to_string(root().join(guide)).unwrap();
    let blocks = text
        .split("```console\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    let steps: Vec<String> = blocks
        .flat_map(|block| {
            format!("\n{block}")
                .split("\n$ ")
                .skip(1)
                .map(str::to_owned)
                .collect::<Vec<_>>()
        })
        .collect();
    assert!(!steps.is_empty(), "{guide} has no commands");
    for step in &steps {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(&*folder).env(
            "PATH",
            format!("{}:{}", binary.display(), std::env::var("PATH").unwrap()),
        );
        shell.env(
            "DPJUDGE_CACHE_DIR",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
        );
        shell.envs(["AUTHOR", "COMMITTER"].into_iter().flat_map(|role| {
            [
                (format!("GIT_{role}_NAME"), "test"),
                (format!("GIT_{role}_EMAIL"), "test@example.invalid"),
            ]
        }));
        let outcome = Outcome::of(&mut shell);
        let printed = format!("{}{}", outcome.stdout, outcome.stderr);
        assert!(outcome.code <= 1, "{guide}: {line}\n{printed}");
        for piece in shown.lines().flat_map(|line| line.split("...")) {
            assert!(
                printed.contains(piece.trim()),
                "{guide}: `{line}` does not print `{piece}`:\n{printed}"
            );
        }
    }
}

#[test]
fn the_guides_commands_work() {
    needs!("python3", "git", "g++", "javac", "node", "parallel");
    for guide in [
        "README.md",
        "docs/stress.md",
        "docs/rewrite.md",
        "docs/class.md",
        "docs/problems.md",
        "docs/lesson.md",
    ] {
        follow(guide);
    }
}

#[test]
fn the_first_examples_of_problems_are_whole_folders() {
    let guide = fs::read_to_string(root().join("docs/problems.md")).unwrap();
    for problem in ["weighted-jobs", "knapsack"] {
        for file in root().join("problems").join(problem).read_dir().unwrap() {
            assert!(guide.contains(&fs::read_to_string(file.unwrap().path()).unwrap()));
        }
    }
}
