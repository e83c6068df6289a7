//! The blocks that draw: `play`, `widget` and `replay`.

use serde_json::Value;

use super::Checker;
use super::task::{PROGRAM_FILE, Task};
use crate::course::{Code, Fence, Program};
use crate::diagnostic::Diagnostic;
use crate::script::{Engine, Role};

/// Plays a game without a screen.
pub fn check_play(checker: &Checker, program: &Program) -> Result<(), Diagnostic> {
    let unwritten = Code::default();
    let task =
        Task::of(program, checker.limits()).imported_by(format!("import * as game from \"{PROGRAM_FILE}\";"));
    let task = task.then(Role::Play, "return game.default".into(), &unwritten, &program.fence.span);
    checker.remember(&task, "play", |trial| trial.result(&task).map(drop))
}

/// Links a widget without running it, since it needs a page: modules are all linked before the first one runs.
pub fn check_widget(checker: &Checker, program: &Program) -> Result<(), Diagnostic> {
    let entry = format!("import \"./stop.mjs\"; import {{ mount }} from \"{PROGRAM_FILE}\";");
    let mut task = Task::of(program, checker.limits()).imported_by(entry);
    task.job.files.insert("./stop.mjs".into(), "throw 0;".into());
    checker.remember(&task, "widget", |trial| {
        let outcome = trial.run(Engine::QuickJs, &task)?.map_err(|halt| task.explain_halt(&halt))?;
        match outcome.ending.failure.filter(|failure| failure.text != "Uncaught 0") {
            Some(failure) if failure.detail.contains("'mount'") => {
                Err(task.at.error("a widget must export `mount(element)`"))
            }
            Some(failure) => Err(task.explain_failure(&failure)),
            None => Ok(()),
        }
    })
}

/// The frames that a `replay` block shows.
pub fn record_replay(checker: &Checker, program: &Program, block: &Fence) -> Result<Value, Diagnostic> {
    let task = Task::of(program, checker.limits()).followed_by(Role::Replay, block);
    checker.remember(&task, "replay", |trial| Ok(trial.complete(&task)?.outcome.ending.result))
}
