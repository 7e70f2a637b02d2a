//! The signature that typed source gives for itself.

use std::path::Path;

use crate::common::error::{Error, Result};
use crate::course::intake::Submission;
use crate::language::syntax::{Declared, Returns};
use crate::language::{self, Language};
use crate::spec::{Param, Signature};
use crate::value::Type;

/// Stands for a type that no file declares.
pub const UNKNOWN: &str = "?";

/// One file, as far as it can be understood with no problem to go by.
pub struct Outline {
    language: &'static dyn Language,
    /// Those that could be its entry, in source order.
    functions: Vec<Declared>,
    reads_input: bool,
    /// Whether it does anything when it is run.
    runs: bool,
}

impl Outline {
    pub fn of(file: &Submission) -> Result<Self> {
        let refuse = |cause: &str| Error::Input(format!("{}: {cause}", file.path));
        let language = language::by_extension(Path::new(&file.path))
            .ok_or_else(|| refuse("the extension is not that of a supported language"))?;
        let source = file.text()?;
        // No function has this name, and an empty one asks for a program.
        let [reads_input, runs] = ["-", ""].map(|entry| {
            let signature = Signature {
                entry: entry.to_owned(),
                params: Vec::new(),
                returns: Type::Output,
                is_in_place: false,
            };
            language::find(language, source, &signature, &[])
                .1
                .program
                .is_some()
        });
        let mut functions = language::declared_signatures(language, source);
        functions.retain(|function| !function.params.is_empty());
        Ok(Self {
            language,
            functions,
            reads_input,
            runs,
        })
    }
}

/// The function that some files share.
pub struct Entry {
    pub declared: Declared,
    /// Whether one of them holds its integers to the declared width.
    is_narrow: bool,
}

impl Entry {
    /// `None` if they are all whole programs. Where the text of the input `is_described`, a file
    /// that runs is one, however it reads.
    pub fn of(files: &[Outline], is_described: bool) -> Option<Self> {
        let is_function = |file: &&Outline| !(file.reads_input || file.runs && is_described);
        let mut files: Vec<&Outline> = files.iter().filter(is_function).collect();
        files.retain(|file| !file.functions.is_empty());
        let (lead, others) = files.split_first()?;
        let namesake = |own: &Declared, other: &Declared| {
            let folded = |name: &str| name.replace('_', "").to_lowercase();
            folded(&own.name) == folded(&other.name)
        };
        let others = || others.iter().flat_map(|file| &file.functions);
        let mut declared = (lead.functions.iter())
            .min_by_key(|own| {
                (
                    !others().any(|other| namesake(own, other)),
                    own.params.iter().any(|(_, ty)| ty.is_none()),
                )
            })?
            .clone();
        let alike = others().filter(|other| other.params.len() == declared.params.len());
        if let Some(other) = alike.min_by_key(|other| !namesake(&declared, other)) {
            for ((_, ty), (_, theirs)) in declared.params.iter_mut().zip(&other.params) {
                *ty = ty.take().or(theirs.clone());
            }
            declared.returns = declared.returns.or(other.returns.clone());
        }
        Some(Self {
            declared,
            is_narrow: files.iter().any(|file| file.language.has_narrow_integers()),
        })
    }

    /// The parameters whose types are known.
    pub fn params(&self) -> Vec<Param> {
        let typed = |(name, ty): &(String, Option<Type>)| {
            Some(Param {
                name: name.clone(),
                ty: ty.clone()?,
            })
        };
        self.declared.params.iter().filter_map(typed).collect()
    }

    pub fn signature(&self) -> String {
        self.spelt(Type::clone)
    }

    /// With `long` in place of `int`, if that makes no difference to any of the files.
    pub fn widened(&self) -> Option<String> {
        (!self.is_narrow).then(|| self.spelt(Type::widened))
    }

    fn spelt(&self, adapt: fn(&Type) -> Type) -> String {
        let Declared {
            name,
            params,
            returns,
        } = &self.declared;
        let spell = |ty: Option<&Type>| ty.map_or(UNKNOWN.to_owned(), |ty| adapt(ty).to_string());
        let params: Vec<_> = params
            .iter()
            .map(|(name, ty)| format!("{name}: {}", spell(ty.as_ref())))
            .collect();
        let returns = match returns {
            Some(Returns::Value(ty)) => spell(Some(ty)),
            Some(Returns::Void) => "void".to_owned(),
            None => spell(None),
        };
        format!("{name}({}) -> {returns}", params.join(", "))
    }
}
