//! Maps, the first direction and the daily challenge.

use kit::{Cell, Dir};
use serde_json::json;

use crate::{ask, cell, last, try_ask};

#[test]
fn the_snake_starts_towards_the_most_free_cells() {
    let dir = |x, y| last(json!({ "start": cell(x, y), "inputs": [] }))["dir"].clone();
    assert_eq!(json!([dir(8, 12), dir(8, 3), dir(12, 8), dir(3, 8)]), json!(Dir::ALL));
    let runs = ask("map", json!({ "map": "....\nx.p.\n....\n...." }))["runs"].clone();
    assert_eq!(runs, json!({ "right": 1, "left": 1, "down": 2, "up": 1 }));
}

#[test]
fn ties_go_right_left_down_up() {
    let dir = |cols, rows, x, y| {
        ask("map", json!({ "cols": cols, "rows": rows, "start": cell(x, y) }))["dir"].clone()
    };
    assert_eq!(
        json!([dir(7, 7, 3, 3), dir(6, 7, 3, 3), dir(5, 7, 2, 3), dir(5, 6, 2, 3)]),
        json!([Dir::Right, Dir::Left, Dir::Down, Dir::Up])
    );
}

#[test]
fn a_direction_with_no_room_for_the_body_is_skipped() {
    assert_eq!(last(json!({ "map": ".p.......", "inputs": [] }))["dir"], json!(Dir::Left));
}

#[test]
fn a_map_is_text_with_walls_a_start_and_comments() {
    let frame =
        last(json!({ "map": "\n# a room\r\nxx x\r\n..p...\n# x\nx\n", "fruit": false, "inputs": [] }));
    assert_eq!(frame["board"], "##.#..\nssC...\n#.....");
    assert_eq!(frame["walls"], json!([cell(0, 0), cell(1, 0), cell(3, 0), cell(0, 2)]));
}

#[test]
fn the_start_defaults_to_the_maps_or_the_centre() {
    assert_eq!(ask("map", json!({ "cols": 10, "rows": 5 }))["start"], cell(5, 2));
    assert_eq!(ask("map", json!({ "map": "p..." }))["start"], cell(0, 0));
    assert_eq!(ask("map", json!({ "map": "p...", "start": cell(3, 0) }))["start"], cell(3, 0));
}

#[test]
fn a_bad_map_is_a_clear_error() {
    for (args, error) in [
        (json!({ "map": "p.p" }), "second start at (2, 0)"),
        (json!({ "map": "p.\n.?" }), "'?' at (1, 1)"),
        (json!({ "map": "p..", "cols": 2 }), "(2, 0) is off the 2 by 1 board"),
        (json!({ "map": ".x." }), "the start (1, 0) is on a wall"),
    ] {
        let found = try_ask("map", args).unwrap_err();
        assert!(found.contains(error), "{found}");
    }
}

#[test]
fn a_split_arena_is_told_from_a_whole_one() {
    let survey =
        |map| ["free", "reachable", "connected"].map(|key| ask("map", json!({ "map": map }))[key].clone());
    assert_eq!(json!([survey("p.x.\n.x.."), survey("p.x.\n....")]), json!([[6, 3, false], [7, 7, true]]));
}

#[test]
fn the_daily_seed_is_the_hash_of_the_date_xor_0x1234abcd() {
    assert_eq!(ask("daily", json!({ "date": "2026-10-23" }))["seed"], 3682064657u32 ^ 0x1234abcd);
}

#[test]
fn a_day_adds_four_walls_over_5_cells_from_the_start_that_never_split_the_arena() {
    let comb = "p...........\n.x.x.x.x.x.x\n.x.x.x.x.x.x";
    for (map, start) in [(None, Cell { x: 8, y: 8 }), (Some(comb), Cell { x: 0, y: 0 })] {
        for day in 1..=31 {
            let daily = ask("daily", json!({ "date": format!("2027-01-{day:02}"), "map": map }));
            let walls: Vec<Cell> = serde_json::from_value(daily["walls"].clone()).unwrap();
            let survey = ask("map", json!({ "map": daily["map"] }));
            assert_eq!(
                (walls.len(), &survey["connected"], &survey["start"]),
                (4, &json!(true), &json!(start))
            );
            assert!(walls.iter().all(|wall| wall.distance(start) > 5));
            assert!(walls.iter().all(|wall| survey["walls"].as_array().unwrap().contains(&json!(wall))));
        }
    }
}

#[test]
fn a_cramped_arena_gets_the_walls_that_fit() {
    assert_eq!(ask("daily", json!({ "date": "2026-10-23", "map": "p......" }))["map"], "p.....x");
}

#[test]
fn only_a_real_day_has_a_challenge() {
    let exists = |date| try_ask("daily", json!({ "date": date })).is_ok();
    assert!(["2028-02-29", "2000-02-29", "2026-12-31"].into_iter().all(exists));
    assert!(
        !["2026-02-29", "2100-02-29", "2026-13-01", "2026-04-31", "2026-1-1", "today"]
            .into_iter()
            .any(exists)
    );
}
