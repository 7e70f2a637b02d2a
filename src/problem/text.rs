//! A problem's inputs and answers as whole programs read and print them.

use super::{Problem, Supply};
use crate::common::phrase::clipped;
use crate::spec::layout::read_answer;
use crate::value::{Input, Type, Value};

impl Problem {
    /// The input that `stdin` spells, whether or not it keeps the constraints.
    pub fn read_input(&self, stdin: &str) -> Result<Input, String> {
        let stdin = stdin.trim_start_matches('\u{feff}');
        if self.supply == Supply::Opaque {
            // Printing puts it back.
            return Ok(vec![Value::of_text(
                stdin.strip_suffix('\n').unwrap_or(stdin),
            )]);
        }
        let input = self.layout.read(stdin);
        let input = input.map_err(|cause| {
            format!(
                "it does not follow the layout ({}): {cause}",
                self.layout_in_brief()
            )
        })?;
        let decoded = self.signature.decode_input(&self.domain.words(&input));
        match (0..input.len()).find(|&param| input[param] != decoded[param]) {
            Some(param) => Err(format!(
                "`{}` is far outside its bounds",
                self.signature.params[param].name
            )),
            None => Ok(input),
        }
    }

    /// The answer that `stdout` spells.
    pub fn read_output(&self, stdout: &str) -> Result<Value, String> {
        let ty = &self.signature.returns;
        read_answer(ty, stdout, self.stated_layout.is_some())
            .ok_or_else(|| format!("{:?} is no {ty}", clipped(stdout, 60)))
    }

    /// The text of the encoded input.
    pub fn print_input(&self, words: &[i32]) -> String {
        self.layout.print(&self.signature.decode_input(words))
    }

    /// What else a program may have meant by the encoded `answer`. The spaces around a string may
    /// be stray, and what was taken for a list's length may be its first item.
    pub fn other_reading(&self, answer: &[i32]) -> Option<Vec<i32>> {
        let (ty, value) = (&self.signature.returns, || {
            self.signature.decode_answer(answer)
        });
        let other = match ty.item() {
            _ if *ty.leaf() == Type::String => ty.trimmed(&value()),
            Some(Type::Int | Type::Long) if self.stated_layout.is_some() => {
                let value = value();
                Value::Seq([&[Value::Atom(value.items().len() as i64)], value.items()].concat())
            }
            _ => return None,
        };
        Some(self.signature.encode_answer(&other))
    }

    /// The layout on one line, for a message.
    pub fn layout_in_brief(&self) -> String {
        match &self.stated_layout {
            _ if self.supply == Supply::Opaque => "whatever the generator prints".to_owned(),
            Some(stated) => format!("`{}`", stated.replace('\n', "; ")),
            None => self
                .layout
                .in_words(&self.signature, &|name| format!("`{name}`"))
                .join("; "),
        }
    }
}
