//! Changes the sizes of an input. What comes of that is still to be mended.

use crate::domain::{Domain, MOST_ATOMS, Role, Sheet};

/// A number that grows keeps its remainder by each of 1 to 10.
const PERIOD: i64 = 2_520;

/// Gives each list of `group`, which rise and fall together, the items that `order` picks, given its position and its length.
pub fn rearrange(
    domain: &Domain,
    sheet: &mut Sheet,
    group: &[usize],
    order: impl Fn(usize, usize) -> Vec<usize>,
) {
    let order = |list: usize, len: usize| {
        if len == 0 {
            Vec::new()
        } else {
            order(list, len)
        }
    };
    for &slot in group {
        if domain.slots()[slot].role == Role::Length {
            sheet.rearrange(domain.schema(), slot, order);
        } else {
            for (list, size) in sheet[slot].values.iter_mut().enumerate() {
                *size = order(list, (*size).max(0) as usize).len() as i64;
            }
        }
    }
}

/// Whether `slot` is a length, or a number that may cost as much as one.
pub fn is_dimension(domain: &Domain, slot: usize) -> bool {
    domain.is_size(slot) || domain.is_size_like(slot) || domain.may_size_a_table(slot)
}

/// The ways to make a long list that is like a short one.
#[derive(Clone, Copy, Debug)]
pub enum Growth {
    /// `abc` becomes `abcabcabc`.
    Repeat,
    /// `aaabbbccc`.
    Stretch,
    /// `abbbbbbbc`.
    Pump,
}

impl Growth {
    pub const ALL: [Self; 3] = [Self::Repeat, Self::Stretch, Self::Pump];

    fn order(self, len: usize, goal: usize) -> Vec<usize> {
        let (middle, extra) = (len / 2, goal.saturating_sub(len));
        let source = |index: usize| match self {
            Self::Repeat => index % len,
            Self::Stretch => index * len / goal,
            Self::Pump => index.min(middle).max(index.saturating_sub(extra)),
        };
        (0..goal).map(source).collect()
    }

    /// The pattern of `sheet`, as large in every dimension as `domain` allows.
    pub fn apply(self, domain: &Domain, sheet: &Sheet) -> Option<Sheet> {
        let mut sheet = sheet.clone();
        let is_of_cases =
            |group: &Vec<usize>| domain.cases().is_some_and(|cases| group.contains(&cases));
        for group in domain
            .size_groups()
            .iter()
            .filter(|group| !is_of_cases(group))
        {
            let lists = group
                .iter()
                .map(|&slot| sheet[slot].values.len())
                .max()
                .unwrap_or(1);
            let goal = (domain.range(group[0]).high as usize).min(MOST_ATOMS / lists.max(1));
            rearrange(domain, &mut sheet, group, |_, len| self.order(len, goal));
        }
        for slot in domain
            .value_slots()
            .filter(|&slot| is_dimension(domain, slot))
        {
            let high = domain.range(slot).high as i64;
            let period = if high >= 3 * PERIOD { PERIOD } else { 2 };
            sheet[slot]
                .values
                .iter_mut()
                .for_each(|value| *value = high - (high - *value).rem_euclid(period));
        }
        domain.mended(&sheet)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_growth_keeps_its_part_of_the_pattern() {
        let orders = Growth::ALL.map(|growth| growth.order(3, 6));
        assert_eq!(
            orders,
            [[0, 1, 2, 0, 1, 2], [0, 0, 1, 1, 2, 2], [0, 1, 1, 1, 1, 2]]
        );
    }
}
