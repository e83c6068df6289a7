//! `contest serve`

use std::io::Write;
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use crate::contest_bots::bot;
use crate::contest_ranking::{content, contest, lasting, standings};
use crate::sandbox::Sandbox;
use crate::server::{LOG, Server, receive};

fn serve(sandbox: &Sandbox) -> Server {
    Server::start(sandbox, &["contest", "serve", "--port", "0"])
}

/// Sends a request with more headers, and gives the answer unless the server went away.
fn send(authority: &str, request: &str, headers: &str, body: &str) -> Option<(u16, String)> {
    let mut stream = TcpStream::connect(authority).ok()?;
    let head =
        format!("{request} HTTP/1.0\r\nHost: {authority}\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
    stream.write_all((head + body).as_bytes()).ok()?;
    receive(stream).map(|(status, body)| (status, String::from_utf8(body).unwrap()))
}

fn upload(authority: &str, name: &str, code: &str) -> Option<(u16, String)> {
    send(authority, &format!("POST /upload?author=Ada&name={name}"), "", code)
}

/// The folders of the entries that are whole.
fn entries(sandbox: &Sandbox) -> Vec<String> {
    let id =
        |(name, _): (String, _)| Some(name.strip_prefix("entries/")?.strip_suffix("/entry.json")?.to_owned());
    content(sandbox).into_iter().filter_map(id).collect()
}

#[test]
fn uploads_and_submits_are_ranked_as_they_come_by_the_server_alone() {
    let sandbox = contest().with("late.js", lasting(2));
    let server = serve(&sandbox);
    assert_eq!(
        upload(&server.authority, "early", &lasting(1)),
        Some((201, "early is number 1 in the queue\n".into()))
    );
    sandbox.run(&["contest", "submit", "late.js", "--author", "Ada"]).passes();
    server.shows("/top.html", "20 to 0 against early");
    assert_eq!(server.get("/games/0002-late/0001-early.json.gz").0, 200);
    sandbox.run(&["contest", "rank"]).exits(2).says("is ranking");
    sandbox.run(&["contest", "remove", "late"]).passes();
    assert!(!String::from_utf8(server.get("/top.html").1).unwrap().contains("bot.late"));
}

#[test]
fn a_bad_upload_is_refused_and_changes_nothing() {
    let sandbox = contest();
    let server = serve(&sandbox);
    let (here, good) = (&*server.authority, &*bot(""));
    let own_page = format!("Origin: http://{here}\r\n");
    assert_eq!(send(here, "POST /upload?name=Taken&author=Ada", &own_page, good).unwrap().0, 201);
    server.shows("/top.html", "bot.Taken");
    let before = content(&sandbox);
    for (name, code, status) in [
        ("..%2Fx", good, 400),
        ("", good, 400),
        ("taken", good, 409),
        ("a", "<html>", 400),
        ("a", &format!("{good:50000}{:50001}", ""), 413),
    ] {
        assert_eq!(upload(here, name, code).unwrap().0, status, "{name}");
    }
    for origin in ["https://example.com", "null", "http://127.0.0.1:1"] {
        let answer = send(here, "POST /upload?name=a&author=Ada", &format!("Origin: {origin}\r\n"), good);
        assert_eq!(answer.unwrap().0, 403, "{origin}");
    }
    for request in ["PUT /standings.json", "POST /top.html", "DELETE /bots/0001-Taken.js", "DELETE /upload"] {
        assert_eq!(send(here, request, "", "{}").unwrap().0, 405, "{request}");
    }
    for path in ["/contest.toml", "/games/../contest.toml", "/.work/results.lock"] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
    assert_eq!(content(&sandbox), before);
}

#[test]
fn an_error_that_visitors_meet_is_told_to_the_organiser_once_and_not_to_them() {
    let sandbox = contest().with("contest/theme/contest/top.html", "{{ missing.name }}");
    let server = serve(&sandbox);
    for _ in 0..2 {
        assert_eq!(
            server.get("/top.html"),
            (500, b"the contest folder cannot be used; tell the organiser\n".into())
        );
    }
    assert_eq!(sandbox.read(LOG).matches("Variable `missing` is not defined").count(), 1);
}

#[test]
fn entrants_are_told_in_their_language_while_the_queue_is_stalled() {
    // In a race, the machine would decide which bot is the first to tire.
    let settings = "format = 1\npace = \"alternate\"\nlanguage = \"es\"";
    let sandbox = Sandbox::new().with("contest/contest.toml", settings).with("a.js", lasting(1));
    sandbox.run(&["contest", "submit", "a.js", "--author", "Ada"]).passes();
    sandbox.edit("contest/entries/0001-a/bot.js", "tired", "fresh");
    let server = serve(&sandbox);
    server.shows("/top.html", "La clasificación se ha detenido");
    assert!(upload(&server.authority, "b", &lasting(2)).unwrap().1.contains("se ha detenido"));
    assert!(upload(&server.authority, "a", &lasting(2)).unwrap().1.contains("`a` ya está en uso"));
    sandbox.edit("contest/entries/0001-a/bot.js", "fresh", "tired");
    server.shows("/top.html", "Descalificado en 20 de 20 partidas: lanzó una excepción: tired");
    crate::sandbox::eventually("the notice is gone", || {
        !String::from_utf8_lossy(&server.get("/top.html").1).contains("se ha detenido")
    });
}

#[test]
fn uploads_that_are_too_frequent_are_refused() {
    let sandbox = Sandbox::new().with("contest/contest.toml", "format = 1\nuploads_per_minute = 2");
    let server = serve(&sandbox);
    let statuses = ["a", "b", "c"].map(|name| upload(&server.authority, name, &lasting(0)).unwrap().0);
    assert_eq!((statuses, entries(&sandbox).len()), ([201, 201, 429], 2));
}

#[test]
fn fifty_uploads_at_once_get_distinct_places_and_one_name_goes_to_one_of_them() {
    let sandbox = contest();
    let server = serve(&sandbox);
    let names = (0..50).map(|number| format!("bot{number}")).chain(vec!["bot7".into(); 5]);
    let start = |name: String| {
        let authority = server.authority.clone();
        thread::spawn(move || upload(&authority, &name, &lasting(0)).unwrap().0)
    };
    let uploads: Vec<_> = names.map(start).collect();
    assert_eq!(
        uploads.into_iter().map(|upload| upload.join().unwrap()).filter(|status| *status == 201).count(),
        50
    );
    drop(server);
    let places: Vec<usize> = entries(&sandbox).iter().map(|id| id[..4].parse().unwrap()).collect();
    assert_eq!(places, (1..=50).collect::<Vec<_>>());
}

#[test]
fn killing_the_server_at_50_random_moments_loses_no_accepted_upload() {
    let (sandbox, mut rng, mut accepted) = (contest(), kit::Rng::new(2), Vec::new());
    for round in 0..50 {
        let server = serve(&sandbox);
        let (authority, name) = (server.authority.clone(), format!("bot{round}"));
        let sent = thread::spawn(move || upload(&authority, &format!("bot{round}"), &lasting(round % 7)));
        thread::sleep(Duration::from_millis(rng.below(120) as u64));
        drop(server);
        let is_accepted = sent.join().unwrap().is_some_and(|(status, _)| status == 201);
        // Most are removed again, which keeps the table small and only works for an entry that is there.
        if is_accepted && accepted.len() == 5 {
            sandbox.run(&["contest", "remove", &name]).passes();
        } else if is_accepted {
            accepted.push(name);
        }
    }
    assert_eq!(upload(&serve(&sandbox).authority, "last", &lasting(0)).unwrap().0, 201);
    sandbox.run(&["contest", "rank"]).passes();
    let ladder = &standings(&sandbox)["ladder"];
    let (members, pairings) = (ladder["members"].as_array().unwrap(), ladder["pairings"].as_array().unwrap());
    assert!(!accepted.is_empty() && accepted.iter().all(|name| members.contains(&name.as_str().into())));
    assert_eq!(pairings.len(), members.len() * (members.len() - 1) / 2);
    assert!(
        pairings
            .iter()
            .all(|pairing| pairing["wins"][0].as_u64().unwrap() + pairing["wins"][1].as_u64().unwrap() == 20)
    );
}
