//! What a lesson may say about a game.

use kit::{Cell, Dir, Mask};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::Arena;

/// How a game is set up, and what is pressed in it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub cols: Option<i32>,
    pub rows: Option<i32>,
    pub map: Option<String>,
    pub seed: Option<u32>,
    pub start: Option<Cell>,
    pub dir: Option<Dir>,
    /// Ticks between steps, for a game that never speeds up.
    pub interval: Option<u32>,
    pub fruit: Option<FirstFruit>,
    pub inputs: Vec<Mask>,
    /// Keeps only every Nth frame.
    pub every: Option<usize>,
}

/// Where the first fruit is.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "expected false or a cell such as { x: 1, y: 2 }")]
pub enum FirstFruit {
    /// Picked as any other, or no fruit in the whole game.
    Random(bool),
    At(Cell),
}

impl Scenario {
    /// Reads a scenario that has all but its inputs.
    pub fn from_setup(setup: &Map<String, Value>) -> Result<Self, String> {
        let mut scenario = setup.clone();
        scenario.insert("inputs".into(), json!([]));
        kit::parse(scenario.into())
    }

    /// The board that it is played on.
    pub fn arena(&self) -> Result<Arena, String> {
        let mut arena = Arena::new(self.map.as_deref(), self.cols, self.rows)?;
        arena.start = arena.check("the start", self.start.unwrap_or(arena.start))?;
        Ok(arena)
    }
}
