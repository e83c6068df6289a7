//! Contest bots: what their code must be, and the opponent that a `js bot` block names.

use super::info::Info;
use super::project::Reader;
use super::syntax::outline;
use super::{Program, Rival};
use crate::diagnostic::Diagnostic;

const MAX_GAMES: u32 = 100;

/// Says why code cannot be a bot, if that shows without running it. The answer completes "The file ...".
pub fn check_bot(code: &str) -> Result<(), String> {
    let outline = outline(code);
    if let Some((at, problem)) = outline.error {
        let line = code.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        Err(format!("is not JavaScript (line {line}: {problem})"))
    } else if outline.is_module || !outline.imports.is_empty() {
        Err("uses `import`, `export` or top-level `await`, but a bot is one plain script".into())
    } else if code.trim().is_empty() {
        Err("is empty".into())
    } else {
        Ok(())
    }
}

/// Reads the attributes of a `js bot` block.
pub(super) fn parse(info: &Info, program: &Program, reader: &mut Reader) -> Result<Rival, Diagnostic> {
    let span = &program.fence.span;
    let path = info.text("against").ok_or_else(|| {
        span.error("a bot needs an opponent").hint("name its file, as in `against=bots/wanderer.js`")
    })?;
    let file = reader.locate(path);
    let code = reader.read(&file).map_err(|problem| span.error(problem))?.text.to_string();
    check_bot(&program.bundle.main.code.text).map_err(|problem| span.error(format!("this bot {problem}")))?;
    check_bot(&code).map_err(|problem| span.error(format!("`{path}` {problem}")))?;
    Ok(Rival {
        name: file.file_stem().unwrap_or_default().to_string_lossy().into(),
        code,
        seed: program.conditions.seed.unwrap_or(1),
        games: info.number("games", 1..=MAX_GAMES)?.unwrap_or(1),
    })
}
