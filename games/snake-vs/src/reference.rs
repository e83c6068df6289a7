//! The questions that Snake VS and Trail answer.

use std::collections::VecDeque;

use kit::{Call, Cell, Frames, Grid, Mask, answer, record, within};
use serde::Serialize;

use crate::{Mode, Player, Start, Versus, rules, sample};

/// The calls of Snake VS and Trail.
pub const CALLS: &[Call] = &[
    Call {
        name: "snake-vs.play",
        usage: "{ players, seed, inputs: [[mask]], every? } -> frames",
        answer: |args| answer(args, play_versus),
    },
    Call {
        name: "snake-vs.sample",
        usage: "{ seed, players? } -> a scenario",
        answer: |args| answer(args, sample::versus),
    },
    Call {
        name: "snake-vs.points",
        usage: "{ fruits, place } -> the points",
        answer: |args| answer(args, points),
    },
    Call {
        name: "snake-vs.interval",
        usage: "{ seconds } -> ticks between steps",
        answer: |args| answer(args, interval),
    },
    Call {
        name: "trail.play",
        usage: "{ cols, rows, starts: [{ x, y, dir }], inputs: [[mask]], every? } -> frames",
        answer: |args| answer(args, play_trail),
    },
    Call {
        name: "trail.sample",
        usage: "{ seed, cols?, rows?, players?, starts? } -> a scenario",
        answer: |args| answer(args, sample::trail),
    },
];

/// Masks by slot, for each tick. A hole in a JavaScript array arrives as `null`.
type Inputs = Vec<Vec<Option<Mask>>>;

kit::arguments! {
    VersusScenario { players: usize, seed: Option<u32>, inputs: Inputs, every: Option<usize> }
    TrailScenario { cols: i32, rows: i32, starts: Vec<Start>, inputs: Inputs, every: Option<usize> }
    Standing { fruits: u32, place: usize }
    Clock { seconds: f64 }
}

#[derive(Serialize)]
struct Frame {
    tick: u32,
    over: bool,
    hash: u32,
    #[serde(flatten)]
    table: Option<Table>,
    players: Vec<PlayerFrame>,
    board: String,
}

/// What a frame of Snake VS has and one of Trail lacks.
#[derive(Serialize)]
struct Table {
    interval: u32,
    fruit: Option<Cell>,
}

#[derive(Serialize)]
struct PlayerFrame {
    alive: bool,
    body: VecDeque<Cell>,
    #[serde(flatten)]
    score: Option<Score>,
}

/// What a player of Snake VS has and one of Trail lacks.
#[derive(Serialize)]
struct Score {
    fruits: u32,
    place: Option<usize>,
    points: u32,
}

fn frame(game: &Versus) -> Frame {
    let versus = game.mode == Mode::Versus;
    let player = |&Player { alive, ref body, fruits, place, .. }| {
        let score = versus.then(|| Score { fruits, place, points: rules::points(fruits, place) });
        PlayerFrame { alive, body: body.clone(), score }
    };
    Frame {
        tick: game.tick,
        over: game.over,
        hash: game.hash(),
        table: versus.then(|| Table { interval: game.interval_at(game.tick), fruit: game.fruit }),
        players: game.players.iter().map(player).collect(),
        board: game.board(),
    }
}

fn play_versus(VersusScenario { players, seed, inputs, every }: VersusScenario) -> Result<Frames, String> {
    play(Versus::new(players, seed.unwrap_or(0))?, &inputs, every)
}

fn play_trail(TrailScenario { cols, rows, starts, inputs, every }: TrailScenario) -> Result<Frames, String> {
    play(Versus::trail(Grid::new(cols, rows)?, &starts)?, &inputs, every)
}

fn play(game: Versus, inputs: &Inputs, every: Option<usize>) -> Result<Frames, String> {
    let players = game.players.len();
    if let Some(index) = inputs.iter().position(|masks| masks.len() > players) {
        return Err(format!("inputs[{index}] has more masks than the {players} players"));
    }
    let update = |game: &mut Versus, masks: &Vec<Option<Mask>>| {
        game.update(&masks.iter().map(|mask| mask.unwrap_or_default()).collect::<Vec<_>>(), &[]);
    };
    record(game, inputs, every, update, frame)
}

fn points(Standing { fruits, place }: Standing) -> Result<u32, String> {
    Ok(rules::points(within("fruits", fruits, 0..=1_000_000)?, Some(within("place", place, 1..=5)?)))
}

fn interval(Clock { seconds }: Clock) -> Result<u32, String> {
    Ok(rules::interval(within("seconds", seconds, 0.0..=1e9)? as u32))
}
