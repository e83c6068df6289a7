//! One bot in a QuickJS runtime of its own. `site/contest/seat.ts` is its other half.

use std::cell::RefCell;
use std::time::Duration;

use contest::{Direction, Pace, reason};
use rquickjs::{Context, Ctx, Function, Object, Result, Runtime};

use super::stopwatch::Stopwatch;
use crate::process::pipe::STACK_BYTES;
use crate::run::worker::Standard;

const MEMORY_BYTES: usize = 64 << 20;

/// A direction and the time that the bot spent waiting for its timers, or the reason and detail of an offence.
pub type Answer = std::result::Result<(Direction, Duration), (String, String)>;

/// A fresh realm that shares nothing with any other.
pub fn realm() -> Context {
    let runtime = Runtime::new().expect("QuickJS starts");
    runtime.set_max_stack_size(STACK_BYTES / 4);
    runtime.set_memory_limit(MEMORY_BYTES);
    Context::custom::<Standard>(&runtime).expect("QuickJS starts")
}

/// A bot that is ready for its next message.
pub struct Bot<'js> {
    ctx: Ctx<'js>,
    ask: Function<'js>,
    poll: Function<'js>,
}

impl<'js> Bot<'js> {
    /// None of the bot's own code runs yet.
    pub fn seat(ctx: Ctx<'js>, source: &str, seed: u32, pace: Pace) -> Self {
        let seat = || -> Result<Self> {
            let take_seat: Function =
                ctx.eval(format!("(() => {{ {};return bot.takeSeat }})()", crate::bundled("bot.js")))?;
            let stopwatch = RefCell::new(Stopwatch::start());
            let stopwatch =
                Function::new(ctx.clone(), move || stopwatch.borrow_mut().total().as_secs_f64() * 1000.0)?;
            let seat: Object =
                take_seat.call((ctx.globals(), source, seed, (pace == Pace::Race).then_some(stopwatch)))?;
            Ok(Self { ctx: ctx.clone(), ask: seat.get("ask")?, poll: seat.get("poll")? })
        };
        seat().expect("the seat loads")
    }

    /// Sends a message, and runs the bot until it has answered.
    pub fn ask(&self, done: Option<bool>) -> Answer {
        // The seat catches all that a bot throws, unless there is no memory left to catch it with.
        self.converse(done).unwrap_or_else(|_| Err((reason::MEMORY.into(), String::new())))
    }

    fn converse(&self, done: Option<bool>) -> Result<Answer> {
        let direction = |number: i32| Direction::ALL.get(number as usize).copied();
        let at_once = direction(self.ask.call((done,))?);
        loop {
            self.ctx.drain_jobs().map_err(|_| rquickjs::Error::Unknown)?;
            if let Some(direction) = at_once {
                return Ok(Ok((direction, Duration::ZERO)));
            }
            let Some(answer) = self.poll.call::<_, Option<Object>>(())? else { continue };
            let Some(reason) = answer.get("reason")? else {
                let waited = Duration::try_from_secs_f64(answer.get::<_, f64>("waited")? / 1000.0);
                let direction = direction(answer.get("direction")?).ok_or(rquickjs::Error::Unknown)?;
                return Ok(Ok((direction, waited.unwrap_or_default())));
            };
            let detail: String = answer.get("detail")?;
            // QuickJS throws `null` when it has no room even for the error.
            let is_full = ["InternalError: out of memory", "null"].contains(&&*detail);
            return Ok(Err(if is_full { (reason::MEMORY.into(), String::new()) } else { (reason, detail) }));
        }
    }
}
