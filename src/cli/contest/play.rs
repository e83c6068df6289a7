//! `tickbook contest play`

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use contest::{Pace, Record, SEEDS};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::report::{announce, print_series, print_table};
use crate::cli::print::{self, Progress};
use crate::contest::{Folder, Standings, name_of, read_bot, try_out};
use crate::run::duel::{Duel, Duels};

const EXAMPLES: &str = "\
Examples:
  tickbook contest play mine.js yours.js --games 200 --pace alternate
  tickbook contest play mine.js --against-top";

/// Play two bots against each other, or one against the Top 30
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// A bot's file
    bot: PathBuf,
    /// Its opponent's
    #[arg(required_unless_present = "against_top")]
    opponent: Option<PathBuf>,
    /// Show where the bot would place in the Top 30, and save nothing
    #[arg(long, conflicts_with_all = ["opponent", "games", "seed", "record"])]
    against_top: bool,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 2 * SEEDS, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    games: u32,
    /// The seed of the first game; each later one has the next
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
    /// In a race the faster bot gets more moves; alternate can be reproduced [default: race, or the contest's]
    #[arg(long, value_parser = PossibleValuesParser::new(["race", "alternate"]).try_map(|name| serde_json::from_value::<Pace>(name.into())))]
    pace: Option<Pace>,
    /// How the result is written
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Also write every move to this file, which the Game page can replay
    #[arg(long, value_name = "FILE.json")]
    record: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

impl Play {
    pub fn run(&self, dir: &Path) -> Result<()> {
        match &self.opponent {
            Some(opponent) => self.play([&self.bot, opponent]),
            None => self.try_out(&Folder::open(dir)?),
        }
    }

    fn play(&self, files: [&Path; 2]) -> Result<()> {
        let (first, second) = (read_bot(files[0])?, read_bot(files[1])?);
        let unwritable = |file: &Path| format!("cannot write `{}`", file.display());
        if let Some(file) = &self.record {
            // A bad path is found before the games are played, and an earlier recording stays until they have been.
            File::options().create(true).append(true).open(file).with_context(|| unwritable(file))?;
        }
        let (duels, pace) = (Duels::default(), self.pace.unwrap_or_default());
        let progress = Progress::new(self.games as usize, "games");
        let play = |game| {
            let record =
                duels.play(Duel { bots: [&first, &second], seed: self.seed.wrapping_add(game), pace });
            progress.step();
            record.map_err(Error::msg)
        };
        let records = (0..self.games).into_par_iter().map(play).collect::<Result<Vec<_>>>()?;
        drop(progress);
        if let Some(file) = &self.record {
            std::fs::write(file, serde_json::to_vec(&records)?).with_context(|| unwritable(file))?;
        }
        let names = files.map(name_of);
        match self.format {
            Format::Human => print_series(&names, &records),
            Format::Json => {
                let games: Vec<_> = records.iter().map(summary).collect();
                print::out(&format!("{:#}\n", json!({ "bots": names, "pace": pace, "games": games })));
            }
        }
        Ok(())
    }

    fn try_out(&self, folder: &Folder) -> Result<()> {
        // No entry's name has a space.
        let (name, code) = (format!("{} (local)", name_of(&self.bot)), read_bot(&self.bot)?);
        let progress = Progress::new(Standings::current(folder)?.table().len() * 2 * SEEDS as usize, "games");
        let pace = self.pace.unwrap_or(folder.settings.pace);
        let (standings, arrival) = try_out(folder, &name, &code, pace, &|| progress.step())?;
        drop(progress);
        match self.format {
            Format::Human => {
                print_table(&standings.table());
                announce(&arrival);
            }
            Format::Json => {
                let mut result = json!(arrival);
                result["table"] = json!(standings.table());
                print::out(&format!("{result:#}\n"));
            }
        }
        Ok(())
    }
}

fn summary(record: &Record) -> Value {
    let Record { seed, fields, turns, fault, .. } = record;
    json!({ "fields": fields, "winner": record.winner(), "seed": seed, "moves": turns, "disqualified": fault })
}
