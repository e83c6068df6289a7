//! The questions that Survivors answers.

use std::cell::RefCell;

use kit::{Call, Frames, answer, record, within};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    Enemy, Event, Gem, HudSample, Outcome, Point, Projectile, Status, View, World,
    content::{self, ENEMIES, MAX_HEROES, RING},
    horde,
    offer::MAX_LEVEL,
    sample,
    scenario::{Scenario, point},
    xp_needed,
};

/// Survivors' calls.
pub const CALLS: &[Call] = &[
    Call {
        name: "survivors.play",
        usage: "{ heroIds, seed, inputs: [{ players: [{ mask, pick, paused }], leaving }], clock?, xp?, hp?, \
                enemies?, gems?, every?, brief?, localHero? } -> frames",
        answer: |args| answer(args, play),
    },
    Call {
        name: "survivors.sample",
        usage: "{ seed, players?, steps?, ...pinned keys of survivors.play } -> a scenario",
        answer: |args| answer(args, sample::sample),
    },
    Call {
        name: "survivors.content",
        usage: "{} -> the constants, heroes, weapons, passives, enemies and waves",
        answer: |args| answer(args, |_: Option<Nothing>| Ok(content::json())),
    },
    Call {
        name: "survivors.nearest",
        usage: "{ from: { x, y }, heroes: [{ x, y, status? }] } -> the nearest playing slot, or null",
        answer: |args| answer(args, nearest),
    },
    Call {
        name: "survivors.toward",
        usage: "{ from, to, speed } -> where one step of a chase ends",
        answer: |args| answer(args, toward),
    },
    Call {
        name: "survivors.ring",
        usage: "{ turn } -> a spawn's offset from its hero, for a turn of 0 to 255",
        answer: |args| {
            answer(args, |Turn { turn }| Ok(Point::around(within("turn", turn, 0..=255)?).scaled(RING)))
        },
    },
    Call {
        name: "survivors.turns",
        usage: "{ playing: [bool], cursor?, count } -> the slots that the next spawns go to",
        answer: |args| answer(args, turns),
    },
    Call {
        name: "survivors.wave",
        usage: "{ clock } -> { every, health, kinds }",
        answer: |args| answer(args, |Clock { clock }| Ok(horde::wave(clock))),
    },
    Call {
        name: "survivors.xp",
        usage: "{ level } -> the XP from that level to the next",
        answer: |args| answer(args, |Level { level }| within("level", level, 1..=MAX_LEVEL).map(xp_needed)),
    },
    Call {
        name: "survivors.level",
        usage: "{ xp } -> { level, xp } after collecting that much in all",
        answer: |args| answer(args, level),
    },
];

kit::arguments! {
    Nothing {}
    Standing { x: i32, y: i32, status: Option<Status> }
    Nearest { from: Point, heroes: Vec<Standing> }
    Toward { from: Point, to: Point, speed: i32 }
    Turn { turn: usize }
    Turns { playing: Vec<bool>, cursor: Option<usize>, count: usize }
    Clock { clock: u32 }
    Level { level: u32 }
    Collected { xp: u32 }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    tick: u32,
    over: bool,
    hash: u32,
    outcome: Option<Outcome>,
    #[serde(flatten)]
    hud: HudSample,
    rng: u32,
    spawn_cursor: usize,
    view: View,
    counts: Value,
    #[serde(flatten)]
    pools: Option<Pools>,
    events: Vec<Event>,
}

#[derive(Serialize)]
struct Pools {
    enemies: Vec<Value>,
    projectiles: Vec<Value>,
    gems: Vec<Value>,
}

fn pools(world: &World) -> Pools {
    let enemy = |&Enemy { kind, at, hp }| json!({ "id": ENEMIES[kind].id, "x": at.x, "y": at.y, "hp": hp });
    let projectile = |&Projectile { weapon, at, radius, damage, .. }| json!({ "weapon": weapon, "x": at.x, "y": at.y, "radius": radius, "damage": damage });
    let gem = |&Gem { at, value }| json!({ "x": at.x, "y": at.y, "value": value });
    Pools {
        enemies: world.enemies.iter().map(enemy).collect(),
        projectiles: world.projectiles.iter().map(projectile).collect(),
        gems: world.gems.iter().map(gem).collect(),
    }
}

fn play(scenario: Scenario) -> Result<Frames, String> {
    // A frame takes the events since the one before, however many steps ago that was.
    let events = RefCell::new(Vec::new());
    let step = |world: &mut World, input: &_| {
        world.step(input);
        events.borrow_mut().append(&mut world.events);
    };
    let frame = |world: &World| Frame {
        tick: world.tick,
        over: world.outcome.is_some(),
        hash: world.hash(),
        outcome: world.outcome,
        hud: world.hud(),
        rng: world.rng.state(),
        spawn_cursor: world.spawn_cursor,
        view: world.view(scenario.local_hero),
        counts: json!({ "enemies": world.enemies.len(), "projectiles": world.projectiles.len(), "gems": world.gems.len() }),
        pools: (!scenario.brief).then(|| pools(world)),
        events: events.take(),
    };
    record(scenario.world()?, &scenario.inputs, scenario.every, step, frame)
}

fn nearest(Nearest { from, heroes }: Nearest) -> Result<Option<usize>, String> {
    let mut playing = Vec::new();
    for (slot, Standing { x, y, status }) in heroes.into_iter().enumerate() {
        if status.is_none_or(|status| status == Status::Playing) {
            playing.push((slot, point(x, y)?));
        }
    }
    Ok(point(from.x, from.y)?.nearest(playing.into_iter()).map(|(slot, _)| slot))
}

fn toward(Toward { from, to, speed }: Toward) -> Result<Point, String> {
    let way = point(to.x, to.y)? - point(from.x, from.y)?;
    Ok(from + way.scaled(within("speed", speed, 0..=RING)?))
}

fn turns(Turns { playing, cursor, count }: Turns) -> Result<Vec<usize>, String> {
    let slots = within("the length of playing", playing.len(), 1..=MAX_HEROES)?;
    let first = horde::next_in_turn(within("cursor", cursor.unwrap_or(0), 0..=slots - 1)?, &playing);
    let turns = std::iter::successors(first, |&(_, cursor)| horde::next_in_turn(cursor, &playing));
    Ok(turns.take(within("count", count, 0..=100_000)?).map(|(slot, _)| slot).collect())
}

fn level(Collected { xp }: Collected) -> Result<Value, String> {
    let (mut level, mut xp) = (1, within("xp", xp, 0..=1_000_000)?);
    while let Some(rest) = xp.checked_sub(xp_needed(level)) {
        (level, xp) = (level + 1, rest);
    }
    Ok(json!({ "level": level, "xp": xp }))
}
