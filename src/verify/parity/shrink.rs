//! Cuts a failing scenario down until no input can go.

use serde_json::Value;

use super::{Match, Miss};
use crate::verify::trial::Trial;

/// Bounds the work on a long game, by the inputs played in all.
const MAX_TICKS: usize = 400_000;

/// The smallest miss that could be made of this one, and whether it repeats when it is played alone.
pub(super) fn shrink(parity: &Match, trial: &Trial, miss: Miss) -> (Miss, bool) {
    let mut shrinker = Shrinker { parity, trial, best: miss, fuel: MAX_TICKS };
    if !shrinker.attempt(shrinker.inputs()) {
        return (shrinker.best, false);
    }
    loop {
        let before = shrinker.inputs();
        shrinker.remove_runs();
        shrinker.quiet_inputs();
        if shrinker.inputs() == before {
            return (shrinker.best, true);
        }
    }
}

struct Shrinker<'a> {
    parity: &'a Match<'a>,
    trial: &'a Trial<'a>,
    best: Miss,
    fuel: usize,
}

impl Shrinker<'_> {
    /// The inputs that lead up to the miss.
    fn inputs(&self) -> Vec<Value> {
        self.best.scenario["inputs"]
            .as_array()
            .into_iter()
            .flatten()
            .take(self.best.ticks())
            .cloned()
            .collect()
    }

    /// Keeps these inputs if the game still goes wrong on them.
    fn attempt(&mut self, inputs: Vec<Value>) -> bool {
        self.fuel = self.fuel.saturating_sub(inputs.len() + 100);
        let mut scenario = self.best.scenario.clone();
        let Some(slot) = scenario.get_mut("inputs").filter(|_| self.fuel > 0) else { return false };
        *slot = inputs.into();
        let Ok(Some(miss)) = self.parity.try_scenarios(self.trial, &[scenario]) else { return false };
        self.best = miss;
        self.best.scenario["inputs"] = self.inputs().into();
        true
    }

    /// Tries to drop runs of inputs, long ones first.
    fn remove_runs(&mut self) {
        let mut length = self.inputs().len();
        while length > 0 && self.fuel > 0 {
            let mut start = 0;
            while start + length <= self.inputs().len() && self.fuel > 0 {
                let mut inputs = self.inputs();
                inputs.drain(start..start + length);
                start += if self.attempt(inputs) { 0 } else { length };
            }
            length /= 2;
        }
    }

    /// Tries to let go of each button, so that only the presses that matter are left.
    fn quiet_inputs(&mut self) {
        let mut pressed = 0;
        while self.fuel > 0 {
            let mut inputs = self.inputs();
            let Some(number) = inputs.iter_mut().flat_map(nonzero_numbers).nth(pressed) else { return };
            *number = 0.into();
            pressed += usize::from(!self.attempt(inputs));
        }
    }
}

fn nonzero_numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(nonzero_numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(nonzero_numbers).collect(),
        _ if value.as_f64().is_some_and(|number| number != 0.0) => vec![value],
        _ => Vec::new(),
    }
}
