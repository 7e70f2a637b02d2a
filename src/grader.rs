//! Judges many submissions to one problem, sharing their cases and builds.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::intake::{self, Content, Skipped, Submission, Version};
use crate::judge::{self, AnswerKey, Growth, Judgement, Settings, Suite, Verdict};
use crate::language::{self, Workshop};
use crate::parallel;
use crate::problem::Problem;
use crate::sandbox::activity;
use crate::solver::{Isolation, Limits, Runner, Solver};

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub growth: Option<Growth>,
    /// The whole file, kept with its first version so that a saved report can show it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Arc<str>>,
}

pub struct Grader {
    workshop: Arc<Workshop>,
    pub key: Arc<AnswerKey>,
    pub settings: Settings,
    limits: Limits,
    /// Whether to time accepted solvers at rising sizes.
    pub measures_growth: bool,
    /// For functions, and for whole programs.
    suites: [OnceLock<Result<Suite>>; 2],
}

impl Grader {
    pub fn new(workshop: &Arc<Workshop>, problem: Problem, settings: Settings, limits: Limits) -> Result<Self> {
        let key = Arc::new(AnswerKey::with_workshop(problem, || Ok(Arc::clone(workshop)))?);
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
        let unit = version.unit.clone().map_err(Error::Compile)?;
        Ok(Runner::new(&self.workshop, version.language, unit, &self.key.problem, self.limits).into_solver())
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
                    let reason = format!(
                        "none of its fenced code holds `{}` in a known language",
                        self.key.problem.signature.entry
                    );
                    skipped.push(Skipped { path: submission.path.clone(), reason });
                }
                graded => results.extend(graded),
            }
        }
        Ok((results, skipped))
    }

    fn grade(&self, submission: &Submission) -> Result<Vec<Graded>> {
        let by_extension =
            language::by_extension(submission.path.as_ref()).map_or("unknown", |language| language.name());
        let blank = |verdict, message: &str| Graded {
            path: submission.path.clone(),
            version: 1,
            line: 1,
            language: by_extension.to_owned(),
            judgement: Judgement::new(verdict, message),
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
            let (judgement, growth) = self.judge(&version)?;
            let line = version.unit.as_ref().map_or(1, |unit| unit.line);
            let (language, source) = (version.language.name().to_owned(), (index == 0).then(|| Arc::clone(text)));
            Ok(Graded { path: submission.path.clone(), version: index + 1, line, language, judgement, growth, source })
        };
        // A bug of ours that one file provokes must not cost the rest of the class their results.
        let grade_versions = || {
            intake::versions(&submission.path, text, &self.key.problem.signature)
                .into_iter()
                .enumerate()
                .map(grade_version)
                .collect()
        };
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(grade_versions))
            .unwrap_or_else(|_| Ok(vec![blank(Verdict::NJ, "dpjudge failed on this file. Please report it")]))
    }

    pub fn judge(&self, version: &Version) -> Result<(Judgement, Option<Growth>)> {
        let attempt = || {
            let mut solver = self.solver(version)?;
            let suite = match self.suite(solver.isolation()) {
                Err(fault @ (Error::Input(_) | Error::Problem(_))) => return Ok(Err(fault)),
                suite => suite?,
            };
            let judgement = judge::judge(suite, &mut *solver)?;
            let growth = (self.measures_growth && judgement.is_accepted())
                .then(|| judge::measure_growth(suite, &mut *solver).ok());
            Ok(Ok((judgement, growth.flatten())))
        };
        attempt().unwrap_or_else(|error| match error {
            Error::Compile(complaint) => Ok((Judgement::new(Verdict::CE, complaint), None)),
            other => Ok((Judgement::new(Verdict::NJ, other.to_string()), None)),
        })
    }
}
