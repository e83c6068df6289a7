//! Makes up scenarios that are worth testing.

use kit::{Cell, Dir, Grid, Mask, Rng, within};
use serde_json::{Value, json};

use crate::{Player, Start, Versus, rules};

/// The keys that `snake-vs.sample` may pin.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VersusPins {
    seed: u32,
    players: Option<usize>,
    inputs: Option<Value>,
    every: Option<usize>,
}

/// The keys that `trail.sample` may pin.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrailPins {
    seed: u32,
    cols: Option<i32>,
    rows: Option<i32>,
    players: Option<usize>,
    starts: Option<Vec<Start>>,
    inputs: Option<Value>,
    every: Option<usize>,
}

/// How a sample's snakes are played.
struct Style {
    /// The most ticks to play.
    ticks: u32,
    /// The percentage of steps that are left to chance.
    slips: u32,
    /// The snakes go for the fruit while they have eaten fewer than this.
    appetite: u32,
}

/// A game of Snake VS. Few are long, so that hundreds of samples stay quick.
pub fn versus(pins: VersusPins) -> Result<Value, String> {
    let mut rng = Rng::for_sample(pins.seed);
    let players = pins.players.unwrap_or(2 + rng.below(4));
    let game = Versus::new(players, pins.seed)?;
    let style = match pins.seed % 100 {
        49 => Style { ticks: rules::TIME_LIMIT * rules::RATE, slips: 0, appetite: 2 },
        9 | 39 | 69 => Style { ticks: 500, slips: 0, appetite: u32::MAX },
        _ => Style {
            ticks: rng.between(30, 130) as u32,
            slips: rng.between(0, 100) as u32,
            appetite: u32::MAX,
        },
    };
    // Even careful snakes get cornered, so a long game is the best of a few.
    let tries = (0..if style.slips == 0 { 8 } else { 1 }).map(|_| pilot(game.clone(), &style, &mut rng));
    let inputs = pins.inputs.unwrap_or_else(|| json!(tries.max_by_key(Vec::len)));
    Ok(with_every(json!({ "players": players, "seed": pins.seed, "inputs": inputs }), pins.every))
}

/// A game of Trail, on a board that is cramped enough for every kind of crash.
pub fn trail(pins: TrailPins) -> Result<Value, String> {
    let mut rng = Rng::for_sample(pins.seed);
    // The board leaves room for pinned starts.
    let mut side = |pinned: Option<i32>, low, high, axis: fn(&Start) -> i32| {
        let needed = pins.starts.iter().flatten().map(|start| axis(start).saturating_add(1));
        pinned.unwrap_or(needed.fold(rng.between(low, high), i32::max))
    };
    let grid = Grid::new(side(pins.cols, 4, 12, |start| start.x), side(pins.rows, 3, 8, |start| start.y))?;
    let players = pins.players.or(pins.starts.as_ref().map(Vec::len));
    let players =
        within("players", players.unwrap_or(grid.area().clamp(2, 2 + rng.below(4))), rules::PLAYERS)?;
    let starts = pins.starts.unwrap_or_else(|| scatter(grid, players, &mut rng));
    if starts.len() != players {
        return Err(format!("{players} players need {players} starts, but there are {}", starts.len()));
    }
    let game = Versus::trail(grid, &starts)?;
    let style = Style { ticks: 60, slips: rng.between(5, 40) as u32, appetite: 0 };
    let inputs = pins.inputs.unwrap_or_else(|| json!(pilot(game, &style, &mut rng)));
    let scenario = json!({ "cols": grid.cols, "rows": grid.rows, "starts": starts, "inputs": inputs });
    Ok(with_every(scenario, pins.every))
}

fn with_every(mut scenario: Value, every: Option<usize>) -> Value {
    if let Some(every) = every {
        scenario["every"] = json!(every);
    }
    scenario
}

fn scatter(grid: Grid, players: usize, rng: &mut Rng) -> Vec<Start> {
    let mut cells = grid.free([]);
    let start = |_| rng.take(&mut cells).map(|Cell { x, y }| Start { x, y, dir: rng.below(4) });
    (0..players).filter_map(start).collect()
}

/// Plays the game, and goes on pressing for a few ticks after its end.
fn pilot(mut game: Versus, style: &Style, rng: &mut Rng) -> Vec<Vec<Mask>> {
    let mut inputs = Vec::new();
    while !game.over && game.tick < style.ticks {
        let steps = (game.tick + 1).is_multiple_of(game.interval_at(game.tick + 1));
        let press = |player| match (steps && !rng.chance(style.slips), rng.chance(30)) {
            (true, _) => best_turn(&game, player, style, rng).into(),
            (false, true) => Mask::random(rng),
            (false, false) => Mask::default(),
        };
        let masks: Vec<_> = game.players.iter().map(press).collect();
        game.update(&masks, &[]);
        inputs.push(masks);
    }
    inputs.extend((0..3).map(|_| game.players.iter().map(|_| Mask::random(rng)).collect()));
    inputs
}

/// A safe turn, towards the fruit if the snake is hungry. Only snakes that never slip look further.
fn best_turn(game: &Versus, player: &Player, style: &Style, rng: &mut Rng) -> Dir {
    let target = game.fruit.filter(|_| player.fruits < style.appetite);
    let rivals = || game.players.iter().filter(|&other| other.alive && other != player);
    let costs = Dir::ALL.map(|dir| {
        let head = player.body[0].moved(dir, 1);
        let risky = style.slips == 0
            && (rivals().any(|rival| rival.body[0].distance(head) == 1)
                || Dir::ALL.iter().all(|&next| game.blocked(head.moved(next, 1))));
        (game.blocked(head), risky, target.map(|fruit| head.distance(fruit)), rng.draw())
    });
    Dir::ALL.into_iter().min_by_key(|&dir| costs[dir as usize]).unwrap_or(player.heading.dir)
}
