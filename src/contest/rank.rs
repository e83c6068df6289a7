//! Plays challengers against the table, on every core.

use std::fs::File;
use std::io::Write;
use std::sync::Mutex;

use anyhow::{Context, Error, Result, ensure};
use contest::{Pace, Pairing, Record, SEEDS};
use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use serde::Serialize;

use super::entry::{Entry, hash};
use super::sparring::Sparring;
use super::{Folder, Row, Standings};
use crate::run::duel::{Duel, Duels};

/// Is called after each game.
pub type Watcher<'a> = &'a (dyn Fn() + Sync);

/// Where a challenger ended up, or a member that its games have put out.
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
    sparring: Sparring,
    _lock: File,
}

impl<'a> Ranker<'a> {
    pub fn new(folder: &'a Folder) -> Result<Self> {
        Ok(Self {
            folder,
            duels: Duels::default(),
            sparring: Sparring::default(),
            _lock: folder.lock_results()?,
        })
    }

    /// Ranks the next challenger, if one waits. Results are saved after each opponent, and taken up from there.
    /// So if a member is put out, that is given first, and the next call goes on with the same challenger.
    pub fn rank_next(&self, watcher: Watcher) -> Result<Option<Arrival>> {
        let Self { folder, duels, sparring, .. } = self;
        let standings = Standings::current(folder)?;
        let Some(entry) = standings.waiting().next().cloned() else { return Ok(None) };
        let (code, pace) = (folder.code(&entry)?, folder.settings.pace);
        let challenge = Challenge { folder, duels, sparring, name: &entry.name, code: &code, pace, watcher };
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
    let (duels, sparring) = (&Duels::default(), &Sparring::default());
    let challenge = Challenge { folder, duels, sparring, name, code, pace, watcher };
    let mut standings = Standings::current(folder)?;
    loop {
        let arrival;
        (standings, arrival) = challenge.play(standings, |_, _| Ok(()), |_| Ok(()))?;
        if arrival.row.name == name {
            return Ok((standings, arrival));
        }
    }
}

/// The file that holds the games of a pairing. The member is player 0 in the first, and the seats then alternate.
pub(super) fn recording(member: &Entry, challenger: &Entry) -> String {
    format!("games/{}/{}.json.gz", challenger.id(), member.id())
}

/// Why a challenge breaks off.
enum Interruption {
    /// This bot passed a limit, and has to spar before anyone plays it again.
    Suspect {
        name: String,
        code: String,
    },
    Failed(Error),
}

impl From<Error> for Interruption {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

struct Challenge<'a> {
    folder: &'a Folder,
    duels: &'a Duels,
    sparring: &'a Sparring,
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
        let mut standings = Mutex::new(standings);
        loop {
            let (name, code) = match self.meet_the_rest(&standings, &keep, &save) {
                Ok(()) => break,
                Err(Interruption::Failed(error)) => return Err(error),
                Err(Interruption::Suspect { name, code }) => (name, code),
            };
            if let Some(fault) = self.sparring.test(self.duels, &code, self.pace)? {
                let row = standings.get_mut().unwrap().expel(&name, &fault);
                return Ok((standings.into_inner().unwrap(), Arrival { place: None, row }));
            }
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

    fn meet_the_rest(
        &self,
        standings: &Mutex<Standings>,
        keep: &(impl Fn(&Entry, &[Record]) -> Result<()> + Sync),
        save: &(impl Fn(&Standings) -> Result<()> + Sync),
    ) -> Result<(), Interruption> {
        let members = {
            let standings = standings.lock().unwrap();
            let member = |name: &String| standings.entry(name).cloned().context("a member has no entry");
            standings.ladder.opponents(self.name).iter().map(member).collect::<Result<Vec<_>>>()?
        };
        members.par_iter().try_for_each(|member| {
            let records = self.games(member)?;
            keep(member, &records)?;
            let mut pairing = Pairing::new(&member.name, self.name);
            records.iter().zip(0..).for_each(|(record, game)| pairing.count(record, game % 2));
            let mut standings = standings.lock().unwrap();
            standings.add(pairing);
            Ok(save(&standings)?)
        })
    }

    /// The seeds follow from the code of both bots, so that nobody can write a bot for known starts.
    fn games(&self, member: &Entry) -> Result<Vec<Record>, Interruption> {
        let code = self.folder.code(member)?;
        let first_seed = kit::Fnv::of(&format!("{}{}", member.hash, hash(self.code)));
        let play = |game: u32| {
            let mut seats = [(&*member.name, &*code), (self.name, self.code)];
            seats.rotate_left(game as usize % 2);
            let (bots, seed) = (seats.map(|(_, code)| code), first_seed.wrapping_add(game / 2));
            let record = self.duels.play(Duel { bots, seed, pace: self.pace }).map_err(Error::msg)?;
            (self.watcher)();
            let culprit =
                record.fault.as_ref().filter(|fault| fault.is_limit()).map(|fault| seats[fault.player]);
            match culprit.filter(|(_, code)| !self.sparring.has_cleared(code)) {
                Some((name, code)) => Err(Interruption::Suspect { name: name.into(), code: code.into() }),
                None => Ok(record),
            }
        };
        (0..2 * SEEDS).into_par_iter().map(play).collect()
    }
}

fn compress(records: &[Record]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&serde_json::to_vec(records)?)?;
    Ok(encoder.finish()?)
}
