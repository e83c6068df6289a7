//! A simple player, for samples and tests.

use kit::Mask;

use crate::{HeroInput, PX, Pick, Point, StepInput, Upgrade, World};

/// How far ahead it looks, in steps.
const LOOKAHEAD: usize = 8;
/// How near an enemy must be to worry it.
const WORRY: i64 = 36 * PX as i64;

/// What it would do for every hero.
pub fn step(world: &World) -> StepInput {
    StepInput { players: (0..world.heroes.len()).map(|slot| input(world, slot)).collect(), leaving: vec![] }
}

/// Takes a weapon if one is offered. Walks away from enemies and towards the nearest gem or else enemy.
pub fn input(world: &World, slot: usize) -> HeroInput {
    let hero = &world.heroes[slot];
    let index = hero.offer.iter().position(|choice| matches!(choice, Upgrade::Weapon(_))).unwrap_or(0);
    let pick = hero.offer.first().map(|_| Pick { offer: world.offer_seq, index: index as i32 });
    let enemies = || world.enemies.iter().map(|enemy| ((), enemy.at));
    let goal =
        hero.at.nearest(world.gems.iter().map(|gem| ((), gem.at))).or_else(|| hero.at.nearest(enemies()));
    let near: Vec<Point> = enemies().map(|(_, at)| at).filter(|at| at.is_within(60 * PX, hero.at)).collect();
    let cost = |&mask: &Mask| {
        let mut ghost = hero.clone();
        (0..LOOKAHEAD).for_each(|_| ghost.walk(mask));
        let danger: i64 = near.iter().map(|&at| (WORRY.pow(2) - ghost.at.distance2(at)).max(0)).sum();
        (danger, goal.map(|(_, at)| ghost.at.distance2(at)))
    };
    let masks = [0, 1, 2, 4, 8, 5, 6, 9, 10].into_iter().filter_map(|bits| Mask::try_from(bits).ok());
    HeroInput { mask: masks.min_by_key(cost).unwrap_or_default(), pick, paused: false }
}
