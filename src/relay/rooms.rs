//! Who is in which room. Nothing here waits or reads a clock.

use std::collections::HashMap;
use std::time::Instant;

use rand::seq::IndexedRandom;

use super::callers::Address;
use super::limits::{ABSENCE, IDLE, MEMBERS, ROOMS, ROOMS_PER_ADDRESS};
use super::outbox::{Outbox, Outgoing, outbox};
use super::wire::{self, News, Refusal};

/// No vowels, so that a code spells no word, and no two signs that look alike. `relay.ts` has the same.
const CODE_SIGNS: &[u8] = b"BCDFGHJKMNPQRTVWXZ346789";
const CODE_LENGTH: usize = 6;
const HOST: u32 = 0;

/// The rooms by their codes.
#[derive(Default)]
pub struct Rooms(HashMap<String, Room>);

/// A connection's place in a room. It counts until the member resumes on another connection.
pub struct Seat {
    code: String,
    id: u32,
    pub outgoing: Outgoing,
}

struct Room {
    game: String,
    opened_from: Address,
    members: Vec<Member>,
    next_id: u32,
    last_used: Instant,
}

struct Member {
    id: u32,
    name: String,
    key: String,
    presence: Presence,
}

enum Presence {
    Here(Outbox),
    AwaySince(Instant),
}

impl Rooms {
    /// The new room's code starts with `shard`, if that is a sign that codes have.
    pub fn open(
        &mut self,
        game: String,
        name: String,
        shard: Option<char>,
        from: Address,
        now: Instant,
    ) -> Result<Seat, Refusal> {
        let own = self.0.values().filter(|room| room.opened_from == from).count();
        if self.0.len() == ROOMS || own == ROOMS_PER_ADDRESS {
            return Err(Refusal::RelayFull);
        }
        let mut codes = std::iter::repeat_with(|| new_code(shard));
        let code = codes.find(|code| !self.0.contains_key(code)).expect("the codes never end");
        let room = Room { game, opened_from: from, members: Vec::new(), next_id: HOST, last_used: now };
        Ok(self.0.entry(code.clone()).or_insert(room).admit(code, name, now))
    }

    pub fn join(&mut self, game: &str, name: String, code: String, now: Instant) -> Result<Seat, Refusal> {
        match self.0.get_mut(&code) {
            None => Err(Refusal::NoRoom),
            Some(room) if room.game != game => Err(Refusal::OtherGame),
            Some(room) if room.members.len() == MEMBERS => Err(Refusal::RoomFull),
            Some(room) => Ok(room.admit(code, name, now)),
        }
    }

    /// The refusal is the same for a wrong code and a wrong key, so that it tells nothing of the rooms.
    pub fn resume(&mut self, code: String, key: &str, now: Instant) -> Result<Seat, Refusal> {
        let room = self.0.get_mut(&code).ok_or(Refusal::SeatLost)?;
        let index = room.members.iter().position(|member| member.key == key).ok_or(Refusal::SeatLost)?;
        Ok(room.connect(code, index, now))
    }

    /// A message to someone who is away, or is not in the room, is dropped.
    pub fn pass(&mut self, seat: &Seat, to: u32, text: &str, now: Instant) {
        let Some((room, _)) = self.find(seat) else { return };
        room.last_used = now;
        let receiver = room.members.iter_mut().find(|member| member.id == to);
        if receiver.is_some_and(|receiver| receiver.overflows(format!("{} {text}", seat.id), now)) {
            room.list_members(now);
        }
    }

    pub fn rename(&mut self, seat: &Seat, name: String, now: Instant) {
        let Some((room, index)) = self.find(seat) else { return };
        room.members[index].name = name;
        room.list_members(now);
    }

    /// Keeps the seat of a member whose connection is lost.
    pub fn suspend(&mut self, seat: &Seat, now: Instant) {
        let Some((room, index)) = self.find(seat) else { return };
        room.members[index].presence = Presence::AwaySince(now);
        room.list_members(now);
    }

    /// A room ends with its host.
    pub fn leave(&mut self, seat: &Seat, now: Instant) {
        let Some((room, index)) = self.find(seat) else { return };
        if room.members.remove(index).id != HOST {
            return room.list_members(now);
        }
        room.close(Refusal::HostLeft, now);
        self.0.remove(&seat.code);
    }

    /// Frees the seats and the rooms that have run out of time.
    pub fn sweep(&mut self, now: Instant) {
        self.0.retain(|_, room| {
            let before = room.members.len();
            let is_overdue =
                |presence: &_| matches!(presence, Presence::AwaySince(since) if now - *since > ABSENCE);
            room.members.retain(|member| !is_overdue(&member.presence));
            let has_host = room.members.first().is_some_and(|member| member.id == HOST);
            let is_open = has_host && now - room.last_used <= IDLE;
            if !is_open {
                room.close(if has_host { Refusal::Idle } else { Refusal::HostLeft }, now);
            } else if room.members.len() < before {
                room.list_members(now);
            }
            is_open
        });
    }

    /// A seat's room, and the index of its member.
    fn find(&mut self, seat: &Seat) -> Option<(&mut Room, usize)> {
        let room = self.0.get_mut(&seat.code)?;
        let holds_it =
            |presence: &_| matches!(presence, Presence::Here(outbox) if outbox.leads_to(&seat.outgoing));
        let index = room.members.iter().position(|member| holds_it(&member.presence))?;
        Some((room, index))
    }
}

impl Room {
    fn admit(&mut self, code: String, name: String, now: Instant) -> Seat {
        let key = format!("{:032x}", rand::random::<u128>());
        self.members.push(Member { id: self.next_id, name, key, presence: Presence::AwaySince(now) });
        self.next_id += 1;
        self.last_used = now;
        self.connect(code, self.members.len() - 1, now)
    }

    fn connect(&mut self, code: String, index: usize, now: Instant) -> Seat {
        let (Member { id, key, presence, .. }, (outbox, outgoing)) = (&mut self.members[index], outbox());
        outbox.put(News::Welcome { code: &code, id: *id, key }.frame());
        *presence = Presence::Here(outbox);
        let seat = Seat { code, id: *id, outgoing };
        self.list_members(now);
        seat
    }

    /// Tells everyone who is in the room, and again if that very news overflows an outbox.
    fn list_members(&mut self, now: Instant) {
        let members = self.members.iter().map(Member::listed).collect();
        if self.tell_all(&News::Members { members }.frame(), now) {
            self.list_members(now);
        }
    }

    fn close(&mut self, reason: Refusal, now: Instant) {
        self.tell_all(&News::Refused { reason }.frame(), now);
    }

    /// Says whether an outbox overflowed.
    fn tell_all(&mut self, frame: &str, now: Instant) -> bool {
        self.members.iter_mut().map(|member| member.overflows(frame.into(), now)).filter(|full| *full).count()
            > 0
    }
}

impl Member {
    /// Sends a frame, and says whether the outbox was too full for it. Such a member is away until it resumes, so
    /// that nobody waits for it and nothing piles up.
    fn overflows(&mut self, frame: String, now: Instant) -> bool {
        let is_full = matches!(&self.presence, Presence::Here(outbox) if !outbox.put(frame));
        if is_full {
            self.presence = Presence::AwaySince(now);
        }
        is_full
    }

    fn listed(&self) -> wire::Member<'_> {
        wire::Member { id: self.id, name: &self.name, away: matches!(self.presence, Presence::AwaySince(_)) }
    }
}

fn new_code(shard: Option<char>) -> String {
    let first = shard.filter(|&shard| CODE_SIGNS.iter().any(|&sign| char::from(sign) == shard));
    let random = || char::from(*CODE_SIGNS.choose(&mut rand::rng()).expect("there are signs"));
    first.into_iter().chain(std::iter::repeat_with(random)).take(CODE_LENGTH).collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::callers::tests::address;
    use super::super::limits::OUTBOX_BYTES;
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn open(rooms: &mut Rooms, from: &str, now: Instant) -> Result<Seat, Refusal> {
        rooms.open("game".into(), "Ada".into(), None, address(from), now)
    }

    /// The rooms, with a host and a guest in one.
    fn pair(now: Instant) -> (Rooms, Seat, Seat) {
        let mut rooms = Rooms::default();
        let host = open(&mut rooms, "192.0.2.1", now).unwrap();
        let guest = rooms.join("game", "Bob".into(), host.code.clone(), now).unwrap();
        (rooms, host, guest)
    }

    fn latest(seat: &mut Seat) -> String {
        seat.outgoing.drain().pop().unwrap_or_default()
    }

    #[test]
    fn a_seat_is_kept_for_a_minute_and_a_room_for_as_long_as_its_hosts() {
        let now = Instant::now();
        let (mut rooms, mut host, guest) = pair(now);
        rooms.suspend(&guest, now);
        rooms.sweep(now + ABSENCE);
        assert!(latest(&mut host).contains(r#""name":"Bob","away":true"#));
        rooms.sweep(now + ABSENCE + SECOND);
        assert!(latest(&mut host).ends_with(r#""members":[{"id":0,"name":"Ada","away":false}]}"#));

        let (mut rooms, host, mut guest) = pair(now);
        rooms.suspend(&host, now);
        rooms.sweep(now + ABSENCE + SECOND);
        assert!(latest(&mut guest).contains("host_left") && rooms.0.is_empty());
    }

    #[test]
    fn a_room_in_which_nothing_is_said_is_closed() {
        let now = Instant::now();
        let (mut rooms, host, mut guest) = pair(now);
        rooms.pass(&host, 1, "hello", now + IDLE);
        rooms.sweep(now + IDLE + SECOND);
        assert_eq!(latest(&mut guest), "0 hello");
        rooms.sweep(now + 2 * IDLE + SECOND);
        assert!(latest(&mut guest).contains("idle") && rooms.0.is_empty());
    }

    #[test]
    fn little_is_kept_for_a_member_that_does_not_read() {
        let now = Instant::now();
        let (mut rooms, mut host, mut guest) = pair(now);
        (0..1000).for_each(|_| rooms.pass(&host, 1, &"x".repeat(1000), now));
        assert!(guest.outgoing.drain().concat().len() <= OUTBOX_BYTES);
        assert!(latest(&mut host).contains(r#""name":"Bob","away":true"#));
    }

    #[test]
    fn rooms_are_limited_for_each_address_and_in_all() {
        let (mut rooms, now) = (Rooms::default(), Instant::now());
        let opened = [1, 2, 3, 4, 5].map(|host| {
            std::iter::from_fn(|| open(&mut rooms, &format!("192.0.2.{host}"), now).ok()).count()
        });
        assert_eq!(opened, [500, 500, 500, 500, 0]);
    }
}
