//! Combinatorial game values, in canonical form: what a part of the board is worth, in a way that can be added.
//!
//! A value is the values that each side can move to. Black is the theory's Left, so a greater value is better for Black.

use std::collections::HashMap;

use rules::Side;

/// A value in a [`GameValues`]. Two that are equal as games are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct GameValue(u32);

impl GameValue {
    /// Whoever is to move loses.
    pub const ZERO: GameValue = GameValue(0);
}

/// What each [`Side`] can move to.
pub(super) type Options = [Vec<GameValue>; 2];

/// Every form met so far, and what is known about them.
pub(super) struct GameValues {
    forms: Vec<Options>,
    /// The canonical value of each form.
    canonical: HashMap<Options, GameValue>,
    comparisons: HashMap<[GameValue; 2], bool>,
    sums: HashMap<[GameValue; 2], GameValue>,
}

impl Default for GameValues {
    fn default() -> GameValues {
        GameValues {
            forms: vec![Options::default()],
            canonical: HashMap::from([(Options::default(), GameValue::ZERO)]),
            comparisons: HashMap::new(),
            sums: HashMap::new(),
        }
    }
}

impl GameValues {
    /// The facts held, which is a measure of both the memory and the work that they took.
    pub fn size(&self) -> usize {
        self.forms.len() + self.comparisons.len() + self.sums.len()
    }

    /// The value of a position with these options.
    pub fn with_options(&mut self, mut options: Options) -> GameValue {
        self.drop_dominated(&mut options);
        if let Some(value) = self.canonical.get(&options) {
            return *value;
        }
        let form = GameValue(self.forms.len() as u32);
        self.forms.push(options.clone());
        let bypassed = Side::BOTH.map(|side| self.bypass_reversible(form, side));
        let value = if bypassed == options { form } else { self.with_options(bypassed) };
        self.canonical.insert(options, value);
        value
    }

    /// The value of the two played side by side. `None` if it would take the [size](Self::size) past `most_size`.
    pub fn sum(&mut self, one: GameValue, other: GameValue, most_size: usize) -> Option<GameValue> {
        let pair = [one.min(other), one.max(other)];
        if pair[0] == GameValue::ZERO {
            return Some(pair[1]);
        } else if let Some(sum) = self.sums.get(&pair) {
            return Some(*sum);
        } else if self.size() > most_size {
            return None;
        }
        let mut options = Options::default();
        for side in Side::BOTH {
            for (moved_in, left_alone) in [(one, other), (other, one)] {
                for option in self.options(moved_in, side).to_vec() {
                    options[side as usize].push(self.sum(option, left_alone, most_size)?);
                }
            }
        }
        let sum = self.with_options(options);
        self.sums.insert(pair, sum);
        Some(sum)
    }

    pub fn is_won_moving_first(&mut self, value: GameValue, side: Side) -> bool {
        !self.is_as_good(side, GameValue::ZERO, value)
    }

    /// Black's free moves less White's, if the value is a whole number.
    pub fn integer(&self, value: GameValue) -> Option<i32> {
        match Side::BOTH.map(|side| self.options(value, side)) {
            [[], []] => Some(0),
            [[less], []] => Some(self.integer(*less)? + 1),
            [[], [more]] => Some(self.integer(*more)? - 1),
            _ => None,
        }
    }

    fn options(&self, value: GameValue, side: Side) -> &[GameValue] {
        &self.forms[value.0 as usize][side as usize]
    }

    /// Whether the side is at least as well off with `one` as with `other`, whatever else is on the board.
    fn is_as_good(&mut self, side: Side, one: GameValue, other: GameValue) -> bool {
        let pair @ [less, more] = if side == Side::Dark { [other, one] } else { [one, other] };
        if let Some(holds) = (less == more).then_some(&true).or(self.comparisons.get(&pair)) {
            return *holds;
        }
        let has_counter = |(side, moved_in, rival): (Side, GameValue, GameValue)| {
            (0..self.options(moved_in, side).len())
                .any(|place| self.is_as_good(side, self.options(moved_in, side)[place], rival))
        };
        let holds = ![(Side::Dark, less, more), (Side::Pale, more, less)].into_iter().any(has_counter);
        self.comparisons.insert(pair, holds);
        holds
    }

    /// Keeps, in order, the options that no other is as good as.
    fn drop_dominated(&mut self, options: &mut Options) {
        for (side, options) in Side::BOTH.into_iter().zip(options) {
            options.sort();
            options.dedup();
            let all = options.clone();
            options.retain(|option| !all.iter().any(|rival| rival != option && self.is_as_good(side, *rival, *option)));
        }
    }

    /// An option is reversible if a reply to it leaves the side no better off than it began. The side's moves after
    /// that reply then take its place.
    fn bypass_reversible(&mut self, form: GameValue, side: Side) -> Vec<GameValue> {
        let mut bypassed = Vec::new();
        for option in self.options(form, side).to_vec() {
            let replies = self.options(option, !side).to_vec();
            match replies.into_iter().find(|reply| self.is_as_good(side, form, *reply)) {
                Some(reply) => bypassed.extend(self.options(reply, side)),
                None => bypassed.push(option),
            }
        }
        bypassed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_textbook_sums_hold() {
        let (values, zero) = (&mut GameValues::default(), GameValue::ZERO);
        let mut form = |left: &[GameValue], right: &[GameValue]| values.with_options([left.into(), right.into()]);
        let (one, minus_one, star) = (form(&[zero], &[]), form(&[], &[zero]), form(&[zero], &[zero]));
        let (half, up, switch) = (form(&[zero], &[one]), form(&[zero], &[star]), form(&[one], &[minus_one]));
        let up_star = form(&[zero, star], &[zero]);
        assert_eq!([form(&[minus_one], &[one]), form(&[star], &[star]), form(&[half], &[])], [zero, zero, one]);
        let mut sum = |one, other| values.sum(one, other, usize::MAX).unwrap();
        assert_eq!([sum(star, star), sum(one, minus_one), sum(switch, switch)], [zero; 3]);
        assert_eq!([sum(half, half), sum(up, star)], [one, up_star]);
        let minus_two = sum(minus_one, minus_one);
        assert_eq!([minus_two, one, half, star].map(|value| values.integer(value)), [Some(-2), Some(1), None, None]);
        let winners = [zero, star, up].map(|value| Side::BOTH.map(|side| values.is_won_moving_first(value, side)));
        assert_eq!(winners, [[false, false], [true, true], [true, false]]);
    }
}
