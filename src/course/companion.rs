//! Attaches outputs, references, edits and the other companions to their program.

use super::bundle::Parts;
use super::info::{Info, Role};
use super::project::Reader;
use super::syntax::module_outline;
use super::{Bundle, Code, Edit, Fence, Kind, Parity, Program, Solution, edit};
use crate::diagnostic::{Diagnostic, Span};

const DEFAULT_CASES: usize = 200;
const MAX_CASES: usize = 1_000_000;

/// Gives a companion to `program`, which was linked from `parts`.
pub fn attach(
    program: &mut Program,
    parts: &Parts,
    info: &Info,
    fence: &Fence,
    reader: &mut Reader,
) -> Result<(), Diagnostic> {
    check_owner(program, info.role, &fence.span)?;
    let fill = |slot: &mut Option<Fence>| match slot.replace(fence.clone()) {
        Some(first) => Err(fence
            .span
            .error(format!("this is a second `{}` block", info.role.name()))
            .related(&first.span, "the first")),
        None => Ok(()),
    };
    if matches!(info.role, Role::Reference | Role::Tests | Role::Replay | Role::Parity) {
        refuse_imports(&fence.code, &format!("a `{}` block", info.role.name()))?;
    }
    match info.role {
        Role::Output => match program.edits.last_mut() {
            Some(edit) => fill(&mut edit.output),
            None => fill(&mut program.output),
        },
        Role::Reference => fill(&mut program.reference),
        Role::Tests => fill(&mut program.tests),
        Role::Replay => fill(&mut program.replay),
        Role::Parity => {
            let cases = info.number("cases", 1..=MAX_CASES)?.unwrap_or(DEFAULT_CASES);
            let game = info.text("parity").unwrap_or_default().to_owned();
            program.parity.push(Parity { fence: fence.clone(), game, cases });
            Ok(())
        }
        Role::Solution => {
            fill(&mut program.solution.take().map(|first| first.fence))?;
            let parts = Parts { code: fence.code.clone(), ..parts.clone() };
            let bundle = Bundle::link(reader, &parts, false, &fence.span)?;
            program.solution = Some(Solution { fence: fence.clone(), bundle });
            Ok(())
        }
        _ => {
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
            if program.is_broken { Ok(()) } else { link_edit(program, info, parts.clone(), reader) }
        }
    }
}

/// Code that runs inside its program's scope is not linked, so it has only what the program has.
pub fn refuse_imports(code: &Code, what: &str) -> Result<(), Diagnostic> {
    let outline = module_outline(&code.text);
    let first = outline.imports.first().map(|literal| literal.start).or(outline.computed_import);
    first.and_then(|offset| code.origin_of(offset)).map_or(Ok(()), |span| {
        Err(span.error(format!("{what} cannot import")).hint(
            "it sees the program's top-level names: put `use=path/to/file.js` on the program, or import the file there",
        ))
    })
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
    edit.conditions = info.conditions(program.conditions)?;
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
