//! Java: one driver, built once, finds the entry by reflection. It also serves as the compiler.

mod build;
mod call;
mod export;
mod syntax;

use std::path::{Path, PathBuf};

use super::job::LARGE_STACK;
use super::libraries::Library;
use super::spelling::{TypeNames, param_list};
use super::syntax::{Counting, Grammar, Unit};
use super::toolchain::{Located, ask, on_path, real_path};
use super::traces::number_after;
use super::{Exported, Job, Language, Toolchain, Workshop};
use crate::cache::Key;
use crate::common::error::{Error, Result};
use crate::common::fault::{Fault, FaultKind};
use crate::sandbox::Launch;
use crate::spec::Signature;
use crate::spec::layout::Layout;
use build::{ADVICE, DRIVER, JVM, QUICK_START, compile, driver};

/// Kept apart from the limit, so that one array can take all of that.
const YOUNG_MIB: u64 = 16;
const JVM_OVERHEAD: u64 = 128 << 20;

pub struct Java;

const TYPES: TypeNames = TypeNames {
    plain: ["boolean", "int", "long", "double", "char", "String"],
    nodes: ["TreeNode", "ListNode"],
    list: |item| format!("{item}[]"),
    tuple: |fields| match fields.iter().all(|field| *field == fields[0]) {
        true => format!("{}[]", fields[0]),
        false => "Object[]".to_owned(),
    },
};

impl Language for Java {
    fn name(&self) -> &'static str {
        "java"
    }

    fn tags(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn file_name(&self) -> &'static str {
        "Submission.java"
    }

    fn grammar(&self) -> &'static dyn Grammar {
        &syntax::Java
    }

    fn toolchain(&self) -> Result<&'static Toolchain> {
        static JDK: Located = Located::new();
        JDK.get(ADVICE, || {
            let mut javac = on_path("javac")?;
            let linked = real_path(javac.get_program())?
                .ancestors()
                .nth(2)
                .map(Path::to_owned);
            let home = match linked.filter(|home| home.join("release").is_file()) {
                Some(home) => home,
                None => {
                    let settings = ask(javac.args(["-J-XshowSettings:properties", "-version"]))?;
                    PathBuf::from(
                        settings
                            .iter()
                            .find_map(|line| line.strip_prefix("java.home = "))
                            .ok_or("`javac` does not say where it lives")?,
                    )
                }
            };
            let release = std::fs::read_to_string(home.join("release")).unwrap_or_default();
            let version = release
                .lines()
                .find_map(|line| line.strip_prefix("JAVA_VERSION="))
                .unwrap_or_default()
                .trim_matches('"');
            // Distributions link a JDK's settings to files under /etc.
            let links = ["conf", "lib"]
                .into_iter()
                .flat_map(|folder| walkdir::WalkDir::new(home.join(folder)).max_depth(2))
                .flatten();
            let mut readable: Vec<PathBuf> = links
                .filter(|entry| entry.path_is_symlink())
                .filter_map(|entry| entry.path().canonicalize().ok())
                .collect();
            let program = real_path(home.join("bin/java"))?;
            readable.push(home);
            Ok(Toolchain {
                program,
                version: format!("JDK {version}"),
                readable,
            })
        })
    }

    /// The driver finds the entry by reflection, so no glue is added.
    fn source(&self, job: &Job) -> String {
        match job.mode() {
            "function" => call::with_nodes(&job.unit.source, job.signature),
            "program" => syntax::rerunnable(&job.unit.source),
            _ => job.unit.source.clone(),
        }
    }

    fn launch(&self, job: &Job, source: &str, workshop: &Workshop) -> Result<Launch> {
        let toolchain = self.toolchain()?;
        let key = Key::of(&[
            &toolchain.identity(),
            &DRIVER[1].1,
            &source,
            &[workshop.confined.into()],
        ]);
        let classes = workshop.cache.entry(&key, &[], &["classes"], |folder| {
            // The shared compiler may have been killed while it was idle.
            let compile = || compile(toolchain, workshop, source);
            let classes = compile().or_else(|error| {
                if matches!(error, Error::Harness(_)) {
                    compile()
                } else {
                    Err(error)
                }
            })?;
            std::fs::write(folder.join("classes"), classes)
                .map_err(|cause| workshop.cache.unwritable(cause))
        })?;
        let driver = driver(toolchain, workshop)?;
        let paths = [
            "-cp".into(),
            driver.folder.clone(),
            "Dpjudge".into(),
            job.mode().into(),
            classes.folder.join("classes"),
        ];
        let sizes = [
            format!("-Xmn{YOUNG_MIB}m"),
            format!("-Xmx{}m", (job.memory >> 20) + YOUNG_MIB + 1),
            format!("-Xms{}m", YOUNG_MIB + 1),
        ];
        let stack = (!job.ordinary_stack).then(|| format!("-Xss{LARGE_STACK}"));
        let launch = workshop
            .worker(toolchain, vec![driver, classes], job, JVM_OVERHEAD)
            .args(JVM)
            .args(sizes)
            .args(stack);
        // A program's classes live for one case, so optimising them is wasted.
        let launch = launch.args((job.unit.call.is_none() && !job.once).then_some(QUICK_START));
        Ok(match &job.unit.call {
            Some(call) => launch.args(paths).args(call::describe(call, job.signature)),
            None => launch.args(paths).args(job.arguments()),
        })
    }

    fn declaration(&self, signature: &Signature) -> String {
        let params = param_list(signature, |param, ty| format!("{} {param}", TYPES.of(ty)));
        format!(
            "public {} {}({params})",
            TYPES.of_answer(signature).as_deref().unwrap_or("void"),
            signature.entry
        )
    }

    fn counting(&self) -> Option<Counting> {
        Some(Counting {
            tick: "Dpjudge.tick",
            prelude: "",
            is_compiled: true,
            steps_per_second: 4_000_000_000,
            most_steps: 3_000_000,
        })
    }

    fn self_test(&self) -> &'static str {
        "public class Solution { public boolean firstWillWin(int n) { return n % 3 != 0; } }"
    }

    fn exported(
        &self,
        unit: &Unit,
        signature: &Signature,
        layout: &Layout,
        answer: &Layout,
    ) -> Result<Exported, String> {
        export::program(unit, signature, layout, answer)
    }

    /// Looser grammars accept much of Java, so it goes before them.
    fn resemblance(&self, _code: &str) -> u8 {
        1
    }

    fn libraries(&self) -> &'static [Library] {
        &[Library {
            need: "JavaFX's `Pair`, which is not available here",
            signs: &[
                ["javafx.util", "class Pair"],
                ["javafx.util", "javafx.util"],
            ],
        }]
    }

    fn read_crash(&self, stderr: &str) -> Option<Fault> {
        let line = number_after(stderr, "dpjudge: exit on line ")?;
        Some(Fault::at_line(
            FaultKind::Crash,
            (line > 0).then_some(line),
            "called System.exit without answering",
        ))
    }
}
