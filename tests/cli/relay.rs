//! `tickbook relay`, and the same relay in `serve`.

use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::{Message, WebSocket};

use crate::sandbox::Sandbox;
use crate::server::Server;

fn relay(sandbox: &Sandbox) -> Server {
    Server::start(sandbox, &["relay", "--port", "0"])
}

struct Client(WebSocket<TcpStream>);

impl Client {
    /// Connects as a proxy for another domain would, and sends the first frame.
    fn new(server: &Server, first: Value) -> Self {
        let stream = TcpStream::connect(&server.authority).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let request = "ws://relay.example.org/any/path?shard=K".into_client_request().unwrap();
        let mut client = Self(tungstenite::client(request, stream).unwrap().0);
        client.send(&first.to_string());
        client
    }

    /// The host of a new room, and its welcome.
    fn open(server: &Server) -> (Self, Value) {
        let mut host = Self::new(server, json!({ "type": "open", "game": "go", "name": "Ada" }));
        let welcome = host.news("welcome");
        (host, welcome)
    }

    fn join(server: &Server, code: &Value, name: &str) -> Self {
        Self::new(server, json!({ "type": "join", "game": "go", "name": name, "code": code }))
    }

    fn send(&mut self, frame: &str) {
        self.0.send(frame.into()).unwrap();
    }

    /// The next frame that is wanted.
    fn find(&mut self, is_wanted: impl Fn(&str) -> bool) -> String {
        loop {
            match self.0.read().unwrap() {
                Message::Text(frame) if is_wanted(&frame) => return frame.to_string(),
                _ => {}
            }
        }
    }

    fn message(&mut self) -> String {
        self.find(|frame| !frame.starts_with('{'))
    }

    fn news(&mut self, kind: &str) -> Value {
        serde_json::from_str(&self.find(|frame| frame.starts_with(&format!("{{\"type\":\"{kind}\""))))
            .unwrap()
    }

    fn refusal(&mut self) -> String {
        self.news("refused")["reason"].as_str().unwrap().into()
    }

    /// Waits until it is told of exactly these members, each a name and whether it is away.
    fn sees(&mut self, wanted: &[(&str, bool)]) {
        let listed = |news: Value| {
            let members = news["members"].as_array().unwrap().iter();
            members.map(|member| json!([member["name"], member["away"]])).collect::<Value>()
        };
        while listed(self.news("members")) != json!(wanted) {}
    }

    fn leave(mut self) {
        self.0.close(Some(CloseFrame { code: CloseCode::Normal, reason: "".into() })).unwrap();
        while self.0.read().is_ok() {}
    }
}

#[test]
fn a_message_reaches_one_member_of_its_own_room_under_its_senders_id() {
    let sandbox = Sandbox::lesson("# A");
    for server in [relay(&sandbox), Server::start(&sandbox, &["serve", "--port", "0"])] {
        let ((mut host, room), (mut stranger, other)) = (Client::open(&server), Client::open(&server));
        let code = room["code"].as_str().unwrap();
        assert!(code.len() == 6 && code.starts_with('K') && room["code"] != other["code"], "{code}");
        let mut guests = ["<b>Bob</b>", "Eve"].map(|name| {
            let mut guest = Client::join(&server, &room["code"], name);
            guest.news("welcome");
            guest
        });
        host.sees(&[("Ada", false), ("<b>Bob</b>", false), ("Eve", false)]);
        stranger.send("1 from another room");
        stranger.send("0 to myself");
        assert_eq!(stranger.message(), "0 to myself");
        guests[1].send("1 0 as the host");
        assert_eq!(guests[0].message(), "2 0 as the host");
        guests[0].send(r#"0 {"type":"refused"}"#);
        assert_eq!(host.message(), r#"1 {"type":"refused"}"#);
    }
}

#[test]
fn a_member_resumes_with_its_key_and_everyone_is_told_who_is_away_and_who_left() {
    let sandbox = Sandbox::new();
    let server = relay(&sandbox);
    let (mut host, room) = Client::open(&server);
    let resume =
        |key: &Value| Client::new(&server, json!({ "type": "resume", "code": room["code"], "key": key }));
    let key = Client::join(&server, &room["code"], "Bob").news("welcome")["key"].clone();
    host.sees(&[("Ada", false), ("Bob", true)]);
    assert_eq!(resume(&json!("0".repeat(32))).refusal(), "seat_lost");

    // A phone that changes network is back before the relay has missed its old connection.
    let mut stale = resume(&key);
    assert_eq!(stale.news("welcome")["id"], 1);
    let mut guest = resume(&key);
    guest.send(r#"{"type":"rename","name":"Rob"}"#);
    host.sees(&[("Ada", false), ("Rob", false)]);
    stale.leave();
    host.send("1 welcome back");
    assert_eq!(guest.message(), "0 welcome back");

    guest.leave();
    host.sees(&[("Ada", false)]);
    assert_eq!(resume(&key).refusal(), "seat_lost");
    let mut last = Client::join(&server, &room["code"], "Eve");
    assert_eq!(last.news("welcome")["id"], 2);
    host.leave();
    assert_eq!(last.refusal(), "host_left");
    assert_eq!(Client::join(&server, &room["code"], "").refusal(), "no_room");
    assert!(crate::sandbox::files(&sandbox.path("")).is_empty());
}

#[test]
fn past_a_limit_the_relay_says_which() {
    let sandbox = Sandbox::new();
    let server = relay(&sandbox);
    let (mut host, room) = Client::open(&server);
    let code = &room["code"];
    for name in ["a\nb", "\u{202e}a", &"a".repeat(21)] {
        assert_eq!(Client::join(&server, code, name).refusal(), "bad_name");
    }
    let chess = json!({ "type": "join", "game": "chess", "name": "", "code": code });
    assert_eq!(Client::new(&server, chess).refusal(), "other_game");
    assert_eq!(Client::new(&server, json!({ "type": "list" })).refusal(), "bad_message");

    let mut guests: Vec<_> = (1..16).map(|_| Client::join(&server, code, "")).collect();
    guests.iter_mut().for_each(|guest| drop(guest.news("welcome")));
    assert_eq!(Client::join(&server, code, "").refusal(), "room_full");
    let largest = "x".repeat(64 * 1024 - 2);
    guests[0].send(&format!("0 {largest}"));
    assert!(host.message().ends_with(&largest));
    guests[0].send(&format!("0 {largest}x"));
    assert_eq!(guests[0].refusal(), "too_large");
    guests[1].send("to nobody");
    assert_eq!(guests[1].refusal(), "bad_message");
    (0..500).for_each(|_| guests[2].send(r#"{"type":"rename","name":""}"#));
    assert_eq!(guests[2].refusal(), "too_fast");
}

#[test]
fn a_member_that_reads_nothing_is_set_aside_and_holds_nobody_up() {
    let sandbox = Sandbox::new();
    let server = relay(&sandbox);
    let (mut host, room) = Client::open(&server);
    let mut deaf = Client::join(&server, &room["code"], "Deaf");
    deaf.news("welcome");
    // More than the system's own buffers hold. Each round trip shows that the relay is not waiting.
    let mut is_away = false;
    for _ in 0..150 {
        host.send(&format!("1 {}", "x".repeat(60_000)));
        host.send("0 still there?");
        while host.find(|frame| frame.contains("\"away\":true") || frame.starts_with('0')).starts_with('{') {
            is_away = true;
        }
    }
    if !is_away {
        host.sees(&[("Ada", false), ("Deaf", true)]);
    }
}

#[test]
fn with_a_site_it_serves_that_folder_and_nothing_beside_it() {
    let sandbox = Sandbox::new().with("lessons/unit/a.md", "# A").with("secret.txt", "secret");
    sandbox.run(&["relay", "--site", "lessons"]).exits(2).says("is not a built site");
    sandbox.run(&["build"]).passes();
    let server = Server::start(&sandbox, &["relay", "--port", "0", "--site", "dist"]);
    assert!(server.authority.starts_with("127.0.0.1:"));
    assert_eq!(server.get("/unit/a.html"), (200, sandbox.read("dist/unit/a.html").into()));
    assert_eq!((server.get("/").0, server.get("/unit/").0, server.get("/unit").0), (200, 200, 307));
    let absolute = format!("/{}", sandbox.path("secret.txt").display());
    for path in ["/../secret.txt", "/%2e%2e/secret.txt", "/.tickbook-files", &absolute, "/missing"] {
        assert_eq!(server.get(path), (404, sandbox.read("dist/404.html").into()), "{path}");
    }
    assert_eq!(server.get_as("/", "example.org").0, 403);
    assert_eq!(Client::open(&server).1["id"], 0);
    let said = format!("Relaying at ws://{}/", server.authority);
    assert_eq!(server.stop(), [said]);
}

#[test]
fn the_relay_setting_is_a_websocket_address() {
    let sandbox = Sandbox::lesson("# A").with("lessons/tickbook.toml", "relay = \"https://example.org\"");
    let run = sandbox.check();
    assert!(run.stderr.contains("expected a WebSocket address"), "{}", run.stderr);
}
