//! Survivors, alone or in co-op. `docs/games/survivors.md` has the rules.

mod buckets;
mod combat;
pub mod content;
mod hash;
mod hero;
mod horde;
mod offer;
pub mod pilot;
mod point;
mod reference;
mod report;
mod sample;
mod scenario;
mod world;

pub use combat::Projectile;
pub use hero::{Hero, HeroInput, Pick, Stats, Status, Weapon};
pub use horde::{Enemy, Gem};
pub use offer::{Upgrade, xp_needed};
pub use point::{PX, Point};
pub use reference::CALLS;
pub use report::{Event, HeroHud, HudSample, RunSummary, View};
pub use world::{Outcome, StepInput, World};
