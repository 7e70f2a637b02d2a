//! A user's generator: a program that takes a seed and prints one input.

use std::path::Path;
use std::sync::Arc;

use super::trusted::{Program, Role};
use crate::common::error::{Error, Result};
use crate::language::Workshop;
use crate::problem::{Problem, Supply};
use crate::spec::{Param, Signature};
use crate::value::{Batch, Type};

/// The seeds from 1 up to this show whether a generator heeds them.
const TRIED_SEEDS: i32 = 16;

pub struct Generator(Program);

impl Generator {
    pub fn load(path: &Path, problem: &Problem, workshop: &Arc<Workshop>) -> Result<Self> {
        let signature = Signature {
            entry: String::new(),
            params: vec![Param {
                name: "seed".to_owned(),
                ty: Type::Int,
            }],
            returns: Type::Output,
            is_in_place: false,
        };
        Program::load(Role::Generator, path, &[signature], problem, workshop).map(Self)
    }

    pub fn identity(&self) -> &str {
        &self.0.identity
    }

    fn texts(&self, seeds: &[i32]) -> Result<Vec<String>> {
        let answers = self.0.answers(&seeds.chunks(1).collect())?;
        Ok(answers
            .iter()
            .map(|text| self.0.signature.decode_answer(text).text())
            .collect())
    }

    /// One for each seed. An input that the problem does not allow is the generator's fault.
    pub fn inputs(&self, problem: &Problem, seeds: &[i32]) -> Result<Batch> {
        let mut inputs = Batch::default();
        for (&seed, text) in seeds.iter().zip(self.texts(seeds)?) {
            let refuse = |cause: String| self.0.fault(&[seed], &cause);
            let words = problem
                .domain
                .words(&problem.read_input(&text).map_err(refuse)?);
            if !problem.allows(&words) {
                let complaint = problem.domain.complaint(&words).unwrap_or_default();
                return Err(refuse(format!("what it prints {complaint}")));
            }
            inputs.push(&words);
        }
        Ok(inputs)
    }

    /// A remark if it ignores its seed, or an error if that leaves next to nothing to try.
    pub fn check_seeding(&self, problem: &Problem) -> Result<Option<String>> {
        let seeds = Vec::from_iter(1..=TRIED_SEEDS);
        let (changes, repeats) = self.0.remembered("seeds", || {
            let (first, again) = (self.texts(&seeds)?, self.texts(&seeds[..seeds.len() / 2])?);

            let changes = first
                .array_windows()
                .filter(|[left, right]| left != right)
                .count();
            Ok((changes, first.starts_with(&again)))
        })?;
        let complaint = |sign: &str| {
            format!(
                "{} ignores its seed: {sign}. Seed it with its first argument",
                self.0.title
            )
        };
        let stuck = complaint("it prints the same input for one seed after another");
        // One that goes by the clock changes once a second.
        match (changes, repeats) {
            (0 | 1, _) if problem.supply != Supply::Built => Err(Error::Problem(stuck)),
            (0 | 1, _) => Ok(Some(stuck)),
            (_, false) => Ok(Some(complaint(
                "one seed gave two inputs, so a run may not repeat",
            ))),
            _ => Ok(None),
        }
    }
}

/// What the generator of `problem`, which need describe nothing, prints for the seeds from 1 on.
#[cfg(feature = "cli")]
pub fn samples(path: &Path, problem: &Problem, workshop: &Arc<Workshop>) -> Result<Vec<String>> {
    let generator = Generator::load(path, problem, workshop)?;
    let inputs = crate::inputs::strategies::bounded(&Vec::from_iter(1..=512), |seeds| {
        generator.inputs(problem, seeds)
    })?;
    Ok(inputs
        .iter()
        .map(|input| problem.print_input(input))
        .collect())
}
