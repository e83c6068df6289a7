//! What a program can reach from inside a worker, whichever engine runs it: `Host` of the runtime.

use std::cell::RefCell;

use super::job::{Budget, Resource};
use super::pipe;
use super::protocol::Reply;
use super::watchdog::{MB, WATCHDOG};

/// QuickJS stops a recursion well inside this. boa cannot, and its process dies instead.
pub const STACK_BYTES: usize = 16 << 20;

thread_local! {
    /// What the running program has printed, and how many bytes it may.
    static OUTPUT: RefCell<(String, usize)> = RefCell::default();
}

/// Runs one program within `limits`, and also gives what it printed.
pub fn supervise<T>(limits: Budget, run: impl FnOnce() -> T) -> (T, String) {
    OUTPUT.set((String::new(), (limits.output_mb * MB) as usize));
    (WATCHDOG.watch(limits, run), OUTPUT.take().0)
}

pub fn write(text: &str) {
    OUTPUT.with_borrow_mut(|(output, limit)| {
        if output.len() + text.len() > *limit {
            pipe::give_up::<()>(Reply::Exceeded(Resource::Output));
        }
        output.push_str(text);
    });
}

/// The reference's time is not the program's.
pub fn ask(call: String, args: String) -> String {
    WATCHDOG.excuse(|| {
        pipe::send(&Reply::<()>::Ask { call, args });
        pipe::receive()
    })
}
