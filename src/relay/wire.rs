//! What a browser and the relay say to each other, all in text frames.
//!
//! A frame that starts with `{` is JSON, for or from the relay itself. Any other is a member's ID, a space and a
//! message. A browser names the receiver there, and the relay puts the sender in its place.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::limits::{GAME_CHARS, NAME_CHARS};
use crate::label::is_label;

/// What a browser asks of the relay. Its first frame is one of the first three.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(rename = "RoomRequest")]
pub enum Request {
    Open { game: String, name: String },
    Join { game: String, name: String, code: String },
    Resume { code: String, key: String },
    Rename { name: String },
}

/// What the relay tells a browser.
#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(rename = "RoomNews")]
pub enum News<'a> {
    /// `key` is the secret with which this member can resume.
    Welcome {
        code: &'a str,
        id: u32,
        key: &'a str,
    },
    Members {
        members: Vec<Member<'a>>,
    },
    /// Comes every second, so that a browser notices a dead connection.
    Beat,
    /// The last frame of a connection.
    Refused {
        reason: Refusal,
    },
}

/// A member of a room. The host's ID is 0, and no ID is given twice.
#[derive(Serialize, TS)]
#[ts(rename = "RoomMember")]
pub struct Member<'a> {
    pub id: u32,
    /// May be empty.
    pub name: &'a str,
    /// Whether its connection is down.
    pub away: bool,
}

/// Why a browser is not let into a room, or is no longer in one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "RoomRefusal")]
pub enum Refusal {
    NoRoom,
    OtherGame,
    RoomFull,
    RelayFull,
    TooManyAttempts,
    TooLarge,
    TooFast,
    BadName,
    BadMessage,
    SeatLost,
    HostLeft,
    Idle,
}

pub enum Frame<'a> {
    Request(Request),
    Message { to: u32, text: &'a str },
}

impl<'a> Frame<'a> {
    pub fn parse(frame: &'a str) -> Result<Self, Refusal> {
        if !frame.starts_with('{') {
            let (to, text) = frame.split_once(' ').ok_or(Refusal::BadMessage)?;
            return Ok(Self::Message { to: to.parse().map_err(|_| Refusal::BadMessage)?, text });
        }
        let request = serde_json::from_str(frame).map_err(|_| Refusal::BadMessage)?;
        let (game, name) = match &request {
            Request::Open { game, name } | Request::Join { game, name, .. } => (&**game, &**name),
            Request::Rename { name } => ("", &**name),
            Request::Resume { .. } => ("", ""),
        };
        let are_labels = is_label(game, GAME_CHARS) && is_label(name, NAME_CHARS);
        are_labels.then_some(Self::Request(request)).ok_or(Refusal::BadName)
    }
}

impl News<'_> {
    pub fn frame(&self) -> String {
        serde_json::to_string(self).expect("news is JSON")
    }
}
