//! The Top 30.

use serde::{Deserialize, Serialize};

use crate::{Fault, Record};

/// How many bots the table keeps.
pub const TABLE_SIZE: usize = 30;

/// Two bots play this many seeds, each from both seats.
pub const SEEDS: u32 = 10;

/// The games between two bots, summed up. Every pair in it has the earlier upload first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    pub bots: [String; 2],
    pub wins: [u32; 2],
    /// How many of the earlier upload's wins were drawn games.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub draws: u32,
    /// Over the games that were played to their end.
    pub fields: [u32; 2],
    /// How many games each lost by disqualification.
    pub disqualified: [u32; 2],
    /// Why, the first time.
    pub reasons: [Option<String>; 2],
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Pairing {
    /// Two bots that have not played yet.
    pub fn new(member: &str, challenger: &str) -> Self {
        Self { bots: [member.into(), challenger.into()], ..Self::default() }
    }

    /// Counts a game in which the earlier upload had that seat. It wins a tie.
    pub fn count(&mut self, record: &Record, seat: usize) {
        self.wins[record.winner().map_or(0, |winner| winner ^ seat)] += 1;
        self.draws += u32::from(record.winner().is_none());
        if let Some(fault @ Fault { player, .. }) = &record.fault {
            self.disqualified[player ^ seat] += 1;
            self.reasons[player ^ seat].get_or_insert_with(|| fault.to_string());
        } else {
            self.fields = [0, 1].map(|bot| self.fields[bot] + record.fields[bot ^ seat]);
        }
    }

    /// Which of the two a bot is, if either.
    pub fn side(&self, name: &str) -> Option<usize> {
        self.bots.iter().position(|bot| bot == name)
    }
}

/// A line of the table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Place {
    pub name: String,
    /// The opponents that it leads.
    pub points: usize,
}

/// The members, and their games against each other and against the challenger of the moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ladder {
    /// In the order of their uploads.
    pub members: Vec<String>,
    pub pairings: Vec<Pairing>,
}

impl Ladder {
    /// The members that a challenger has yet to play, best first.
    pub fn opponents(&self, challenger: &str) -> Vec<String> {
        let has_played =
            |member: &str| self.pairings.iter().any(|pairing| pairing.bots == [member, challenger]);
        self.table().into_iter().map(|place| place.name).filter(|member| !has_played(member)).collect()
    }

    /// Makes a member of a challenger that has played them all. Gives the bot that no longer fits, if any.
    /// That one stays in the table, in last place, until it is removed.
    pub fn admit(&mut self, challenger: &str) -> Option<Place> {
        self.members.push(challenger.into());
        self.table().into_iter().nth(TABLE_SIZE)
    }

    /// Forgets a bot and its games.
    pub fn remove(&mut self, name: &str) {
        self.members.retain(|member| member != name);
        self.pairings.retain(|pairing| pairing.side(name).is_none());
    }

    /// The members, best first. Equal points go to the earlier upload.
    pub fn table(&self) -> Vec<Place> {
        let place = |name: &String| Place { name: name.clone(), points: self.points(name) };
        let mut table: Vec<_> = self.members.iter().map(place).collect();
        table.sort_by_key(|place| std::cmp::Reverse(place.points));
        table
    }

    /// How many members a bot leads.
    pub fn points(&self, name: &str) -> usize {
        self.results(name).filter(|(pairing, side)| pairing.wins[*side] > pairing.wins[1 - side]).count()
    }

    /// A bot's pairings with members, each with the side that it is on.
    pub fn results<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (&'a Pairing, usize)> {
        let own = self.pairings.iter().filter_map(move |pairing| Some((pairing, pairing.side(name)?)));
        own.filter(|(pairing, side)| self.members.contains(&pairing.bots[1 - side]))
    }
}
