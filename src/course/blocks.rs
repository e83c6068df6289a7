//! Gathers a lesson's code blocks into programs with their companions.

use std::path::PathBuf;

use super::bundle::Parts;
use super::info::{Info, Role};
use super::project::Reader;
use super::setup::Setups;
use super::{
    Bundle, Caption, Conditions, Fence, Kind, Lesson, Listing, Node, Program, ProseValue, companion, include,
    puzzle, rival,
};
use crate::diagnostic::{Diagnostic, Span};

/// A fenced block with its info string read and its `file=` loaded.
pub struct Block {
    fence: Fence,
    info: Info,
    /// The file that its body comes from.
    file: Option<PathBuf>,
    /// Whether an error about it has been reported already.
    is_broken: bool,
}

/// The programs of a lesson so far.
#[derive(Default)]
pub struct Blocks {
    setups: Setups,
    programs: Vec<Program>,
    /// The nearest program above in this step, as it was before linking.
    current: Option<Parts>,
    /// The prose values of this step that are waiting for a program below them.
    waiting: Vec<ProseValue>,
    alone: Vec<ProseValue>,
    errors: Vec<Diagnostic>,
}

impl Blocks {
    /// Reads the block at `whole`. Every block is read before any is added.
    pub fn read(&mut self, info: &str, whole: &Span, body: &str, reader: &mut Reader) -> Block {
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
        Block { fence, info, file, is_broken }
    }

    /// Adds a block, and gives what the page shows in its place.
    pub fn add(&mut self, block: Block, reader: &mut Reader) -> Option<Node> {
        let kind = match block.info.role {
            Role::Setup => return None,
            Role::Listing => {
                let caption = caption(&block.info);
                return Some(Node::Listing(Listing {
                    language: block.info.language,
                    text: block.fence.code.text,
                    caption,
                }));
            }
            Role::Run | Role::Bot => Kind::Run,
            Role::Exercise => Kind::Exercise,
            Role::Play => Kind::Play,
            Role::Widget => Kind::Widget,
            _ => {
                let added = self.add_companion(&block, reader);
                return self.settle(&block, added).flatten();
            }
        };
        self.programs.push(Program {
            kind,
            fence: block.fence.clone(),
            caption: caption(&block.info),
            bundle: Bundle::unlinked(&block.fence.code),
            conditions: Conditions::default(),
            puzzle: None,
            rival: None,
            is_broken: false,
            output: None,
            reference: None,
            replay: None,
            parity: Vec::new(),
            edits: Vec::new(),
            solution: None,
            tests: None,
            values: std::mem::take(&mut self.waiting),
        });
        let linked = self.link_program(&block, reader);
        self.settle(&block, linked);
        Some(Node::Program(self.programs.len() - 1))
    }

    pub fn add_value(&mut self, value: Option<ProseValue>) {
        match self.programs.last_mut().filter(|_| self.current.is_some()) {
            Some(program) => program.values.extend(value),
            None => self.waiting.extend(value),
        }
    }

    pub fn end_step(&mut self) {
        self.current = None;
        self.alone.append(&mut self.waiting);
    }

    pub fn finish(mut self, lesson: &mut Lesson) {
        self.end_step();
        for program in &mut self.programs {
            let missing = if program.solution.is_none() { "js solution" } else { "js tests" };
            let is_complete = program.solution.is_some() && program.tests.is_some();
            if matches!(program.kind, Kind::Exercise) && !is_complete && !program.is_broken {
                self.errors.push(
                    program.fence.span.error(format!("this exercise has no `{missing}` block in its step")),
                );
                program.is_broken = true;
            }
        }
        lesson.programs = self.programs;
        lesson.values = self.alone;
        lesson.diagnostics.extend(self.errors);
    }

    /// Reports a block's first error, and marks its program as not worth running.
    fn settle<T>(&mut self, block: &Block, result: Result<T, Diagnostic>) -> Option<T> {
        if let Some(program) = self.programs.last_mut().filter(|_| self.current.is_some()) {
            program.is_broken |= block.is_broken || result.is_err();
        }
        result.map_err(|error| self.errors.extend((!block.is_broken).then_some(error))).ok()
    }

    fn link_program(&mut self, block: &Block, reader: &mut Reader) -> Result<(), Diagnostic> {
        let Block { fence, info, file, .. } = block;
        let folder = file.as_ref().and_then(|file| file.parent()).unwrap_or(&reader.folder).to_owned();
        let parts = Parts { setup: Vec::new(), code: fence.code.clone(), folder, edited: None };
        let parts = self.current.insert(parts);
        parts.setup = self.setups.gather(info, &fence.span, reader)?;
        if let Some(mark) = info.marks.iter().find(|mark| *mark.end() > fence.code.len()) {
            let lines = fence.code.len();
            return Err(fence
                .span
                .error(format!("line {} is marked, but the block has only {lines}", mark.end())));
        }
        let program = self.programs.last_mut().expect("the program was just added");
        program.conditions = info.conditions(Conditions::default())?;
        program.puzzle = puzzle::parse(info, fence)?;
        program.bundle = Bundle::link(reader, parts, program.conditions.throws, &fence.span)?;
        if info.role == Role::Bot {
            program.rival = Some(rival::parse(info, program, reader)?);
        }
        Ok(())
    }

    fn add_companion(&mut self, block: &Block, reader: &mut Reader) -> Result<Option<Node>, Diagnostic> {
        let Block { fence, info, .. } = block;
        let index = self.programs.len().saturating_sub(1);
        let (Some(parts), Some(program)) = (&self.current, self.programs.last_mut()) else {
            let name = info.role.name();
            let error = fence.span.error(format!("this `{name}` block has no program above it in its step"));
            return Err(error.hint("mark the program `js run`, and keep both under one `##` heading"));
        };
        companion::attach(program, parts, info, fence, reader)?;
        Ok(match info.role {
            Role::Replay => Some(Node::Replay(index)),
            Role::Try => Some(Node::Edit { program: index, edit: program.edits.len() - 1 }),
            _ => None,
        })
    }
}

fn caption(info: &Info) -> Caption {
    let file = info.text("file").map(|target| include::split(target).0.to_owned());
    Caption { title: info.text("title").map(str::to_owned), marks: info.marks.clone(), file }
}
