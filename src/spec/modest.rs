//! Constraints to start from, for parameters of which only the types are known.

use super::Param;
use super::parts::{Part, parts};
use crate::value::Type;

/// One line for each length and each kind of atom.
pub fn constraints(params: &[Param]) -> Vec<String> {
    let mut lines = Vec::new();
    for part in parts(params) {
        let Part { name, ty, path } = &part;
        let longest = (0..part.depth()).fold(100_usize, |outer, _| outer.isqrt());
        lines.push(match ty {
            Type::Bool => continue,
            Type::Int | Type::Long => format!("1 <= {name} <= 100"),
            Type::Double => format!("0.01 <= {name} <= 100.00"),
            Type::Char => format!("{name} in \"a-z\""),
            _ => format!("1 <= len({name}) <= {longest}"),
        });
        // Most lists of lists are grids.
        if let (Type::List(_), &[Some(param), None]) = (ty, &path[..]) {
            lines.push(format!("len({name}) == len({}[0])", params[param].name));
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use crate::problem::manifest::tests::problem;
    use crate::spec::Signature;

    #[test]
    fn every_type_gets_constraints_that_load() {
        let types = [
            "bool",
            "list<list<char>>",
            "list<tuple<long, string>>",
            "TreeNode",
            "ListNode",
            "double",
            "list<list<list<list<list<int>>>>>",
        ];
        let signature = Signature::of(&types, "int");
        let lines = super::constraints(&signature.params).join("; ");
        assert!(
            problem(&format!(
                "signature = '{signature}'\nconstraints = '{lines}'"
            ))
            .unwrap()
            .domain
            .is_grid(1)
        );
    }
}
