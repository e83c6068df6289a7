//! Both games under 1,000 seeded network settings: `cargo run -p tickbook-lockstep --example sweep`.

#[path = "../tests/lockstep/sweep.rs"]
mod sweep;

fn main() {
    let [snake_vs, survivors] = sweep::sweep(1000, 1500);
    println!("Every peer matched the offline replay.\nSnake VS: {snake_vs:?}\nSurvivors: {survivors:?}");
}
