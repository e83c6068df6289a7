//! Team XP, offers, the freeze and picks.

use kit::Rng;
use serde_json::json;
use tickbook_survivors::{Event, Outcome, Status, Upgrade, Weapon, World, xp_needed};

use crate::{ask, bat, gem, idle, pick, px, step, unarmed};

/// A run that has just opened its first offer.
fn offered(heroes: usize, xp: u32) -> World {
    let mut world = unarmed(heroes);
    world.xp = xp;
    idle(&mut world, 1);
    world
}

fn picks(world: &World) -> usize {
    world.events.iter().filter(|event| matches!(event, Event::Picked { .. })).count()
}

#[test]
fn any_gem_feeds_the_teams_xp() {
    let mut world = unarmed(2);
    world.gems = vec![gem(px(0, 0), 1), gem(px(24, 0), 2)];
    idle(&mut world, 1);
    assert_eq!((world.xp, world.gems.len()), (3, 0));
}

#[test]
fn level_n_needs_the_ceiling_of_5_times_1_25_to_the_n_minus_1() {
    assert_eq!([1, 2, 3, 4, 10].map(|level| ask("xp", json!({ "level": level }))), [5, 7, 8, 10, 38]);
    assert_eq!(ask("level", json!({ "xp": 21 })), json!({ "level": 4, "xp": 1 }));
    // Repeated multiplication of doubles, which JavaScript can do, agrees at every level.
    let doubles = std::iter::successors(Some(5.0f64), |xp| Some(xp * 1.25));
    assert!((1..=50).zip(doubles).all(|(level, xp)| f64::from(xp_needed(level)) == xp.ceil()));
}

#[test]
fn a_level_up_gives_each_playing_hero_in_slot_order_its_own_three_distinct_choices_and_an_event() {
    let world = offered(2, 5);
    let mut rng = Rng::new(42);
    let events = [0, 1].map(|slot| {
        let mut all: Vec<_> = (0..5).map(Upgrade::Weapon).chain((0..6).map(Upgrade::Passive)).collect();
        let choices: Vec<_> = (0..3).filter_map(|_| rng.take(&mut all)).collect();
        assert_eq!(world.heroes[slot].offer, choices);
        Event::LevelUp { slot, offer: 1, choices }
    });
    assert_eq!((world.level, world.offer_seq, world.events), (2, 1, events.to_vec()));
}

#[test]
fn a_level_ups_choices_are_copies() {
    let mut world = offered(1, 5);
    let event = world.events[0].clone();
    world.choose_upgrade(0, 0);
    assert_eq!((&world.events[0], world.is_frozen()), (&event, false));
}

#[test]
fn the_run_is_frozen_while_any_offer_is_open_and_resumes_in_the_step_of_the_last_pick() {
    let mut world = offered(2, 5);
    world.enemies = vec![bat(px(90, 0))];
    step(&mut world, json!({ "players": [pick(1, 0), { "mask": 2 }] }));
    assert_eq!((world.clock, world.enemies[0].at, world.heroes[1].at.y), (1, px(90, 0), 0));
    step(&mut world, json!({ "players": [{}, pick(1, 2)] }));
    assert_eq!((world.clock, picks(&world)), (2, 2));
}

#[test]
fn the_run_resumes_in_the_step_that_the_last_chooser_leaves() {
    let mut world = offered(2, 5);
    step(&mut world, json!({ "players": [pick(1, 0)] }));
    step(&mut world, json!({ "leaving": [1] }));
    assert_eq!(world.clock, 2);
}

#[test]
fn a_step_applies_leaving_then_picks_then_the_freeze_and_pause_checks() {
    let mut world = offered(2, 5);
    let players = json!([{ "pick": { "offer": 1, "index": 0 }, "paused": true }, pick(1, 0)]);
    step(&mut world, json!({ "players": players, "leaving": [1] }));
    assert_eq!(
        (picks(&world), world.is_frozen(), world.clock, world.heroes[1].status),
        (1, false, 1, Status::Left)
    );
}

#[test]
fn a_repeated_pick_does_nothing() {
    let mut world = offered(2, 5);
    (0..3).for_each(|_| step(&mut world, json!({ "players": [pick(1, 0)] })));
    assert_eq!(picks(&world), 1);
}

#[test]
fn extra_xp_carries_over_further_level_ups_queue_and_a_late_pick_does_nothing() {
    let mut world = offered(1, 13);
    assert_eq!((world.level, world.xp), (2, 8));
    (0..3).for_each(|_| step(&mut world, json!({ "players": [pick(1, 0)] })));
    assert_eq!(
        (world.level, world.xp, world.offer_seq, world.is_frozen(), picks(&world)),
        (3, 1, 2, true, 1)
    );
}

#[test]
fn a_pick_with_a_bad_index_or_for_an_offer_to_come_does_nothing() {
    let mut world = offered(1, 5);
    [pick(1, 3), pick(1, -1), pick(2, 0)]
        .into_iter()
        .for_each(|input| step(&mut world, json!({ "players": [input] })));
    world.choose_upgrade(1, 0);
    assert_eq!((picks(&world), world.is_frozen()), (0, true));
}

#[test]
fn a_hero_carries_four_weapons_and_an_offer_shrinks_to_what_is_left_then_to_a_heal() {
    let mut world = unarmed(1);
    world.heroes[0].weapons =
        (0..4).map(|kind| Weapon { kind, level: if kind == 2 { 3 } else { 4 }, cooldown: 99 }).collect();
    (world.heroes[0].passives, world.heroes[0].hp, world.xp) = ([3, 3, 3, 3, 2, 3], 10, 20);
    let offers = [(); 3].map(|()| {
        idle(&mut world, 1);
        let offer = json!(world.heroes[0].offer);
        world.choose_upgrade(0, 0);
        (offer, world.heroes[0].hp)
    });
    assert_eq!(json!(offers), json!([[["heart", "nova"], 35], [["nova"], 35], [["heal"], 75]]));
}

#[test]
fn a_new_weapon_starts_at_level_1_and_is_ready() {
    let mut world = unarmed(1);
    world.heroes[0].offer = vec![Upgrade::Heal, Upgrade::Weapon(3)];
    world.choose_upgrade(0, 1);
    assert_eq!(world.heroes[0].weapons, [Weapon { kind: 3, level: 1, cooldown: 0 }]);
}

#[test]
fn lost_comes_before_won_at_300_seconds_and_won_before_a_new_offer() {
    for (clock, hp, outcome) in
        [(17_999, 5, Some(Outcome::Lost)), (17_999, 6, Some(Outcome::Won)), (17_998, 6, None)]
    {
        let mut world = unarmed(1);
        (world.clock, world.xp, world.heroes[0].hp, world.enemies) = (clock, 5, hp, vec![bat(px(0, 0))]);
        idle(&mut world, 1);
        assert_eq!((world.outcome, world.is_frozen()), (outcome, outcome.is_none()));
    }
}
