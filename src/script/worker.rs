//! The child process: takes requests on standard input, and hands each to its engines.

use std::cell::LazyCell;
use std::{panic, thread};

use serde::Serialize;
use serde_json::value::RawValue;

use super::boa::Boa;
use super::duel::ring;
use super::host::STACK_BYTES;
use super::job::{Budget, Engine, Job};
use super::pipe;
use super::protocol::{Reply, Request};
use super::quickjs::QuickJs;
use super::watchdog::WATCHDOG;

/// The hidden command that makes tickbook a worker.
pub const WORKER_COMMAND: &str = "__worker";

/// An `Outcome` whose ending is JSON already.
#[derive(Serialize)]
struct RawOutcome {
    output: String,
    ending: Box<RawValue>,
}

/// Serves requests until standard input closes.
pub fn serve_jobs() -> ! {
    panic::set_hook(Box::new(|panic| {
        crash(format!("it panicked: {}", panic.payload_as_str().unwrap_or("no reason given")))
    }));
    thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).expect("a thread starts");
    WATCHDOG.keep_watch()
}

fn serve() {
    let mut engines = Engines::new();
    loop {
        match serde_json::from_str(&pipe::receive()).expect("requests are JSON") {
            Request::Run { engine, job, limits } => answer(engines.run(engine, &job, limits)),
            Request::Batch { scripts, limits } => answer(engines.agree_on_all(&scripts, limits)),
            Request::Duel { duel, is_traced } => answer(ring::play(&duel, is_traced)),
        }
    }
}

/// Each starts when it is first needed, and off the program's clock.
struct Engines {
    boa: LazyCell<Boa>,
    quickjs: LazyCell<QuickJs>,
}

impl Engines {
    fn new() -> Self {
        Self { boa: LazyCell::new(Boa::new), quickjs: LazyCell::new(QuickJs::new) }
    }

    fn run(&mut self, engine: Engine, job: &Job, limits: Budget) -> RawOutcome {
        let (ending, output) = match engine {
            Engine::Boa | Engine::UsedBoa => self.boa.run(job, engine == Engine::UsedBoa, limits),
            Engine::Witness(nudge) => self.quickjs.run(job, nudge, limits),
            _ => self.quickjs.run(job, 0, limits),
        };
        let ending = RawValue::from_string(ending.unwrap_or_else(|reason| crash(reason)));
        RawOutcome { output, ending: ending.expect("the runtime gives JSON") }
    }

    /// Each engine is spared the set-up that costs it most. The witness has a fresh realm with little in it, and gives up
    /// on a script that wants more. boa has the whole runtime, in a realm that is not fresh.
    fn agree_on_all(&mut self, scripts: &[String], limits: Budget) -> Vec<Option<String>> {
        let witnessed: Vec<_> = scripts.iter().map(|script| self.quickjs.run_bare(script, limits)).collect();
        let plain: Vec<_> = scripts
            .iter()
            .zip(&witnessed)
            .filter_map(|(script, output)| output.as_ref().and(Some(&**script)))
            .collect();
        if plain.is_empty() {
            return witnessed;
        }
        let mut from_boa = self.boa.run_in_a_row(&plain, limits).into_iter();
        let mut confirm = |output: &String| from_boa.next().flatten().as_ref() == Some(output);
        witnessed.into_iter().map(|output| output.filter(&mut confirm)).collect()
    }
}

fn answer(answer: impl Serialize) {
    pipe::send(&if WATCHDOG.has_seen_bloat() { Reply::Bloated(answer) } else { Reply::Done(answer) });
}

fn crash(reason: String) -> ! {
    pipe::give_up::<()>(Reply::Crashed(reason))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Budget = Budget { seconds: 60.0, memory_mb: 512.0, output_mb: 1.0 };

    fn batch(scripts: &[&str]) -> Vec<Option<String>> {
        let scripts: Vec<_> = scripts.iter().copied().map(str::to_owned).collect();
        Engines::new().agree_on_all(&scripts, LIMITS)
    }

    #[test]
    fn a_batch_answers_for_plain_scripts_around_one_that_is_not() {
        let printed = batch(&[
            "const a = new Map([[1, /b/]]); console.log('%s!', 2 ** 3, a, JSON.parse('[2, 1]').sort((a, b) => a - b))",
            "console.log(1); null.a",
            "#!/usr/bin/env node\nconst a = '😀'[0]; console.log(a, this) // the end",
        ]);
        let expected = [Some("8! Map(1) { 1 => /b/ } [ 1, 2 ]\n"), None, Some("\u{fffd} {}\n")];
        assert_eq!(printed, expected.map(|text| text.map(str::to_owned)));
    }

    #[test]
    fn a_batch_leaves_nothing_behind_for_the_next_job() {
        let mut engines = Engines::new();
        let scripts = [
            "queueMicrotask(() => null.a); queueMicrotask(() => console.log(1)); null.a",
            "function* f() {} eval('(as' + 'ync () => f().throw(1))()')",
        ];
        assert_eq!(engines.agree_on_all(&scripts.map(str::to_owned), LIMITS), [None, None]);
        let RawOutcome { output, ending } = engines.run(Engine::Witness(1), &Job::default(), LIMITS);
        assert_eq!((&*output, ending.get()), ("", r#"{"doubts":[],"inexact":false}"#));
    }

    /// The first script of each pair would make boa's realm agree with a bare one about the second.
    #[test]
    fn a_batch_has_no_answer_for_a_script_that_wants_more_or_is_open_to_doubt() {
        for pair in [
            ["setTimeout = undefined", "console.log(typeof setTimeout)"],
            [
                "(0, eval)('delete this.Promise')",
                "console.log(typeof Promise, 'Promise' in (0, eval)('this'))",
            ],
            ["delete console.table", "console.log('table' in console)"],
            ["Math['ran' + 'dom'] = () => 0", "console.log(Math.random() < 1)"],
            ["", "try { Math['ran' + 'dom']() } catch {}"],
            ["", "console.log(typeof URL)"],
            ["", "try { a } catch ({ message }) { console.log(message) }"],
            ["", "try { let a = 1; a = a.b.c } catch {}"],
            ["", "console.log(Math.sin(1) > 0, 1.1 ** 3 > 0)"],
            ["", "console.log([2, 1].sort(() => 1).length)"],
            ["", "try { 'a'.match('a') } catch {}"],
            ["", "queueMicrotask(() => {})"],
            ["", "(async () => { await 0 })()"],
            ["", "console.log(new Set([1]).keys())"],
        ] {
            assert_eq!(batch(&pair)[1], None, "{pair:?}");
        }
    }
}
