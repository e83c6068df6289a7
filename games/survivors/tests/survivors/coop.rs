//! Heroes by slot, what they share, pausing, leaving and going down.

use kit::Rng;
use serde_json::json;
use tickbook_survivors::{Event, Outcome, Point, Status, Weapon, World, content::RING};

use crate::{ask, bat, gem, idle, px, step, unarmed};

fn statuses(world: &World) -> Vec<Status> {
    world.heroes.iter().map(|hero| hero.status).collect()
}

/// Three heroes far apart, one step before the first spawns.
fn scattered() -> World {
    let mut world = unarmed(3);
    (world.heroes[0].at, world.heroes[1].at, world.heroes[2].at) =
        (px(-600, -600), px(0, 600), px(600, -600));
    world.clock = 44;
    world
}

/// The slot that each enemy is nearest to.
fn spawned_around(world: &World) -> Vec<usize> {
    let heroes = || world.heroes.iter().map(|hero| hero.at).enumerate();
    world.enemies.iter().map(|enemy| enemy.at.nearest(heroes()).unwrap().0).collect()
}

#[test]
fn a_run_has_one_hero_a_player_by_slot_and_1_to_4_of_them() {
    let world = World::new(&["knight", "mage", "knight"], 0).unwrap();
    assert_eq!(
        world.hud().heroes.iter().map(|hero| (hero.id, hero.hp)).collect::<Vec<_>>(),
        [("knight", 140), ("mage", 90), ("knight", 140)]
    );
    assert_eq!(
        [0, 1, 4, 5].map(|heroes| World::new(&vec!["mage"; heroes], 0).is_ok()),
        [false, true, true, false]
    );
}

#[test]
fn a_hero_whose_player_leaves_is_marked_left_and_slots_stay_stable() {
    let mut world = unarmed(3);
    step(&mut world, json!({ "leaving": [1] }));
    step(&mut world, json!({ "players": [{}, { "mask": 2 }, { "mask": 2 }], "leaving": [1] }));
    assert_eq!(statuses(&world), [Status::Playing, Status::Left, Status::Playing]);
    assert_eq!(world.heroes.iter().map(|hero| hero.at.y).collect::<Vec<_>>(), [0, 0, 320]);
    assert_eq!(world.events, [Event::Left { slot: 1 }]);
}

#[test]
fn every_rule_visits_the_heroes_in_slot_order_with_one_generator() {
    let mut world = unarmed(2);
    world.enemies = vec![bat(px(0, 0)), bat(px(24, 0)), bat(px(0, 90)), bat(px(0, -90))];
    world.enemies.iter_mut().for_each(|enemy| enemy.hp = 999);
    world.heroes.iter_mut().for_each(|hero| hero.weapons.push(Weapon { kind: 4, level: 1, cooldown: 0 }));
    idle(&mut world, 1);
    let mut rng = Rng::new(42);
    let struck = [0, 4].map(|weapon| (weapon, world.enemies[rng.below(4)].at));
    assert_eq!(world.projectiles.iter().map(|shot| (shot.weapon, shot.at)).collect::<Vec<_>>(), struck);
    assert_eq!(world.events, [0, 1].map(|slot| Event::Hurt { slot, damage: 5 }));
}

#[test]
fn an_enemy_chases_and_a_gem_flies_to_the_nearest_playing_hero_and_the_lowest_slot_wins_a_tie() {
    for (nudge, first, way) in
        [(0, Status::Playing, -1), (1, Status::Playing, 1), (-1, Status::Down, 1), (-1, Status::Left, 1)]
    {
        let (mut world, middle) = (unarmed(2), px(12, 0) + Point { x: nudge, y: 0 });
        (world.heroes[0].status, world.enemies, world.gems) =
            (first, vec![bat(middle)], vec![gem(middle, 1)]);
        idle(&mut world, 1);
        assert_eq!(
            [world.enemies[0].at.x - middle.x, world.gems[0].at.x - middle.x],
            [way * 200, way * 1024]
        );
    }
}

#[test]
fn nearest_is_by_exact_squared_distance() {
    // These differ by 1 in 10^12, which single precision would call a tie.
    let heroes =
        json!([{ "x": 1_000_000, "y": 1 }, { "x": 0, "y": 1_000_000 }, { "x": 0, "y": 0, "status": "down" }]);
    assert_eq!(ask("nearest", json!({ "from": { "x": 0, "y": 0 }, "heroes": heroes })), 1);
    assert_eq!(Point { x: 1, y: 2 }.distance2(Point { x: 4, y: 6 }), 25);
}

#[test]
fn enemies_spawn_on_the_ring_around_each_playing_hero_in_turn_with_no_extra_draw() {
    let mut world = scattered();
    world.spawn_cursor = 1;
    idle(&mut world, 1);
    assert_eq!((spawned_around(&world), world.spawn_cursor), (vec![1, 2, 0], 1));
    let mut rng = Rng::new(42);
    for (enemy, slot) in world.enemies.iter().zip([1, 2, 0]) {
        let (_kind, turn) = (rng.draw(), rng.below(256));
        assert!(enemy.at.is_within(250, world.heroes[slot].at + Point::around(turn).scaled(RING)));
    }
    assert_eq!(world.rng, rng);
}

#[test]
fn spawns_skip_a_hero_that_is_not_playing() {
    let mut world = scattered();
    world.heroes[1].status = Status::Down;
    idle(&mut world, 1);
    assert_eq!((spawned_around(&world), world.spawn_cursor), (vec![0, 2], 0));
    assert_eq!(
        ask("turns", json!({ "playing": [true, false, true, true], "cursor": 1, "count": 4 })),
        json!([2, 3, 0, 2])
    );
}

#[test]
fn a_spawn_into_a_full_pool_of_800_draws_nothing_and_leaves_the_cursor() {
    let (mut world, mut rng) = (scattered(), Rng::new(42));
    world.enemies = vec![bat(px(0, 0)); 799];
    idle(&mut world, 46);
    (0..2).for_each(|_| _ = rng.draw());
    assert_eq!((world.enemies.len(), world.spawn_cursor, world.rng), (800, 1, rng));
}

#[test]
fn projectiles_share_one_pool_with_their_damage_baked_in_and_their_weapon_by_slot_and_index() {
    let mut world = unarmed(3);
    world.heroes[2].weapons =
        vec![Weapon { kind: 0, level: 1, cooldown: 99 }, Weapon { kind: 0, level: 1, cooldown: 0 }];
    world.enemies = vec![tickbook_survivors::Enemy { hp: 100, ..bat(px(100, 0)) }];
    idle(&mut world, 1);
    assert_eq!(world.projectiles[0].weapon, 2 * 4 + 1);
    world.heroes[2].passives[0] = 3;
    step(&mut world, json!({ "leaving": [2] }));
    idle(&mut world, 20);
    assert_eq!(world.enemies[0].hp, 90);
}

#[test]
fn paused_holds_a_coop_run_for_as_long_as_it_is_sent() {
    let mut world = unarmed(2);
    step(&mut world, json!({ "players": [{ "mask": 2 }, { "paused": true }] }));
    assert_eq!((world.tick, world.clock, world.heroes[0].at.y, world.hud().waiting_for), (1, 0, 0, vec![1]));
    idle(&mut world, 1);
    assert_eq!(world.clock, 1);
}

#[test]
fn leaving_releases_a_pause_and_a_down_or_left_hero_cannot_pause() {
    let mut world = unarmed(3);
    world.heroes[2].status = Status::Down;
    let players = json!([{}, { "paused": true }, { "paused": true }]);
    let clocks = [vec![], vec![1], vec![]].map(|leaving| {
        step(&mut world, json!({ "players": players, "leaving": leaving }));
        world.clock
    });
    assert_eq!(clocks, [0, 1, 2]);
}

#[test]
fn a_lone_hero_pauses_by_not_stepping_so_paused_in_its_input_does_nothing() {
    let mut world = unarmed(1);
    step(&mut world, json!({ "players": [{ "paused": true }] }));
    assert_eq!((world.clock, world.is_paused()), (1, false));
}

#[test]
fn a_hero_at_0_hp_is_down_even_on_a_step_that_would_mend_it() {
    let mut world = unarmed(2);
    (world.clock, world.heroes[0].hp, world.heroes[0].passives[5], world.enemies) =
        (59, 3, 3, vec![bat(px(0, 0))]);
    idle(&mut world, 1);
    assert_eq!(
        (world.heroes[0].hp, statuses(&world), world.outcome),
        (0, vec![Status::Down, Status::Playing], None)
    );
    assert_eq!(world.events.last(), Some(&Event::Down { slot: 0 }));
}

#[test]
fn a_downed_hero_does_not_move_fight_regenerate_collect_get_offers_or_revive() {
    let mut world = World::new(&["knight", "mage"], 0).unwrap();
    (world.heroes[0].status, world.heroes[0].hp, world.heroes[0].passives[5]) = (Status::Down, 0, 3);
    (world.heroes[1].at, world.gems) = (px(200, 0), vec![gem(px(0, 0), 1)]);
    let fallen = world.heroes[0].clone();
    (0..70).for_each(|_| step(&mut world, json!({ "players": [{ "mask": 8 }] })));
    assert_eq!(world.gems, [gem(px(0, 0), 1)]);
    (world.heroes[1].at, world.xp) = (px(0, 0), 5);
    idle(&mut world, 1);
    assert_eq!((&world.heroes[0], world.hud().waiting_for), (&fallen, vec![1]));
}

#[test]
fn the_run_is_lost_once_no_hero_is_playing() {
    let mut world = unarmed(2);
    (world.heroes[0].status, world.enemies) = (Status::Down, vec![bat(px(90, 0))]);
    step(&mut world, json!({ "leaving": [1] }));
    assert_eq!((world.outcome, world.enemies[0].at), (Some(Outcome::Lost), px(90, 0)));
}

#[test]
fn with_one_hero_down_is_dead_in_the_same_step() {
    let mut world = unarmed(1);
    (world.heroes[0].hp, world.enemies) = (5, vec![bat(px(0, 0))]);
    idle(&mut world, 1);
    assert_eq!(world.outcome, Some(Outcome::Lost));
}

#[test]
fn the_hud_has_the_teams_numbers_and_one_entry_a_slot() {
    let mut world = World::new(&["mage", "knight"], 0).unwrap();
    (world.kills, world.xp, world.level, world.heroes[1].passives[4]) = (7, 3, 2, 1);
    let hud = json!(world.hud());
    assert_eq!(["kills", "xp", "level", "xpNeeded"].map(|key| &hud[key]), [7, 3, 2, 7]);
    let knight = json!({ "id": "knight", "status": "playing", "x": 6144, "y": 0, "hp": 140, "maxHp": 165,
        "weapons": { "aura": 1 }, "passives": { "heart": 1 }, "offer": [], "paused": false });
    assert_eq!(hud["heroes"][1], knight);
}

#[test]
fn run_ended_carries_one_summary_a_hero() {
    let mut world = unarmed(2);
    (world.clock, world.kills) = (17_999, 9);
    step(&mut world, json!({ "leaving": [0] }));
    let Some(Event::RunEnded { outcome: Outcome::Won, summaries }) = world.events.last() else {
        panic!("the run is won")
    };
    let summaries: Vec<_> =
        summaries.iter().map(|run| (run.seconds, run.level, run.kills, run.hero.status)).collect();
    assert_eq!(summaries, [(300, 1, 9, Status::Left), (300, 1, 9, Status::Playing)]);
}

#[test]
fn the_view_follows_the_local_hero_or_slot_0_and_greys_a_downed_hero_only_in_coop() {
    let (mut coop, mut solo) = (unarmed(3), unarmed(1));
    (coop.heroes[0].status, coop.heroes[2].status, solo.heroes[0].status) =
        (Status::Down, Status::Left, Status::Down);
    assert_eq!([coop.view(None).camera, coop.view(Some(1)).camera], [px(0, 0), px(24, 0)]);
    assert_eq!((coop.view(None).greyed, solo.view(None).greyed), (vec![true, false, false], vec![false]));
}
