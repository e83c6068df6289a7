//! A seeded network in memory.

use std::collections::BTreeMap;

use kit::{Rng, within};
use serde::{Deserialize, Serialize};

use crate::wire::{Address, Packet};

/// How bad a network is. The default is a perfect one.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conditions {
    /// Milliseconds that every packet takes.
    pub latency: u32,
    /// Up to this many more milliseconds, which reorders packets.
    pub jitter: u32,
    /// The percentage of packets that are lost.
    pub loss: u32,
    /// The percentage of the rest that arrive twice.
    pub duplication: u32,
}

/// Packets on their way.
pub struct Network {
    conditions: Conditions,
    rng: Rng,
    /// Each with its sender, by the time that it is due and then in the order sent.
    flying: BTreeMap<u64, Vec<(Address, Packet)>>,
}

impl Network {
    /// A network whose luck comes from the seed.
    pub fn new(conditions: Conditions, seed: u32) -> Result<Self, String> {
        within("latency", conditions.latency, 0..=2000)?;
        within("jitter", conditions.jitter, 0..=2000)?;
        within("loss", conditions.loss, 0..=100)?;
        within("duplication", conditions.duplication, 0..=100)?;
        Ok(Self { conditions, rng: Rng::new(seed), flying: BTreeMap::new() })
    }

    /// Draws for loss, then for duplication, then for the jitter of each copy.
    pub fn send(&mut self, now: u64, from: Address, packet: Packet) {
        let Conditions { latency, jitter, loss, duplication } = self.conditions;
        if self.rng.chance(loss) {
            return;
        }
        for copy in std::iter::repeat_n(packet, 1 + usize::from(self.rng.chance(duplication))) {
            let due = now + u64::from(latency) + self.rng.below(jitter as usize + 1) as u64;
            self.flying.entry(due).or_default().push((from, copy));
        }
    }

    /// When the next packet is due.
    pub fn next_due(&self) -> Option<u64> {
        self.flying.keys().next().copied()
    }

    /// Takes the packets that are due, each with its sender.
    pub fn deliver(&mut self, now: u64) -> Vec<(Address, Packet)> {
        self.flying.extract_if(..=now, |_, _| true).flat_map(|(_, packets)| packets).collect()
    }
}
