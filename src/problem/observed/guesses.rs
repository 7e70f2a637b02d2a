//! What statements commonly promise about their values, beyond bounds.

use crate::spec::parts::Part;
use crate::value::Type;

/// Of each group, the first that holds says the most.
type Groups = Vec<Vec<String>>;

/// The names of some parts, by kind.
struct Names<'a> {
    /// Single integers.
    singles: Vec<&'a str>,
    /// Integers in lists.
    items: Vec<&'a str>,
    /// The lengths that no count in a layout gives.
    lengths: Vec<String>,
    /// Lists of atoms, and lists of rows.
    flat: Vec<&'a str>,
    nested: Vec<&'a str>,
}

/// If lists `are_counted`, a layout has already said how long they are.
pub fn all(parts: &[Part], are_counted: bool) -> Groups {
    let named = |is_wanted: &dyn Fn(&Part, bool) -> bool| {
        let wanted = parts
            .iter()
            .filter(|part| is_wanted(part, !part.name.contains('[')));
        wanted.map(|part| &part.name[..]).collect::<Vec<_>>()
    };
    let is_integer = |part: &Part| matches!(part.ty, Type::Int | Type::Long);
    let is_row = |ty: &Type| matches!(ty, Type::List(_) | Type::Tuple(_));
    let uncounted =
        named(&|part, _| part.ty == Type::String || !are_counted && part.ty.item().is_some());
    let names = Names {
        singles: named(&|part, is_whole| is_whole && is_integer(part)),
        items: named(&|part, is_whole| !is_whole && is_integer(part)),
        lengths: uncounted
            .into_iter()
            .map(|list| format!("len({list})"))
            .collect(),
        flat: named(&|part, is_whole| is_whole && part.ty.item().is_some_and(|item| !is_row(item))),
        nested: named(&|part, is_whole| is_whole && part.ty.item().is_some_and(is_row)),
    };
    [names.of_lengths(), names.of_numbers(), names.of_structure()].concat()
}

fn compared(left: &str, signs: &[&str], right: &str) -> Vec<String> {
    signs
        .iter()
        .map(|sign| format!("{left} {sign} {right}"))
        .collect()
}

fn claimed(claims: &[&str], subject: &str) -> Vec<String> {
    claims
        .iter()
        .map(|claim| format!("{claim}({subject})"))
        .collect()
}

impl Names<'_> {
    fn of_lengths(&self) -> Groups {
        let equals = |(rank, own): (usize, &String)| {
            let first_row = own.replace("[i]", "[0]");
            let others = (self.singles.iter().copied())
                .chain(self.lengths[..rank].iter().map(String::as_str));
            let others = others.chain([&first_row[..]]).filter(|other| other != own);
            others.map(|other| format!("{own} == {other}")).collect()
        };
        self.lengths.iter().enumerate().map(equals).collect()
    }

    fn of_numbers(&self) -> Groups {
        let mut groups = Groups::new();
        for own in self.singles.iter().chain(&self.items) {
            let sizes = self
                .lengths
                .iter()
                .map(String::as_str)
                .filter(|length| !length.contains('['));
            for size in self
                .singles
                .iter()
                .copied()
                .chain(sizes)
                .filter(|size| size != own)
            {
                groups.push(compared(own, &["==", "<", "<="], size));
            }
            groups.push(["0", "1"].map(|rest| format!("{own} % 2 == {rest}")).into());
        }
        for (rank, own) in self.items.iter().enumerate() {
            // A parent comes before its child.
            groups.push(
                ["i", "i + 1"]
                    .map(|index| format!("{own} <= {index}"))
                    .into(),
            );
            for earlier in &self.items[..rank] {
                groups.push(compared(earlier, &["<", ">", "<=", ">=", "!="], own));
            }
        }
        groups
    }

    fn of_structure(&self) -> Groups {
        let mut groups = Groups::new();
        for list in &self.flat {
            groups.push(claimed(&["increasing", "decreasing", "sorted"], list));
            groups.push(claimed(&["permutation", "distinct"], list));
        }
        let pairs = self
            .flat
            .array_windows()
            .map(|[from, to]| format!("{from}, {to}"));
        for edges in pairs.chain(self.nested.iter().map(ToString::to_string)) {
            for graph in self
                .singles
                .iter()
                .map(|vertices| format!("{vertices}, {edges}"))
            {
                groups.push(claimed(&["tree", "connected"], &graph));
                groups.push(claimed(&["dag", "graph", "digraph"], &graph));
            }
        }
        groups
    }
}
