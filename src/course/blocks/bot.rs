//! `js bot`, and what the code of any contest bot must be.

use serde::Serialize;
use ts_rs::TS;

use super::{Reading, Versions};
use crate::compile::Syntax;
use crate::course::info::Role;
use crate::diagnostic::Diagnostic;

const MAX_GAMES: u32 = 100;

/// A contest bot. Its output is the result of its games.
#[derive(Default)]
pub struct Bot {
    pub versions: Versions,
    pub rival: Rival,
}

/// The opponent of a bot, and their games.
#[derive(Default, Serialize, TS)]
pub struct Rival {
    /// Its file name without the extension.
    pub name: String,
    pub code: String,
    /// The seed of the first game. Each later one has the next.
    pub seed: u32,
    pub games: u32,
}

/// Says why code cannot be a bot, if that shows without running it. The answer completes "The file ...".
pub fn check_bot(code: &str) -> Result<(), String> {
    let syntax = Syntax::of(code);
    if let Some((at, problem)) = syntax.error {
        let line = code.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        Err(format!("is not JavaScript (line {line}: {problem})"))
    } else if syntax.is_module || !syntax.requests.is_empty() {
        Err("uses `import`, `export` or top-level `await`, but a bot is one plain script".into())
    } else if code.trim().is_empty() {
        Err("is empty".into())
    } else {
        Ok(())
    }
}

impl Bot {
    pub(super) fn take(&mut self, reading: &mut Reading) -> Result<bool, Diagnostic> {
        match reading.info.role {
            Role::Bot => {}
            Role::Input => return Ok(false),
            _ => return self.versions.take(reading),
        }
        let Reading { info, fence, program, reader, .. } = reading;
        let span = &fence.span;
        let path = info.text("against").ok_or_else(|| {
            span.error("a bot needs an opponent").hint("name its file, as in `against=bots/wanderer.js`")
        })?;
        let file = reader.locate(path);
        let code = reader.read(&file).map_err(|problem| span.error(problem))?.text.to_string();
        check_bot(&program.artifact.entry.code)
            .map_err(|problem| span.error(format!("this bot {problem}")))?;
        check_bot(&code).map_err(|problem| span.error(format!("`{path}` {problem}")))?;
        self.rival = Rival {
            name: file.file_stem().unwrap_or_default().to_string_lossy().into(),
            code,
            seed: program.conditions.seed.unwrap_or(1),
            games: info.number("games", 1..=MAX_GAMES)?.unwrap_or(1),
        };
        Ok(true)
    }
}
