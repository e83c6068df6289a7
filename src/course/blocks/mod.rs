//! The blocks that run, each with its companions. Each kind has a file here, and `gather` finds them in a lesson.

mod becomes;
mod bot;
mod chain;
mod command;
mod exercise;
mod fenced;
mod gather;
mod play;
mod puzzle;
mod run;
mod type_errors;
mod versions;
mod web;

pub use becomes::Becomes;
pub use bot::{Bot, Rival, check_bot};
pub use command::Command;
pub use exercise::Exercise;
pub use fenced::Fenced;
pub use gather::Blocks;
pub use play::Play;
pub use puzzle::Puzzle;
pub use run::Run;
pub use versions::{Edit, Versions};

use super::companion::fill;
use super::info::{Info, Role};
use super::program::Parts;
use super::project::Reader;
use super::{Caption, Companion, Fence, Node, Program, ValueClaim};
use crate::diagnostic::Diagnostic;

const DEFAULT_CASES: usize = 200;
const MAX_CASES: usize = 1_000_000;

/// A block that runs.
pub struct Block {
    pub kind: Kind,
    pub program: Program,
    pub caption: Caption,
    /// The parts of a web program in their order, each under the name of its file in the page.
    pub tabs: Vec<(&'static str, Caption)>,
    /// Whether it or a companion has an error that makes running it pointless.
    pub is_broken: bool,
    pub values: Vec<ValueClaim>,
    pub parity: Vec<Parity>,
    pub replay: Option<Companion>,
    /// What each `> [!HINT]` after it says.
    pub hints: Vec<Vec<Node>>,
    /// The codes in its `// @errors:` line, which is taken out of its code.
    pub type_errors: Option<Vec<u32>>,
}

/// What a block is for, with what only that kind has.
pub enum Kind {
    Run(Run),
    Exercise(Exercise),
    Bot(Bot),
    Command(Command),
    /// `ts check`, which only `tsc` reads.
    Check,
    Play(Play),
    Widget,
}

/// A `js parity=GAME` block.
pub struct Parity {
    pub companion: Companion,
    pub game: String,
    pub cases: usize,
}

/// What a kind of block needs to read its own attributes, or a companion.
struct Reading<'a, 'p> {
    info: &'a Info,
    fence: &'a Fence,
    /// The block's program, and what it was compiled from.
    program: &'a mut Program,
    parts: &'a Parts,
    is_broken: bool,
    reader: &'a mut Reader<'p>,
}

impl Kind {
    /// A block of this role, before anything else is known of it. None if the role is a companion's.
    fn of(role: Role) -> Option<Self> {
        Some(match role {
            Role::Run => Self::Run(Run::default()),
            Role::Exercise => Self::Exercise(Exercise::default()),
            Role::Bot => Self::Bot(Bot::default()),
            Role::Command => Self::Command(Command::default()),
            Role::Check => Self::Check,
            Role::Play => Self::Play(Play::default()),
            Role::Widget => Self::Widget,
            _ => return None,
        })
    }

    /// Takes in the block's own fence or a companion's. False if the kind has no such companion.
    fn take(&mut self, reading: &mut Reading) -> Result<bool, Diagnostic> {
        match self {
            Self::Run(run) => run.take(reading),
            Self::Exercise(exercise) => exercise.take(reading),
            Self::Bot(bot) => bot.take(reading),
            Self::Command(command) => command.take(reading),
            Self::Play(play) => play.take(reading),
            Self::Check | Self::Widget => Ok(false),
        }
    }

    /// Its shown output and its try-it edits, if it is a kind that has them.
    pub fn versions(&self) -> Option<&Versions> {
        match self {
            Self::Run(Run { versions, .. }) | Self::Bot(Bot { versions, .. }) => Some(versions),
            Self::Command(Command { versions, .. }) | Self::Play(Play { versions }) => Some(versions),
            _ => None,
        }
    }

    /// Whether it runs JavaScript that the values in its step can follow.
    fn has_values(&self) -> bool {
        !matches!(self, Self::Command(_) | Self::Check)
    }

    /// What a translation must have in its place.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Run(run) => run.describe(),
            Self::Exercise(_) => "exercise".into(),
            Self::Bot(_) => "bot".into(),
            Self::Command(_) => "run".into(),
            Self::Check => "check".into(),
            Self::Play(_) => "play".into(),
            Self::Widget => "widget".into(),
        }
    }
}

impl Block {
    fn attach(
        &mut self,
        Fenced { fence, info, .. }: &Fenced,
        parts: &Parts,
        reader: &mut Reader,
    ) -> Result<(), Diagnostic> {
        let Self { kind, program, is_broken, .. } = self;
        if parts.page.is_some() && matches!(info.role, Role::Reference | Role::Parity | Role::Replay) {
            return Err(fence.span.error(format!("a web program cannot have a `{}` block", info.name())));
        }
        if kind.take(&mut Reading { info, fence, program, parts, is_broken: *is_broken, reader })? {
            return Ok(());
        }
        let owner = match info.role {
            Role::Solution | Role::Wrong | Role::Tests => "a `js exercise` block",
            // What follows a bot sees the results of its games, and not its code.
            Role::Parity | Role::Replay if matches!(kind, Kind::Bot(_)) || !kind.has_values() => {
                "a `js run` block"
            }
            Role::Replay => {
                return fill(&mut self.replay, Companion::compile(info, fence)?, info.role, |it| &it.fence);
            }
            Role::Parity => {
                let cases = info.number("cases", 1..=MAX_CASES)?.unwrap_or(DEFAULT_CASES);
                let game = info.text("parity").unwrap_or_default().to_owned();
                self.parity.push(Parity { companion: Companion::compile(info, fence)?, game, cases });
                return Ok(());
            }
            _ => "a `js run` block",
        };
        let error = fence.span.error(format!("`{}` belongs to {owner}", info.name()));
        Err(error.related(&program.fence.span, "but this is the nearest program above it"))
    }
}
