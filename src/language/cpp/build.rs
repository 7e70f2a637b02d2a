//! Runs GCC: for the host, the precompiled prelude and each submission.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::cache::{Entry, Key};
use crate::common::error::{Error, Result};
use crate::language::traces::number_after;
use crate::language::{Job, Toolchain, Workshop};
use crate::sandbox::Launch;

const HOST: &str = include_str!("driver/host.cpp");
pub const WIRE: &str = include_str!("driver/wire.hpp");
const PRELUDE: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";
/// The folder of a build that holds the submission's neighbours.
const BESIDE: &str = "beside/";
const SANITISERS: &str = "-fsanitize=address,bounds,return";
const CHECKED: &[&str] = &[
    "-O1",
    SANITISERS,
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
/// Fills new variables with garbage, where luck would often leave the zero that the solver forgot.
const UNINITIALISED: &str = "-ftrivial-auto-var-init=pattern";
const PLAIN: &[&str] = &["-O2"];
const COMMON: &[&str] = &[
    "-g1",
    "-w",
    "-pipe",
    "-DONLINE_JUDGE",
    "-fPIC",
    "-fno-semantic-interposition",
    "-fvisibility-inlines-hidden",
    "-fno-gnu-unique",
    "-fmax-errors=5",
];
const LINK: &[&str] = &[
    "-shared",
    "-nodefaultlibs",
    "-lgcc",
    "-Wl,-Bsymbolic,--wrap=exit,--wrap=__cxa_atexit,--wrap=fclose,--wrap=_ZNSt8ios_base15sync_with_stdioEb",
    "-l:libc_nonshared.a",
    "-o",
    "solver.so",
];
/// The older standard compiles faster and takes nearly everything, so it is tried first.
pub const USUAL_STANDARD: &str = "-std=gnu++17";

pub struct Builder<'a> {
    pub toolchain: &'static Toolchain,
    pub workshop: &'a Workshop,
    pub is_checked: bool,
}

impl Builder<'_> {
    fn is_at_least(&self, major_version: usize) -> bool {
        number_after(&self.toolchain.version, "gcc version ") >= Some(major_version)
    }

    fn newest_standard(&self) -> &'static str {
        if self.is_at_least(11) {
            "-std=gnu++23"
        } else {
            "-std=gnu++20"
        }
    }

    fn checks(&self) -> Vec<&'static str> {
        match self.is_checked {
            true => CHECKED
                .iter()
                .copied()
                .chain(self.is_at_least(12).then_some(UNINITIALISED))
                .collect(),
            false => PLAIN.to_vec(),
        }
    }

    fn key(&self, source: &str) -> Key {
        let flags = [
            &self.checks(),
            COMMON,
            LINK,
            &[USUAL_STANDARD, self.newest_standard()],
        ]
        .concat()
        .join(" ");
        Key::of(&[
            &self.toolchain.identity(),
            &flags,
            &WIRE,
            &PRELUDE,
            &source,
            &[self.workshop.confined.into()],
        ])
    }

    fn gxx(&self, entries: Vec<Entry>, folder: &Path) -> Launch {
        self.workshop.compiler(self.toolchain, entries, folder)
    }

    pub fn host(&self) -> Result<Entry> {
        static BUILDING: Mutex<()> = Mutex::new(());
        let _turn = BUILDING.lock().unwrap_or_else(PoisonError::into_inner);
        self.workshop.cache.entry(
            &self.key(HOST),
            &[("host.cpp", HOST.as_bytes())],
            &["host"],
            |folder| {
                let gxx = || self.gxx(Vec::new(), folder);
                // The host's own code needs no checks, only their runtime.
                self.workshop
                    .compile(gxx().args([USUAL_STANDARD, "-O1", "-c", "host.cpp"]))?;
                let link = gxx().args([
                    "-Wl,--no-as-needed",
                    "host.o",
                    "-rdynamic",
                    "-pthread",
                    "-ldl",
                    "-o",
                    "host",
                ]);
                self.workshop
                    .compile(link.args(self.is_checked.then_some(SANITISERS)))
            },
        )
    }

    /// The prelude, precompiled for `standard`. It takes as long to make as four submissions, so
    /// the first build in a new cache goes without it, as does any that would have to wait for it.
    fn precompiled(&self, standard: &str) -> Option<Entry> {
        let cache = &self.workshop.cache;
        cache.find(&self.prelude_key(standard)).or_else(|| {
            cache.find(&self.key(HOST)).filter(|_| self.is_checked)?;
            self.precompile(standard)
        })
    }

    fn prelude_key(&self, standard: &str) -> Key {
        self.key(&format!("{standard} {PRELUDE}"))
    }

    pub fn precompile(&self, standard: &str) -> Option<Entry> {
        static BUILDING: Mutex<()> = Mutex::new(());
        let _turn = BUILDING.try_lock().ok()?;
        let compile = |folder: &Path| {
            let gxx = self
                .gxx(Vec::new(), folder)
                .args(self.checks())
                .args(COMMON);
            self.workshop
                .compile(gxx.args([standard, "dpjudge_prelude.hpp"]))
        };
        let header = format!("{WIRE}{PRELUDE}");
        let sources = [("dpjudge_prelude.hpp", header.as_bytes())];
        let key = self.prelude_key(standard);
        self.workshop
            .cache
            .entry(&key, &sources, &[".hpp", ".gch"], compile)
            .ok()
    }

    pub fn solver(&self, job: &Job, source: &str) -> Result<Entry> {
        let header = format!("{WIRE}{PRELUDE}");
        let nodes = super::nodes::header(job.unit, job.signature);
        let beside: Vec<_> = job
            .unit
            .neighbours
            .iter()
            .map(|(path, text)| (format!("{BESIDE}{path}"), text))
            .collect();
        let sources = [
            ("submission.cpp", source),
            ("dpjudge_prelude.hpp", &header),
            ("dpjudge_wire.hpp", WIRE),
            ("dpjudge_nodes.hpp", &nodes),
        ];
        let sources = sources
            .into_iter()
            .chain(beside.iter().map(|(path, text)| (&path[..], &text[..])));
        let sources: Vec<_> = sources
            .map(|(name, text)| (name, text.as_bytes()))
            .collect();
        self.workshop.cache.entry(
            &self.key(&format!("{nodes}{source}{beside:?}")),
            &sources,
            &["solver.so"],
            |folder| {
                let attempt = |standard: &str, header: &str, precompiled: Option<Entry>| {
                    let header = precompiled
                        .as_ref()
                        .map_or(header.into(), |entry| entry.folder.join(header));
                    let gxx = self
                        .gxx(precompiled.into_iter().collect(), folder)
                        .args(self.checks())
                        .args(COMMON)
                        .args([standard, "-include"]);
                    self.workshop.compile(
                        gxx.args([header])
                            .args(["-include", "dpjudge_nodes.hpp"])
                            .args(["-iquote", BESIDE, "submission.cpp"])
                            .args(LINK),
                    )
                };
                let complaint = match attempt(
                    USUAL_STANDARD,
                    "dpjudge_prelude.hpp",
                    self.precompiled(USUAL_STANDARD),
                ) {
                    Err(Error::Compile(complaint)) if complaint.contains("error") => complaint,
                    other => return other,
                };
                // A file with its own includes may define names that the prelude's would clash with.
                let retries = if complaint.contains("No such file") {
                    0
                } else {
                    1 + usize::from(source.contains("#include"))
                };
                for header in ["dpjudge_prelude.hpp", "dpjudge_wire.hpp"]
                    .into_iter()
                    .take(retries)
                {
                    // Most errors are no matter of the standard, so only a success earns a header.
                    let standard = self.newest_standard();
                    let has_prelude = header == "dpjudge_prelude.hpp";
                    let ready =
                        has_prelude.then(|| self.workshop.cache.find(&self.prelude_key(standard)));
                    match attempt(standard, header, ready.flatten()) {
                        Ok(()) if has_prelude => {
                            self.precompiled(standard);
                            return Ok(());
                        }
                        Err(Error::Compile(_)) => {}
                        other => return other,
                    }
                }
                let is_ours = |line: &&str| {
                    line.contains("prelude.hpp") || line.contains("from <command-line>")
                };
                Err(Error::Compile(
                    complaint
                        .lines()
                        .filter(|line| !is_ours(line))
                        .collect::<Vec<_>>()
                        .join("\n")
                        .replace(BESIDE, ""),
                ))
            },
        )
    }
}
