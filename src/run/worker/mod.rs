//! The child process that holds the embedded engines. `site/engines/engine.ts` is what they run.

mod boa;
mod quickjs;

use std::cell::LazyCell;
use std::panic;

use serde_json::value::RawValue;

use super::embedded::{Engine, Printed, Request};
use super::pool::Reply;
use super::{Halt, Question};
use crate::process::pipe;
use boa::Boa;
use quickjs::QuickJs;
pub(super) use quickjs::Standard;

/// The hidden command that makes tickbook a worker.
pub const WORKER_COMMAND: &str = "__worker";

/// Serves requests until standard input closes.
pub fn serve_jobs() -> ! {
    panic::set_hook(Box::new(|panic| {
        halt(Halt::Crashed(format!("it panicked: {}", panic.payload_as_str().unwrap_or("no reason given"))))
    }));
    pipe::serve(|| {
        let mut engines = Engines::new();
        loop {
            match serde_json::from_str(&pipe::receive()).expect("requests are JSON") {
                Request::Run { engine, job } => pipe::send(&Reply::Done(engines.run(engine, job))),
                Request::Batch::<_, Vec<_>> { scripts, output_mb } => {
                    pipe::send(&Reply::Done(engines.run_batch(&scripts, output_mb)))
                }
            }
        }
    })
}

/// Each starts when it is first needed.
struct Engines {
    boa: LazyCell<Boa>,
    quickjs: LazyCell<QuickJs>,
}

impl Engines {
    fn new() -> Self {
        Self { boa: LazyCell::new(Boa::new), quickjs: LazyCell::new(QuickJs::new) }
    }

    fn run(&mut self, engine: Engine, job: &RawValue) -> Result<Box<RawValue>, Halt> {
        let outcome = match engine {
            Engine::Boa { max_depth } => self.boa.run(job.get(), max_depth),
            Engine::QuickJs { watch, max_steps } => self.quickjs.run(job.get(), watch, max_steps),
        };
        match outcome {
            Ok(json) => Ok(RawValue::from_string(json).expect("the runtime gives JSON")),
            Err(crash @ Halt::Crashed(_)) => halt(crash),
            Err(gave_up) => Err(gave_up),
        }
    }

    /// Each engine runs the scripts in one realm. The witness's is frozen, so what they leave behind can only make boa
    /// differ from it, and then the script is run again on its own.
    fn run_batch(&mut self, scripts: &[&RawValue], output_mb: f64) -> Vec<Option<Printed>> {
        let witnessed: Vec<_> =
            scripts.iter().map(|script| self.quickjs.run_bare(script.get(), output_mb)).collect();
        let wrapped: Vec<_> = witnessed.iter().flatten().map(|(script, _)| &**script).collect();
        let mut from_boa =
            if wrapped.is_empty() { Vec::new() } else { self.boa.run_in_a_row(&wrapped, output_mb) }
                .into_iter();
        let mut confirm = |output: &Printed| from_boa.next().flatten().as_ref() == Some(output);
        witnessed.into_iter().map(|found| found.map(|(_, output)| output).filter(&mut confirm)).collect()
    }
}

/// `Engine.ask` of the runtime.
fn ask(call: String, args: String) -> String {
    pipe::send(&Reply::<()>::Ask(Question { call, args }));
    pipe::receive()
}

fn halt(halt: Halt) -> ! {
    pipe::send_last(&Reply::<()>::Halted(halt))
}

#[cfg(test)]
mod tests {
    use serde_json::value::to_raw_value;

    use super::*;
    use crate::compile::Artifact;
    use crate::run::{Bend, Budget, Chance, Job, Outcome};

    fn batch(engines: &mut Engines, scripts: &[&str]) -> Vec<Option<String>> {
        let compile = |&code: &&str| to_raw_value(&Artifact::generated(code.into()).entry).unwrap();
        let scripts: Vec<_> = scripts.iter().map(compile).collect();
        engines
            .run_batch(&scripts.iter().map(|script| &**script).collect::<Vec<_>>(), 1.0)
            .into_iter()
            .map(|printed| Some(printed?.0))
            .collect()
    }

    #[test]
    fn a_batch_answers_for_plain_scripts_around_one_that_is_not() {
        let scripts = [
            "const a = new Map([[1, /b/]]); console.log('%s!', 2 ** 3, a, JSON.parse('[2, 1]').sort((a, b) => a - b))",
            "console.log(1); null.a",
            "#!/usr/bin/env node\nconst a = '😀'[0]; console.log(a, this, 2 ** 2) // the end",
        ];
        let expected = [Some("8! Map(1) { 1 => /b/ } [ 1, 2 ]\n"), None, Some("\u{fffd} {} 4\n")];
        assert_eq!(batch(&mut Engines::new(), &scripts), expected.map(|text| text.map(str::to_owned)));
    }

    #[test]
    fn a_batch_leaves_nothing_behind_for_the_next_job() {
        let mut engines = Engines::new();
        let scripts = [
            "queueMicrotask(() => null.a); queueMicrotask(() => console.log(1)); null.a",
            "function* f() {} eval('(as' + 'ync () => f().throw(1))()')",
            "for (;;);",
        ];
        assert_eq!(batch(&mut engines, &scripts), [None, None, None]);
        let job = Job {
            browser: None,
            artifact: Artifact::generated(String::new()),
            probes: Vec::new(),
            chance: Chance::Forbidden,
            throws: false,
            varies: false,
            input: None,
            earlier: Vec::new(),
            shift: 0,
            budget: Budget { seconds: 1.0, memory_mb: 1.0, output_mb: 1.0 },
        };
        let witness = Engine::QuickJs { watch: Some(Bend::Up), max_steps: None };
        let json = engines.run(witness, &to_raw_value(&job).unwrap()).unwrap();
        let Outcome { parts, seen, .. } = serde_json::from_str(json.get()).unwrap();
        assert!(parts[0].output.is_empty() && parts[0].failure.is_none() && seen.doubts.is_empty());
    }

    /// The first script of each pair would make boa's realm agree with a bare one about the second.
    #[test]
    fn a_batch_has_no_answer_for_a_script_that_wants_more_or_is_open_to_doubt() {
        let mut engines = Engines::new();
        for pair in [
            ["setTimeout = undefined", "console.log(typeof setTimeout)"],
            [
                "(0, eval)('delete this.Promise')",
                "console.log(typeof Promise, 'Promise' in (0, eval)('this'))",
            ],
            ["Math.max = Math.min", "console.log(Math.max(1, 2))"],
            [
                "Object.getPrototypeOf([].keys()).next = () => ({ done: true })",
                "console.log([...[1]].length)",
            ],
            ["", "Math.mine = 1; console.log(Math.mine)"],
            ["", "const a = {}; a.toString = () => 'a'; console.log(`${a}`)"],
            ["Error.prepareStackTrace = undefined", "try { null.a } catch {}"],
            ["delete console.table", "console.log('table' in console)"],
            ["", "try { Math['ran' + 'dom']() } catch {}"],
            ["", "console.log(typeof URL)"],
            ["", "console.log(typeof process)"],
            ["", "try { a } catch ({ message }) { console.log(message) }"],
            ["", "try { let a = 1; a = a.b.c } catch {}"],
            ["", "console.log(Math.sin(1) > 0, 1.1 ** 3 > 0)"],
            ["", "console.log([2, 1].sort(() => 1).length)"],
            ["", "queueMicrotask(() => {})"],
            ["", "(async () => { await 0 })()"],
            ["", "console.log(new Set([1]).keys())"],
            ["", "const down = (n) => n && 1 + down(n - 1); console.log(down(2000))"],
        ] {
            assert_eq!(batch(&mut engines, &pair)[1], None, "{pair:?}");
        }
    }
}
