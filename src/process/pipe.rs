//! The child's end of the pipe, where the child is tickbook itself.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, OnceLock};
use std::{process, thread};

use serde::Serialize;

/// QuickJS stops a recursion well inside this. boa cannot, and its process dies instead.
pub const STACK_BYTES: usize = 16 << 20;

static LINES: OnceLock<Mutex<Receiver<String>>> = OnceLock::new();

/// Runs `work` on a thread of its own, and ends the process as soon as standard input closes, even in a loop.
pub fn serve(work: fn()) -> ! {
    #[cfg(windows)]
    crash_quietly();
    let (sender, lines) = mpsc::channel();
    LINES.get_or_init(|| Mutex::new(lines));
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).expect("a thread starts");
    let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
    process::exit(0)
}

/// An engine's crash is an expected answer. Windows would hold the process, to report it or to show a dialog.
#[cfg(windows)]
fn crash_quietly() {
    type Filter = extern "system" fn(exception: *const ()) -> i32;
    unsafe extern "system" {
        safe fn SetUnhandledExceptionFilter(filter: Filter) -> Option<Filter>;
    }
    extern "system" fn end_process(_: *const ()) -> i32 {
        const EXCEPTION_EXECUTE_HANDLER: i32 = 1;
        EXCEPTION_EXECUTE_HANDLER
    }
    SetUnhandledExceptionFilter(end_process);
}

pub fn receive() -> String {
    let lines = LINES.get().expect("the process serves").lock().unwrap();
    lines.recv().unwrap_or_else(|_| process::exit(0))
}

pub fn send(message: &impl Serialize) {
    let line = serde_json::to_string(message).expect("a message is JSON") + "\n";
    let _ = io::stdout().write_all(line.as_bytes());
}

/// Ends the process with a last message. No engine can be trusted to unwind, and a new process costs little.
pub fn send_last(message: &impl Serialize) -> ! {
    send(message);
    process::exit(0)
}
