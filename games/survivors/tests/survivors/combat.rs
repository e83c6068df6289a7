//! Walking, fighting and growing: the game that each hero plays.

use serde_json::json;
use tickbook_survivors::{
    Enemy, PX, Point, Projectile, Stats, Weapon, World,
    content::{ENEMIES, HEROES, PASSIVES, WAVES, WEAPONS},
};

use crate::{ask, bat, gem, idle, px, step, unarmed};

fn armed(id: &str, level: i32) -> World {
    let mut world = unarmed(1);
    let kind = WEAPONS.iter().position(|weapon| weapon.id == id).unwrap();
    world.heroes[0].weapons.push(Weapon { kind, level, cooldown: 0 });
    world
}

fn velocities(world: &World) -> Vec<(i32, i32)> {
    world.projectiles.iter().map(|shot| (shot.velocity.x, shot.velocity.y)).collect()
}

fn mine(at: Point, radius: i32, hits: usize) -> Projectile {
    Projectile { weapon: 0, at, velocity: Point::default(), radius, damage: 10, life: 99, hits, rest: 0 }
}

#[test]
fn the_content_is_enough_for_a_game_and_the_waves_grow() {
    assert!(HEROES.len() >= 3 && ENEMIES.len() >= 4 && WEAPONS.len() >= 3 && PASSIVES.len() >= 5);
    assert!(WAVES.is_sorted_by(|early, late| early.every > late.every && early.health <= late.health));
    assert_eq!(
        [1799, 1800, 18_000].map(|clock| ask("wave", json!({ "clock": clock }))["every"].clone()),
        [45, 34, 4]
    );
}

#[test]
fn a_hero_walks_at_its_speed_inside_the_arena_and_opposite_buttons_cancel() {
    for (from, mask, x, y) in
        [(0, 8, 320, 0), (0, 5, -232, -232), (0, 14, 0, 320), (600, 10, 0, 0), (-600, 5, 0, 0)]
    {
        let mut world = unarmed(1);
        world.heroes[0].at = px(from, from);
        step(&mut world, json!({ "players": [{ "mask": mask }] }));
        assert_eq!(world.heroes[0].at - px(from, from), Point { x, y });
    }
}

#[test]
fn a_chase_and_the_ring_use_an_octagon_for_a_circle() {
    let toward = json!({ "from": { "x": 10, "y": 10 }, "to": { "x": -790, "y": 410 }, "speed": 100 });
    assert_eq!(ask("toward", toward), json!({ "x": 10 - 84, "y": 10 + 42 }));
    let ring = [32, 96, 160, 224].map(|turn| ask("ring", json!({ "turn": turn })));
    assert_eq!(json!(ring), json!([px(280, 0), px(0, 280), px(-280, 0), px(0, -280)]));
}

#[test]
fn enemies_on_one_spot_spread_out() {
    let mut world = unarmed(1);
    world.enemies = vec![bat(px(200, 4)), bat(px(200, 5))];
    idle(&mut world, 30);
    assert!(!world.enemies[0].at.is_within(8 * PX, world.enemies[1].at));
}

#[test]
fn a_hero_takes_the_strongest_blow_that_touches_it_then_none_for_half_a_second() {
    let mut world = unarmed(1);
    world.enemies = vec![bat(px(-5, 0)), Enemy { kind: 3, ..bat(px(5, 0)) }];
    let hp = [1, 29, 1].map(|steps| {
        idle(&mut world, steps);
        world.heroes[0].hp
    });
    assert_eq!(hp, [70, 70, 50]);
}

#[test]
fn the_wand_waits_for_an_enemy_in_sight_and_fires_at_the_nearest() {
    let mut world = armed("wand", 1);
    world.enemies = vec![bat(px(0, 162))];
    idle(&mut world, 1);
    assert_eq!((velocities(&world), world.heroes[0].weapons[0].cooldown), (vec![], 0));
    world.enemies.extend([bat(px(150, 0)), bat(px(-100, 0))]);
    idle(&mut world, 1);
    assert_eq!((velocities(&world), world.heroes[0].weapons[0].cooldown), (vec![(-1024, 0)], 40));
}

#[test]
fn knives_fan_out_the_way_the_hero_last_walked() {
    let mut world = armed("knives", 2);
    world.heroes[0].weapons[0].cooldown = 2;
    step(&mut world, json!({ "players": [{ "mask": 2 }] }));
    idle(&mut world, 1);
    assert_eq!(velocities(&world), [(148, 1480), (0, 1536), (-148, 1480)]);
}

#[test]
fn a_level_adds_projectiles_size_and_damage() {
    let volleys = [1, 4].map(|level| {
        let mut world = armed("nova", level);
        idle(&mut world, 1);
        (world.projectiles.len(), world.projectiles[0].radius / PX, world.projectiles[0].damage)
    });
    assert_eq!(volleys, [(8, 6, 9), (14, 9, 18)]);
}

#[test]
fn each_passive_raises_one_stat() {
    let mut world = armed("nova", 1);
    world.heroes[0].passives = [2, 3, 2, 3, 2, 3];
    let stats = Stats { damage: 140, cooldown: 64, speed: 384, magnet: 112 * PX, max_hp: 140, regen: 3 };
    assert_eq!(world.heroes[0].stats(), stats);
    idle(&mut world, 1);
    assert_eq!((world.projectiles[0].damage, world.heroes[0].weapons[0].cooldown), (12, 57));
}

#[test]
fn mending_comes_once_a_second_up_to_the_most_hp() {
    let mut world = unarmed(1);
    (world.heroes[0].hp, world.heroes[0].passives[5]) = (86, 3);
    let hp = [59, 1, 60].map(|steps| {
        idle(&mut world, steps);
        world.heroes[0].hp
    });
    assert_eq!(hp, [86, 89, 90]);
}

#[test]
fn a_projectile_strikes_the_oldest_living_enemies_and_rests_between_strikes() {
    let mut world = unarmed(1);
    world.enemies =
        vec![bat(px(220, 0)), Enemy { hp: 100, ..bat(px(200, 20)) }, Enemy { hp: 100, ..bat(px(180, 0)) }];
    world.projectiles = vec![mine(px(200, 0), 40 * PX, 1), mine(px(200, 0), 40 * PX, 3)];
    let hp = [1, 7, 1].map(|steps| {
        idle(&mut world, steps);
        world.enemies.iter().map(|enemy| enemy.hp).collect::<Vec<_>>()
    });
    assert_eq!((hp, world.projectiles.len()), ([vec![90, 90], vec![90, 90], vec![80, 90]], 0));
}

#[test]
fn a_projectile_finds_every_enemy_that_it_touches() {
    let mut rng = kit::Rng::new(1);
    let mut world = unarmed(1);
    let mut spot = || Point { x: rng.between(-700 * PX, 700 * PX), y: rng.between(-90 * PX, 90 * PX) };
    world.enemies = (0..800).map(|index| Enemy { kind: index % 5, at: spot(), hp: 9999 }).collect();
    world.projectiles = (0..100).map(|index| mine(spot(), index * PX / 2, 800)).collect();
    idle(&mut world, 1);
    for enemy in &world.enemies {
        let touching = world.projectiles.iter().filter(|shot| enemy.touches(shot.at, shot.radius));
        assert_eq!(enemy.hp, 9999 - 10 * touching.count() as i32);
    }
}

#[test]
fn the_pool_holds_512_projectiles_and_a_shot_that_does_not_fit_draws_nothing() {
    let (mut world, mut rng) = (armed("storm", 4), kit::Rng::new(42));
    (world.enemies, world.projectiles) = (vec![bat(px(90, 0))], vec![mine(px(500, 0), 1, 1); 511]);
    idle(&mut world, 1);
    rng.draw();
    assert_eq!((world.projectiles.len(), world.rng), (512, rng));
}

#[test]
fn the_pool_holds_1024_gems_and_the_newest_takes_the_xp_that_does_not_fit() {
    let mut world = unarmed(1);
    (world.gems, world.enemies) =
        (vec![gem(px(500, 0), 1); 1023], vec![Enemy { kind: 3, at: px(90, 0), hp: 0 }; 3]);
    idle(&mut world, 1);
    assert_eq!((world.gems.len(), world.gems[1023].value, world.kills), (1024, 24, 3));
}

#[test]
fn a_gem_lies_still_until_it_is_within_the_magnet() {
    let mut world = unarmed(1);
    world.gems = vec![gem(px(40, 0), 1), gem(px(0, 41), 1)];
    idle(&mut world, 1);
    assert_eq!(world.gems, [gem(px(36, 0), 1), gem(px(0, 41), 1)]);
}

#[test]
fn one_step_can_move_fire_kill_drop_collect_and_level_up_in_that_order() {
    let mut world = armed("wand", 1);
    (world.xp, world.enemies) = (4, vec![bat(px(12, 0))]);
    step(&mut world, json!({ "players": [{ "mask": 8 }] }));
    assert_eq!((world.heroes[0].hp, world.kills, world.gems.len(), world.level), (85, 1, 0, 2));
}

#[test]
fn lessons_can_read_the_content() {
    let content = ask("content", json!({}));
    assert_eq!(["rate", "maxWeapons", "runLength"].map(|key| &content[key]), [60, 4, 18_000]);
    assert_eq!(
        (&content["weapons"][0]["aim"], &content["enemies"][3]["id"]),
        (&json!("nearest"), &json!("ogre"))
    );
}
