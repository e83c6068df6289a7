//! Whole runs, and their hashes.

use kit::{Fnv, Rng};
use tickbook_survivors::{Outcome, Point, Projectile, StepInput, Upgrade, Weapon, World, pilot};

use crate::{bat, gem, idle, unarmed};

/// The pilot picks in the step after each offer, so the clock never stops.
fn piloted(hero_ids: &[&str], seed: u32, steps: u32) -> World {
    let mut world = World::new(hero_ids, seed).unwrap();
    (0..steps).for_each(|_| world.step(&pilot::step(&world)));
    world
}

#[test]
fn one_hero_runs_of_18000_steps_have_their_pinned_hashes() {
    let runs = [("mage", 1), ("ranger", 2), ("knight", 3)].map(|(hero, seed)| piloted(&[hero], seed, 18_000));
    assert_eq!(
        runs.map(|run| (run.clock, run.hash())),
        [(18_000, 629510964), (18_000, 4252278407), (18_000, 610688889)]
    );
}

#[test]
fn a_coop_run_has_its_pinned_hash() {
    assert_eq!(piloted(&["mage", "ranger", "cleric", "knight"], 1, 6000).hash(), 2154709492);
}

#[test]
fn with_one_hero_choose_upgrade_before_a_step_is_the_same_pick_as_that_steps_input() {
    let mut by_input = World::new(&["cleric"], 5).unwrap();
    let mut by_call = by_input.clone();
    for _ in 0..5000 {
        let mut input = pilot::input(&by_input, 0);
        by_input.step(&StepInput::solo(input));
        if let Some(pick) = input.pick.take() {
            by_call.choose_upgrade(0, pick.index);
        }
        by_call.step(&StepInput::solo(input));
        assert_eq!(by_call, by_input);
    }
    assert!(by_call.level > 5);
}

#[test]
fn standing_still_loses_and_after_the_end_a_step_changes_nothing() {
    let mut world = unarmed(1);
    idle(&mut world, 3000);
    let end = world.clone();
    world.step(&StepInput { leaving: vec![0], ..StepInput::default() });
    assert_eq!((end.outcome, &end), (Some(Outcome::Lost), &world));
}

/// A run with something in every list, and the numbers that begin its hash.
fn furnished(heroes: usize) -> (World, Vec<i32>) {
    let (mut world, at) = (unarmed(heroes), Point { x: -1, y: -2 });
    (world.clock, world.outcome, world.rng, world.kills) = (11, Some(Outcome::Won), Rng::new(12), 13);
    (world.level, world.xp, world.offer_seq, world.spawn_cursor) = (14, 15, 16, 1);
    let hero = &mut world.heroes[0];
    (hero.kind, hero.at, hero.shield, hero.passives) = (3, at, 17, [1, 2, 3, 4, 5, 6]);
    hero.weapons = vec![Weapon { kind: 4, level: 2, cooldown: 18 }];
    hero.offer = vec![Upgrade::Weapon(2), Upgrade::Passive(2), Upgrade::Heal];
    let velocity = Point { x: 21, y: 22 };
    world.projectiles =
        vec![Projectile { weapon: 20, at, velocity, radius: 23, damage: 24, life: 25, hits: 26, rest: 27 }];
    (world.enemies, world.gems) = (vec![bat(at)], vec![gem(at, 28)]);
    let parts: [&[i32]; 6] = [
        &[11, 2, 12, 13],
        &[3, 0, -1, -2, 1, 0, 90, 17, 1, 2, 3, 4, 5, 6, 1, 4, 2, 18],
        &[14, 15],
        &[1, 0, -1, -2, 6],
        &[1, 20, -1, -2, 21, 22, 23, 24, 25, 26, 27],
        &[1, -1, -2, 28],
    ];
    (world, parts.concat())
}

#[test]
fn a_one_hero_hash_has_the_first_hero_with_the_teams_level_and_no_offer_state_or_cursor() {
    let (world, numbers) = furnished(1);
    assert_eq!(world.hash(), Fnv::default().numbers(numbers).finish());
}

#[test]
fn a_coop_hash_adds_the_offer_state_the_spawn_cursor_and_the_other_heroes() {
    let (mut world, numbers) = furnished(2);
    world.heroes[1].paused = true;
    let second = [0, 0, 6144, 0, 1, 0, 90, 0, 0, 0, 0, 0, 0, 0, 0];
    let hash = Fnv::default()
        .numbers(numbers)
        .numbers([16, 1])
        .numbers(second)
        .numbers([0, 3, 2, 7, 11, 1, 0])
        .finish();
    assert_eq!(world.hash(), hash);
}
