//! A manifest's keys as options or arguments give them, with no file.

use toml::Spanned;

use super::place::File;
use super::{Manifest, Origin};
use crate::common::error::{Error, Result};
use crate::common::flaw::Flaw;
use crate::problem::Problem;

/// Each key with its value, in the order that a file would have them.
#[derive(Clone, Debug, Default)]
pub struct Keys(pub Vec<(&'static str, String)>);

/// Between these, a value stands as it is.
const QUOTES: [&str; 2] = ["'''\n", "'''\n\n"];

impl Keys {
    pub fn with(mut self, key: &'static str, value: impl Into<String>) -> Self {
        match self.0.iter_mut().find(|(own, _)| *own == key) {
            Some((_, own)) => *own = value.into(),
            None => self.0.push((key, value.into())),
        }
        self
    }

    #[cfg(feature = "cli")]
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(own, _)| *own == key)
            .map(|(_, value)| &value[..])
    }

    /// A mistake is shown in the value that holds it, under what `title` calls its key.
    pub fn problem(&self, origin: Origin, title: impl Fn(&str) -> String) -> Result<Problem> {
        let (mut manifest, mut text, mut starts) = (Manifest::default(), String::new(), Vec::new());
        for (key, value) in &self.0 {
            let start = text.len();
            text += &[QUOTES[0], value, QUOTES[1]].concat();
            starts.push(start + QUOTES[0].len());
            manifest.set(key, Spanned::new(start..text.len() - 2, value.clone()));
        }
        let shown = |Flaw(span, cause)| {
            let index = starts
                .iter()
                .rposition(|start| start - QUOTES[0].len() <= span.start);
            let Some(index) = index.filter(|_| span != (0..0)) else {
                return cause;
            };
            let ((key, value), start) = (&self.0[index], starts[index]);
            let within = span.start.saturating_sub(start)..span.end.saturating_sub(start);
            Flaw(within, cause).shown(&title(key), value)
        };
        let file = File {
            name: "",
            text: &text,
        };
        manifest
            .build(file, origin)
            .map_err(|flaw| Error::Input(shown(flaw)))
    }

    /// As the lines of a manifest.
    #[cfg(feature = "cli")]
    pub fn toml(&self) -> String {
        let line = |(key, value): &(&str, String)| match value.parse() {
            Ok(number) if *key == "tolerance" => {
                format!("{key} = {}\n", toml::Value::Float(number))
            }
            _ => format!("{key} = {}\n", toml::Value::from(&value[..])),
        };
        self.0.iter().map(line).collect()
    }
}

impl Manifest {
    fn set(&mut self, key: &str, value: Spanned<String>) {
        let field = match key {
            "name" => &mut self.name,
            "signature" => &mut self.signature,
            "layout" => &mut self.layout,
            "constraints" => &mut self.constraints,
            "oracle" => &mut self.oracle,
            "oracle_within" => &mut self.oracle_within,
            "valid" => &mut self.valid,
            "checker" => &mut self.checker,
            "generator" => &mut self.generator,
            "order" => &mut self.order,
            "tolerance" => {
                let number = value.get_ref().parse().unwrap_or(f64::NAN);
                return self.tolerance = Some(Spanned::new(value.span(), number));
            }
            _ => unreachable!("no option gives the key `{key}`"),
        };
        *field = Some(value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_shown_in_its_own_value() {
        let keys = Keys::default()
            .with("name", "p")
            .with("layout", "n; a[n]")
            .with("constraints", "1 <= n <= 9; 1 <= b[i] <= 9");
        let error = keys
            .problem(Origin::Peer, |key| format!("--{key}"))
            .err()
            .unwrap()
            .to_string();
        assert!(error.starts_with("--constraints:1:19: "), "{error}");
    }
}
