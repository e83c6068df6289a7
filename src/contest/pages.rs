//! The Game, Upload and Top 30 pages, for the server and for a static site.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use contest::Pairing;
use serde_json::{Value, json};

use super::entry::Entry;
use super::rank::recording;
use super::words::Words;
use super::{Folder, Row, Standings, top};
use crate::course::Project;
use crate::render::{Content, Theme};

/// Each page's address, and the phrase that is its title.
const GAME: (&str, &str) = ("index.html", "contest_game");
const UPLOAD: (&str, &str) = ("upload.html", "contest_upload");
const TOP: (&str, &str) = ("top.html", "contest_top_page");

/// The script of these pages, which a course does not need.
const SCRIPT: &str = "tickbook/contest-pages.js";

/// The parts of a course's page that they use too.
const PARTS: [&str; 2] = ["page", "contest"];

/// Makes a contest's pages from what its folder holds at the moment.
pub struct Pages {
    pub(super) folder: Arc<Folder>,
    pub(super) words: Words,
    theme: Theme,
    /// Whether a server stands behind them, which takes uploads.
    is_live: bool,
    is_stalled: AtomicBool,
}

impl Pages {
    pub fn new(folder: Arc<Folder>, is_live: bool) -> Result<Self> {
        let theme = Project::open(&folder.path).and_then(|project| Theme::load(&project))?;
        let words = Words::new(&theme, &folder.settings.language);
        Ok(Self { folder, words, theme, is_live, is_stalled: false.into() })
    }

    /// Says whether an error keeps the challengers from being ranked, so that they are told.
    pub fn set_stalled(&self, is_stalled: bool) {
        self.is_stalled.store(is_stalled, Ordering::Relaxed);
    }

    pub(super) fn is_stalled(&self) -> bool {
        self.is_stalled.load(Ordering::Relaxed)
    }

    /// Every file of the static site.
    pub fn files(&self) -> Result<Vec<(String, Content)>> {
        let standings = Standings::current(&self.folder)?;
        let pages = self.pages().map(|(address, _)| address.to_owned()).chain([SCRIPT.into()]);
        let replays = recorded(&standings).map(|(_, file)| replay_address(&file));
        let mut files: Vec<_> = self.theme.files(&PARTS).collect();
        for address in pages.chain(playable(&standings).map(bot_address)).chain(replays) {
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
        // Data travels in scripts, since a page that is opened from the disk can load nothing else.
        let script = |value: Value| format!("(window.tickbook ??= {{}})[{}] = {value};\n", json!(address));
        let text = if let Some(page) = self.pages().find(|(known, _)| *known == address) {
            self.page(page, standings)?
        } else if address == SCRIPT {
            crate::bundled("contest-pages.js").into()
        } else if let Some(entry) = playable(standings).find(|entry| bot_address(entry) == address) {
            script(self.folder.code(entry)?.into())
        } else if let Some((pairing, file)) =
            recorded(standings).find(|(_, file)| replay_address(file) == address)
        {
            let games = self.folder.read(&file)?.map(|gzipped| BASE64_STANDARD.encode(gzipped));
            script(json!({ "pairing": pairing, "games": games }))
        } else {
            let path = recorded(standings)
                .find(|(_, file)| file == address)
                .map(|(_, file)| self.folder.path.join(file));
            return Ok(path.filter(|path| path.is_file()).map(Content::File));
        };
        Ok(Some(Content::Bytes(text.into_bytes().into())))
    }

    fn page(&self, (address, title): (&str, &str), standings: &Standings) -> Result<String> {
        let (settings, words) = (&self.folder.settings, &self.words);
        let link =
            |(url, title)| json!({ "url": url, "title": words.say(title, &[]), "current": url == address });
        let bot = |entry: &Entry| json!({ "name": entry.name, "address": bot_address(entry) });
        let fallen = |row: &Row| json!({ "name": row.name, "remark": words.remark(row) });
        let mut context = if address == TOP.0 { top::context(standings, words) } else { json!({}) };
        context["title"] = words.say(title, &[]).into();
        context["site_title"] = settings.title.as_str().into();
        context["tabs"] = self.pages().map(link).collect();
        context["live"] = self.is_live.into();
        context["stalled"] = self.is_stalled().into();
        context["pace"] = json!(settings.pace);
        context["bots"] = playable(standings).map(bot).collect();
        context["fallen"] = standings.out.iter().map(fallen).collect();
        Ok(self.theme.render_standalone(&format!("contest/{address}"), &settings.language, &context)?)
    }
}

/// The entries that the Game page offers: the table, then the challengers.
fn playable(standings: &Standings) -> impl Iterator<Item = &Entry> {
    let members = standings.ladder.table().into_iter().filter_map(|place| standings.entry(&place.name));
    members.chain(standings.waiting())
}

/// Each pairing, with the file that has its games if they were played and kept.
fn recorded(standings: &Standings) -> impl Iterator<Item = (&Pairing, String)> {
    standings.ladder.pairings.iter().filter_map(|pairing| {
        Some((pairing, recording(standings.entry(&pairing.bots[0])?, standings.entry(&pairing.bots[1])?)))
    })
}

fn bot_address(entry: &Entry) -> String {
    format!("bots/{}.js", entry.id())
}

fn replay_address(recording: &str) -> String {
    recording.replace(".json.gz", ".js")
}
