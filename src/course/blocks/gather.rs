//! Gathers a lesson's fenced code into blocks, and gives each companion to the block above it.

use std::sync::Arc;

use super::chain::Chain;
use super::fenced::{Fenced, caption, check_marks};
use super::{Block, Kind, Reading, Run, type_errors, web};
use crate::course::defaults::Defaults;
use crate::course::info::{Info, Role};
use crate::course::program::Parts;
use crate::course::project::Reader;
use crate::course::setup::Setups;
use crate::course::{Conditions, Fence, Lesson, Listing, Node, Program, ProseValue, ValueClaim, include};
use crate::diagnostic::{Diagnostic, Span};

/// The blocks of a lesson so far.
#[derive(Default)]
pub struct Blocks {
    defaults: Defaults,
    setups: Setups,
    chain: Chain,
    blocks: Vec<Block>,
    /// How many blocks the steps above this one have.
    step_start: usize,
    /// What the nearest block above in this step was compiled from.
    current: Option<Parts>,
    /// The first of that block's companions that rests on all of its parts.
    sealed: Option<Span>,
    /// A listing that stands after that block's last program or edit.
    listing: Option<Span>,
    /// The prose values of this step that are waiting for a block below them.
    waiting: Vec<ValueClaim>,
    /// Those of the steps that have no block.
    lone_values: Vec<ValueClaim>,
    errors: Vec<Diagnostic>,
}

impl Blocks {
    pub fn new(defaults: Defaults) -> Self {
        Self { defaults, ..Self::default() }
    }

    /// Reads the fenced code at `whole`. All of it is read before any is added.
    pub fn read(&mut self, info: &str, whole: &Span, body: &str, reader: &mut Reader) -> Fenced {
        let mut fence = Fence::new(whole, body);
        let (info, slip) = Info::parse_with(info, &fence.span, &reader.project.settings, self.defaults.role);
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
        match self.blocks[self.step_start..].iter_mut().rfind(|block| block.kind.has_values()) {
            Some(block) => block.values.extend(claim),
            None => self.waiting.extend(claim),
        }
    }

    /// Gives a hint to the nearest block above it in its step.
    pub fn add_hint(&mut self, hint: Vec<Node>, at: &Span) -> Result<(), Diagnostic> {
        let is_task = |block: &&mut Block| {
            block.is_broken
                || matches!(block.kind, Kind::Exercise(_) | Kind::Run(Run { puzzle: Some(_), .. }))
        };
        let task = self.blocks[self.step_start..].last_mut().filter(is_task).ok_or_else(|| {
            at.error("this hint does not follow an exercise or a puzzle")
                .hint("put it after one, under the same `##` heading, or write `[!TIP]` for a tip that is always shown")
        })?;
        task.hints.push(hint);
        Ok(())
    }

    pub fn end_step(&mut self) {
        (self.current, self.step_start) = (None, self.blocks.len());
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
        // An answer imports from the folder of the file that it becomes.
        let file = info.text("becomes").map(|path| reader.locate(path)).or_else(|| file.clone());
        let folder = file.as_ref().and_then(|file| file.parent()).unwrap_or(&reader.folder).to_owned();
        let (mut code, mut caption) = (fence.code.clone(), caption(info));
        let type_errors = type_errors::take(info, &mut code, &mut caption);
        let (role, language) = (info.role, info.language.clone());
        let (setup, edited, after, page) = Default::default();
        let mut parts = Parts { role, language, setup, code, folder, edited, after, page };
        web::begin(info, &mut parts);
        let compiled = type_errors.clone().and_then(|_| self.compile(fenced, &mut parts, reader));
        let (program, error) = match compiled {
            Ok(program) => (program, None),
            Err(error) => {
                let conditions = Conditions { throws: info.has("throws"), ..Conditions::default() };
                (Program::uncompiled(fence, &parts, conditions), Some(error))
            }
        };
        // Running it would only repeat the error of the program that it goes on from.
        let is_broken = parts.after.as_ref().is_some_and(|(before, _)| self.blocks[*before].is_broken);
        let values = if kind.has_values() { std::mem::take(&mut self.waiting) } else { Vec::new() };
        let (type_errors, parity) = (type_errors.unwrap_or_default(), Vec::new());
        let block = Block {
            kind,
            program,
            tabs: Vec::from_iter(info.is_web().then(|| (web::file_of(info), caption.clone()))),
            caption,
            is_broken,
            values,
            parity,
            replay: None,
            hints: Vec::new(),
            type_errors,
        };
        let Block { kind, program, .. } = self.blocks.push_mut(block);
        let parts = self.current.insert(parts);
        (self.listing, self.sealed) = (None, None);
        error.map_or_else(
            || kind.take(&mut Reading { info, fence, program, parts, is_broken, reader }).map(drop),
            Err,
        )
    }

    /// Completes the parts with what the block goes on from and what it uses.
    fn compile(
        &mut self,
        Fenced { fence, info, .. }: &Fenced,
        parts: &mut Parts,
        reader: &mut Reader,
    ) -> Result<Program, Diagnostic> {
        let has_defaults = matches!(info.role, Role::Run | Role::Exercise | Role::Check);
        let Defaults { r#continue, r#use, seed, .. } =
            if has_defaults { &self.defaults } else { &Defaults::default() };
        let after = self.chain.add(info, &fence.span, &self.blocks, r#continue.unwrap_or_default())?;
        parts.after = after.map(|index| (index, Arc::new(self.blocks[index].program.clone())));
        let before = parts.after.as_ref().map(|(_, before)| before);
        let used = before.map_or(&[][..], |before| &before.used);
        parts.setup =
            self.setups.gather((r#use.as_deref().unwrap_or_default(), info), &fence.span, used, reader)?;
        check_marks(info, fence)?;
        let (seed, timeout) =
            before.map_or((*seed, None), |before| (before.conditions.seed, before.conditions.timeout));
        Program::compile(
            fence,
            parts,
            info.conditions(&Conditions { seed, timeout, ..Conditions::default() })?,
            reader,
        )
    }

    fn add_companion(&mut self, fenced: &Fenced, reader: &mut Reader) -> Result<(), Diagnostic> {
        let (span, role) = (&fenced.fence.span, fenced.info.role);
        let (Some(parts), Some(block)) = (&mut self.current, self.blocks.last_mut()) else {
            let error = span
                .error(format!("this `{}` block has no program above it in its step", fenced.info.name()));
            return Err(error.hint("mark the program `js run`, and keep both under one `##` heading"));
        };
        match (role, &self.listing) {
            (Role::Output, Some(listing)) => Err(span
                .error("it is unclear whose output this is: a listing stands between it and the program")
                .related(listing, "this listing is not run")
                .hint("move the output straight after its program or, if it belongs to the listing, make it a `text` block")),
            (Role::Part | Role::Actions, _) => {
                block.add_part(fenced, parts, reader)?;
                self.sealed.as_ref().map_or(Ok(()), |first| {
                    let error = span.error(format!("this `{}` block comes too late", fenced.info.name()));
                    Err(error.related(first, "move it above this"))
                })
            }
            _ => {
                if !matches!(role, Role::Input | Role::Tests) {
                    self.sealed.get_or_insert_with(|| span.clone());
                }
                self.listing.take_if(|_| role == Role::Try);
                block.attach(fenced, parts, reader)
            }
        }
    }
}
