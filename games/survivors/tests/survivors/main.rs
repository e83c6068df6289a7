//! Survivors: the co-op rules, the game under them, and the calls that lessons make.

mod calls;
mod combat;
mod coop;
mod offers;
mod runs;

use serde_json::{Value, from_value, json};
use tickbook_survivors::{Enemy, Gem, PX, Point, StepInput, World};

/// A run of unarmed mages, so that only what a test stages happens. They stand 24 pixels apart.
fn unarmed(heroes: usize) -> World {
    let mut world = World::new(&vec!["mage"; heroes], 42).unwrap();
    world.heroes.iter_mut().for_each(|hero| hero.weapons.clear());
    world
}

fn px(x: i32, y: i32) -> Point {
    Point { x: x * PX, y: y * PX }
}

fn bat(at: Point) -> Enemy {
    Enemy { kind: 0, at, hp: 6 }
}

fn gem(at: Point, value: u32) -> Gem {
    Gem { at, value }
}

fn step(world: &mut World, input: Value) {
    world.step(&from_value(input).unwrap());
}

fn idle(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step(&StepInput::default()));
}

fn pick(offer: u32, index: i32) -> Value {
    json!({ "pick": { "offer": offer, "index": index } })
}

fn try_ask(call: &str, args: Value) -> Result<Value, String> {
    kit::ask(tickbook_survivors::CALLS, &format!("survivors.{call}"), args)
}

fn ask(call: &str, args: Value) -> Value {
    try_ask(call, args).unwrap()
}
