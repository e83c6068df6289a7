//! Level-ups, offers and picks.

use serde::{Serialize, Serializer};

use crate::{
    Event, Hero, Weapon, World,
    content::{HEAL, MAX_WEAPONS, PASSIVE_LEVELS, PASSIVES, WEAPON_LEVELS, WEAPONS},
};

/// The most choices in an offer.
const CHOICES: usize = 3;

/// The highest level whose cost can be worked out. All the XP in a run falls far short of it.
pub const MAX_LEVEL: u32 = 50;

/// One choice in an offer. In JSON it is its id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Upgrade {
    /// A new weapon or its next level, as an index into `WEAPONS`.
    Weapon(usize),
    /// A passive's next level, as an index into `PASSIVES`.
    Passive(usize),
    Heal,
}

impl Upgrade {
    /// Its name in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Weapon(kind) => WEAPONS[kind].id,
            Self::Passive(kind) => PASSIVES[kind],
            Self::Heal => "heal",
        }
    }

    /// Its number in a hash: the weapons, then the passives, then the heal.
    pub fn number(self) -> usize {
        match self {
            Self::Weapon(kind) => kind,
            Self::Passive(kind) => WEAPONS.len() + kind,
            Self::Heal => WEAPONS.len() + PASSIVES.len(),
        }
    }
}

impl Serialize for Upgrade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

/// The XP that takes the team from a level to the next: `ceil(5 * 1.25^(level - 1))`, in whole numbers.
pub fn xp_needed(level: u32) -> u32 {
    5u128.pow(level).div_ceil(4u128.pow(level - 1)) as u32
}

impl Hero {
    /// The upgrades that it could still take, in the order of their numbers.
    fn candidates(&self) -> Vec<Upgrade> {
        let can_take = |&kind: &usize| match self.weapons.iter().find(|weapon| weapon.kind == kind) {
            Some(weapon) => weapon.level < WEAPON_LEVELS,
            None => self.weapons.len() < MAX_WEAPONS,
        };
        let weapons = (0..WEAPONS.len()).filter(can_take).map(Upgrade::Weapon);
        let passives = (0..PASSIVES.len()).filter(|&kind| self.passives[kind] < PASSIVE_LEVELS);
        weapons.chain(passives.map(Upgrade::Passive)).collect()
    }

    fn apply(&mut self, upgrade: Upgrade) {
        let max_hp = self.stats().max_hp;
        match upgrade {
            Upgrade::Weapon(kind) => match self.weapons.iter_mut().find(|weapon| weapon.kind == kind) {
                Some(weapon) => weapon.level += 1,
                None => self.weapons.push(Weapon { kind, level: 1, cooldown: 0 }),
            },
            Upgrade::Passive(kind) => self.passives[kind] += 1,
            Upgrade::Heal => self.heal(HEAL),
        }
        self.heal(self.stats().max_hp - max_hp);
    }
}

impl World {
    /// Takes one level if the XP covers it. Further levels wait in the XP for the next step that runs.
    pub(crate) fn level_up(&mut self) {
        let Some(rest) = self.xp.checked_sub(xp_needed(self.level)) else { return };
        self.xp = rest;
        self.level += 1;
        self.offer_seq += 1;
        for (slot, _) in self.playing() {
            let mut candidates = self.heroes[slot].candidates();
            let mut choices: Vec<_> = (0..CHOICES).filter_map(|_| self.rng.take(&mut candidates)).collect();
            if choices.is_empty() {
                choices.push(Upgrade::Heal);
            }
            self.heroes[slot].offer = choices.clone();
            self.events.push(Event::LevelUp { slot, offer: self.offer_seq, choices });
        }
    }

    /// Takes a choice from a hero's open offer, at once. With no such choice it does nothing.
    pub fn choose_upgrade(&mut self, slot: usize, index: i32) {
        if let Some(hero) = self.heroes.get_mut(slot)
            && let Some(&upgrade) = usize::try_from(index).ok().and_then(|index| hero.offer.get(index))
        {
            hero.offer.clear();
            hero.apply(upgrade);
            self.events.push(Event::Picked { slot, upgrade });
        }
    }
}
