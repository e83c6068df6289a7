//! How far each team gets, played by the pilot and standing still:
//! `cargo run -p tickbook-survivors --example balance`.

use tickbook_survivors::{Outcome, World, content::RATE, pilot};

const SEEDS: u32 = 10;

fn run(team: &[&str], seed: u32, walks: bool) -> World {
    let mut world = World::new(team, seed).expect("the heroes exist");
    while world.outcome.is_none() {
        let mut step = pilot::step(&world);
        if !walks {
            step.players.iter_mut().for_each(|input| input.mask = Default::default());
        }
        world.step(&step);
    }
    world
}

fn main() {
    let all = ["mage", "ranger", "cleric", "knight"];
    for team in all.chunks(1).chain([&all[..2], &all]) {
        for (style, walks) in [("pilot", true), ("still", false)] {
            let runs: Vec<_> = (0..SEEDS).map(|seed| run(team, seed, walks)).collect();
            let wins = runs.iter().filter(|run| run.outcome == Some(Outcome::Won)).count();
            let mean = |of: fn(&World) -> u32| runs.iter().map(of).sum::<u32>() / SEEDS;
            let (seconds, level, kills) =
                (mean(|run| run.clock) / RATE, mean(|run| run.level), mean(|run| run.kills));
            println!(
                "{:26} {style}  won {wins:2}/{SEEDS}  {seconds:3} s  level {level:2}  {kills} kills",
                team.join(" ")
            );
        }
    }
}
