//! Tries a problem's programs before anyone is judged: how far the oracle reaches, how slow it is,
//! and whether the generator heeds its seed.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::programs::{Programs, questions};
use super::reach::{self, Probe};
use super::trusted::run_carefully;
use crate::common::error::{Error, Result};
use crate::common::fault::{Fault, FaultKind};
use crate::common::rng::Rng;
use crate::inputs::generate::Generator;
use crate::inputs::strategies::bounded;
use crate::problem::{Problem, Standing, Supply};
use crate::solver::Solver;
use crate::spec::notation::Passage;
use crate::value::Batch;

/// How many more inputs a probe draws for `valid` to choose from, and the most that it keeps.
const FILTERED_PROBES: [usize; 2] = [40, 8];
/// Up to this size, an oracle is taken to reach where `valid` leaves nothing to try it on.
const LARGEST_UNTRIED: usize = 10;
/// An oracle that takes twice this for any input is given fewer of them.
const USUAL_PACE: Duration = Duration::from_millis(10);
const MOST_THINNING: usize = 256;
const MOST_PACING_TIME: Duration = Duration::from_secs(3);

/// What came of timing the oracle. It is kept with the oracle's answers.
#[derive(Default, Serialize, Deserialize)]
struct Fitness {
    /// What `oracle_within` would say.
    within: String,
    /// How it crashes beyond that, if it does.
    crash: Option<String>,
    /// What an input takes it: the smallest that there is, or else one of the generator's.
    pace: Duration,
}

impl Programs {
    pub fn try_out(&mut self, problem: &mut Problem) -> Result<()> {
        if let Some(generator) = &self.generator {
            self.remarks.extend(generator.check_seeding(problem)?);
        }
        if problem.reach.is_stated {
            return Ok(());
        }
        let Fitness {
            within,
            crash,
            pace,
        } = self.fitness(problem)?;
        let title = self.oracle.title.clone();
        tracing::debug!(?pace, "the oracle reaches `{within}`");
        if pace >= 2 * USUAL_PACE {
            self.thinning = MOST_THINNING.min(pace.div_duration_f64(USUAL_PACE) as usize);
            self.remarks.push(format!(
                "{title} is slow: an input takes it about {} ms, so fewer were tried than usual",
                pace.as_millis()
            ));
        }
        if self.thinning > 1 || problem.supply != Supply::Built {
            self.oracle.be_patient();
        }
        self.remarks
            .extend(crash.map(|crash| format!("{title} crashes beyond `{within}`: {crash}")));
        let unusable = |_| {
            Error::Problem(format!(
                "{title} reaches only `{within}`, where there is no input. Set `oracle_within`"
            ))
        };
        problem
            .set_reach(&Passage::verbatim(&within, 0), false)
            .map_err(unusable)
    }

    fn fitness(&self, problem: &Problem) -> Result<Fitness> {
        let generator = self
            .generator
            .as_ref()
            .filter(|_| problem.supply != Supply::Built);
        let measure = || {
            let mut fitness = Fitness::default();
            if let Some(own) = generator {
                let inputs = bounded(&Vec::from_iter(1..=16), |seeds| own.inputs(problem, seeds))?;
                let times = self.times(problem, &inputs)?;
                fitness.pace = times.iter().sum::<Duration>() / times.len().max(1) as u32;
                return Ok(fitness);
            }
            let least = problem.domain.capped(|_| Some(1));
            let least = Probe {
                domain: &least,
                allowance: Duration::ZERO,
                may_crash: false,
            };
            let times = self.times(problem, &self.probe_inputs(problem, &least)?)?;
            fitness.pace = times.into_iter().min().unwrap_or_default();
            fitness.within = reach::find(&problem.domain, false, |probe| {
                self.is_quick(problem, probe, fitness.pace, &mut fitness.crash)
            })?;
            Result::<_>::Ok(fitness)
        };
        let valid = self.valid.as_ref().map(|valid| &valid.identity);
        let generator = generator.map(|own| own.identity());
        let subject = format!("fitness {} {valid:?} {generator:?}", problem.constraints);
        self.oracle.remembered(&subject, measure)
    }

    /// What one input takes the oracle, and any fault that counts.
    fn timed(
        &self,
        solver: &mut dyn Solver,
        inputs: &Batch,
        index: usize,
    ) -> Result<(Duration, Option<Fault>)> {
        solver.load(&Batch::default())?;
        let before = solver.time_used();
        let fault = solver.run(inputs, index..index + 1, &mut Batch::default())?;
        Ok((
            solver.time_used() - before,
            fault.filter(|fault| !self.oracle.is_overflow(fault)),
        ))
    }

    /// The time for each of `inputs`, but for the first ones, which pay for starting up. The oracle
    /// must cope with these, or it is of no use.
    fn times(&self, problem: &Problem, inputs: &Batch) -> Result<Vec<Duration>> {
        let advice = match problem.supply {
            Supply::Built => "Even the smallest input is too much for it",
            _ => "Have the generator print smaller inputs",
        };
        let mut times = Vec::new();
        self.oracle.with_solver(inputs, |solver| {
            for index in 0..inputs.len() {
                let (mut time, fault) = self.timed(solver, inputs, index)?;
                if fault.is_some_and(|fault| fault.kind == FaultKind::Time) {
                    let before = solver.time_used();
                    let fault = run_carefully(solver, inputs, index, &mut Batch::default())?;
                    if let Some(fault) = fault.filter(|fault| fault.kind == FaultKind::Time) {
                        let cause = self.oracle.describe(&fault, advice);
                        return Err(self.oracle.fault(inputs.get(index), &cause));
                    }
                    time = solver.time_used() - before;
                }
                times.push(time);
                if times.iter().sum::<Duration>() > MOST_PACING_TIME {
                    break;
                }
            }
            Ok(())
        })?;
        Ok(times.split_off(times.len().saturating_sub(1).min(3)))
    }

    /// `start_up` is what any input takes, which is not the oracle's own work.
    fn is_quick(
        &self,
        problem: &Problem,
        probe: Probe,
        start_up: Duration,
        crash: &mut Option<String>,
    ) -> Result<bool> {
        let inputs = match self.probe_inputs(problem, &probe) {
            Err(Error::Problem(_)) if probe.may_crash => return Ok(false),
            inputs => inputs?,
        };
        // Every probe would take a slow oracle seconds.
        if inputs.is_empty()
            || start_up > 5 * USUAL_PACE && probe.domain.sizes().1 > LARGEST_UNTRIED
        {
            return Ok(probe.domain.sizes().1 <= LARGEST_UNTRIED);
        }
        let allowance = probe.allowance + 2 * start_up;
        self.oracle.with_solver(&inputs, |solver| {
            for index in 0..inputs.len() {
                // A first run may pay for a JIT, a new process or a busy machine.
                let mut tries = 0..2;
                loop {
                    match self.timed(solver, &inputs, index)? {
                        (_, Some(fault))
                            if matches!(fault.kind, FaultKind::Crash | FaultKind::Malformed) =>
                        {
                            let cause = self.oracle.describe(&fault, "");
                            // A comparison is to show where the old side crashes.
                            if problem.standing() == Standing::Baseline {
                                break;
                            } else if !probe.may_crash {
                                return Err(self.oracle.fault(inputs.get(index), &cause));
                            }
                            *crash = Some(cause);
                            return Ok(false);
                        }
                        (time, None) if time <= allowance => break,
                        (_, None) if tries.next().is_some() => {}
                        _ => return Ok(false),
                    }
                }
            }
            Ok(true)
        })
    }

    fn probe_inputs(&self, problem: &Problem, probe: &Probe) -> Result<Batch> {
        let mut generator = Generator::new(problem, probe.domain, Rng::new(0, 0));
        generator.hardest();
        let Some(valid) = &self.valid else {
            return Ok(generator.batch);
        };
        (0..FILTERED_PROBES[0]).for_each(|_| generator.sized(probe.domain.sizes().1));
        let verdicts = valid.compute(&questions(valid, problem, &generator.batch), false)?;
        let inputs = generator
            .batch
            .iter()
            .zip(verdicts.iter())
            .filter(|(_, verdict)| *verdict == [1]);
        Ok(inputs
            .map(|(input, _)| input)
            .take(FILTERED_PROBES[1])
            .collect())
    }
}
