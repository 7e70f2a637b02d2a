//! C++: each submission is a shared object, loaded by a host that is built once.
//!
//! Linking against the C++ and sanitiser runtimes is the slow half of a small build, and this way
//! only the host pays for it.

mod build;
mod call;
mod crash;
mod export;
mod nodes;
mod syntax;

use super::libraries::Library;
use super::spelling::param_list;
use super::syntax::{Counting, Grammar, Unit};
use super::toolchain::{Located, ask, beside, on_path, real_path};
use super::workshop::own_build;
use super::{Exported, Job, Language, Toolchain, Workshop};
use crate::common::error::Result;
use crate::common::fault::Fault;
use crate::sandbox::Launch;
use crate::spec::Signature;
use crate::spec::layout::Layout;
use crate::value::Type;
use build::Builder;
use call::TYPES;

const ADVICE: &str = "g++ 10 or later with its sanitiser libraries (Debian: `g++`; Fedora: `gcc-c++ libasan libubsan`)";

/// A small quarantine and no allocation traces keep `malloc` fast. Leaks are not wrong answers.
const ASAN_OPTIONS: &str = "detect_leaks=0:malloc_context_size=0:quarantine_size_mb=1:thread_local_quarantine_size_kb=64:\
    alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_odr_violation=0:detect_stack_use_after_return=0:\
    handle_abort=1:handle_sigill=1:print_legend=0:print_summary=0";

pub struct Cpp;

impl Language for Cpp {
    fn name(&self) -> &'static str {
        "cpp"
    }

    fn tags(&self) -> &'static [&'static str] {
        &["cpp", "cc", "cxx", "c++"]
    }

    fn file_name(&self) -> &'static str {
        "submission.cpp"
    }

    fn grammar(&self) -> &'static dyn Grammar {
        &syntax::Cpp
    }

    fn toolchain(&self) -> Result<&'static Toolchain> {
        static GXX: Located = Located::new();
        GXX.get(ADVICE, || {
            // GCC names the program that was really run, which sees through ccache and other wrappers.
            let about = ask(on_path("g++")?.env("LC_ALL", "C").arg("-v"))?;
            let named = about
                .iter()
                .find_map(|line| line.strip_prefix("COLLECT_GCC="))
                .ok_or("`g++` is not GCC")?;
            let program = real_path(on_path(named)?.get_program())?;
            let target = about
                .iter()
                .find_map(|line| line.strip_prefix("Target: "))
                .unwrap_or("lib");
            let version = about
                .iter()
                .find(|line| line.starts_with("gcc version"))
                .cloned()
                .unwrap_or_default();
            Ok(Toolchain {
                readable: beside(&program, &["lib", "lib64", "libexec", "include", target]),
                program,
                version,
            })
        })
    }

    fn source(&self, job: &Job) -> String {
        let glue = job
            .unit
            .call
            .as_ref()
            .map(|call| call::glue(job.unit, call, job.signature))
            .map(|glue| format!("#line 1 \"call.cpp\"\n{glue}"));
        format!("{}\n\n{}", job.unit.source, glue.unwrap_or_default())
    }

    fn launch(&self, job: &Job, source: &str, workshop: &Workshop) -> Result<Launch> {
        let builder = Builder {
            toolchain: self.toolchain()?,
            workshop,
            is_checked: job.checked,
        };
        let solver = builder.solver(job, source);
        // A toolchain that cannot build the host is to blame for any failure above.
        let host = own_build(ADVICE, builder.host())?;
        let (solver, program) = (solver?, host.folder.join("host"));
        let library = solver.folder.join("solver.so");
        let libraries = std::env::join_paths(beside(&builder.toolchain.program, &["lib64", "lib"]))
            .unwrap_or_default();
        let symbolize = u8::from(job.explains_crashes);
        // Older sanitisers often fail to start where addresses are widely randomised.
        let launch = Launch {
            program,
            fixed_addresses: job.checked,
            ..workshop.worker(builder.toolchain, vec![host, solver], job, 0)
        };
        let launch = launch
            .env(
                "ASAN_OPTIONS",
                format!("{ASAN_OPTIONS}:symbolize={symbolize}"),
            )
            .env("UBSAN_OPTIONS", format!("symbolize={symbolize}"));
        // Not arguments, so that a program has only its own, and may start itself again with a larger stack.
        Ok(launch
            .args(job.arguments())
            .env("LD_LIBRARY_PATH", libraries)
            .env("DPJUDGE_MODE", job.mode())
            .env("DPJUDGE_SOLVER", library))
    }

    fn warm_up(&self, workshop: &Workshop) {
        if let Ok(toolchain) = self.toolchain() {
            Builder {
                toolchain,
                workshop,
                is_checked: true,
            }
            .precompile(build::USUAL_STANDARD);
        }
    }

    fn declaration(&self, signature: &Signature) -> String {
        let declare = |name: &str, ty: &Type| {
            let is_changed = signature.is_in_place && name == signature.params[0].name;
            let is_reference = match ty {
                Type::TreeNode | Type::ListNode => false,
                _ => is_changed || ty.list_depth() > 0,
            };
            let mark = if is_reference { "&" } else { "" };
            format!("{}{mark} {name}", TYPES.of(ty))
        };
        format!(
            "{} {}({})",
            TYPES.of_answer(signature).as_deref().unwrap_or("void"),
            signature.entry,
            param_list(signature, declare)
        )
        .replace("std::", "")
    }

    fn counting(&self) -> Option<Counting> {
        Some(Counting {
            tick: "dpjudge_tick",
            prelude: "extern \"C\" void dpjudge_tick(int);\n",
            is_compiled: true,
            steps_per_second: 8_000_000_000,
            most_steps: 3_000_000,
        })
    }

    fn self_test(&self) -> &'static str {
        "class Solution { public: bool firstWillWin(int n) { return n % 3 != 0; } };"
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

    fn resemblance(&self, code: &str) -> u8 {
        if ["::", "vector<", "#include"]
            .iter()
            .any(|sign| code.contains(sign))
        {
            2
        } else {
            0
        }
    }

    fn libraries(&self) -> &'static [Library] {
        &[
            Library {
                need: "Boost, which is not available here",
                signs: &[["<boost/", "boost"]],
            },
            Library {
                need: "g++ 14, for `this auto`, which is not available here",
                signs: &[["(this auto", "expected identifier before 'this'"]],
            },
        ]
    }

    fn includable(&self) -> &'static [&'static str] {
        &[
            "h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp", "cpp", "cc", "cxx",
        ]
    }

    fn included(&self, source: &str) -> Vec<String> {
        syntax::included(source)
    }

    fn checks(&self) -> Option<&'static str> {
        Some("bounds checks")
    }

    fn read_crash(&self, stderr: &str) -> Option<Fault> {
        crash::read(stderr)
    }
}
