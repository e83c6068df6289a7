//! The rules that all games share.

use serde_json::{Value, json};
use tickbook_kit::{CALLS, Cell, Dir, Fnv, Grid, Mask, Rng, record};

fn ask(name: &str, args: Value) -> Result<Value, String> {
    tickbook_kit::ask(CALLS, name, args)
}

#[test]
fn the_generator_is_mulberry32() {
    let values = json!([2581720956u32, 1925393290, 3661312704u32]);
    assert_eq!(ask("kit.random", json!({ "seed": 42, "count": 3 })), Ok(values));
}

#[test]
fn a_pick_is_the_floor_of_next_times_length() {
    assert_eq!(ask("kit.pick", json!({ "seed": 42, "count": 3, "length": 100 })), Ok(json!([60, 44, 85])));
    assert_eq!(Rng::new(42).pick(&['a', 'b', 'c']), Some('b'));
    assert_eq!(Rng::new(42).between(10, 109), 70);
    assert!(Rng::new(42).chance(61) && !Rng::new(42).chance(60));
    let mut items = vec![1, 2, 3, 4];
    assert_eq!((Rng::new(42).take(&mut items), items), (Some(3), vec![1, 2, 4]));
}

#[test]
fn picking_from_nothing_costs_no_draw() {
    let mut rng = Rng::new(42);
    assert_eq!((rng.pick::<u8>(&[]), rng.take::<u8>(&mut vec![]), rng.state()), (None, None, 42));
}

#[test]
fn a_sample_does_not_draw_from_its_games_numbers() {
    assert!(![42, Rng::new(42).draw()].contains(&Rng::for_sample(42).state()));
}

#[test]
fn the_hash_is_32_bit_fnv_1a() {
    assert_eq!(ask("kit.hash", json!({ "text": "2026-10-23" })), Ok(json!(3682064657u32)));
}

#[test]
fn a_number_is_hashed_as_four_bytes_lowest_first() {
    assert_eq!(ask("kit.hash", json!({ "numbers": [0x6463_6261] })), Ok(json!(Fnv::of("abcd"))));
    let hash = Fnv::default()
        .cell(None)
        .cell(Some(Cell { x: 1, y: 2 }))
        .cells([Cell { x: 3, y: 4 }].iter())
        .finish();
    assert_eq!(hash, Fnv::default().numbers([u32::MAX, u32::MAX, 1, 2, 1, 3, 4]).finish());
}

#[test]
fn the_masks_are_up_1_down_2_left_4_right_8_and_a_16() {
    for (name, mask) in [("UP", 1), ("DOWN", 2), ("LEFT", 4), ("RIGHT", 8), ("A", 16)] {
        assert_eq!(ask("kit.mask", json!({ "buttons": [name, name] })), Ok(json!(mask)));
        assert_eq!(ask("kit.buttons", json!({ "mask": mask })), Ok(json!([name])));
    }
    assert_eq!(Dir::ALL.map(|dir| Mask::from(dir).bits()), [1, 2, 4, 8]);
}

#[test]
fn x_grows_right_and_y_grows_down() {
    let moved = Dir::ALL.map(|dir| Cell { x: 5, y: 7 }.moved(dir, 2));
    assert_eq!(moved.map(|cell| (cell.x, cell.y)), [(5, 5), (5, 9), (3, 7), (7, 7)]);
    assert_eq!(moved[0].distance(Cell { x: 2, y: 9 }), 7);
}

#[test]
fn free_cells_are_listed_row_by_row() {
    let free = Grid::new(3, 2).unwrap().free([Cell { x: 1, y: 0 }, Cell { x: 2, y: 1 }]);
    assert_eq!(free, [(0, 0), (2, 0), (0, 1), (1, 1)].map(|(x, y)| Cell { x, y }));
}

#[test]
fn every_nth_frame_is_kept_with_the_first_and_the_last() {
    let frames = record(0, &[1; 7], Some(3), |sum, input| *sum += input, |sum| *sum).unwrap();
    assert_eq!(serde_json::to_string(&frames).unwrap(), "[0,3,6,7]");
}

#[test]
fn too_many_inputs_or_too_large_an_answer_is_refused() {
    let play = |inputs, bytes| record((), &vec![(); inputs], None, |_, _| (), |_| "x".repeat(bytes));
    assert_eq!(play(36_000, 0).unwrap().len(), 36_001);
    assert!(play(36_001, 0).unwrap_err().contains("0 to 36000"));
    assert!(play(36_000, 1_000).unwrap_err().contains("over 32 MB"));
}

#[test]
fn arguments_that_make_no_sense_are_clear_errors() {
    for (name, args, error) in [
        ("kit.random", json!({ "seed": 1, "count": 100_001 }), "count must be 0 to 100000, not 100001"),
        ("kit.random", json!({ "seed": 1, "cuont": 1 }), "unknown field `cuont`"),
        ("kit.pick", json!({ "seed": 1, "count": 1, "length": 0 }), "length must be 1"),
        ("kit.hash", json!({}), "either `text` or `numbers`"),
        ("kit.mask", json!({ "buttons": ["B"] }), "no button `B`"),
        ("kit.buttons", json!({ "mask": 32 }), "mask: a mask must be 0 to 31"),
    ] {
        let found = ask(name, args).unwrap_err();
        assert!(found.contains(error), "{found}");
    }
}

#[test]
fn a_random_mask_may_hold_any_of_the_five_buttons() {
    assert_eq!(Mask::random(&mut Rng::new(42)).bits(), 19);
}
