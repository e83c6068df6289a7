//! `python run`, `rust run`, and `run` on any language that has a runner in the settings.

use super::{Reading, Versions};
use crate::course::info::Role;
use crate::course::settings::RunnerSettings;
use crate::diagnostic::Diagnostic;

/// A program that another program runs.
#[derive(Default)]
pub struct Command {
    pub versions: Versions,
    pub runner: RunnerSettings,
}

impl Command {
    pub(super) fn take(&mut self, reading: &mut Reading) -> Result<bool, Diagnostic> {
        if reading.info.role != Role::Command {
            return self.versions.take(reading);
        }
        self.runner = reading.reader.project.settings.runner(&reading.info.language).unwrap_or_default();
        Ok(true)
    }
}
