//! One program of a problem folder. It runs confined, like a submission, and whatever goes wrong
//! in it is the problem's fault.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cache::Key;
use crate::common::error::{Context, Error, Result};
use crate::common::fault::{Fault, FaultKind};
use crate::language::syntax::Unit;
use crate::language::{self, Language, Workshop, neighbours, protocol};
use crate::problem::{Limits, Problem, Standing};
use crate::solver::{Conditions, FalseAlarm, Purpose, Runner, Solver};
use crate::spec::Signature;
use crate::value::{Batch, Type, Value};

const LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory: 2 << 30,
};
/// The time for one batch. A suite has a few dozen of them.
const MOST_BATCH_TIME: Duration = Duration::from_secs(15);
/// A reference has few batches of large inputs, and a sound one may need a second for each input.
const MOST_REFERENCE_BATCH_TIME: Duration = Duration::from_secs(120);
/// Smaller batches come from shrinking, and are not worth a cache entry.
const FEWEST_CACHED: usize = 100;
/// Nor are they, unless their inputs have this many words together.
const FEWEST_CACHED_WORDS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Oracle,
    Reference,
    Validator,
    Checker,
    Generator,
}

pub struct Program {
    /// Its role and file, for messages.
    pub title: String,
    /// All that its answers depend on, apart from the inputs.
    pub identity: String,
    pub signature: Signature,
    role: Role,
    /// Whether an input that it is slow on is left unanswered. A reach that was found by trying
    /// may hold a few such.
    is_hasty: bool,
    /// Whether the same goes for an input that it fails on in any way.
    may_fail: bool,
    /// Whether an answer that overflows only shows that its input breaks the bounds on `answer`.
    may_overflow: bool,
    pub workshop: Arc<Workshop>,
    /// What its toolchain calls it, and what its author does.
    names: [String; 2],
    pub is_whole_program: bool,
    runner: Runner,
    /// With any repairs that it turned out to need.
    repaired: OnceLock<Runner>,
    idle: Mutex<Vec<Box<dyn Solver + Send>>>,
}

/// The one version in `source`, with the first of `signatures` that it is a function of, or else
/// as a whole program for the first.
fn find<'s>(
    language: &'static dyn Language,
    source: &str,
    signatures: &'s [Signature],
    may_rename: bool,
) -> Result<(&'static dyn Language, Unit, &'s Signature), String> {
    let attempt = |signature: &'s Signature| {
        let renamed = may_rename
            .then(|| language::renamed(language, source, signature))
            .flatten();
        let (language, found) =
            language::find(language, source, renamed.as_ref().unwrap_or(signature), &[]);
        match &found.units?[..] {
            [unit] => Ok((language, unit.clone(), signature)),
            _ => Err(format!(
                "it must hold only one version of `{}`",
                signature.entry
            )),
        }
    };
    let function = signatures
        .iter()
        .map(attempt)
        .find(|found| found.as_ref().is_ok_and(|(_, unit, _)| unit.call.is_some()));
    function.unwrap_or_else(|| attempt(&signatures[0]))
}

pub fn run_carefully(
    solver: &mut dyn Solver,
    inputs: &Batch,
    index: usize,
    answers: &mut Batch,
) -> Result<Option<Fault>> {
    solver.restart(Conditions {
        purpose: Purpose::Confirm,
        ..Conditions::default()
    });
    let fault = solver.run(inputs, index..index + 1, answers);
    solver.restart(Conditions::default());
    fault
}

impl Program {
    pub fn load(
        role: Role,
        path: &Path,
        signatures: &[Signature],
        problem: &Problem,
        workshop: &Arc<Workshop>,
    ) -> Result<Self> {
        let part = format!("{role:?}").to_lowercase();
        let title = match (problem.standing(), role) {
            (Standing::Oracle, _) => format!("its {part} {}", path.display()),
            (Standing::Baseline, Role::Oracle) => problem.oracle_title().to_owned(),
            (_, Role::Oracle) => format!("{} {}", problem.oracle_title(), path.display()),
            _ => format!("the {part} {}", path.display()),
        };
        let refuse = |cause: &str| Error::Problem(format!("{title}: {cause}"));
        let language = language::by_extension(path)
            .ok_or_else(|| refuse("the extension is not that of a supported language"))?;
        let source = language::decode(&std::fs::read(path).or_input(path.display())?);
        let (language, mut unit, signature) =
            find(language, &source, signatures, role == Role::Oracle)
                .map_err(|cause| refuse(&cause))?;
        let folder = path.parent().unwrap_or(path);
        neighbours::gather(language, &mut unit, &signature.entry, &|name| {
            neighbours::read_under(folder, name)
        });
        let is_hasty = role == Role::Oracle && !problem.reach.is_stated;
        let may_overflow =
            matches!(role, Role::Oracle | Role::Reference) && problem.promise.is_some();
        let may_fail = role == Role::Oracle && problem.standing() == Standing::Baseline;
        let (toolchain, layout) = (language.toolchain()?.identity(), &problem.layout);
        let identity = format!(
            "{toolchain} {signature} {layout:?} {is_hasty} {may_fail} {may_overflow} {source} {:?}",
            unit.neighbours
        );
        let names = [
            language.file_name().to_owned(),
            path.file_name().unwrap_or_default().display().to_string(),
        ];
        let is_whole_program = unit.call.is_none();
        let runner = Runner::new(workshop, language, unit, problem, LIMITS);
        let runner = match role {
            Role::Generator => runner.seeded(signature.clone()),
            Role::Oracle | Role::Reference => runner,
            // Nothing confirms what these two say.
            Role::Validator | Role::Checker => {
                runner.with_signature(signature.clone()).never_imitated()
            }
        };
        Ok(Self {
            title,
            identity,
            signature: signature.clone(),
            role,
            is_hasty,
            may_fail,
            may_overflow,
            workshop: Arc::clone(workshop),
            names,
            is_whole_program,
            // Only checks show an overflow, or an array that is too short for what it is tried on.
            runner: if is_hasty || may_overflow {
                runner
            } else {
                runner.trusted()
            },
            repaired: OnceLock::new(),
            idle: Mutex::default(),
        })
    }

    /// From now on, each input gets the full time.
    pub fn be_patient(&mut self) {
        let runner = self.repaired.take().unwrap_or_else(|| self.runner.clone());
        self.runner = runner.patient();
        self.idle().clear();
    }

    pub fn fault(&self, input: &[i32], cause: &str) -> Error {
        let input = self
            .signature
            .name_input(&self.signature.decode_input(input));
        let seed = if self.role == Role::Generator {
            "the seed "
        } else {
            ""
        };
        Error::Problem(format!("{} fails on {seed}{input}: {cause}", self.title))
    }

    /// From the cache if this batch has been answered before. No words stand for no answer.
    pub fn answers(&self, inputs: &Batch) -> Result<Batch> {
        let may_give_up = self.is_hasty || self.may_fail;
        if inputs.len() < FEWEST_CACHED && inputs.word_count() < FEWEST_CACHED_WORDS {
            return self.compute(inputs, may_give_up);
        }
        let bytes = |batch: &Batch| {
            let words = batch
                .iter()
                .flat_map(|item| [item.len() as i32].into_iter().chain(item.iter().copied()));
            words.flat_map(i32::to_ne_bytes).collect::<Vec<u8>>()
        };
        let kept = self.cached(&bytes(inputs), || {
            self.compute(inputs, may_give_up)
                .map(|answers| bytes(&answers))
        })?;
        let mut words = &protocol::words(&kept)[..];
        let take = || {
            words
                .split_off_first()
                .and_then(|&len| words.split_off(..len as usize))
        };
        let answers: Batch = std::iter::from_fn(take).collect();
        if answers.len() == inputs.len() {
            Ok(answers)
        } else {
            self.compute(inputs, may_give_up)
        }
    }

    /// What `make` gave when this program was first asked about `subject`.
    fn cached(&self, subject: &[u8], make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        let cache = &self.workshop.cache;
        let write = |folder: &Path| {
            std::fs::write(folder.join("answers"), make()?).map_err(|cause| cache.unwritable(cause))
        };
        let entry = cache.entry(
            &Key::of(&[&self.identity, &subject]),
            &[],
            &["answers"],
            write,
        )?;
        std::fs::read(entry.folder.join("answers")).or_harness("cannot read cached answers")
    }

    /// The same for any finding about it.
    pub fn remembered<T: Serialize + DeserializeOwned>(
        &self,
        subject: &str,
        find: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let kept = self.cached(subject.as_bytes(), || {
            serde_json::to_vec(&find()?).or_harness("cannot cache a finding")
        })?;
        serde_json::from_slice(&kept).or_harness("cannot read a cached finding")
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Box<dyn Solver + Send>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lends `work` a solver. A whole program may be tried on the first input of `sample`.
    pub fn with_solver<T>(
        &self,
        sample: &Batch,
        work: impl FnOnce(&mut dyn Solver) -> Result<T>,
    ) -> Result<T> {
        let runner = self.repaired.get_or_init(|| {
            let loaded = self.runner.load(sample);
            self.idle().extend(loaded.solver);
            self.runner.with_unit(loaded.unit)
        });
        let mut solver = self
            .idle()
            .pop()
            .unwrap_or_else(|| runner.clone().into_solver());
        let result = work(&mut *solver).map_err(|error| match error {
            Error::Compile(complaint) => {
                let complaint = complaint.replace(&self.names[0], &self.names[1]);
                Error::Problem(format!("{} does not compile:\n{complaint}", self.title))
            }
            other => other,
        })?;
        self.idle().push(solver);
        Ok(result)
    }

    pub fn is_overflow(&self, fault: &Fault) -> bool {
        let is_checked = fault.kind == FaultKind::Crash && fault.message.contains("overflow");
        self.may_overflow && (fault.kind == FaultKind::Malformed || is_checked)
    }

    /// An input that it is slow on is the problem's fault, unless it `may_give_up`.
    pub fn compute(&self, inputs: &Batch, may_give_up: bool) -> Result<Batch> {
        if inputs.is_empty() {
            return Ok(Batch::default());
        }
        let (most_time, advice) = match self.role {
            Role::Reference => (
                MOST_REFERENCE_BATCH_TIME,
                "Narrow the constraints, or write the reference in a compiled language",
            ),
            Role::Generator => (MOST_REFERENCE_BATCH_TIME, "Have it print smaller inputs"),
            _ => (
                MOST_BATCH_TIME,
                "Narrow `oracle_within` (in format 1, `oracle_max_size` or `oracle_max`)",
            ),
        };
        self.with_solver(inputs, |solver| {
            let (mut answers, deadline) = (Batch::default(), solver.time_used() + most_time);
            while answers.len() < inputs.len() {
                let mut fault = solver.run(inputs, answers.len()..inputs.len(), &mut answers)?;
                let (index, is_slow) = (
                    answers.len(),
                    fault
                        .as_ref()
                        .is_some_and(|fault| fault.kind.is_about_resources()),
                );
                // Only the full limits and a real process can show that the program is at fault.
                let was_hasty = is_slow && !may_give_up && (self.is_hasty || self.may_overflow);
                let was_imitated = solver.is_imitated()
                    && fault
                        .as_ref()
                        .is_some_and(|fault| !is_slow && !self.is_overflow(fault));
                if was_hasty || was_imitated {
                    fault = run_carefully(solver, inputs, index, &mut answers)?;
                    if was_imitated && fault.is_none() {
                        solver.acquitted(FalseAlarm::Imitation);
                    }
                }
                let input = inputs.get(index.min(inputs.len() - 1));
                match fault {
                    Some(fault) if self.is_overflow(&fault) => answers.push(&self.too_large()),
                    Some(_) if (is_slow || self.may_fail) && may_give_up => answers.push(&[]),
                    Some(fault) => return Err(self.fault(input, &self.describe(&fault, advice))),
                    None => {}
                }
                if solver.time_used() > deadline && may_give_up {
                    answers.extend(std::iter::repeat_n(&[][..], inputs.len() - answers.len()));
                } else if solver.time_used() > deadline {
                    return Err(self.fault(
                        input,
                        &format!("it is too slow to answer thousands of cases. {advice}"),
                    ));
                }
            }
            Ok(answers)
        })
    }

    /// What a whole program answers in a process of its own, unless it fails there.
    pub fn answer_for_real(&self, input: &[i32]) -> Result<Option<Vec<i32>>> {
        let (inputs, mut answers) = (Batch::from_iter([input]), Batch::default());
        self.with_solver(&inputs, |solver| {
            run_carefully(solver, &inputs, 0, &mut answers)
        })?;
        Ok(answers.iter().next().map(<[i32]>::to_vec))
    }

    pub fn describe(&self, fault: &Fault, advice: &str) -> String {
        match fault.kind {
            FaultKind::Malformed => format!(
                "it returns {}, which does not fit `{}`",
                fault.message, self.signature.returns
            ),
            FaultKind::Time => format!("it {}. {advice}", fault.message),
            _ => fault.message.clone(),
        }
    }

    /// An answer beyond any bound, if the type has one.
    fn too_large(&self) -> Vec<i32> {
        match self.signature.returns {
            Type::Int | Type::Long => self.signature.encode_answer(&Value::Atom(i64::MAX)),
            Type::Output => self
                .signature
                .encode_answer(&Value::of_text(&i64::MAX.to_string())),
            _ => Vec::new(),
        }
    }
}
