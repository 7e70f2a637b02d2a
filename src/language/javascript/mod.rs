//! JavaScript, on Node.

mod call;
mod export;
mod syntax;

use super::libraries::Library;
use super::spelling::param_list;
use super::syntax::{Counting, Grammar, Unit};
use super::toolchain::{Located, ask, beside, on_path, real_path, require};
use super::{Exported, Job, Language, Toolchain, Workshop};
use crate::cache::Key;
use crate::common::error::Result;
use crate::common::fault::{Fault, FaultKind};
use crate::sandbox::Launch;
use crate::spec::Signature;
use crate::spec::layout::Layout;

const DRIVER: &str = include_str!("driver/driver.js");
const WIRE: &str = include_str!("driver/wire.js");
/// What the driver prints before it lets such an error end the process.
const SYNTAX_ERROR: &str = "dpjudge: syntax error\n";
const NODE_OVERHEAD: u64 = 80 << 20;

pub struct JavaScript;

impl Language for JavaScript {
    fn name(&self) -> &'static str {
        "javascript"
    }

    fn tags(&self) -> &'static [&'static str] {
        &["js", "mjs", "cjs", "javascript", "node"]
    }

    fn file_name(&self) -> &'static str {
        "submission.js"
    }

    fn grammar(&self) -> &'static dyn Grammar {
        &syntax::JavaScript
    }

    fn toolchain(&self) -> Result<&'static Toolchain> {
        static NODE: Located = Located::new();
        NODE.get("Node.js 26 or later, from https://nodejs.org", || {
            let about = ask(on_path("node")?
                .env_remove("NODE_OPTIONS")
                .args(["-p", "`${process.execPath}\nNode ${process.version}`"]))?;
            let program = real_path(&about[0])?;
            // Debian's build keeps some of Node's own modules in `share`.
            let readable = beside(&program, &["lib", "share/nodejs", "share/icu"]);
            let version = about.get(1).cloned().unwrap_or_default();
            require(&version, [26, 0])?;
            Ok(Toolchain {
                program,
                version,
                readable,
            })
        })
    }

    fn source(&self, job: &Job) -> String {
        match &job.unit.call {
            Some(call) => call::with_glue(&job.unit.source, call, job.signature),
            None if job.once => job.unit.source.clone(),
            None => syntax::as_script(&job.unit.source),
        }
    }

    fn launch(&self, job: &Job, source: &str, workshop: &Workshop) -> Result<Launch> {
        // With a package of its own, Node tells a module from a script by the file alone.
        let sources = [
            ("driver.cjs", DRIVER),
            ("wire.js", WIRE),
            (self.file_name(), source),
            ("package.json", "{}"),
        ];
        let sources = sources.map(|(name, text)| (name, text.as_bytes()));
        let files = workshop.cache.entry(
            &Key::of(&[&DRIVER, &WIRE, &source]),
            &sources,
            &["js", "json"],
            |_| Ok(()),
        )?;
        let (driver, submission) = (
            files.folder.join("driver.cjs"),
            files.folder.join(self.file_name()),
        );
        let paths = if job.once {
            vec!["--require".into(), driver, submission]
        } else {
            vec![driver]
        };
        // V8 must run out of its own stack before the process does, to throw rather than crash.
        let stack =
            (!job.ordinary_stack).then(|| format!("--stack-size={}", (job.stack() >> 10) * 3 / 4));
        let flags = [
            format!("--max-old-space-size={}", (job.memory >> 20).max(16)),
            "--max-semi-space-size=8".to_owned(),
            "--v8-pool-size=1".to_owned(),
            "--no-warnings".to_owned(),
        ];
        let launch = workshop
            .worker(self.toolchain()?, vec![files], job, NODE_OVERHEAD)
            .env("OPENSSL_CONF", "/dev/null");
        let launch = launch
            .env("DPJUDGE_MODE", job.mode())
            .args(flags)
            .args(stack)
            .args(paths);
        Ok(match &job.unit.call {
            Some(_) => launch.args([
                job.big_integers.to_string(),
                job.signature.returns.widened().code(),
            ]),
            None => launch.args(job.arguments()),
        })
    }

    fn declaration(&self, signature: &Signature) -> String {
        format!(
            "function {}({})",
            signature.entry,
            param_list(signature, |name, _| name.to_owned())
        )
    }

    fn has_narrow_integers(&self) -> bool {
        false
    }

    fn counting(&self) -> Option<Counting> {
        Some(Counting {
            tick: "dpjudgeTick",
            prelude: "",
            is_compiled: false,
            steps_per_second: 3_000_000_000,
            most_steps: 3_000_000,
        })
    }

    fn self_test(&self) -> &'static str {
        "const firstWillWin = (n) => n % 3 !== 0;"
    }

    fn exported(
        &self,
        unit: &Unit,
        signature: &Signature,
        layout: &Layout,
        answer: &Layout,
    ) -> Result<Exported, String> {
        Ok(export::program(unit, signature, layout, answer))
    }

    fn libraries(&self) -> &'static [Library] {
        &[Library {
            need: "lodash, which is not available here",
            signs: &[
                ["_.", "ReferenceError: _ is not defined"],
                ["lodash", " 'lodash"],
            ],
        }]
    }

    fn read_crash(&self, stderr: &str) -> Option<Fault> {
        let is_exhausted = stderr.contains("heap out of memory")
            || stderr.contains("invalid size error")
            || stderr.contains("invalid array length");
        is_exhausted.then(|| Fault::new(FaultKind::Memory, "JavaScript heap out of memory"))
    }

    /// Only as it dies does Node say where a module's syntax error is.
    fn read_rejection(&self, stderr: &str) -> Option<String> {
        let (_, account) = stderr.rsplit_once(SYNTAX_ERROR)?;
        let account = account.split("\n    at ").next()?;
        Some(
            account[account.find(self.file_name()).unwrap_or(0)..]
                .trim()
                .to_owned(),
        )
    }
}
