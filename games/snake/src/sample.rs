//! Makes up scenarios that are worth testing.

use kit::{Cell, Dir, Grid, Mask, Rng};
use serde_json::{Map, Value, json};

use crate::{Arena, Scenario, Snake, rules};

/// What a sample sets out to show. Long ones are rare, so that hundreds of samples stay quick.
#[derive(Clone, Copy, PartialEq)]
enum Plan {
    /// Keeps away from the fruit until hunger ends the game.
    Starve,
    /// Eats for long enough to reach bonuses and the top speed.
    Feast,
    /// Fills a tiny board.
    Fill,
    /// Eats, with slips that end in every kind of crash.
    Roam,
}

/// A scenario with the pinned keys as they are given. A key pinned to `null` is left out.
pub fn sample(mut pins: Map<String, Value>) -> Result<Map<String, Value>, String> {
    let inputs = pins.shift_remove("inputs").filter(|inputs| !inputs.is_null());
    let seed = Scenario::from_setup(&pins)?.seed.ok_or("missing field `seed`")?;
    let mut rng = Rng::for_sample(seed);
    let plan = match seed % 50 {
        49 => Plan::Starve,
        9 | 29 => Plan::Feast,
        4 | 24 | 44 => Plan::Fill,
        _ => Plan::Roam,
    };
    // A made-up part can clash with a pinned one, so try a few before settling for the defaults.
    let made_up = (0..20).map(|_| make_up(pins.clone(), plan, &mut rng)).find(|tried| start(tried).is_ok());
    let mut scenario = made_up.unwrap_or(pins);
    let game = start(&scenario)?;
    scenario.entry("cols").or_insert(json!(game.arena.grid.cols));
    scenario.entry("rows").or_insert(json!(game.arena.grid.rows));
    scenario.entry("start").or_insert(json!(game.arena.start));
    scenario.retain(|_, value| !value.is_null());
    scenario.insert("inputs".into(), inputs.unwrap_or_else(|| json!(pilot(game, plan, &mut rng))));
    Ok(scenario)
}

fn start(setup: &Map<String, Value>) -> Result<Snake, String> {
    Snake::new(&Scenario::from_setup(setup)?)
}

/// Adds a board, a start and sometimes an interval, where they are not pinned.
fn make_up(mut setup: Map<String, Value>, plan: Plan, rng: &mut Rng) -> Map<String, Value> {
    let has_map = |setup: &Map<_, _>| setup.get("map").is_some_and(|map: &Value| !map.is_null());
    if !has_map(&setup) && !setup.contains_key("cols") && !setup.contains_key("rows") {
        let grid = match plan {
            Plan::Fill => Grid { cols: rng.between(3, 4), rows: 2 },
            Plan::Roam if rng.chance(10) => Grid::STANDARD,
            _ => Grid { cols: rng.between(6, 9), rows: rng.between(5, 7) },
        };
        setup.extend([("cols".into(), json!(grid.cols)), ("rows".into(), json!(grid.rows))]);
        if plan == Plan::Roam && rng.chance(40) {
            setup.entry("map").or_insert(json!(walled(grid, rng).map()));
        }
    }
    if let Ok(arena) = Scenario::from_setup(&setup).and_then(|scenario| scenario.arena())
        && !has_map(&setup)
    {
        setup.entry("start").or_insert(json!(rng.pick(&arena.grid.free([]))));
    }
    if matches!(plan, Plan::Fill | Plan::Roam) && rng.chance(60) {
        setup.entry("interval").or_insert(json!(rng.between(1, 3)));
    }
    setup
}

fn walled(grid: Grid, rng: &mut Rng) -> Arena {
    let (mut arena, mut cells) = (Arena::open(grid), grid.free([]));
    arena.start = rng.take(&mut cells).unwrap_or(arena.start);
    for wall in std::iter::from_fn(|| rng.take(&mut cells)).take(grid.area() / 8) {
        arena.set_wall(wall, true);
    }
    arena
}

/// Plays the game, and goes on pressing for a few ticks after its end.
fn pilot(mut game: Snake, plan: Plan, rng: &mut Rng) -> Vec<Mask> {
    let ticks = match plan {
        Plan::Starve => rules::HUNGER + 50,
        Plan::Feast => 1000,
        Plan::Fill => 200,
        Plan::Roam => rng.between(20, 100) as u32,
    };
    let mut inputs = Vec::new();
    while !game.is_over() && game.tick < ticks {
        let steps = (game.tick + 1).is_multiple_of(game.interval());
        let slips = plan == Plan::Roam && rng.chance(25);
        let mask = if steps && !slips {
            best_turn(&game, plan).into()
        } else if slips || rng.chance(10) {
            Mask::random(rng)
        } else {
            Mask::default()
        };
        game.update(mask);
        inputs.push(mask);
    }
    inputs.extend((0..3).map(|_| Mask::random(rng)));
    inputs
}

/// The safe turn that suits the plan best.
fn best_turn(game: &Snake, plan: Plan) -> Dir {
    let target = game.bonus.map(|bonus| bonus.cell).or(game.fruit);
    let cost = |&dir: &Dir| {
        let head = game.body[0].moved(dir, 1);
        let cramped = plan == Plan::Feast && room(game, head) < game.body.len();
        let distance = target.map_or(0, |target| head.distance(target));
        let distance = if plan == Plan::Starve { -distance } else { distance };
        (game.crash(head).is_some(), cramped, distance, dir != game.heading.dir)
    };
    Dir::ALL.into_iter().min_by_key(cost).unwrap_or(game.heading.dir)
}

/// How many cells could be walked to from there if the body stood still.
fn room(game: &Snake, from: Cell) -> usize {
    let mut arena = game.arena.clone();
    game.body.iter().rev().skip(1).for_each(|&cell| arena.set_wall(cell, true));
    arena.start = from;
    arena.reachable()
}
