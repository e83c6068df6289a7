//! Snake VS, and Trail, which is the same step with other settings. `docs/games/snake-vs.md` has the rules.

mod game;
mod reference;
pub mod rules;
mod sample;

pub use game::{Mode, Player, Start, Versus};
pub use reference::CALLS;
