//! Runs a Web Worker Contest out of a folder of plain files.
//!
//! `entry` takes uploads into the `folder`. `rank` plays them and keeps the `standings`, and `sparring` decides who is
//! too slow to stay. `pages` shows it all, with `top` for the table and `words` for the language, and `server` puts
//! those pages on the network. The rules are in the `contest` crate, and `run::duel` runs the bots.

mod entry;
mod folder;
mod pages;
mod rank;
mod server;
mod sparring;
mod standings;
mod top;
mod words;

pub use entry::{Upload, name_of, read_bot};
pub use folder::Folder;
pub use pages::Pages;
pub use rank::{Arrival, Ranker, try_out};
pub use server::routes;
pub use standings::{Row, Standings};
