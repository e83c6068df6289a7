//! What the reference games share.

mod call;

pub use call::{Call, answer};

/// The questions that the kit itself answers.
pub const CALLS: &[Call] = &[];
