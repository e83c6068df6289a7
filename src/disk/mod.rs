//! Changes the user's files with care: `site` fills the output folder, and `patch` rewrites lessons.

mod lock;
mod patch;
mod site;

pub use patch::patch;
pub use site::OutputFolder;
