//! Snake for one player. `docs/games/snake.md` has the rules.

mod arena;
mod daily;
mod game;
mod reference;
pub mod replay;
pub mod rules;
mod sample;
mod scenario;

pub use arena::Arena;
pub use daily::Daily;
pub use game::{Bonus, Ending, Snake};
pub use reference::CALLS;
pub use scenario::{FirstFruit, Scenario};
