//! From an open room to the start.

use serde_json::{Value, json};
use survivors::World;
use tickbook_lockstep::{Client, Game, Guest, Host, Refusal, Status};

use crate::{hear, idle, lab, statuses, tell};

fn join(hero: &str, picks: u32) -> Value {
    json!({ "join": { "content": World::content_hash(), "hero": hero, "picks": picks } })
}

/// A mage's room, which these addresses have asked to join as knights.
fn room(addresses: &[usize]) -> Host<World> {
    let mut host = Host::open("mage").unwrap();
    addresses.iter().for_each(|&address| tell(&mut host, 0, address, join("knight", 0)));
    host
}

/// What the host tells one address in its next tick.
fn told(host: &mut Host<World>, now: u64, address: usize) -> Value {
    hear(host, now).into_iter().find(|(to, _)| *to == address).unwrap().1
}

fn refused(reason: &str) -> Value {
    json!({ "stop": { "status": "refused", "reason": reason } })
}

#[test]
fn guests_take_slots_in_joining_order_after_the_host_up_to_the_games_limit() {
    let mut host = room(&[7, 3, 7, 5, 9]);
    assert_eq!(told(&mut host, 0, 9), refused("full"));
    assert_eq!([7, 3, 5].map(|address| told(&mut host, 0, address)["room"]["slot"].clone()), [1, 2, 3]);
}

#[test]
fn a_request_that_arrives_after_its_goodbye_gets_no_seat() {
    let mut host = room(&[]);
    tell(&mut host, 0, 1, json!("goodbye"));
    tell(&mut host, 0, 1, join("knight", 0));
    assert_eq!(host.hero_ids(), ["mage"]);
}

#[test]
fn each_player_picks_a_hero_and_a_late_message_undoes_no_pick() {
    let mut host = room(&[1]);
    host.pick_hero("ranger");
    host.pick_hero("dragon");
    tell(&mut host, 0, 1, join("cleric", 1));
    tell(&mut host, 0, 1, join("knight", 0));
    tell(&mut host, 0, 2, join("dragon", 0));
    assert_eq!(told(&mut host, 0, 2), refused("hero"));
    host.start(0, 1, 4).unwrap();
    host.pick_hero("mage");
    assert_eq!(host.hero_ids(), ["ranger", "cleric"]);
}

#[test]
fn a_guest_sees_the_room_and_its_pick_counts_on_every_peer() {
    let mut lab = lab::<World>(
        json!({ "peers": 3, "lobby": true, "faults": [{ "tick": 1, "peer": 1, "kind": "unplug" }, { "tick": 9, "peer": 1, "kind": "plug" }] }),
    );
    idle(&mut lab, 3);
    lab.peer(2).pick_hero("knight");
    lab.peer(2).pick_hero("dragon");
    idle(&mut lab, 3);
    assert_eq!((lab.peer(2).slot(), lab.peer(2).hero_ids()), (Some(1), vec!["mage".into(), "knight".into()]));
    assert_eq!(hear(lab.peer(2), 100)[0].1, join("knight", 1));
    idle(&mut lab, 20);
    assert!(
        lab.peers().iter().all(|peer| peer.session().unwrap().setup.hero_ids == ["mage", "knight", "ranger"])
    );
}

#[test]
fn the_host_starts_once_with_at_least_two_and_lets_nobody_in_after() {
    assert!(room(&[]).start(0, 1, 4).unwrap_err().contains("players must be 2 to 4"));
    let mut host = room(&[1]);
    assert_eq!((host.start(0, 1, 4), host.start(0, 1, 4)), (Ok(()), Err("the room is closed".into())));
    tell(&mut host, 0, 2, join("mage", 0));
    assert_eq!(told(&mut host, 0, 2), refused("started"));
    assert_eq!(told(&mut host, 0, 1)["start"]["slot"], 1);
}

#[test]
fn a_guest_that_leaves_the_room_or_falls_silent_frees_its_seat_for_good() {
    let mut host = room(&[1, 2, 3]);
    tell(&mut host, 0, 1, json!("goodbye"));
    tell(&mut host, 5000, 3, join("knight", 0));
    assert_eq!([9999, 10_000].map(|now| told(&mut host, now, 3)["room"]["slot"].clone()), [2, 1]);
    tell(&mut host, 10_000, 1, join("knight", 0));
    assert_eq!(told(&mut host, 10_000, 1), json!({ "stop": { "status": "removed" } }));
}

#[test]
fn a_different_content_hash_refuses_the_start() {
    let mut lab = lab::<World>(
        json!({ "lobby": true, "faults": [{ "tick": 1, "peer": 0, "kind": "outdated" }, { "tick": 1, "peer": 1, "kind": "outdated" }] }),
    );
    idle(&mut lab, 9);
    assert_eq!(statuses(&lab), [Status::Lobby, Status::Refused { reason: Refusal::Content }]);
    assert_ne!(World::content_hash(), snake_vs::Versus::content_hash());
}

#[test]
fn a_content_hash_is_the_hash_of_the_games_data() {
    assert_eq!(World::content_hash(), kit::Fnv::of(&survivors::content::json().to_string()));
    let rules = json!([30, 120, snake_vs::rules::STARTS]);
    assert_eq!(snake_vs::Versus::content_hash(), kit::Fnv::of(&rules.to_string()));
}

#[test]
fn a_guest_starts_only_in_a_slot_of_the_run_and_never_after_leaving() {
    for (slot, leaves, status) in
        [(2, false, Status::Running), (3, false, Status::Lobby), (2, true, Status::Left)]
    {
        let mut guest = Guest::<snake_vs::Versus>::join(0, "snake");
        if leaves {
            guest.leave();
        }
        let setup = json!({ "heroIds": ["snake", "snake", "snake"], "seed": 0, "inputDelay": 4 });
        tell(&mut guest, 0, 0, json!({ "start": { "slot": slot, "setup": setup } }));
        assert_eq!((guest.status(), guest.slot()), (&status, (status == Status::Running).then_some(2)));
    }
}
