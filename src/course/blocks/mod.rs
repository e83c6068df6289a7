//! Gathers a lesson's fenced code into blocks that run, each with its companions. Each kind has a file here.

mod bot;
mod exercise;
mod puzzle;
mod run;
mod versions;

use std::path::PathBuf;

pub use bot::{Bot, Rival, check_bot};
pub use exercise::Exercise;
pub use puzzle::Puzzle;
pub use run::Run;
pub use versions::{Edit, Versions};

use super::companion::fill;
use super::info::{Info, Role};
use super::program::Parts;
use super::project::Reader;
use super::setup::Setups;
use super::{
    Caption, Companion, Conditions, Fence, Lesson, Listing, Node, Program, ProseValue, ValueClaim, include,
};
use crate::diagnostic::{Diagnostic, Span};

const DEFAULT_CASES: usize = 200;
const MAX_CASES: usize = 1_000_000;

/// A block that runs.
pub struct Block {
    pub kind: Kind,
    pub program: Program,
    pub caption: Caption,
    /// Whether it or a companion has an error that makes running it pointless.
    pub is_broken: bool,
    pub values: Vec<ValueClaim>,
    pub parity: Vec<Parity>,
    pub replay: Option<Companion>,
}

/// What a block is for, with what only that kind has.
pub enum Kind {
    Run(Run),
    Exercise(Exercise),
    Bot(Bot),
    Play,
    Widget,
}

/// A `js parity=GAME` block.
pub struct Parity {
    pub companion: Companion,
    pub game: String,
    pub cases: usize,
}

/// Fenced code with its info string read and its `file=` loaded.
pub struct Fenced {
    fence: Fence,
    info: Info,
    /// The file that its body comes from.
    file: Option<PathBuf>,
    /// Whether an error about it has been reported already.
    is_broken: bool,
}

/// What a kind of block needs to read its own attributes, or a companion.
struct Reading<'a, 'p> {
    info: &'a Info,
    fence: &'a Fence,
    /// The block's program, and what it was compiled from.
    program: &'a Program,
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
            Role::Play => Self::Play,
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
            Self::Play | Self::Widget => Ok(false),
        }
    }

    /// Its shown output and its try-it edits, if it is a kind that prints.
    pub fn versions(&self) -> Option<&Versions> {
        match self {
            Self::Run(Run { versions, .. }) | Self::Bot(Bot { versions, .. }) => Some(versions),
            _ => None,
        }
    }

    /// What a translation must have in its place.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Run(run) => run.describe(),
            Self::Exercise(_) => "exercise".into(),
            Self::Bot(_) => "bot".into(),
            Self::Play => "play".into(),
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
        if kind.take(&mut Reading { info, fence, program, parts, is_broken: *is_broken, reader })? {
            return Ok(());
        }
        let owner = match info.role {
            Role::Solution | Role::Tests => "a `js exercise` block",
            // What follows a bot sees the results of its games, and not its code.
            Role::Parity | Role::Replay if matches!(kind, Kind::Bot(_)) => "a `js run` block",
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
        let error = fence.span.error(format!("`{}` belongs to {owner}", info.role.name()));
        Err(error.related(&program.fence.span, "but this is the nearest program above it"))
    }
}

/// The blocks of a lesson so far.
#[derive(Default)]
pub struct Blocks {
    setups: Setups,
    blocks: Vec<Block>,
    /// What the nearest block above in this step was compiled from.
    current: Option<Parts>,
    /// A listing that stands after that block's last program or edit.
    listing: Option<Span>,
    /// The prose values of this step that are waiting for a block below them.
    waiting: Vec<ValueClaim>,
    /// Those of the steps that have no block.
    lone_values: Vec<ValueClaim>,
    errors: Vec<Diagnostic>,
}

impl Blocks {
    /// Reads the fenced code at `whole`. All of it is read before any is added.
    pub fn read(&mut self, info: &str, whole: &Span, body: &str, reader: &mut Reader) -> Fenced {
        let mut fence = Fence::new(whole, body);
        let (info, slip) = Info::parse(info, &fence.span);
        let opens_block = |text| Info::parse(text, &fence.span).0.role != Role::Listing;
        let unclosed = (!fence.is_closed() || fence.swallowed().any(opens_block)).then(|| {
            fence
                .span
                .error("this fence is not closed")
                .hint("end the block with a line of as many backticks or tildes")
        });
        let mut problem = unclosed.or(slip);
        let target = info.text("file").filter(|_| info.role != Role::Try && problem.is_none());
        let file = target.map(|target| reader.locate(include::split(target).0));
        match target.map(|target| include::read(reader, target, &fence)) {
            Some(Ok((code, stale))) => {
                fence.code = code;
                self.errors.extend(stale);
            }
            Some(Err(error)) => problem = Some(error),
            None => {}
        }
        if info.role == Role::Setup {
            problem = problem.or(self.setups.add(&info, &fence, &file).err());
        }
        let is_broken = problem.is_some();
        self.errors.extend(problem);
        Fenced { fence, info, file, is_broken }
    }

    /// Adds fenced code, and gives what the page shows in its place.
    pub fn add(&mut self, fenced: Fenced, reader: &mut Reader) -> Option<Node> {
        let role = fenced.info.role;
        let added = match Kind::of(role) {
            Some(kind) => self.add_block(kind, &fenced, reader),
            None if role == Role::Setup => return None,
            None if role == Role::Listing => {
                let (caption, Fenced { fence, info, .. }) = (caption(&fenced.info), fenced);
                self.listing = Some(fence.span);
                return Some(Node::Listing(Listing {
                    language: info.language,
                    text: fence.code.text,
                    caption,
                }));
            }
            None => self.add_companion(&fenced, reader),
        };
        // Only a block's first error is reported, and the block is then not worth running.
        let index = self.blocks.len().saturating_sub(1);
        let block = self.blocks.last_mut().filter(|_| self.current.is_some());
        let node = block.and_then(|block| {
            block.is_broken |= fenced.is_broken || added.is_err();
            match role {
                Role::Replay if added.is_ok() => Some(Node::Replay(index)),
                Role::Try if added.is_ok() => {
                    Some(Node::Edit { block: index, edit: block.kind.versions()?.edits.len() - 1 })
                }
                _ => Kind::of(role).map(|_| Node::Block(index)),
            }
        });
        self.errors.extend(added.err().filter(|_| !fenced.is_broken));
        node
    }

    pub fn add_value(&mut self, value: Option<ProseValue>) {
        let claim =
            value.and_then(|value| ValueClaim::compile(value).map_err(|error| self.errors.push(error)).ok());
        match self.blocks.last_mut().filter(|_| self.current.is_some()) {
            Some(block) => block.values.extend(claim),
            None => self.waiting.extend(claim),
        }
    }

    pub fn end_step(&mut self) {
        self.current = None;
        self.lone_values.append(&mut self.waiting);
    }

    pub fn finish(mut self, lesson: &mut Lesson) {
        self.end_step();
        for block in self.blocks.iter_mut().filter(|block| !block.is_broken) {
            if let Kind::Exercise(exercise) = &block.kind
                && let Err(error) = exercise.check_whole(&block.program.fence.span)
            {
                self.errors.push(error);
                block.is_broken = true;
            }
        }
        lesson.blocks = self.blocks;
        lesson.values = self.lone_values;
        lesson.diagnostics.extend(self.errors);
    }

    fn add_block(&mut self, kind: Kind, fenced: &Fenced, reader: &mut Reader) -> Result<(), Diagnostic> {
        let Fenced { fence, info, file, .. } = fenced;
        let folder = file.as_ref().and_then(|file| file.parent()).unwrap_or(&reader.folder).to_owned();
        let parts =
            self.current.insert(Parts { setup: Vec::new(), code: fence.code.clone(), folder, edited: None });
        self.listing = None;
        let compiled = self.setups.gather(info, &fence.span, reader).and_then(|setup| {
            parts.setup = setup;
            check_marks(info, fence)?;
            Program::compile(fence, parts, info.conditions(Conditions::default())?, reader)
        });
        let (program, error) =
            compiled.map_or_else(|error| (Program::broken(fence), Some(error)), |it| (it, None));
        let (caption, values) = (caption(info), std::mem::take(&mut self.waiting));
        let block =
            Block { kind, program, caption, is_broken: false, values, parity: Vec::new(), replay: None };
        let Block { kind, program, .. } = self.blocks.push_mut(block);
        error.map_or_else(
            || kind.take(&mut Reading { info, fence, program, parts, is_broken: false, reader }).map(drop),
            Err,
        )
    }

    fn add_companion(&mut self, fenced: &Fenced, reader: &mut Reader) -> Result<(), Diagnostic> {
        let (span, role) = (&fenced.fence.span, fenced.info.role);
        let (Some(parts), Some(block)) = (&self.current, self.blocks.last_mut()) else {
            let error =
                span.error(format!("this `{}` block has no program above it in its step", role.name()));
            return Err(error.hint("mark the program `js run`, and keep both under one `##` heading"));
        };
        match (role, &self.listing) {
            (Role::Output, Some(listing)) => Err(span
                .error("it is unclear whose output this is: a listing stands between it and the program")
                .related(listing, "this listing is not run")
                .hint("move the output straight after its program or, if it belongs to the listing, make it a `text` block")),
            _ => {
                self.listing.take_if(|_| role == Role::Try);
                block.attach(fenced, parts, reader)
            }
        }
    }
}

fn check_marks(info: &Info, fence: &Fence) -> Result<(), Diagnostic> {
    let lines = fence.code.len();
    let beyond = info.marks.iter().find(|mark| *mark.end() > lines);
    beyond.map_or(Ok(()), |mark| {
        Err(fence.span.error(format!("line {} is marked, but the block has only {lines}", mark.end())))
    })
}

fn caption(info: &Info) -> Caption {
    let file = info.text("file").map(|target| include::split(target).0.to_owned());
    Caption { title: info.text("title").map(str::to_owned), marks: info.marks.clone(), file }
}
