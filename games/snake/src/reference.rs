//! The questions that Snake answers.

use std::collections::VecDeque;

use kit::{Call, Cell, Dir, Frames, Grid, Heading, Mask, answer, parse, record, within};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{Arena, Daily, Ending, Scenario, Snake, replay, rules, sample};

/// Snake's calls.
pub const CALLS: &[Call] = &[
    Call {
        name: "snake.play",
        usage: "{ cols?, rows?, map?, seed?, start?, dir?, interval?, fruit?, inputs: [mask], every? } -> frames",
        answer: |args| answer(args, play),
    },
    Call {
        name: "snake.sample",
        usage: "{ seed, ...pinned keys of snake.play } -> a scenario",
        answer: |args| answer(args, sample::sample),
    },
    Call { name: "snake.rules", usage: "{} -> the game's constants", answer: |args| answer(args, constants) },
    Call {
        name: "snake.ticks",
        usage: "{ ms } -> the whole ticks in that many milliseconds",
        answer: |args| answer(args, |Elapsed { ms }| Ok(u64::from(ms) * u64::from(rules::RATE) / 1000)),
    },
    Call {
        name: "snake.turn",
        usage: "{ dir, nextDir?, mask } -> nextDir after that mask",
        answer: |args| answer(args, turn),
    },
    Call {
        name: "snake.interval",
        usage: "{ eaten } -> ticks between steps",
        answer: |args| answer(args, |Eaten { eaten }| Ok(rules::interval(eaten))),
    },
    Call {
        name: "snake.points",
        usage: "{ interval } -> what a fruit pays",
        answer: |args| {
            answer(args, |Pace { interval }| within("interval", interval, 1..=60).map(rules::fruit_points))
        },
    },
    Call {
        name: "snake.bonus",
        usage: "{ life } -> what a bonus pays with that many ticks left",
        answer: |args| {
            answer(args, |Life { life }| within("life", life, 1..=rules::BONUS_LIFE).map(rules::bonus_points))
        },
    },
    Call {
        name: "snake.map",
        usage: "{ map?, cols?, rows?, start? } -> { cols, rows, start, dir, runs, walls, free, reachable, connected }",
        answer: |args| answer(args, survey),
    },
    Call {
        name: "snake.daily",
        usage: "{ date: \"YYYY-MM-DD\", map? } -> { seed, walls, map }",
        answer: |args| {
            answer(args, |Day { date, map }| Daily::new(&date, Arena::new(map.as_deref(), None, None)?))
        },
    },
    Call {
        name: "snake.encode",
        usage: "{ inputs: [mask] } -> the replay text",
        answer: |args| answer(args, |Inputs { inputs }| replay::encode(&inputs)),
    },
    Call {
        name: "snake.decode",
        usage: "{ replay } -> [mask]",
        answer: |args| answer(args, |Replay { replay }| replay::decode(&replay)),
    },
    Call {
        name: "snake.verify",
        usage: "{ replay, score?, ...the setup of snake.play } -> { score, tick, over, hash, valid? }",
        answer: |args| answer(args, verify),
    },
];

kit::arguments! {
    Nothing {}
    Elapsed { ms: u32 }
    Turn { dir: Dir, next_dir: Option<Dir>, mask: Mask }
    Eaten { eaten: u32 }
    Pace { interval: u32 }
    Life { life: u32 }
    Survey { map: Option<String>, cols: Option<i32>, rows: Option<i32>, start: Option<Cell> }
    Day { date: String, map: Option<String> }
    Inputs { inputs: Vec<Mask> }
    Replay { replay: String }
    Claim { replay: String, score: Option<i64> }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    tick: u32,
    over: bool,
    hash: u32,
    ending: Option<Ending>,
    dir: Dir,
    next_dir: Dir,
    body: VecDeque<Cell>,
    fruit: Option<Cell>,
    bonus: Option<Cell>,
    bonus_life: u32,
    walls: Vec<Cell>,
    eaten: u32,
    interval: u32,
    score: i32,
    board: String,
}

fn frame(game: &Snake) -> Frame {
    Frame {
        tick: game.tick,
        over: game.is_over(),
        hash: game.hash(),
        ending: game.ending,
        dir: game.heading.dir,
        next_dir: game.heading.next,
        body: game.body.clone(),
        fruit: game.fruit,
        bonus: game.bonus.map(|bonus| bonus.cell),
        bonus_life: game.bonus.map_or(0, |bonus| bonus.life),
        walls: game.arena.walls().collect(),
        eaten: game.eaten,
        interval: game.interval(),
        score: game.score,
        board: game.board(),
    }
}

fn play(scenario: Scenario) -> Result<Frames, String> {
    record(Snake::new(&scenario)?, &scenario.inputs, scenario.every, |game, &mask| game.update(mask), frame)
}

fn constants(_: Option<Nothing>) -> Result<Value, String> {
    Ok(json!({
        "cols": Grid::STANDARD.cols,
        "rows": Grid::STANDARD.rows,
        "rate": rules::RATE,
        "length": rules::START_LENGTH,
        "fullBoard": rules::FULL_BOARD,
        "hunger": rules::HUNGER,
        "bonusEvery": rules::BONUS_EVERY,
        "bonusLife": rules::BONUS_LIFE,
        "clearance": rules::CLEARANCE,
        "maxReplay": kit::MAX_TICKS,
    }))
}

fn turn(Turn { dir, next_dir, mask }: Turn) -> Result<Dir, String> {
    let mut heading = Heading { dir, next: next_dir.unwrap_or(dir) };
    heading.steer(mask);
    Ok(heading.next)
}

fn survey(Survey { map, cols, rows, start }: Survey) -> Result<Value, String> {
    let arena = Scenario { map, cols, rows, start, ..Scenario::default() }.arena()?;
    let walls: Vec<_> = arena.walls().collect();
    let (free, reachable) = (arena.grid.area() - walls.len(), arena.reachable());
    let [up, down, left, right] = Dir::ALL.map(|dir| arena.run(dir));
    Ok(json!({
        "cols": arena.grid.cols,
        "rows": arena.grid.rows,
        "start": arena.start,
        "dir": arena.start_dir(),
        "runs": { "right": right, "left": left, "down": down, "up": up },
        "walls": walls,
        "free": free,
        "reachable": reachable,
        "connected": reachable == free,
    }))
}

fn verify(args: Map<String, Value>) -> Result<Value, String> {
    if args.contains_key("inputs") {
        return Err("give the inputs as `replay`, the text that snake.encode writes".into());
    }
    let (claim, setup): (Map<_, _>, _) =
        args.into_iter().partition(|(key, _)| key == "replay" || key == "score");
    let claim: Claim = parse(claim.into())?;
    let mut game = Snake::new(&Scenario::from_setup(&setup)?)?;
    replay::decode(&claim.replay)?.into_iter().for_each(|mask| game.update(mask));
    let mut verdict =
        json!({ "score": game.score, "tick": game.tick, "over": game.is_over(), "hash": game.hash() });
    if let Some(claimed) = claim.score {
        verdict["valid"] = json!(claimed == i64::from(game.score));
    }
    Ok(verdict)
}
