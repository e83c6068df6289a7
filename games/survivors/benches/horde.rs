//! Four fully armed heroes against pools of enemies: `cargo bench -p tickbook-survivors`.

use std::time::{Duration, Instant};

use kit::Rng;
use tickbook_survivors::{
    Enemy, Point, Weapon, World,
    content::{
        ENEMIES, HEROES, MAX_ENEMIES, MAX_WEAPONS, PASSIVE_LEVELS, RATE, RING, WEAPON_LEVELS, WEAPONS,
    },
    pilot,
};

const STEPS: u32 = 600;
const ROUNDS: u32 = 30;
const TARGET: f64 = 300.0;

/// The worst that a run can get: every weapon at its top level, and a crowd that never dies.
fn siege(enemies: usize) -> World {
    let mut world = World::new(&HEROES.map(|hero| hero.id), 1).expect("the heroes exist");
    for (slot, hero) in world.heroes.iter_mut().enumerate() {
        let weapon =
            |index| Weapon { kind: (slot + index) % WEAPONS.len(), level: WEAPON_LEVELS, cooldown: 0 };
        hero.weapons = (0..MAX_WEAPONS).map(weapon).collect();
        hero.passives.fill(PASSIVE_LEVELS);
    }
    let mut rng = Rng::new(1);
    let enemy = |_| {
        let at = Point::around(rng.below(256)).scaled(rng.between(0, RING));
        Enemy { kind: rng.below(ENEMIES.len()), at, hp: i32::MAX }
    };
    world.enemies = (0..enemies).map(enemy).collect();
    world
}

/// The time inside `step`, over ten seconds of play.
fn round(enemies: usize) -> Duration {
    let (mut world, mut spent) = (siege(enemies), Duration::ZERO);
    for _ in 0..STEPS {
        let input = pilot::step(&world);
        let start = Instant::now();
        world.step(&input);
        spent += start.elapsed();
        world.enemies.truncate(enemies);
        world.heroes.iter_mut().for_each(|hero| hero.hp = 100);
    }
    assert_eq!(
        (world.clock, world.enemies.len()),
        (STEPS, enemies),
        "every step ran against the whole crowd"
    );
    spent
}

fn main() {
    println!("enemies  µs a step  ns an enemy  times real time");
    let mut speed = 0.0;
    for enemies in [100, 200, 400, MAX_ENEMIES] {
        // The best round is the one that the rest of the machine disturbed least.
        let step =
            (0..ROUNDS).map(|_| round(enemies)).min().unwrap_or_default().as_secs_f64() / f64::from(STEPS);
        speed = 1.0 / step / f64::from(RATE);
        println!("{enemies:7}  {:9.1}  {:11.1}  {speed:15.0}", step * 1e6, step * 1e9 / enemies as f64);
    }
    println!("A full pool runs at {:.2} of the target, {TARGET} times real time.", speed / TARGET);
}
