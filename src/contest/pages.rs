//! The Game, Upload and Top 30 pages, for the server and for a static site.

use std::sync::Arc;

use anyhow::Result;
use contest::{Pairing, SEEDS};
use serde_json::{Value, json};

use super::entry::Entry;
use super::rank::recording;
use super::{Folder, Row, Standings};
use crate::course::Project;
use crate::render::{Content, Theme};

/// Each page's address and title.
const GAME: (&str, &str) = ("index.html", "Game");
const UPLOAD: (&str, &str) = ("upload.html", "Upload");
const TOP: (&str, &str) = ("top.html", "Top 30 & Challengers");

/// The script of these pages, which a course does not need.
const SCRIPT: &str = "tickbook/contest-pages.js";

/// The parts of a course's page that they use too.
const PARTS: [&str; 2] = ["page", "contest"];

/// Makes a contest's pages from what its folder holds at the moment.
pub struct Pages {
    folder: Arc<Folder>,
    theme: Theme,
    /// Whether a server stands behind them, which takes uploads and has the recorded games.
    is_live: bool,
}

impl Pages {
    pub fn new(folder: Arc<Folder>, is_live: bool) -> Result<Self> {
        let theme = Project::open(&folder.path).and_then(|project| Theme::load(&project))?;
        Ok(Self { folder, theme, is_live })
    }

    /// Every file of the static site.
    pub fn files(&self) -> Result<Vec<(String, Content)>> {
        let standings = Standings::current(&self.folder)?;
        let pages = self.pages().map(|(address, _)| address.to_owned()).chain([SCRIPT.into()]);
        let mut files: Vec<_> = self.theme.files(&PARTS).collect();
        for address in pages.chain(playable(&standings).map(script_address)) {
            files.extend(self.make(&address, &standings)?.map(|content| (address, content)));
        }
        Ok(files)
    }

    /// What stands at an address, if anything.
    pub fn get(&self, address: &str) -> Result<Option<Content>> {
        match self.theme.files(&PARTS).find(|(known, _)| known == address) {
            Some((_, asset)) => Ok(Some(asset)),
            None => self.make(address, &Standings::current(&self.folder)?),
        }
    }

    fn pages(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        [Some(GAME), self.is_live.then_some(UPLOAD), Some(TOP)].into_iter().flatten()
    }

    fn make(&self, address: &str, standings: &Standings) -> Result<Option<Content>> {
        let text = if let Some(page) = self.pages().find(|(known, _)| *known == address) {
            self.page(page, standings)?
        } else if let Some(entry) = playable(standings).find(|entry| script_address(entry) == address) {
            // The code travels as a string, since only the sandbox may run it.
            format!("(window.tickbook ??= {{}})[{}] = {};\n", json!(address), json!(self.folder.code(entry)?))
        } else if address == SCRIPT {
            crate::bundled("contest-pages.js").into()
        } else {
            let mut recordings =
                standings.ladder.pairings.iter().filter_map(|pairing| self.recording(pairing, standings));
            return Ok(recordings
                .find(|known| known == address)
                .map(|file| Content::File(self.folder.path.join(file))));
        };
        Ok(Some(Content::Bytes(text.into_bytes().into())))
    }

    fn page(&self, (address, title): (&str, &str), standings: &Standings) -> Result<String> {
        let settings = &self.folder.settings;
        let link = |(url, title)| json!({ "url": url, "title": title, "current": url == address });
        let bot = |entry: &Entry| json!({ "name": entry.name, "address": script_address(entry) });
        let mut context = json!({
            "title": title,
            "site_title": settings.title,
            "tabs": self.pages().map(link).collect::<Vec<_>>(),
            "live": self.is_live,
            "pace": settings.pace,
            "bots": playable(standings).map(bot).collect::<Vec<_>>(),
        });
        if address == TOP.0 {
            let challenger = |entry: &Entry| json!(standings.row(&entry.name));
            context["table"] = standings.table().iter().map(|row| self.member(row, standings)).collect();
            context["challengers"] = standings.waiting().map(challenger).collect();
            context["out"] = standings.out.iter().rev().map(|row| json!(row)).collect();
            context["games"] = json!(standings.ladder.members.len() as u32 * 2 * SEEDS);
        }
        Ok(self.theme.render_standalone(&format!("contest/{address}"), &context)?)
    }

    /// A line of the table, with the bot's result against each other member.
    fn member(&self, row: &Row, standings: &Standings) -> Value {
        let result = |(pairing, side): (&Pairing, usize)| {
            json!({
                "opponent": pairing.bots[1 - side],
                "wins": pairing.wins[side],
                "losses": pairing.wins[1 - side],
                "bots": pairing.bots,
                "recording": self.is_live.then(|| self.recording(pairing, standings)).flatten(),
            })
        };
        let mut member = json!(row);
        member["results"] = standings.ladder.results(&row.name).map(result).collect();
        member
    }

    /// The address of a pairing's games, if they are on this computer.
    fn recording(
        &self,
        Pairing { bots: [member, challenger], .. }: &Pairing,
        standings: &Standings,
    ) -> Option<String> {
        let file = recording(standings.entry(member)?, standings.entry(challenger)?);
        self.folder.path.join(&file).is_file().then_some(file)
    }
}

/// The entries that the Game page offers: the table, then the challengers.
fn playable(standings: &Standings) -> impl Iterator<Item = &Entry> {
    let members = standings.ladder.table().into_iter().filter_map(|place| standings.entry(&place.name));
    members.chain(standings.waiting())
}

fn script_address(entry: &Entry) -> String {
    format!("bots/{}.js", entry.id())
}
