//! The messages between peers, and the codec for them and for inputs.

use kit::PlayerInputs;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Setup, Status};

/// The most items of one list in one message.
pub const MAX_BATCH: usize = 64;
/// The largest message that is read. A full batch of steps takes under half of it.
pub const MAX_BYTES: usize = 65_536;

/// A peer, as the transport numbers it.
pub type Address = usize;

/// The host's address.
pub const HOST: Address = 0;

/// A message, and the peer at the other end.
#[derive(Clone, Debug, PartialEq)]
pub struct Packet {
    pub peer: Address,
    pub bytes: Vec<u8>,
}

/// What a guest tells the host.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ToHost {
    /// Asks for a seat. `picks` counts changes of hero, so that a late message cannot undo one.
    Join {
        content: u32,
        hero: String,
        picks: u32,
    },
    /// Its inputs and hashes, and how many confirmed steps it has.
    Play {
        inputs: Batch<Value>,
        hashes: Batch<u32>,
        steps: usize,
    },
    Goodbye,
}

/// What the host tells a guest.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ToGuest<I: Default> {
    /// The guest's seat, and the heroes by slot.
    Room {
        slot: usize,
        hero_ids: Vec<String>,
    },
    Start {
        slot: usize,
        setup: Setup,
    },
    /// Confirmed steps, how many of the guest's inputs and hashes have arrived, and the slots that are late.
    Play {
        steps: Batch<PlayerInputs<I>>,
        inputs: usize,
        hashes: usize,
        late: Vec<usize>,
    },
    /// The status that the guest ends in.
    Stop(Status),
}

/// The part of a growing list that the other side has not acknowledged.
#[derive(Debug, Serialize, Deserialize)]
pub struct Batch<T> {
    /// The place of the first item in the list.
    pub from: usize,
    pub items: Vec<T>,
}

impl<T: Clone> Batch<T> {
    /// The oldest unacknowledged items.
    pub fn of(list: &[T], acknowledged: usize) -> Self {
        Self { from: acknowledged, items: list.iter().skip(acknowledged).take(MAX_BATCH).cloned().collect() }
    }

    /// The items that continue a list of that length. Repeats are skipped, and nothing follows a gap.
    pub fn after(self, length: usize) -> impl Iterator<Item = T> {
        self.items.into_iter().take(MAX_BATCH).skip(length.checked_sub(self.from).unwrap_or(MAX_BATCH))
    }
}

/// Writes a message as JSON.
pub fn packet(peer: Address, message: &impl Serialize) -> Packet {
    Packet { peer, bytes: serde_json::to_vec(message).expect("a message is plain data") }
}

/// Reads a message, if the bytes are one.
pub fn decode<M: DeserializeOwned>(bytes: &[u8]) -> Option<M> {
    (bytes.len() <= MAX_BYTES).then(|| serde_json::from_slice(bytes).ok())?
}

/// Reads an input from its JSON, if it fits the game's type. `null` is the neutral input.
pub fn decode_input<I: Default + DeserializeOwned>(input: &Value) -> Option<I> {
    Option::<I>::deserialize(input).ok().map(Option::unwrap_or_default)
}
