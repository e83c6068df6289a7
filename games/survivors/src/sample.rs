//! Makes up scenarios that are worth testing.

use kit::{MAX_TICKS, Mask, Rng, parse, within};
use serde_json::{Map, Value, json};

use crate::{
    PX, Pick, StepInput, World,
    content::{ENEMIES, HEROES, MAX_HEROES, RUN_LENGTH},
    pilot,
    scenario::{Scenario, StagedEnemy, StagedGem},
};

/// A short scenario, staged so that much happens in it. With `steps`, a plain run that is played well.
pub fn sample(mut pins: Map<String, Value>) -> Result<Map<String, Value>, String> {
    let (steps, players) = (kit::take(&mut pins, "steps")?, kit::take(&mut pins, "players")?);
    let pinned: Scenario = parse(pins.clone().into())?;
    let named = pins.get("heroIds").and_then(Value::as_array).map(Vec::len);
    if let Some((players, named)) = players.zip(named).filter(|(players, named)| players != named) {
        return Err(format!("`players` is {players}, but `heroIds` has {named}"));
    }
    let mut rng = Rng::for_sample(pinned.seed);
    let players = within("players", players.unwrap_or(1 + rng.below(MAX_HEROES)), 1..=MAX_HEROES)?;
    let hero = |slot: usize| hero_with(pinned.hp.get(slot).copied(), &mut rng);
    let mut ids: Vec<_> = (0..players.max(pinned.hp.len())).map(hero).collect();
    while ids.len() < MAX_HEROES && pinned.check_slots(ids.len()).is_err() {
        ids.push(HEROES[ids.len()].id);
    }
    let heroes = pins.entry("heroIds").or_insert(json!(ids)).as_array().map_or(0, Vec::len);
    if steps.is_none() {
        for (key, value) in stage(heroes, &mut rng) {
            pins.entry(key).or_insert(value);
        }
    }
    let world = parse::<Scenario>(pins.clone().into())?.world()?;
    let inputs = match steps {
        Some(steps) => play(world, within("steps", steps, 0..=MAX_TICKS)?, pilot::step),
        None => play(world, 30 + rng.below(90), |world| fumble(world, &mut rng)),
    };
    pins.entry("inputs").or_insert(json!(inputs));
    Ok(pins)
}

/// Any hero, or a hardier one if that cannot have the pinned HP.
fn hero_with(hp: Option<i32>, rng: &mut Rng) -> &'static str {
    let picked = &HEROES[rng.below(HEROES.len())];
    [picked].into_iter().chain(&HEROES).find(|hero| Some(hero.hp) >= hp).unwrap_or(picked).id
}

/// A start in the thick of it: any wave, levels to take, frail heroes, and enemies and gems close by.
fn stage(heroes: usize, rng: &mut Rng) -> [(&'static str, Value); 5] {
    let clock = if rng.chance(15) { RUN_LENGTH - 20 } else { rng.below(RUN_LENGTH as usize) as u32 };
    let xp = [0, 4, 12, 150, 60_000][rng.below(5)];
    let hp: Vec<_> = (0..heroes).map(|_| [5, 20, 80][rng.below(3)]).collect();
    // Whole multiples of half the gap between heroes make ties for the nearest.
    let spot = |rng: &mut Rng| (rng.between(-4, 9) * 12 * PX, rng.between(-4, 4) * 12 * PX);
    let enemy = |rng: &mut Rng| {
        let (x, y) = spot(rng);
        StagedEnemy { id: ENEMIES[rng.below(ENEMIES.len())].id.into(), x, y }
    };
    let gem = |rng: &mut Rng| {
        let (x, y) = spot(rng);
        StagedGem { x, y, value: rng.between(1, 3) as u32 }
    };
    let enemies: Vec<_> = (0..rng.between(2, 12)).map(|_| enemy(rng)).collect();
    let gems: Vec<_> = (0..rng.between(0, 4)).map(|_| gem(rng)).collect();
    [
        ("clock", json!(clock)),
        ("xp", json!(xp)),
        ("hp", json!(hp)),
        ("enemies", json!(enemies)),
        ("gems", json!(gems)),
    ]
}

/// Plays that many steps, or up to three past the end.
fn play(mut world: World, steps: usize, mut player: impl FnMut(&World) -> StepInput) -> Vec<StepInput> {
    let mut inputs = Vec::new();
    while inputs.len() < steps.min(world.tick as usize + 3) {
        let input = player(&world);
        world.step(&input);
        inputs.push(input);
    }
    inputs
}

/// The pilot's step, with stray buttons, slow, stale and bad picks, pauses and leaving.
fn fumble(world: &World, rng: &mut Rng) -> StepInput {
    let mut step = pilot::step(world);
    for (slot, input) in step.players.iter_mut().enumerate() {
        if rng.chance(50) {
            input.mask = Mask::random(rng);
        }
        if rng.chance(20) {
            let offer = world.offer_seq.saturating_sub(rng.below(2) as u32);
            input.pick = Some(Pick { offer, index: rng.between(-1, 3) });
        }
        input.paused = rng.chance(if world.heroes[slot].paused { 60 } else { 1 });
        if rng.below(if world.is_frozen() { 100 } else { 500 }) == 0 {
            step.leaving.push(slot);
        }
    }
    step
}
