//! Plays challengers against the table, on every core.

use std::fs::File;
use std::io::Write;
use std::sync::Mutex;

use anyhow::{Context, Error, Result, ensure};
use contest::{Fault, Pace, Pairing, Record, SEEDS};
use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use serde::Serialize;

use super::entry::{Entry, hash};
use super::{Folder, Row, Standings};
use crate::run::duel::{Duel, Duels};

/// Is called after each game.
pub type Watcher<'a> = &'a (dyn Fn() + Sync);

/// Where a challenger ended up.
#[derive(Serialize)]
pub struct Arrival {
    /// From 1. None if it is out.
    pub place: Option<usize>,
    #[serde(flatten)]
    pub row: Row,
}

/// The one process that writes a contest's results.
pub struct Ranker<'a> {
    folder: &'a Folder,
    duels: Duels,
    _lock: File,
}

impl<'a> Ranker<'a> {
    pub fn new(folder: &'a Folder) -> Result<Self> {
        Ok(Self { folder, duels: Duels::default(), _lock: folder.lock_results()? })
    }

    /// Ranks the next challenger, if one waits. Results are saved after each opponent, and taken up from there.
    pub fn rank_next(&self, watcher: Watcher) -> Result<Option<Arrival>> {
        let Self { folder, duels, .. } = self;
        let standings = Standings::current(folder)?;
        let Some(entry) = standings.waiting().next().cloned() else { return Ok(None) };
        let (code, pace) = (folder.code(&entry)?, folder.settings.pace);
        let challenge = Challenge { folder, duels, name: &entry.name, code: &code, pace, watcher };
        let keep = |member: &Entry, records: &[Record]| {
            folder.write(&recording(member, &entry), &compress(records)?)
        };
        // A removal calls the challenge off, so that a bot that is gone takes no more time and pushes nobody out.
        let players = [&standings.ladder.members[..], std::slice::from_ref(&entry.name)].concat();
        let has_lost_a_player = || {
            let is_gone = |entry: &Entry| entry.removed && players.contains(&entry.name);
            folder.all_entries().is_ok_and(|entries| entries.iter().any(is_gone))
        };
        let save = |standings: &Standings| {
            ensure!(!has_lost_a_player(), "an entry was removed");
            standings.save(folder)
        };
        let played = challenge.play(standings, keep, save);
        match played.and_then(|(standings, arrival)| save(&standings).map(|()| arrival)) {
            Err(_) if has_lost_a_player() => self.rank_next(watcher),
            arrival => arrival.map(Some),
        }
    }
}

/// Where a bot would place, and the standings with it. Nothing is saved. `name` must be no entry's.
pub fn try_out(
    folder: &Folder,
    name: &str,
    code: &str,
    pace: Pace,
    watcher: Watcher,
) -> Result<(Standings, Arrival)> {
    let challenge = Challenge { folder, duels: &Duels::default(), name, code, pace, watcher };
    challenge.play(Standings::current(folder)?, |_, _| Ok(()), |_| Ok(()))
}

/// The file that holds the games of a pairing. The member is player 0 in the first, and the seats then alternate.
pub(super) fn recording(member: &Entry, challenger: &Entry) -> String {
    format!("games/{}/{}.json.gz", challenger.id(), member.id())
}

struct Challenge<'a> {
    folder: &'a Folder,
    duels: &'a Duels,
    name: &'a str,
    code: &'a str,
    pace: Pace,
    watcher: Watcher<'a>,
}

impl Challenge<'_> {
    /// Plays the members that are left. `keep` gets each one's games, and then `save` the standings.
    fn play(
        &self,
        standings: Standings,
        keep: impl Fn(&Entry, &[Record]) -> Result<()> + Sync,
        save: impl Fn(&Standings) -> Result<()> + Sync,
    ) -> Result<(Standings, Arrival)> {
        let member = |name: &String| standings.entry(name).cloned().context("a member has no entry");
        let members = standings.ladder.opponents(self.name).iter().map(member).collect::<Result<Vec<_>>>()?;
        let standings = Mutex::new(standings);
        let meet = |member: &Entry| -> Result<Option<Fault>> {
            let records = self.games(member)?;
            keep(member, &records)?;
            let mut pairing = Pairing::new(&member.name, self.name);
            records.iter().zip(0..).for_each(|(record, game)| pairing.count(record, game % 2));
            let mut standings = standings.lock().unwrap();
            standings.add(pairing);
            save(&standings).map(|()| hang(&records))
        };
        // A bot that never starts would otherwise hold up the queue for a second in each of 600 games.
        // So the best member, which is the least likely to fail first itself, is played ahead of the others.
        let (first, rest) = members.split_at(members.len().min(1));
        match first.first().map(meet).transpose()?.flatten() {
            Some(fault) => rest.iter().for_each(|member| {
                standings.lock().unwrap().add(Pairing::forfeited(&member.name, self.name, &fault));
            }),
            None => rest.par_iter().try_for_each(|member| meet(member).map(drop))?,
        }

        let mut standings = standings.into_inner().unwrap();
        let before = standings.row(self.name);
        standings.admit(self.name);
        let table = standings.table();
        let at = table.iter().position(|row| row.name == self.name);
        Ok((
            standings,
            Arrival { place: at.map(|at| at + 1), row: at.map_or(before, |at| table[at].clone()) },
        ))
    }

    /// The seeds follow from the code of both bots, so that nobody can write a bot for known starts.
    fn games(&self, member: &Entry) -> Result<Vec<Record>> {
        let code = self.folder.code(member)?;
        let first_seed = kit::Fnv::of(&format!("{}{}", member.hash, hash(self.code)));
        let play = |game: u32| {
            let bots = if game.is_multiple_of(2) { [&*code, self.code] } else { [self.code, &*code] };
            let record =
                self.duels.play(Duel { bots, seed: first_seed.wrapping_add(game / 2), pace: self.pace });
            (self.watcher)();
            record.map_err(Error::msg)
        };
        (0..2 * SEEDS).into_par_iter().map(play).collect()
    }
}

/// The challenger's first fault, if it ran out of time for its first move in every game. Any later move may
/// depend on what this opponent did, and so tells nothing of the others.
fn hang(records: &[Record]) -> Option<Fault> {
    let timeout = |(record, game): (&Record, usize)| {
        let seat = 1 - game % 2;
        record
            .fault
            .clone()
            .filter(|fault| fault.is_timeout() && fault.player == seat && record.turns[seat] == 0)
    };
    records.iter().zip(0..).map(timeout).collect::<Option<Vec<_>>>()?.into_iter().next()
}

fn compress(records: &[Record]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&serde_json::to_vec(records)?)?;
    Ok(encoder.finish()?)
}
