//! Gathers a lesson's code blocks into programs with their companions.

use std::path::PathBuf;

use super::bundle::Parts;
use super::info::{Info, Role};
use super::project::Reader;
use super::settings::MAX_AMOUNT;
use super::{
    Bundle, Caption, Code, Conditions, Edit, Fence, Kind, Lesson, Listing, Node, Parity, Program, ProseValue,
    Solution, edit, include, puzzle, rival,
};
use crate::diagnostic::{Diagnostic, Span};

const DEFAULT_CASES: usize = 200;
const MAX_CASES: usize = 1_000_000;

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
    setups: Vec<Setup>,
    programs: Vec<Program>,
    /// The nearest program above in this step, as it was before linking.
    current: Option<Parts>,
    /// Whether an edit stands between that program and here.
    after_edit: bool,
    /// The prose values of this step that are waiting for a program below them.
    waiting: Vec<ProseValue>,
    alone: Vec<ProseValue>,
    errors: Vec<Diagnostic>,
}

/// A `js setup` block.
struct Setup {
    name: String,
    uses: Vec<String>,
    fence: Fence,
    file: Option<PathBuf>,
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
            problem = problem.or(self.add_setup(&info, &fence, &file).err());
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

    fn add_setup(&mut self, info: &Info, fence: &Fence, file: &Option<PathBuf>) -> Result<(), Diagnostic> {
        let name = info
            .text("name")
            .ok_or_else(|| fence.span.error("a setup block needs a name, as in `name=board`"))?;
        if let Some(first) = self.setups.iter().find(|setup| setup.name == name) {
            let error = fence.span.error(format!("there are two setup blocks named `{name}`"));
            return Err(error.related(&first.fence.span, "the first"));
        }
        let uses = info.words("use").map(str::to_owned).collect();
        self.setups.push(Setup { name: name.into(), uses, fence: fence.clone(), file: file.clone() });
        Ok(())
    }

    fn link_program(&mut self, block: &Block, reader: &mut Reader) -> Result<(), Diagnostic> {
        let Block { fence, info, file, .. } = block;
        let folder = file.as_ref().and_then(|file| file.parent()).unwrap_or(&reader.folder).to_owned();
        let parts = Parts { setup: Vec::new(), code: fence.code.clone(), folder, edited: None };
        let parts = self.current.insert(parts);
        self.after_edit = false;
        let mut seen = Vec::new();
        for name in info.words("use") {
            gather(&self.setups, name, &fence.span, reader, &mut seen, &mut parts.setup)?;
        }
        if let Some(mark) = info.marks.iter().find(|mark| *mark.end() > fence.code.len()) {
            let lines = fence.code.len();
            return Err(fence
                .span
                .error(format!("line {} is marked, but the block has only {lines}", mark.end())));
        }
        let program = self.programs.last_mut().expect("the program was just added");
        program.conditions = conditions(info, Conditions::default())?;
        program.puzzle = puzzle::parse(info, fence)?;
        program.bundle = Bundle::link(reader, parts, program.conditions.throws, &fence.span)?;
        if info.role == Role::Bot {
            program.rival = Some(rival::parse(info, program, reader)?);
        }
        Ok(())
    }

    fn add_companion(&mut self, block: &Block, reader: &mut Reader) -> Result<Option<Node>, Diagnostic> {
        let Block { fence, info, .. } = block;
        let name = info.role.name();
        let index = self.programs.len().saturating_sub(1);
        let (Some(parts), Some(program)) = (&self.current, self.programs.last_mut()) else {
            let error = fence.span.error(format!("this `{name}` block has no program above it in its step"));
            return Err(error.hint("mark the program `js run`, and keep both under one `##` heading"));
        };
        check_owner(program, info.role, &fence.span)?;
        let fill = |slot: &mut Option<Fence>| match slot.replace(fence.clone()) {
            Some(first) => Err(fence
                .span
                .error(format!("this is a second `{name}` block"))
                .related(&first.span, "the first")),
            None => Ok(None),
        };
        match info.role {
            Role::Output if self.after_edit => {
                program.edits.last_mut().map_or(Ok(None), |edit| fill(&mut edit.output))
            }
            Role::Output => fill(&mut program.output),
            Role::Reference => fill(&mut program.reference),
            Role::Tests => fill(&mut program.tests),
            Role::Replay => fill(&mut program.replay).map(|_| Some(Node::Replay(index))),
            Role::Parity => {
                let cases = info.number("cases", 1..=MAX_CASES)?.unwrap_or(DEFAULT_CASES);
                let game = info.text("parity").unwrap_or_default().to_owned();
                program.parity.push(Parity { fence: fence.clone(), game, cases });
                Ok(None)
            }
            Role::Solution => {
                fill(&mut program.solution.take().map(|first| first.fence))?;
                let parts = Parts { code: fence.code.clone(), ..parts.clone() };
                let bundle = Bundle::link(reader, &parts, false, &fence.span)?;
                program.solution = Some(Solution { fence: fence.clone(), bundle });
                Ok(None)
            }
            _ => {
                self.after_edit = true;
                // It is added before it can fail, so that its `output` block has an owner either way.
                program.edits.push(Edit {
                    fence: fence.clone(),
                    title: info.text("title").map(str::to_owned),
                    bundle: program.bundle.clone(),
                    conditions: program.conditions,
                    same: info.has("same"),
                    diverges: info.has("diverges"),
                    output: None,
                });
                if !program.is_broken {
                    link_edit(program, info, parts.clone(), reader)?;
                }
                Ok(Some(Node::Edit { program: index, edit: program.edits.len() - 1 }))
            }
        }
    }
}

/// Appends the code that `use=name` stands for, after what that uses in turn. Nothing is added twice.
fn gather(
    setups: &[Setup],
    name: &str,
    span: &Span,
    reader: &mut Reader,
    seen: &mut Vec<String>,
    gathered: &mut Vec<(Code, Option<PathBuf>)>,
) -> Result<(), Diagnostic> {
    if seen.iter().any(|earlier| earlier == name) {
        return Ok(());
    }
    seen.push(name.into());
    if let Some(setup) = setups.iter().find(|setup| setup.name == name) {
        for used in &setup.uses {
            gather(setups, used, &setup.fence.span, reader, seen, gathered)?;
        }
        gathered.push((setup.fence.code.clone(), setup.file.clone()));
        return Ok(());
    }
    let file = reader.locate(name);
    let source = reader.read(&file).map_err(|problem| match name.contains(['.', '/']) {
        true => span.error(problem),
        false => span
            .error(format!("this lesson has no setup block named `{name}`"))
            .suggest(name, setups.iter().map(|setup| &*setup.name)),
    })?;
    gathered.push((Code::of_file(&source), Some(file)));
    Ok(())
}

/// Applies the program's last edit to its parts, and links the result.
fn link_edit(
    program: &mut Program,
    info: &Info,
    mut parts: Parts,
    reader: &mut Reader,
) -> Result<(), Diagnostic> {
    let edit = program.edits.last_mut().expect("the edit was just added");
    let span = &edit.fence.span;
    let mut targets: Vec<&mut Code> = Vec::new();
    if let Some(path) = info.text("file") {
        let file = reader.locate(path);
        let used = parts.setup.iter_mut().find(|(_, used)| used.as_ref() == Some(&file));
        let imported = program.bundle.modules.iter().find(|module| module.file == file);
        targets.push(match (used, imported) {
            (Some((code, _)), _) => code,
            (None, Some(module)) => &mut parts.edited.insert((file, module.code.clone())).1,
            (None, None) => return Err(span.error(format!("the program neither imports nor uses `{path}`"))),
        });
    } else {
        targets.extend(parts.setup.iter_mut().map(|(code, _)| code).chain([&mut parts.code]));
    }
    let what = info.text("file").map_or_else(|| "the program".into(), |path| format!("`{path}`"));
    edit::apply(&edit.fence, &mut targets, &what)?;
    edit.conditions = conditions(info, program.conditions)?;
    edit.bundle = Bundle::link(reader, &parts, edit.conditions.throws, span)?;
    Ok(())
}

fn check_owner(program: &Program, role: Role, span: &Span) -> Result<(), Diagnostic> {
    let owner = match (role, &program.kind) {
        (Role::Reference | Role::Parity | Role::Replay, _) if program.rival.is_some() => "a `js run` block",
        (Role::Reference, _) if program.conditions.varies => "a program whose output does not vary",
        (Role::Output | Role::Reference | Role::Try, Kind::Run)
        | (Role::Solution | Role::Tests, Kind::Exercise) => return Ok(()),
        (Role::Output | Role::Reference | Role::Try, _) => "a `js run` block",
        (Role::Solution | Role::Tests, _) => "a `js exercise` block",
        _ => return Ok(()),
    };
    let error = span.error(format!("`{}` belongs to {owner}", role.name()));
    Err(error.related(&program.fence.span, "but this is the nearest program above it"))
}

/// A block's conditions, on top of those that it inherits.
fn conditions(info: &Info, inherited: Conditions) -> Result<Conditions, Diagnostic> {
    Ok(Conditions {
        throws: info.has("throws"),
        varies: info.has("varies") || inherited.varies,
        seed: info.number("seed", 0..=u32::MAX)?.or(inherited.seed),
        timeout: info.number("timeout", 0.01..=MAX_AMOUNT)?.or(inherited.timeout),
    })
}

fn caption(info: &Info) -> Caption {
    let file = info.text("file").map(|target| include::split(target).0.to_owned());
    Caption { title: info.text("title").map(str::to_owned), marks: info.marks.clone(), file }
}
