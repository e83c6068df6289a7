//! The questions that the contest answers.

use std::collections::BTreeSet;
use std::time::Duration;

use kit::{Call, Cell, Frames, answer, record, within};
use serde::Serialize;

use crate::{Direction, Game, Ladder, MOVES, Move, Pace, Pairing, Place, Referee, SIZE, Setup, sample};

/// The largest field whose frames have a `board`.
const DRAWN_SIZE: i32 = 32;

/// The contest's calls.
pub const CALLS: &[Call] = &[
    Call {
        name: "contest.play",
        usage: "{ starts, inputs: [{ player, direction }], size?, limit?, every? } -> frames",
        answer: |args| answer(args, play),
    },
    Call {
        name: "contest.sample",
        usage: "{ seed, starts?, size?, limit? } -> a scenario",
        answer: |args| answer(args, sample::scenario),
    },
    Call {
        name: "contest.setup",
        usage: "{ seed, size? } -> { starts, seeds }: where the bots start, and the seeds of their Math.random",
        answer: |args| answer(args, setup),
    },
    Call {
        name: "contest.race",
        usage: "{ thinking: [microseconds, microseconds] } -> the moves that each bot gets in a race",
        answer: |args| answer(args, race),
    },
    Call {
        name: "contest.table",
        usage: "{ bots: [name], pairings: [{ bots: [a, b], wins: [a, b] }] } -> [{ name, points }], best first",
        answer: |args| answer(args, table),
    },
];

kit::arguments! {
    Scenario { starts: [Cell; 2], inputs: Vec<Move>, size: Option<i32>, limit: Option<usize>, every: Option<usize> }
    Seeded { seed: u32, size: Option<i32> }
    Speeds { thinking: [u64; 2] }
    Played { bots: [String; 2], wins: [u32; 2] }
    Results { bots: Vec<String>, pairings: Vec<Played> }
}

#[derive(Serialize)]
struct Frame {
    tick: usize,
    over: bool,
    hash: u32,
    done: Option<bool>,
    positions: [Cell; 2],
    fields: [u32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
}

fn play(Scenario { starts, inputs, size, limit, every }: Scenario) -> Result<Frames, String> {
    for (index, input) in inputs.iter().enumerate() {
        within(&format!("inputs[{index}].player"), input.player, 0..=1)?;
    }
    let size = size.unwrap_or(SIZE);
    let frame = |game @ &Game { tick, done, positions, fields, .. }: &Game| {
        let board = (size <= DRAWN_SIZE).then(|| game.board());
        Frame { tick, over: game.is_over(), hash: game.hash(), done, positions, fields, board }
    };
    record(
        Game::new(starts, size, limit.unwrap_or(MOVES))?,
        &inputs,
        every,
        |game, made| game.play(*made),
        frame,
    )
}

fn setup(Seeded { seed, size }: Seeded) -> Result<Setup, String> {
    Ok(Setup::new(seed, within("size", size.unwrap_or(SIZE), 2..=SIZE)?))
}

fn race(Speeds { thinking }: Speeds) -> Result<[u32; 2], String> {
    let mut referee = Referee::new(0, Pace::Race);
    while let Some((player, _)) = referee.turn() {
        referee.answer(Direction::Up, Duration::from_micros(thinking[player]));
    }
    match &referee.record().fault {
        Some(fault) => Err(format!("player {} {fault}", fault.player)),
        None => Ok(referee.record().turns),
    }
}

fn table(Results { bots: members, pairings }: Results) -> Result<Vec<Place>, String> {
    let (mut known, mut met) = (BTreeSet::new(), BTreeSet::new());
    if let Some(twin) = members.iter().find(|bot| !known.insert(*bot)) {
        return Err(format!("`{twin}` is among the bots twice"));
    }
    for Played { bots: bots @ [a, b], .. } in &pairings {
        if let Some(stranger) = bots.iter().find(|bot| !known.contains(bot)) {
            return Err(format!("`{stranger}` is not among the bots"));
        }
        if a == b || !met.insert((a.min(b), a.max(b))) {
            return Err(format!(
                "the pairing of `{a}` and `{b}` is one too many: two different bots have one"
            ));
        }
    }
    let pairing = |Played { bots, wins }| Pairing { bots, wins, ..Pairing::default() };
    Ok(Ladder { members, pairings: pairings.into_iter().map(pairing).collect() }.table())
}
