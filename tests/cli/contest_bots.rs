//! `contest play`: what a bot may do, and what loses it the game.

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, repository};

/// A bot that does something before it answers `up`.
pub fn bot(first: &str) -> String {
    format!(
        "let moves = 0; onmessage = ({{ data }}) => {{ moves++; {first}; postMessage({{ id: data.id, direction: 'up' }}) }};"
    )
}

/// The path of one of the course's bots.
pub fn house(name: &str) -> String {
    repository(&format!("lessons/contest/bots/{name}.js")).to_string_lossy().into()
}

fn games(sandbox: &Sandbox, bots: [&str; 2], count: usize, pace: &str) -> Vec<Value> {
    let args = [
        "contest",
        "play",
        bots[0],
        bots[1],
        "--games",
        &count.to_string(),
        "--pace",
        pace,
        "--format",
        "json",
    ];
    sandbox.run(&args).passes().json()["games"].as_array().unwrap().clone()
}

/// One game of this code against the wanderer.
fn game(code: &str, pace: &str) -> Value {
    games(&Sandbox::new().with("a.js", code), ["a.js", &house("wanderer")], 1, pace).remove(0)
}

fn average(games: &[Value]) -> u64 {
    games.iter().map(|game| game["fields"][0].as_u64().unwrap()).sum::<u64>() / games.len() as u64
}

#[test]
fn the_wanderer_against_itself_averages_about_2000_fields() {
    let games = games(&Sandbox::new(), [&house("wanderer"), &house("wanderer")], 200, "alternate");
    assert!((1900..=2100).contains(&average(&games)), "{}", average(&games));
}

#[test]
fn the_fencer_averages_over_4300_fields_against_it_and_wins_99_percent() {
    let games = games(&Sandbox::new(), [&house("fencer"), &house("wanderer")], 300, "alternate");
    let wins = games.iter().filter(|game| game["winner"] == 0).count();
    assert!(average(&games) > 4300 && wins >= 297, "{} fields, {wins} wins", average(&games));
}

#[test]
fn every_bot_of_the_course_finishes_its_games() {
    for name in ["jitter", "mower", "mapper", "explorer"] {
        for game in games(&Sandbox::new(), [&house(name), &house("fencer")], 2, "race") {
            assert_eq!(game["disqualified"], Value::Null, "{name}");
        }
    }
}

#[test]
fn every_way_of_writing_a_worker_plays_the_same_game() {
    let answer = "postMessage({ id: e.data.id, direction: Math.random() < 0.5 ? 'up' : 'left' })";
    let expected = game(&format!("onmessage = (e) => {answer}"), "alternate");
    assert_eq!(expected["moves"], json!([5000, 5000]));
    for code in [
        format!("'use strict'; self.onmessage = function (e) {{ this.{answer} }}"),
        format!("var onmessage = (e) => self.{answer}"),
        format!("'use strict'; var onmessage = (e) => {answer} // no last line"),
        format!("const onmessage = (e) => {answer}; addEventListener('message', onmessage)"),
        format!("addEventListener('message', (e) => {{ console.log(structuredClone(e.data)); {answer} }})"),
        format!("self.addEventListener('message', {{ handleEvent: (e) => {answer} }})"),
        format!("\u{feff}onmessage = async (e) => {{ await 0; {answer} }}"),
        format!("onmessage = (e) => setTimeout(() => {answer}, 2)"),
    ] {
        assert_eq!(game(&code, "alternate"), expected, "{code}");
    }
}

#[test]
fn a_bot_that_misbehaves_loses_with_the_reason() {
    let eater = "const all = []; for (;;) all.push";
    let cases = [
        (bot("if (moves == 9) for (;;) try {} catch {}"), "took over 1 s for a move"),
        (bot("/(a+)+$/.test('a'.repeat(99) + 'b')"), "took over 1 s for a move"),
        (bot("(function again() { Promise.resolve().then(again) })()"), "took over 1 s for a move"),
        ("onmessage = () => setInterval(() => {}, 5)".into(), "took over 1 s for a move"),
        (
            "onmessage = (e) => setTimeout(postMessage, 900, { ...e.data, direction: 'up' })".into(),
            "took over 30 s for the game",
        ),
        (bot(&format!("{eater}(new Uint8Array(1e7))")), "ran out of memory"),
        (bot(&format!("{eater}({{ all }})")), "ran out of memory"),
        (bot("if (moves == 9) throw new Error('oops')"), "threw an exception"),
        (bot("(function deep() { deep() })()"), "threw an exception"),
        ("onmessage = async () => { await 0; missing() }".into(), "threw an exception"),
        (bot("for (;;) postMessage({ id: data.id, direction: 'up' })"), "answered twice"),
        (bot("postMessage({ id: data.id, direction: 'up' })"), "answered twice"),
        (bot("setTimeout(postMessage, 3, { id: data.id, direction: 'up' })"), "answered twice"),
        (bot("data.id = moves > 1 ? self.first : (self.first = data.id)"), "sent a wrong ID"),
        ("postMessage({ id: 0, direction: 'up' })".into(), "sent a wrong ID"),
        ("onmessage = () => postMessage('up')".into(), "sent a wrong ID"),
        (
            "onmessage = (e) => postMessage({ ...e.data, direction: 'toString' })".into(),
            "sent an unknown direction",
        ),
        ("onmessage = () => {}".into(), "did not answer"),
    ];
    cases.into_par_iter().for_each(|(code, reason)| {
        let game = game(&code, "alternate");
        let found = (&game["winner"], &game["disqualified"]["player"], &game["disqualified"]["reason"]);
        assert_eq!(found, (&json!(1), &json!(0), &json!(reason)), "{code}");
    });
}

#[test]
fn a_bot_starts_fresh_shares_nothing_and_is_told_only_id_and_done() {
    let checks = "
        if (moves == 1 && (self.mark || [].mark || Object.keys(data) != 'id')) throw 'not fresh';
        if (moves > 1 && (Object.keys(data) != 'id,done' || data.id != moves)) throw 'told too much';
        for (const name of ['fetch', 'require', 'process', 'std', 'os']) if (name in self) throw name;
        self.mark = Array.prototype.mark = true";
    for game in games(&Sandbox::new().with("a.js", bot(checks)), ["a.js", "a.js"], 5, "race") {
        assert_eq!(game["disqualified"], Value::Null);
    }
}

#[test]
fn a_bot_that_hangs_spoils_no_other_game() {
    let sandbox =
        Sandbox::new().with("a.js", bot("while (moves == 1 && (self.hangs ??= Math.random() < 0.3));"));
    let games = games(&sandbox, [&house("wanderer"), "a.js"], 8, "alternate");
    let (lost, finished): (Vec<_>, Vec<_>) =
        games.iter().partition(|game| game["disqualified"]["player"] == 1);
    assert!(!lost.is_empty() && !finished.is_empty());
    assert!(finished.iter().all(|game| game["moves"] == json!([5000, 5000])));
}

#[test]
#[cfg(target_os = "linux")]
fn a_bot_whose_move_kills_the_engine_twice_loses() {
    use std::fs::{read_dir, read_to_string};

    let sandbox = Sandbox::new().with("a.js", bot("for (;;);"));
    let mut command = sandbox.command(&["contest", "play", &house("mower"), "a.js", "--games=1"]);
    let play = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let children = |thread: std::fs::DirEntry| read_to_string(thread.path().join("children")).ok();
    let user_ticks =
        |pid: &str| read_to_string(format!("/proc/{pid}/stat")).ok()?.split(' ').nth(13)?.parse::<u32>().ok();
    let mut killed = String::new();
    for _ in 0..2 {
        crate::sandbox::eventually("a worker is in the bot's loop", || {
            let workers: String = read_dir(format!("/proc/{}/task", play.id()))
                .unwrap()
                .flatten()
                .filter_map(children)
                .collect();
            let busy = workers.split_whitespace().find(|pid| *pid != killed && user_ticks(pid) > Some(20));
            busy.map(|pid| killed = pid.into()).is_some()
        });
        let pid = rustix::process::Pid::from_raw(killed.parse().unwrap()).unwrap();
        rustix::process::kill_process(pid, rustix::process::Signal::KILL).unwrap();
    }
    let table = String::from_utf8(play.wait_with_output().unwrap().stdout).unwrap();
    assert!(table.contains("a was disqualified in 1 game. With seed 1 it crashed its engine"), "{table}");
}

#[test]
fn in_a_race_a_bot_slowed_on_purpose_gets_fewer_moves() {
    for delay in ["for (let i = 0; i < 30000; i++);", "for (const end = Date.now() + 2; Date.now() < end; );"]
    {
        let moves = &game(&bot(delay), "race")["moves"];
        assert!(moves[0].as_u64().unwrap() * 3 < moves[1].as_u64().unwrap() * 2, "{moves}");
    }
}

#[test]
fn alternate_is_reproducible_from_the_seed_even_for_a_bot_that_reads_the_clock() {
    let code = "onmessage = (e) => postMessage({ id: e.data.id, direction: ['up', 'left', 'down', 'right'][(Date.now() + Math.random() * 2 | 0) % 4] })";
    let sandbox = Sandbox::new().with("a.js", code);
    let third = games(&sandbox, ["a.js", "a.js"], 3, "alternate").remove(2);
    let args =
        ["contest", "play", "a.js", "a.js", "--games=1", "--seed=3", "--pace=alternate", "--format=json"];
    assert_eq!(sandbox.run(&args).json()["games"], json!([third]));
}

#[test]
fn a_recorded_race_replays_to_its_result() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["contest", "play", &house("mapper"), &house("mower"), "--games=2", "--record=games.json"])
        .passes();
    let records: Vec<contest::Record> = serde_json::from_str(&sandbox.read("games.json")).unwrap();
    let replayed: Vec<_> = records.iter().map(|record| record.replay().unwrap().0.fields).collect();
    assert_eq!(replayed, [records[0].fields, records[1].fields]);
}

#[test]
fn play_ends_with_a_table_in_which_a_bots_words_are_harmless() {
    let sandbox = Sandbox::new().with("rude.js", bot("throw '\\x1b[2J'"));
    let run = sandbox.run(&["contest", "play", "rude.js", &house("mower"), "--games=2"]).passes();
    assert!(
        run.stdout.starts_with(
            "Bot    Wins  Fields  Moves\nrude      0       1      0\nmower     2       1      0\n"
        )
    );
    run.says("rude was disqualified in 2 games. With seed 1 it threw an exception: \\u{1b}[2J");
}
