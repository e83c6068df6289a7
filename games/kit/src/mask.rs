//! Buttons as bits.

use serde::{Deserialize, Serialize};

use crate::{Dir, Rng, within};

/// The buttons that one player holds in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Mask(u8);

impl Mask {
    /// The buttons, lowest bit first.
    pub const BUTTONS: [&str; 5] = ["UP", "DOWN", "LEFT", "RIGHT", "A"];

    /// Any buttons at all.
    pub fn random(rng: &mut Rng) -> Self {
        Self(rng.below(32) as u8)
    }

    /// The mask as a number.
    pub fn bits(self) -> u8 {
        self.0
    }

    /// Whether the button for a direction is held.
    pub fn holds(self, dir: Dir) -> bool {
        self.0 & Self::from(dir).0 != 0
    }
}

impl From<Dir> for Mask {
    fn from(dir: Dir) -> Self {
        Self(1 << dir as u8)
    }
}

impl TryFrom<i64> for Mask {
    type Error = String;

    fn try_from(bits: i64) -> Result<Self, String> {
        Ok(Self(within("a mask", bits, 0..=31)? as u8))
    }
}
