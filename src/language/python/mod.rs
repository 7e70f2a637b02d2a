//! Python 3 and Python 2, which share one driver. Neither ever stands in for the other, because
//! `/` gives them different answers.

mod call;
mod era;
pub(super) mod export;
mod syntax;

use std::path::PathBuf;
use std::process::Command;

use heck::ToSnakeCase;

use super::libraries::Library;
use super::spelling::{TypeNames, param_list};
use super::syntax::{Counting, Grammar, Unit};
use super::toolchain::{Located, ask, beside, on_path, real_path};
use super::{Dialect, Exported, Job, Language, Toolchain, Workshop};
use crate::cache::Key;
use crate::common::error::{Error, Result};
use crate::common::fault::{Fault, FaultKind, Hint};
use crate::sandbox::Launch;
use crate::spec::Signature;
use crate::spec::layout::Layout;
use era::{Era, era};
use syntax::SUPPLIED;

/// A package that works once it is installed. Python 2 names it without quotes.
macro_rules! package {
    ($name:literal) => {
        Library {
            need: concat!("`", $name, "`: install that for the Python on PATH"),
            signs: &[
                ["", concat!("No module named '", $name)],
                ["", concat!("No module named ", $name)],
            ],
        }
    };
}

const DRIVER: &str = include_str!("driver/driver.py");
const WIRE: &str = include_str!("driver/wire.py");
const NODES: &str = include_str!("driver/nodes.py");
const ENVIRONMENT: &str = include_str!("driver/sitecustomize.py");
/// Prints the interpreter, its version, its standard library and then its installed packages.
const ABOUT: &str = "import os, sys; print('\\n'.join([sys.executable, 'Python ' + sys.version.split()[0], os.path.dirname(os.__file__)] + [p for p in sys.path if p.endswith('-packages')]))";
const ORDINARY_RECURSION_LIMIT: usize = 1_000;
const INTERPRETER_OVERHEAD: u64 = 16 << 20;

const TYPES: TypeNames = TypeNames {
    plain: ["bool", "int", "int", "float", "str", "str"],
    nodes: ["Optional[TreeNode]", "Optional[ListNode]"],
    list: |item| format!("list[{item}]"),
    tuple: |fields| format!("tuple[{}]", fields.join(", ")),
};

pub struct Python {
    major: u8,
    located: Located,
}

pub static PYTHON3: Python = Python {
    major: 3,
    located: Located::new(),
};
pub static PYTHON2: Python = Python {
    major: 2,
    located: Located::new(),
};

impl Python {
    fn interpreter(&self, command: &mut Command) -> Result<Toolchain, String> {
        let about = ask(command.args(["-E", "-s", "-c", ABOUT]))?;
        let [program, version, libraries @ ..] = &about[..] else {
            return Err("Python does not say where it lives".to_owned());
        };
        if !version.starts_with(&format!("Python {}.", self.major)) {
            return Err(format!("`python{}` is {version}", self.major));
        }
        let program = real_path(program)?;
        let readable = [
            libraries.iter().map(PathBuf::from).collect(),
            beside(&program, &["lib", "lib64"]),
        ]
        .concat();
        Ok(Toolchain {
            program,
            version: version.clone(),
            readable,
        })
    }

    fn located(&self) -> &'static Located {
        if self.major == 2 {
            &PYTHON2.located
        } else {
            &PYTHON3.located
        }
    }
}

impl Language for Python {
    fn name(&self) -> &'static str {
        if self.major == 2 { "python2" } else { "python" }
    }

    fn tags(&self) -> &'static [&'static str] {
        if self.major == 2 {
            &["py2", "python2"]
        } else {
            &["py", "py3", "python", "python3"]
        }
    }

    fn file_name(&self) -> &'static str {
        "submission.py"
    }

    fn grammar(&self) -> &'static dyn Grammar {
        &syntax::Python
    }

    fn toolchain(&self) -> Result<&'static Toolchain> {
        if self.major == 3 {
            return self.located().get("Python 3 (Debian: `python3`)", || {
                self.interpreter(&mut on_path("python3")?)
            });
        }
        self.located()
            .get("Python 2.7 (for example with `pyenv install 2.7`)", || {
                let attempt = |name: &str| {
                    // A pyenv shim runs only a version that is selected.
                    self.interpreter(&mut on_path(name)?).or_else(|cause| {
                        self.interpreter(on_path(name)?.env("PYENV_VERSION", "2.7"))
                            .or(Err(cause))
                    })
                };
                attempt("python2").or_else(|cause| attempt("python2.7").or(Err(cause)))
            })
    }

    fn source(&self, job: &Job) -> String {
        declared_utf8(&job.unit.source)
    }

    fn launch(&self, job: &Job, source: &str, workshop: &Workshop) -> Result<Launch> {
        let toolchain = self
            .toolchain()
            .map_err(|missing| match era(&job.unit.source) {
                Era::Two(sign) => Error::Harness(format!(
                    "this is Python 2 ({sign}), which Python 3 would get wrong, and {missing}"
                )),
                _ => missing,
            })?;
        let mut sources = vec![
            ("sitecustomize.py", ENVIRONMENT),
            (self.file_name(), source),
        ];
        // A program that runs by itself could import whatever lies beside it.
        if !job.once {
            sources.extend([
                ("driver.py", DRIVER),
                ("wire.py", WIRE),
                ("nodes.py", NODES),
            ]);
        }
        let sources: Vec<_> = sources
            .iter()
            .map(|(name, text)| (*name, text.as_bytes()))
            .collect();
        let key = Key::of(&[&DRIVER, &WIRE, &NODES, &ENVIRONMENT, &source, &job.mode()]);
        let files = workshop.cache.entry(&key, &sources, &[".py"], |_| Ok(()))?;
        let folder = files.folder.clone();
        let packages = toolchain
            .readable
            .iter()
            .filter(|folder| folder.to_string_lossy().ends_with("-packages"));
        // A memo's wrapper, a generator expression and the built-in that consumes it all count as levels.
        let recursion_limit = match job.unit.call.is_none() || job.ordinary_stack {
            true => ORDINARY_RECURSION_LIMIT,
            false => 6 * job.depth + 20_000,
        };
        let launch = workshop
            .worker(toolchain, vec![files], job, INTERPRETER_OVERHEAD)
            .args(["-s", "-B"]);
        let launch = match job.once {
            true => launch
                .args([folder.join(self.file_name())])
                .args(job.arguments())
                .env("PYTHONPATH", folder),
            false => launch
                .args(["-S".into(), folder.join("driver.py")])
                .args([recursion_limit.to_string()]),
        };
        let launch = launch
            .env("DPJUDGE_MODE", job.mode())
            .env("DPJUDGE_SUPPLIED", SUPPLIED.join(" "))
            .env(
                "DPJUDGE_PACKAGES",
                std::env::join_paths(packages).unwrap_or_default(),
            );
        let launch = launch
            .env("PYTHONHASHSEED", "0")
            .env("PYTHONIOENCODING", "utf-8")
            .env("PYTHONUTF8", "1")
            .env("OPENBLAS_NUM_THREADS", "1");
        Ok(match &job.unit.call {
            Some(call) => {
                let (owner, member) = call::describe(call);
                let params = job
                    .signature
                    .params
                    .iter()
                    .map(|param| call::kind(&param.ty));
                let answer = if job.signature.is_in_place {
                    "a0"
                } else {
                    "result"
                };
                launch
                    .args([
                        owner,
                        member,
                        answer.to_owned(),
                        call::kind(&job.signature.returns.widened()),
                    ])
                    .args(params)
            }
            None => launch,
        })
    }

    fn declaration(&self, signature: &Signature) -> String {
        let entry = signature.entry.to_snake_case();
        match self.major {
            2 => format!(
                "def {entry}(self, {})",
                param_list(signature, |param, _| param.to_owned())
            ),
            _ => format!(
                "def {entry}(self, {}) -> {}",
                param_list(signature, |param, ty| format!("{param}: {}", TYPES.of(ty))),
                TYPES.of_answer(signature).as_deref().unwrap_or("None")
            ),
        }
    }

    fn self_test(&self) -> &'static str {
        "class Solution:\n    def firstWillWin(self, n):\n        return n % 3 != 0\n"
    }

    fn exported(
        &self,
        unit: &Unit,
        signature: &Signature,
        layout: &Layout,
        answer: &Layout,
    ) -> Result<Exported, String> {
        if self.major == 2 {
            Err(format!("packages do not take {}", self.name()))
        } else {
            Ok(export::program(unit, signature, layout, answer))
        }
    }

    fn has_narrow_integers(&self) -> bool {
        false
    }

    fn counting(&self) -> Option<Counting> {
        Some(Counting {
            tick: "dpjudge_tick",
            prelude: "",
            is_compiled: false,
            steps_per_second: 100_000_000,
            most_steps: 300_000,
        })
    }

    fn is_optional(&self) -> bool {
        self.major == 2
    }

    fn libraries(&self) -> &'static [Library] {
        &[
            package!("numpy"),
            package!("scipy"),
            package!("numba"),
            package!("networkx"),
            package!("sympy"),
            package!("sortedcontainers"),
        ]
    }

    fn hint(&self, unit: &Unit, fault: &Fault) -> Option<Hint> {
        let has_default_limit = unit.call.is_none() && !unit.source.contains("setrecursionlimit");
        (has_default_limit && fault.kind == FaultKind::StackOverflow).then_some(Hint {
            id: "recursion-limit",
            cause: "Goes deeper than the 1,000 calls that Python allows a program by default.",
            cure: "Call `sys.setrecursionlimit` first, or fill the table with a loop. Check that the recursion ends.",
        })
    }

    fn dialect(&self, source: &str) -> Option<&'static dyn Language> {
        match era(source) {
            Era::Two(_) => Some(&PYTHON2),
            Era::Three => Some(&PYTHON3),
            Era::Either { .. } => None,
        }
    }

    fn older_dialect(&self, source: &str) -> Option<Dialect> {
        match era(source) {
            Era::Either { is_dated } if self.major == 3 => Some(Dialect {
                language: &PYTHON2,
                is_plausible: is_dated,
                note: match is_dated {
                    true => {
                        "judged as Python 2, as it is written in that style and fails as Python 3"
                    }
                    false => {
                        "it passes as Python 2. If it is that, start it with `#!/usr/bin/env python2`"
                    }
                },
            }),
            _ => None,
        }
    }
}

/// The text is UTF-8 by now, whatever its first lines declare. Python 2 must be told so.
fn declared_utf8(source: &str) -> String {
    let lines = source
        .split_inclusive('\n')
        .enumerate()
        .map(|(index, line)| match index < 2 && line.starts_with('#') {
            true => line.replace("coding", "c0ding"),
            false => line.to_owned(),
        });
    format!("\u{feff}{}\n", lines.collect::<String>())
}
