//! A running server, and plain HTTP to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

use crate::sandbox::{Sandbox, eventually};

/// The file in the sandbox that gets the standard error of the latest server.
pub const LOG: &str = "../server.log";

pub struct Server {
    child: Child,
    stdout: BufReader<ChildStdout>,
    /// Such as `127.0.0.1:3000`.
    pub authority: String,
}

impl Server {
    pub fn start(sandbox: &Sandbox, args: &[&str]) -> Self {
        let log = std::fs::File::create(sandbox.path(LOG)).unwrap();
        let mut child = sandbox.command(args).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let line = stdout.by_ref().lines().next().unwrap().unwrap();
        Self { child, stdout, authority: line.split_once("http://").unwrap().1.trim_end_matches('/').into() }
    }

    /// Ends it, and gives the lines that it printed after its first.
    pub fn stop(mut self) -> Vec<String> {
        self.child.kill().unwrap();
        self.stdout.by_ref().lines().map(Result::unwrap).collect()
    }

    fn send(&self, path: &str, host: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.authority).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream
    }

    /// The status and the body, for a request with this Host header.
    pub fn get_as(&self, path: &str, host: &str) -> (u16, Vec<u8>) {
        receive(self.send(path, host)).unwrap()
    }

    pub fn get(&self, path: &str) -> (u16, Vec<u8>) {
        self.get_as(path, &self.authority)
    }

    /// Waits until a page has this text.
    #[track_caller]
    pub fn shows(&self, path: &str, text: &str) {
        eventually(&format!("{path} has `{text}`"), || {
            String::from_utf8_lossy(&self.get(path).1).contains(text)
        });
    }

    /// Waits until what open pages are told has this text.
    #[track_caller]
    pub fn tells(&self, text: &str) {
        eventually(&format!("pages hear `{text}`"), || {
            let mut lines =
                BufReader::new(self.send("/.live/events", &self.authority)).lines().map(Result::unwrap);
            lines.find(|line| line.starts_with("data:")).unwrap().contains(text)
        });
    }
}

/// The status and the body, unless the server went away first.
pub fn receive(mut stream: TcpStream) -> Option<(u16, Vec<u8>)> {
    let mut response = Vec::new();
    stream.read_to_end(&mut response).ok()?;
    let body = response.windows(4).position(|bytes| bytes == b"\r\n\r\n")? + 4;
    Some((str::from_utf8(&response[9..12]).ok()?.parse().ok()?, response.split_off(body)))
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
