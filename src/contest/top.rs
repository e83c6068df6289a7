//! What the Top 30 page is told: the standings, with its sentences in the contest's language.

use contest::{Pairing, SEEDS};
use serde_json::{Value, json};

use super::rank::recording;
use super::words::Words;
use super::{Row, Standings};

pub fn context(standings: &Standings, words: &Words) -> Value {
    let games = standings.ladder.members.len() as u32 * 2 * SEEDS;
    let line = |row: &Row| {
        let mut line = json!(row);
        line["remark"] = json!(words.remark(row));
        line
    };
    let challenger = |row: Row| {
        let mut line = line(&row);
        line["progress"] = words.say("contest_progress", &[("done", &row.games), ("count", &games)]).into();
        line
    };
    let member = |row: &Row| {
        let mut line = line(row);
        line["results"] =
            standings.ladder.results(&row.name).map(|own| result(own, standings, words)).collect();
        line
    };
    json!({
        "games": games,
        "table": standings.table().iter().map(member).collect::<Value>(),
        "challengers": standings.waiting().map(|entry| challenger(standings.row(&entry.name))).collect::<Value>(),
        "out": standings.out.iter().rev().map(line).collect::<Value>(),
    })
}

/// A pairing, as the bot on that side of it sees it.
fn result((pairing, side): (&Pairing, usize), standings: &Standings, words: &Words) -> Value {
    let Pairing { bots, wins, draws, .. } = pairing;
    let (opponent, won, lost) = (&bots[1 - side], wins[side], wins[1 - side]);
    let entries = standings.entry(&bots[0]).zip(standings.entry(&bots[1]));
    json!({
        "opponent": opponent,
        "wins": won,
        "losses": lost,
        "bots": bots,
        "recording": entries.map(|(member, challenger)| recording(member, challenger)),
        "sentence": words.say("contest_result", &[("wins", &won), ("losses", &lost), ("opponent", opponent)]),
        "draws": (*draws > 0).then(|| words.say("contest_draws", &[("count", draws), ("name", &bots[0])])),
    })
}
