//! Fenced code that has been read, but is not yet part of a block.

use std::path::PathBuf;

use crate::course::info::Info;
use crate::course::{Caption, Fence, include};
use crate::diagnostic::Diagnostic;

/// Fenced code with its info string read and its `file=` loaded.
pub struct Fenced {
    pub(super) fence: Fence,
    pub(super) info: Info,
    /// The file that its body comes from.
    pub(super) file: Option<PathBuf>,
    /// Whether an error about it has been reported already.
    pub(super) is_broken: bool,
}

pub fn check_marks(info: &Info, fence: &Fence) -> Result<(), Diagnostic> {
    let lines = fence.code.len();
    let beyond = info.marks.iter().find(|mark| *mark.end() > lines);
    beyond.map_or(Ok(()), |mark| {
        Err(fence.span.error(format!("line {} is marked, but the block has only {lines}", mark.end())))
    })
}

pub fn caption(info: &Info) -> Caption {
    let file = info.text("file").map(|target| include::split(target).0.to_owned());
    let title = info.text("title").or_else(|| info.text("becomes")?.rsplit('/').next());
    Caption { title: title.map(str::to_owned), marks: info.marks.clone(), file }
}
