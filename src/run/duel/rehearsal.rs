//! A bot knows nothing but its seed and each `done`. So any engine can confirm a game one bot at a time: it
//! tells the bot the same again, in an ordinary job, and must get the same answers.

use std::sync::Arc;

use contest::{Record, SIZE, Setup};
use serde_json::json;

use crate::compile::{Artifact, Code, Module};

/// One bot's part in a recorded game.
pub struct Rehearsal {
    pub artifact: Arc<Artifact>,
    /// What the artifact prints in an engine in which the bot plays as it did in the record.
    pub expected: String,
}

impl Rehearsal {
    /// The part of `player`, whose code is `source`, in a game that was played in turns.
    pub fn new(record: &Record, player: usize, source: &str) -> Self {
        let (_, moves) = record.replay().expect("the referee's own record replays");
        let own = moves.into_iter().filter(|(made, _)| made.player == player);
        let (mut expected, mut told) = (String::new(), String::from("-"));
        for (made, done) in own {
            expected.push(char::from(b'0' + made.direction as u8));
            told.push(if done { '1' } else { '0' });
        }
        match record.fault.as_ref().filter(|fault| fault.player == player) {
            Some(fault) => expected += &fault.reason,
            None => drop(told.pop()),
        }
        let bot = Module::generated("bot", source.into());
        let args = json!([bot, Setup::new(record.seed, SIZE).seeds[player], told]);
        let mut entry = (*Module::generated(
            "generated",
            format!("{}\nbot.rehearse(...{args});", crate::bundled("bot.js")),
        ))
        .clone();
        // The lock knows a program by its source, which must not change with tickbook.
        entry.source = Code::generated(json!([source, record.seed, player, told]).to_string());
        // Nothing imports the bot. It is among the modules so that the runtime knows what it uses.
        Self {
            artifact: Arc::new(Artifact { modules: vec![bot], ..Artifact::of(Arc::new(entry)) }),
            expected,
        }
    }
}
