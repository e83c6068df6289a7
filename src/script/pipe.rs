//! A worker's end of the pipe. The worker ends as soon as tickbook is no longer at the other.

use std::io::{self, Write};
use std::process;

use serde::Serialize;

use super::protocol::Reply;

pub fn receive() -> String {
    io::stdin().lines().next().and_then(Result::ok).unwrap_or_else(|| process::exit(0))
}

pub fn send(reply: &Reply<impl Serialize>) {
    send_line(serde_json::to_string(reply).expect("a reply is JSON"));
}

/// Sends an empty line, to learn whether anyone is still listening.
pub fn knock() {
    send_line(String::new());
}

/// Ends the process with a last reply. No engine can be trusted to unwind, and a new worker costs little.
pub fn give_up<Answer: Serialize>(reply: Reply<Answer>) -> ! {
    send(&reply);
    process::exit(0)
}

fn send_line(mut line: String) {
    line.push('\n');
    if io::stdout().write_all(line.as_bytes()).is_err() {
        process::exit(0);
    }
}
