//! What the reference games share.

mod call;
mod frames;
mod grid;
mod hash;
mod inputs;
mod mask;
mod reference;
mod rng;

pub use call::{Call, answer, ask, find, parse, take, within};
pub use frames::{Frames, MAX_TICKS, record};
pub use grid::{Cell, Dir, Grid, Heading};
pub use hash::Fnv;
pub use inputs::PlayerInputs;
pub use mask::Mask;
pub use reference::CALLS;
pub use rng::Rng;
