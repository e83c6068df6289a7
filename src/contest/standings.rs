//! `standings.json`, which holds every result. It is replaced whole, so no interruption can count a game twice.

use anyhow::Result;
use contest::{Fault, Ladder, Pairing, Place, SEEDS};
use serde::{Deserialize, Serialize};

use super::Folder;
use super::entry::Entry;

const FILE: &str = "standings.json";

/// Who is in the table, who is out, and who waits.
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Standings {
    pub(super) ladder: Ladder,
    /// The bots that fell off the table, as they stood then, the latest last.
    pub out: Vec<Row>,
    /// Those that have not been removed, in the order of their uploads.
    #[serde(skip)]
    pub(super) entries: Vec<Entry>,
}

/// How a bot has done against the members.
#[derive(Clone, Deserialize, Serialize)]
pub struct Row {
    pub name: String,
    pub author: String,
    /// The opponents that it leads.
    pub points: usize,
    pub games: u32,
    pub wins: u32,
    /// The average of the games without a disqualification, or 0 if there are none.
    pub fields: u32,
    /// The games that it lost by disqualification, and why it lost the first.
    pub disqualified: u32,
    pub reason: Option<String>,
    /// Whether it is out for passing a limit against the sparring bot too. `reason` then says which.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub expelled: bool,
}

impl Standings {
    /// The standings without the entries that have been removed.
    pub fn current(folder: &Folder) -> Result<Self> {
        let mut standings = Self::load(folder)?;
        let is_gone = |name: &&str| standings.entry(name).is_none();
        for name in standings.names().filter(is_gone).map(str::to_owned).collect::<Vec<_>>() {
            standings.ladder.remove(&name);
            standings.out.retain(|row| row.name != name);
        }
        Ok(standings)
    }

    /// The standings as they were saved. Entries are read second, so that none is older than its results.
    pub(super) fn load(folder: &Folder) -> Result<Self> {
        let saved: Self = folder.read_json(FILE)?.unwrap_or_default();
        Ok(Self {
            entries: folder.all_entries()?.into_iter().filter(|entry| !entry.removed).collect(),
            ..saved
        })
    }

    pub(super) fn save(&self, folder: &Folder) -> Result<()> {
        folder.write_json(FILE, self)
    }

    /// The members, best first.
    pub fn table(&self) -> Vec<Row> {
        self.ladder.table().iter().map(|Place { name, .. }| self.row(name)).collect()
    }

    /// The challengers, next first.
    pub fn waiting(&self) -> impl Iterator<Item = &Entry> {
        let is_out = |name: &str| self.out.iter().any(|row| row.name == name);
        self.entries
            .iter()
            .filter(move |entry| !self.ladder.members.contains(&entry.name) && !is_out(&entry.name))
    }

    /// How many games the challengers have ahead of them.
    pub fn games_left(&self) -> usize {
        let members = self.ladder.members.len();
        let opponents = |(ahead, entry): (usize, &Entry)| {
            (members + ahead)
                .min(contest::TABLE_SIZE)
                .saturating_sub(self.ladder.results(&entry.name).count())
        };
        self.waiting().enumerate().map(opponents).sum::<usize>() * 2 * SEEDS as usize
    }

    /// Every name that has a result, some of them more than once.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let paired = self.ladder.pairings.iter().flat_map(|pairing| &pairing.bots);
        self.ladder
            .members
            .iter()
            .chain(paired)
            .chain(self.out.iter().map(|row| &row.name))
            .map(String::as_str)
    }

    pub(super) fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    pub(super) fn row(&self, name: &str) -> Row {
        let results: Vec<_> = self.ladder.results(name).collect();
        let sum = |part: fn(&Pairing) -> [u32; 2]| {
            results.iter().map(|(pairing, side)| part(pairing)[*side]).sum::<u32>()
        };
        let games = results.len() as u32 * 2 * SEEDS;
        let finished = games.saturating_sub(sum(|pairing| [pairing.disqualified.iter().sum(); 2]));
        Row {
            name: name.into(),
            author: self.entry(name).map(|entry| entry.author.clone()).unwrap_or_default(),
            points: self.ladder.points(name),
            games,
            wins: sum(|pairing| pairing.wins),
            fields: (sum(|pairing| pairing.fields) + finished / 2) / finished.max(1),
            disqualified: sum(|pairing| pairing.disqualified),
            reason: results.iter().find_map(|(pairing, side)| pairing.reasons[*side].clone()),
            expelled: false,
        }
    }

    /// Adds a pairing. They are kept in one order, whichever was finished first.
    pub(super) fn add(&mut self, pairing: Pairing) {
        let Ladder { members, pairings } = &mut self.ladder;
        pairings.push(pairing);
        let rank = |name: &String| members.iter().position(|member| member == name).unwrap_or(members.len());
        pairings.sort_by_cached_key(|Pairing { bots: [member, challenger], .. }| {
            (rank(challenger), rank(member))
        });
    }

    /// Puts a member or a challenger out for a fault, and gives its last line.
    pub(super) fn expel(&mut self, name: &str, fault: &Fault) -> Row {
        // How far a challenger had come depends on the number of cores, so that is not kept.
        if !self.ladder.members.iter().any(|member| member == name) {
            self.ladder.remove(name);
        }
        let row = Row { reason: Some(fault.to_string()), expelled: true, ..self.row(name) };
        self.ladder.remove(name);
        self.out.push(row.clone());
        row
    }

    /// Puts a challenger that has played every member in the table, and the last of 31 out.
    pub(super) fn admit(&mut self, name: &str) {
        if let Some(last) = self.ladder.admit(name) {
            self.out.push(self.row(&last.name));
            self.ladder.remove(&last.name);
        }
    }
}
