//! `js play`

use super::{Reading, Versions};
use crate::course::info::Role;
use crate::diagnostic::Diagnostic;

/// A game or a picture. It prints nothing, so its versions have no outputs.
#[derive(Default)]
pub struct Play {
    pub versions: Versions,
}

impl Play {
    pub(super) fn take(&mut self, reading: &mut Reading) -> Result<bool, Diagnostic> {
        let Reading { info, fence, .. } = *reading;
        if let Some(word) = ["same", "diverges"].into_iter().find(|word| info.has(word)) {
            let error = fence.span.error(format!("`{word}` is about an output, and a game has none"));
            return Err(error.hint(format!("take `{word}` away")));
        }
        if info.role == Role::Try { self.versions.take(reading) } else { Ok(false) }
    }
}
