//! The child's end of the pipe: takes jobs on standard input and answers on standard output, a line of JSON each.

use std::cell::RefCell;
use std::io::{self, Write};
use std::{panic, process, thread};

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::boa::Boa;
use super::duel::ring;
use super::job::{BATCH_OPENING, Batch, Budget, Engine, Job, Reply, Request, Resource};
use super::quickjs::QuickJs;
use super::watchdog::{MB, WATCHDOG};

/// The hidden command that makes tickbook a worker.
pub const WORKER_COMMAND: &str = "__worker";

/// QuickJS stops a recursion well inside this. boa cannot, and its process dies instead.
pub const STACK_BYTES: usize = 16 << 20;

/// An engine that lives in the worker.
pub trait Embedded {
    /// Runs a job, and gives its `Ending` as JSON, or says how the engine itself failed.
    fn run(&mut self, job: &Job, engine: Engine) -> Result<String, String>;
}

/// An `Outcome` whose ending is JSON already.
#[derive(Serialize)]
pub(super) struct RawOutcome {
    pub output: String,
    pub ending: Box<RawValue>,
}

thread_local! {
    /// What the running program has printed, and how many bytes it may.
    static OUTPUT: RefCell<(String, usize)> = RefCell::default();
}

/// Serves jobs until standard input closes.
pub fn serve_jobs() -> ! {
    panic::set_hook(Box::new(|panic| {
        give_up(Reply::Crashed(format!(
            "it panicked: {}",
            panic.payload_as_str().unwrap_or("no reason given")
        )))
    }));
    thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).expect("a thread starts");
    WATCHDOG.keep_watch()
}

fn serve() {
    let mut engines = Engines::default();
    loop {
        let line = receive();
        if line.starts_with(ring::OPENING) {
            send(&ring::serve(&line));
        } else if line.starts_with(BATCH_OPENING) {
            let Batch::<Job> { batch } = serde_json::from_str(&line).expect("requests are JSON");
            let outcomes: Vec<_> =
                batch.job.iter().map(|job| engines.run(batch.engine, job, batch.limits)).collect();
            send(&engines.reply(outcomes));
        } else {
            let Request::<Job> { engine, job, limits } =
                serde_json::from_str(&line).expect("requests are JSON");
            let outcome = engines.run(engine, &job, limits);
            send(&engines.reply(outcome));
        }
    }
}

/// Each starts when it is first needed.
#[derive(Default)]
struct Engines {
    boa: Option<Boa>,
    quickjs: Option<QuickJs>,
    is_bloated: bool,
}

impl Engines {
    fn run(&mut self, engine: Engine, job: &Job, limits: Budget) -> RawOutcome {
        let embedded: &mut dyn Embedded = match engine {
            Engine::Boa | Engine::UsedBoa => self.boa.get_or_insert_with(Boa::new),
            _ => self.quickjs.get_or_insert_with(QuickJs::new),
        };
        OUTPUT.set((String::new(), (limits.output_mb * MB) as usize));
        WATCHDOG.start(limits);
        let ending = embedded
            .run(job, engine)
            .and_then(|json| RawValue::from_string(json).map_err(|error| error.to_string()));
        self.is_bloated |= WATCHDOG.stop();
        RawOutcome {
            output: OUTPUT.take().0,
            ending: ending.unwrap_or_else(|reason| give_up(Reply::Crashed(reason))),
        }
    }

    fn reply<O>(&self, outcome: O) -> Reply<O> {
        if self.is_bloated { Reply::Bloated(outcome) } else { Reply::Done(outcome) }
    }
}

/// `Host.write` of the runtime.
pub fn write(text: &str) {
    OUTPUT.with_borrow_mut(|(output, limit)| {
        if output.len() + text.len() > *limit {
            give_up(Reply::Exceeded(Resource::Output));
        }
        output.push_str(text);
    });
}

/// `Host.ask` of the runtime. The reference's time is not the program's.
pub fn ask(call: String, args: String) -> String {
    WATCHDOG.excuse(|| {
        send(&Reply::<()>::Ask { call, args });
        receive()
    })
}

/// The job as the runtime takes it.
pub fn job_json(job: &Job) -> Value {
    serde_json::to_value(job).expect("a job is JSON")
}

/// Ends the process with a last reply. No engine can be trusted to unwind, and a new worker costs little.
pub(super) fn give_up(reply: Reply<RawOutcome>) -> ! {
    send(&reply);
    process::exit(0)
}

fn receive() -> String {
    io::stdin().lines().next().and_then(Result::ok).unwrap_or_else(|| process::exit(0))
}

fn send(reply: &Reply<impl Serialize>) {
    send_line(serde_json::to_string(reply).expect("a reply is JSON"));
}

/// Sends a line, or ends the process if tickbook is no longer there.
pub(super) fn send_line(mut line: String) {
    line.push('\n');
    if io::stdout().write_all(line.as_bytes()).is_err() {
        process::exit(0);
    }
}
