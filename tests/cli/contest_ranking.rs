//! `contest submit`, `rank`, `remove` and `publish`.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::contest_bots::{bot, house};
use crate::sandbox::{Run, Sandbox, eventually, files};

/// A contest whose results are the same on every run.
pub fn contest() -> Sandbox {
    Sandbox::new().with("contest/contest.toml", "format = 1\npace = \"alternate\"\n")
}

/// A bot whose games are over after a few moves. Of two, the one that lasts longer wins.
pub fn lasting(moves: usize) -> String {
    bot(&format!("if (moves > {moves}) throw 'tired'"))
}

pub fn standings(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read("contest/standings.json")).unwrap()
}

/// What a contest folder holds, without its locks.
pub fn content(sandbox: &Sandbox) -> Vec<(String, Vec<u8>)> {
    files(&sandbox.path("contest")).into_iter().filter(|(name, _)| !name.starts_with(".work")).collect()
}

fn submit(sandbox: &Sandbox, name: &str, code: impl AsRef<[u8]>) -> Run {
    sandbox.write("bot.js", code);
    sandbox.run(&["contest", "submit", "bot.js", &format!("--name={name}"), "--author", "Ada"])
}

/// Ranks, and gives the names in the table.
fn rank(sandbox: &Sandbox) -> Vec<String> {
    let table = sandbox.run(&["contest", "rank"]).passes().stdout;
    table.lines().skip(1).map(|line| line.split_whitespace().nth(1).unwrap().into()).collect()
}

/// Playing a table of 30 takes 8,700 games, so this one is written down: nobody in it leads anybody.
fn full_table() -> (Sandbox, Vec<String>) {
    let (sandbox, names) =
        (contest(), (0..30).rev().map(|number| format!("bot{number}")).collect::<Vec<_>>());
    names.iter().for_each(|name| drop(submit(&sandbox, name, lasting(1)).passes()));
    let standings = json!({ "ladder": { "members": names, "pairings": [] }, "out": [] });
    (sandbox.with("contest/standings.json", standings.to_string()), names)
}

#[test]
fn a_contest_starts_with_its_first_entry_and_ranks_bots_by_their_games() {
    let sandbox = Sandbox::new();
    for name in ["jitter", "fencer", "wanderer"] {
        sandbox.run(&["contest", "submit", &house(name), "--author", "Ada"]).passes();
    }
    assert_eq!(rank(&sandbox), ["fencer", "wanderer", "jitter"]);
    assert!(sandbox.read("contest/contest.toml").starts_with("format = 1\n"));
}

#[test]
fn a_31st_entry_pushes_the_last_one_out_and_ties_go_to_the_earlier_upload() {
    let (sandbox, names) = full_table();
    submit(&sandbox, "better", lasting(2)).passes();
    assert_eq!(rank(&sandbox), [&["better".into()], &names[..29]].concat());
    assert_eq!(standings(&sandbox)["out"][0]["name"], "bot0");
    sandbox.run(&["contest", "rank"]).says(" 1  better      29   580");
}

#[test]
fn against_top_tells_the_place_and_saves_nothing() {
    let sandbox = contest().with("mine.js", lasting(2));
    submit(&sandbox, "weak", lasting(1)).passes();
    submit(&sandbox, "strong", lasting(3)).passes();
    rank(&sandbox);
    let before = content(&sandbox);
    sandbox
        .run(&["contest", "play", "mine.js", "--against-top"])
        .passes()
        .says("mine (local): place 2 with 1 point");
    assert_eq!(content(&sandbox), before);
}

#[test]
fn a_bad_entry_is_refused_and_changes_nothing() {
    let sandbox = contest();
    submit(&sandbox, "Taken", format!("{:50000}{:50000}", bot(""), "")).passes();
    let before = content(&sandbox);
    for name in ["../x", "", "a b", "é", &"a".repeat(26)] {
        submit(&sandbox, name, bot("")).exits(2).says("a name is 1 to 25");
    }
    submit(&sandbox, "tAKEN", bot("")).exits(2).says("`Taken` is taken");
    submit(&sandbox, "a", format!("{:50000}{:50001}", bot(""), "")).exits(2).says("100,000 bytes");
    submit(&sandbox, "a", "<html>").exits(2).says("is not JavaScript (line 1");
    submit(&sandbox, "a", b"\x89PNG").exits(2).says("not UTF-8");
    submit(&sandbox, "a", " \n").exits(2).says("is empty");
    sandbox
        .run(&["contest", "submit", &house("mower"), "--author", "a\nb"])
        .exits(2)
        .says("an author is one line");
    assert_eq!(content(&sandbox), before);
}

#[test]
fn an_entry_never_changes_but_for_its_line_endings_and_can_be_removed() {
    let sandbox = contest();
    submit(&sandbox, "old", lasting(2) + "\n").passes();
    sandbox.edit("contest/entries/0001-old/bot.js", "\n", "\r\n");
    assert_eq!(rank(&sandbox), ["old"]);
    sandbox.edit("contest/entries/0001-old/bot.js", "tired", "fresh");
    submit(&sandbox, "new", lasting(1)).passes();
    sandbox.run(&["contest", "rank"]).exits(2).says("has changed since its upload");
    sandbox.run(&["contest", "remove", "old"]).passes();
    assert_eq!(rank(&sandbox), ["new"]);
    submit(&sandbox, "old", bot("")).exits(2).says("is taken");
}

#[test]
fn entries_from_two_branches_may_share_a_number() {
    let (ours, theirs) = (contest(), contest());
    submit(&ours, "b", lasting(1)).passes();
    submit(&theirs, "a", lasting(1)).passes();
    content(&theirs).iter().for_each(|(name, bytes)| ours.write(&format!("contest/{name}"), bytes));
    assert_eq!(rank(&ours), ["a", "b"]);
}

#[test]
fn a_folder_of_another_format_or_purpose_is_left_alone() {
    submit(&Sandbox::new().with("contest/contest.toml", "format = 2\nnew = 1"), "a", bot(""))
        .exits(2)
        .says("format = 1");
    submit(&Sandbox::new().with("contest/notes.txt", ""), "a", bot("")).exits(2).says("holds other files");
    Sandbox::new().run(&["contest", "rank"]).exits(2).says("there is no contest");
}

/// Takes two seconds on its own clock, which costs the test none.
const STALL: &str = "return setTimeout(() => {}, 2000)";

#[test]
fn a_bot_that_passes_a_limit_against_the_sparring_bot_too_is_out_as_challenger_or_as_member() {
    let sandbox = contest();
    let hog = bot("for (const all = []; ; ) all.push(new ArrayBuffer(1e7))");
    for (name, code) in [
        ("first", bot(&format!("if (moves > 2) {STALL}"))),
        ("a", lasting(9)),
        ("loops", bot("while (moves > 1);")),
        ("hog", hog),
        ("b", lasting(1)),
    ] {
        submit(&sandbox, name, code).passes();
    }
    let run = sandbox.run(&["contest", "rank"]).passes();
    run.says("first: out, because it took over 1 s for a move")
        .says("hog: out, because it ran out of memory");
    assert_eq!(rank(&sandbox), ["a", "b"]);
    let saved = standings(&sandbox);
    let out: Vec<_> = saved["out"].as_array().unwrap().iter().map(|row| &row["name"]).collect();
    assert_eq!(out, ["first", "loops", "hog"]);
    assert_eq!(saved["ladder"]["pairings"].as_array().unwrap().len(), 1);
    sandbox.run(&["contest", "publish", "--out", "site"]).passes();
    assert!(sandbox.read("site/top.html").contains("Out because it took over 1 s for a move"));
    let sandbox = sandbox.with("mine.js", bot(STALL));
    sandbox.run(&["contest", "play", "mine.js", "--against-top"]).passes().says("mine (local): out, because");
}

#[test]
fn a_bot_that_only_its_opponent_makes_slow_loses_those_games_and_stays() {
    let sandbox = Sandbox::new();
    // In a race, an opponent that dawdles leaves it far more moves than the sparring bot does.
    let tires = "if (moves > 9000) return setTimeout(() => {}, 2000)";
    let dawdles = "const id = data.id; return setTimeout(() => postMessage({ id, direction: 'up' }), 100)";
    submit(&sandbox, "victim", bot(tires)).passes();
    submit(&sandbox, "dawdler", bot(dawdles)).passes();
    assert_eq!(rank(&sandbox), ["dawdler", "victim"]);
    assert_eq!(standings(&sandbox)["ladder"]["pairings"][0]["reasons"][0], "took over 1 s for a move");
}

#[test]
fn a_folder_of_version_0_1_opens_with_the_same_table_and_goes_on() {
    let sandbox = Sandbox::copy_of("tests/fixtures/contest-0.1");
    let before = content(&sandbox);
    assert_eq!(sandbox.run(&["contest", "rank"]).passes().stdout, sandbox.read("table.txt"));
    sandbox.run(&["contest", "publish", "--out", "site"]).passes();
    assert_eq!(content(&sandbox), before);
    assert!(sandbox.read("site/games/0002-late/0001-early.js").contains(r#""games":"H4sI"#));
    assert!(sandbox.read("site/games/0003-stuck/0001-early.js").contains(r#""games":null"#));
    // The two that run out of time are out once they do so again, and the others' result stands.
    submit(&sandbox, "new", lasting(20)).passes();
    assert_eq!(rank(&sandbox), ["new", "late", "early"]);
    assert_eq!(standings(&sandbox)["ladder"]["pairings"][0]["wins"], json!([0, 20]));
}

#[test]
fn a_bad_path_for_a_recording_is_found_before_any_game_is_played() {
    let sandbox = Sandbox::new().with("a.js", bot("for (;;);"));
    let args = ["contest", "play", "a.js", "a.js", "--games", "10000", "--record", "missing/games.json"];
    sandbox.run(&args).exits(2).says("cannot write `missing/games.json`");
}

#[test]
fn a_challenger_that_is_removed_during_its_games_pushes_nobody_out() {
    let (sandbox, _) = full_table();
    submit(&sandbox, "gone", lasting(2) + "for (let i = 0; i < 300000; i++);").passes();
    let mut rank = sandbox.command(&["contest", "rank"]).stdout(Stdio::null()).spawn().unwrap();
    eventually("it has played the leader", || sandbox.path("contest/games/0031-gone").exists());
    sandbox.run(&["contest", "remove", "gone"]).passes();
    assert!(rank.wait().unwrap().success());
    assert_eq!(standings(&sandbox)["out"], json!([]));
}

#[test]
fn killing_rank_at_50_random_moments_counts_no_game_twice() {
    let (killed, calm, mut rng) = (contest(), contest(), kit::Rng::new(1));
    let mut entries = 0;
    for _ in 0..50 {
        // Two are always waiting, so that every kill interrupts something.
        let members = killed
            .path("contest/standings.json")
            .exists()
            .then(|| standings(&killed)["ladder"]["members"].clone());
        while entries < members.as_ref().map_or(0, |members| members.as_array().unwrap().len()) + 2 {
            entries += 1;
            let code = lasting(rng.below(20));
            for sandbox in [&killed, &calm] {
                submit(sandbox, &format!("bot{entries}"), &code).passes();
            }
        }
        let mut rank =
            killed.command(&["contest", "rank"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        thread::sleep(Duration::from_millis(rng.below(150) as u64));
        rank.kill().unwrap();
        rank.wait().unwrap();
    }
    assert_eq!(rank(&killed), rank(&calm));
    assert!(content(&killed) == content(&calm));
}

#[test]
fn published_standings_are_static_and_keep_an_author_as_text() {
    let sandbox = contest().with("a.js", bot("throw '<img src=x>'"));
    sandbox.run(&["contest", "submit", "a.js", "--author", "<script>alert(1)</script>"]).passes();
    submit(&sandbox, "b", lasting(1)).passes();
    rank(&sandbox);
    sandbox.run(&["contest", "publish", "--out", "site"]).passes();
    let page = sandbox.read("site/top.html");
    assert!(
        page.contains("&lt;script&gt;alert(1)") && page.contains("threw an exception: &lt;img"),
        "{page}"
    );
    assert!(!page.contains("upload.html") && !page.contains("data-refresh"));
    assert!(sandbox.path("site/bots/0001-a.js").is_file());
}
