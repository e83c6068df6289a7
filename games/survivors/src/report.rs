//! What a run tells the outside: plain data that shares nothing with its state.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::{
    Hero, Outcome, Point, Status, Upgrade, World,
    content::{HEROES, PASSIVES, RATE, WEAPONS},
    xp_needed,
};

/// Something that happened in a step.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    Left { slot: usize },
    Picked { slot: usize, upgrade: Upgrade },
    Hurt { slot: usize, damage: i32 },
    Down { slot: usize },
    LevelUp { slot: usize, offer: u32, choices: Vec<Upgrade> },
    RunEnded { outcome: Outcome, summaries: Vec<RunSummary> },
}

/// The team's numbers, and each hero's by slot.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct HudSample {
    pub clock: u32,
    pub kills: u32,
    pub level: u32,
    pub xp: u32,
    pub xp_needed: u32,
    pub offer_seq: u32,
    pub frozen: bool,
    pub paused: bool,
    /// The slots that hold the run up, with an open offer or a pause.
    pub waiting_for: Vec<usize>,
    pub heroes: Vec<HeroHud>,
}

/// One hero's numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct HeroHud {
    pub id: &'static str,
    pub status: Status,
    #[serde(flatten)]
    pub at: Point,
    pub hp: i32,
    pub max_hp: i32,
    /// Levels by id, in the order that they were taken.
    pub weapons: Map<String, Value>,
    /// Levels by id, of those that it has.
    pub passives: Map<String, Value>,
    pub offer: Vec<Upgrade>,
    pub paused: bool,
}

/// How the run went for one hero.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RunSummary {
    pub seconds: u32,
    pub level: u32,
    pub kills: u32,
    pub hero: HeroHud,
}

/// How one player's screen shows the heroes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    /// The middle of the screen.
    pub camera: Point,
    /// By slot: whether the hero is drawn grey and lying down.
    pub greyed: Vec<bool>,
}

impl Hero {
    fn hud(&self) -> HeroHud {
        let passives = PASSIVES.iter().zip(self.passives).filter(|&(_, level)| level > 0);
        HeroHud {
            id: HEROES[self.kind].id,
            status: self.status,
            at: self.at,
            hp: self.hp,
            max_hp: self.stats().max_hp,
            weapons: self
                .weapons
                .iter()
                .map(|held| (WEAPONS[held.kind].id.into(), held.level.into()))
                .collect(),
            passives: passives.map(|(&id, level)| (id.into(), level.into())).collect(),
            offer: self.offer.clone(),
            paused: self.paused,
        }
    }
}

impl World {
    /// What a HUD shows now.
    pub fn hud(&self) -> HudSample {
        let holds_up = |&slot: &usize| self.heroes[slot].paused || !self.heroes[slot].offer.is_empty();
        HudSample {
            clock: self.clock,
            kills: self.kills,
            level: self.level,
            xp: self.xp,
            xp_needed: xp_needed(self.level),
            offer_seq: self.offer_seq,
            frozen: self.is_frozen(),
            paused: self.is_paused(),
            waiting_for: (0..self.heroes.len()).filter(holds_up).collect(),
            heroes: self.heroes.iter().map(Hero::hud).collect(),
        }
    }

    /// The view that follows the local hero, or slot 0. A lone hero is never greyed.
    pub fn view(&self, local_hero: Option<usize>) -> View {
        View {
            camera: self.heroes[local_hero.unwrap_or(0)].at,
            greyed: self.heroes.iter().map(|hero| self.is_coop() && hero.status == Status::Down).collect(),
        }
    }

    pub(crate) fn summaries(&self) -> Vec<RunSummary> {
        let (seconds, level, kills) = (self.clock / RATE, self.level, self.kills);
        self.heroes.iter().map(|hero| RunSummary { seconds, level, kills, hero: hero.hud() }).collect()
    }
}
