//! `// @errors: 2322 2345`, the first line of a TypeScript block that is about those errors.

use crate::course::info::{Info, Role};
use crate::course::{Caption, Code};
use crate::diagnostic::Diagnostic;

/// Takes that line out of a block's code, and gives its codes.
pub fn take(info: &Info, code: &mut Code, caption: &mut Caption) -> Result<Option<Vec<u32>>, Diagnostic> {
    let list = |line: &'_ str| {
        Some(line.trim().strip_prefix("//")?.trim_start().strip_prefix("@errors")?.to_owned())
    };
    let found = code.text.lines().enumerate().find_map(|(index, line)| Some((index, list(line)?)));
    let Some((index, list)) = found.filter(|_| info.language == "ts") else { return Ok(None) };
    let span = code.origin(index + 1).expect("the line is in the code");
    if index > 0 || !matches!(info.role, Role::Run | Role::Check) {
        return Err(span.error("`@errors` must be the first line of a `ts run` or `ts check` block"));
    }
    let words = list.split([':', ',', ' ', '\t']).filter(|word| !word.is_empty());
    let codes: Result<Vec<u32>, _> = words.map(|word| word.trim_start_matches("TS").parse()).collect();
    let codes = codes.map_err(|_| {
        span.error("these error codes cannot be read").hint("write them as `// @errors: 2322 2345`")
    })?;
    *code = code.slice(1..code.len());
    caption.marks.iter_mut().for_each(|mark| *mark = mark.start() - 1..=mark.end() - 1);
    Ok(Some(codes))
}
