//! Judges many submissions to one problem, sharing their cases and builds.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::common::error::{Error, Result};
use crate::common::parallel;
use crate::course::intake::{Content, Skipped, Submission, Version};
use crate::course::readings::{self, MAIN_SET_ASIDE};
use crate::inputs::Phase;
use crate::judge::{self, AnswerKey, Growth, Judgement, Settings, Suite, Verdict};
use crate::language::libraries::missing_library;
use crate::language::syntax::Edit;
use crate::language::{self, Workshop};
use crate::problem::{Limits, Problem};
use crate::sandbox::activity;
use crate::solver::{Isolation, Loaded, Runner, Solver};
use crate::value::Batch;

/// One version of one file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graded {
    pub path: String,
    pub version: usize,
    #[serde(default)]
    pub line: usize,
    pub language: String,
    #[serde(flatten)]
    pub judgement: Judgement,
    /// What was done to the source before it ran.
    #[serde(default)]
    pub edits: Vec<Edit>,
    /// How long judging took. It is not saved, so that a seed gives one JSON text.
    #[serde(skip)]
    pub time: Duration,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub growth: Option<Growth>,
    /// The whole file, kept with its first version so that a saved report can show it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Arc<str>>,
}

pub struct Judged {
    /// The reading that the judgement is of.
    pub version: Version,
    pub judgement: Judgement,
    pub growth: Option<Growth>,
}

impl Judged {
    pub fn edits(&self) -> Vec<Edit> {
        self.version
            .unit
            .as_ref()
            .map(|unit| unit.edits.clone())
            .unwrap_or_default()
    }
}

pub struct Grader {
    workshop: Arc<Workshop>,
    pub key: Arc<AnswerKey>,
    pub settings: Settings,
    pub limits: Limits,
    /// Whether to time accepted solvers at rising sizes.
    pub measures_growth: bool,
    /// For functions, and for whole programs.
    suites: [OnceLock<Result<Suite>>; 2],
}

impl Grader {
    pub fn new(
        workshop: &Arc<Workshop>,
        problem: Problem,
        settings: Settings,
        limits: Limits,
    ) -> Result<Self> {
        let key = Arc::new(AnswerKey::with_workshop(problem, || {
            Ok(Arc::clone(workshop))
        })?);
        Ok(Self {
            workshop: Arc::clone(workshop),
            key,
            settings,
            limits,
            measures_growth: false,
            suites: Default::default(),
        })
    }

    pub fn suite(&self, isolation: Isolation) -> Result<&Suite> {
        let suite = self.suites[usize::from(isolation == Isolation::Case)]
            .get_or_init(|| Suite::new(&self.key, &self.settings, isolation));
        suite.as_ref().map_err(Error::clone)
    }

    /// A solver for `version`, or [`Error::Compile`] if it has nothing to run.
    pub fn solver(&self, version: &Version) -> Result<Box<dyn Solver + Send>> {
        self.load(version).1
    }

    /// `version` with the repairs that it needs, and its solver.
    pub fn load(&self, version: &Version) -> (Version, Result<Box<dyn Solver + Send>>) {
        let attempt = || {
            let unit = version.unit.clone().map_err(Error::Compile)?;
            let suite = self.suite(if unit.call.is_some() {
                Isolation::Worker
            } else {
                Isolation::Case
            })?;
            let first = [Phase::SMALL, Phase::RANDOM, Phase::GENERATED]
                .into_iter()
                .flat_map(|phase| suite.prepared(phase));
            let sample: Batch = first
                .flat_map(|cases| cases.inputs.iter())
                .take(1)
                .collect();
            Ok(Runner::new(
                &self.workshop,
                version.language,
                unit,
                &self.key.problem,
                self.limits,
            )
            .load(&sample))
        };
        match attempt() {
            Ok(Loaded { unit, solver }) => (
                Version {
                    unit: Ok(unit),
                    ..version.clone()
                },
                solver,
            ),
            Err(error) => (version.clone(), Err(error)),
        }
    }

    /// Fails only if the problem or a case file is at fault, when nobody can be judged.
    pub fn grade_all(
        &self,
        submissions: &[Submission],
        on_done: &(dyn Fn() + Sync),
    ) -> Result<(Vec<Graded>, Vec<Skipped>)> {
        let outcomes = parallel::map(submissions.len(), self.settings.jobs, |index| {
            let graded = self.grade(&submissions[index]);
            on_done();
            graded
        });
        let (mut results, mut skipped) = (Vec::new(), Vec::new());
        for (submission, graded) in submissions.iter().zip(outcomes) {
            match graded? {
                none if none.is_empty() => {
                    let wanted = match &self.key.problem.signature.entry[..] {
                        "" => "a program".to_owned(),
                        entry => format!("`{entry}`"),
                    };
                    let reason =
                        format!("none of its fenced code holds {wanted} in a known language");
                    skipped.push(Skipped {
                        path: submission.path.clone(),
                        reason,
                    });
                }
                graded => results.extend(graded),
            }
        }
        Ok((results, skipped))
    }

    fn grade(&self, submission: &Submission) -> Result<Vec<Graded>> {
        let by_extension = language::by_extension(submission.path.as_ref())
            .map_or("unknown", |language| language.name());
        let blank = |verdict, message: &str| Graded {
            path: submission.path.clone(),
            version: 1,
            line: 1,
            language: by_extension.to_owned(),
            judgement: Judgement::new(verdict, message),
            edits: Vec::new(),
            time: Duration::ZERO,
            growth: None,
            source: None,
        };
        let text = match (&submission.content, activity::check_interrupt()) {
            (_, Err(interrupted)) => return Ok(vec![blank(Verdict::NJ, &interrupted.to_string())]),
            (Content::Text(text), _) => text,
            (Content::Refused(cause), _) => return Ok(vec![blank(Verdict::CE, cause)]),
            (Content::Unreadable(cause), _) => return Ok(vec![blank(Verdict::NJ, cause)]),
        };
        let grade_version = |(index, version): (usize, Version)| {
            let started = Instant::now();
            let judged = self.judge_file(&submission.path, &version)?;
            let (
                edits,
                Judged {
                    version,
                    mut judgement,
                    growth,
                },
            ) = (judged.edits(), judged);
            let failure = matches!(judgement.verdict, Verdict::CE | Verdict::RE)
                .then_some(&judgement.message);
            if let Some(cause) = failure
                .and_then(|message| missing_library(version.language.libraries(), text, message))
            {
                judgement = Judgement::new(Verdict::NJ, cause);
            }
            let line = version.unit.as_ref().map_or(1, |unit| unit.line);
            let (language, source) = (
                version.language.name().to_owned(),
                (index == 0).then(|| Arc::clone(text)),
            );
            let (path, time) = (submission.path.clone(), started.elapsed());
            Ok(Graded {
                path,
                version: index + 1,
                line,
                language,
                judgement,
                edits,
                time,
                growth,
                source,
            })
        };
        // A bug of ours that one file provokes must not cost the rest of the class their results.
        let grade_versions = || {
            submission
                .versions(text, &self.key.problem)
                .into_iter()
                .enumerate()
                .map(grade_version)
                .collect()
        };
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(grade_versions)).unwrap_or_else(
            |_| {
                Ok(vec![blank(
                    Verdict::NJ,
                    "dpjudge failed on this file. Please report it",
                )])
            },
        )
    }

    /// Judges a version of the file at `path`, whose own name is then the one in messages.
    pub fn judge_file(&self, path: &str, version: &Version) -> Result<Judged> {
        let mut judged = self.judge(version)?;
        let name = Path::new(path)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        judged.judgement.message = judged
            .judgement
            .message
            .replace(version.language.file_name(), &name);
        Ok(judged)
    }

    pub fn judge(&self, version: &Version) -> Result<Judged> {
        let mut judged = self.judge_as_read(version)?;
        if matches!(judged.judgement.verdict, Verdict::AC | Verdict::NJ) {
            let is_partial = judged.judgement.is_accepted() && version.program.is_some();
            judged
                .judgement
                .notes
                .extend(is_partial.then(|| MAIN_SET_ASIDE.to_owned()));
            return Ok(judged);
        }
        for reading in readings::others(version, judged.judgement.verdict) {
            if !self
                .gets_further(&reading.version, &judged.judgement)
                .unwrap_or(false)
            {
                continue;
            }
            let other = self.judge_as_read(&reading.version)?;
            if reading.is_plausible {
                judged = other;
            } else if !other.judgement.is_accepted() {
                continue;
            }
            judged.judgement.notes.push(reading.note.to_owned());
            break;
        }
        Ok(judged)
    }

    /// Whether `version` passes the examples, and the input that `rejection` shows.
    fn gets_further(&self, version: &Version, rejection: &Judgement) -> Result<bool> {
        let (mut solver, problem) = (self.solver(version)?, &self.key.problem);
        let shown = rejection
            .counterexample
            .as_ref()
            .and_then(|shown| problem.signature.read_named(&shown.input).ok());
        let inputs = shown
            .iter()
            .chain(problem.examples.iter().map(|example| &example.input));
        let cases = self.key.cases(
            problem
                .signature
                .encode_inputs(inputs.filter(|input| problem.can_try(input))),
        )?;
        Ok(!cases.inputs.is_empty()
            && judge::passes_all(self.suite(solver.isolation())?, &mut *solver, &cases)?)
    }

    fn judge_as_read(&self, version: &Version) -> Result<Judged> {
        let (version, solver) = self.load(version);
        let attempt = || {
            let mut solver = solver?;
            let suite = self.suite(solver.isolation())?;
            let judgement = judge::judge(suite, &mut *solver)?;
            let growth = (self.measures_growth && judgement.is_accepted())
                .then(|| judge::measure_growth(suite, &mut *solver).ok()?);
            Ok((judgement, growth.flatten()))
        };
        let is_sound = |suite: &Result<Suite>| {
            suite
                .as_ref()
                .is_ok_and(|suite| suite.late_fault.get().is_none())
        };
        let is_suite_sound = || self.suites.iter().filter_map(OnceLock::get).all(is_sound);
        let (judgement, growth) = match attempt() {
            Ok(result) => result,
            Err(Error::Compile(complaint)) => (Judgement::new(Verdict::CE, complaint), None),
            Err(fault @ Error::Input(_)) => return Err(fault),
            Err(fault @ Error::Problem(_)) if !is_suite_sound() => return Err(fault),
            Err(other) => (Judgement::new(Verdict::NJ, other.to_string()), None),
        };
        Ok(Judged {
            version,
            judgement,
            growth,
        })
    }
}
