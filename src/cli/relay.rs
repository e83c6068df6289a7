//! `tickbook relay`

use std::path::PathBuf;

use anyhow::Result;
use axum::Router;

use super::Holds;
use super::print;
use super::serve::Listening;
use crate::serve::{built, http};

const EXAMPLES: &str = "\
Examples:
  tickbook relay --host 0.0.0.0 --site dist   Let a class play through this computer
  tickbook relay --port 8080                  Stand behind a TLS proxy, for a site on a static host";

const NO_SITE: &str = "This is a tickbook relay. It serves no pages, unless it is started with `--site`.\n";

/// Pass messages between the browsers in a room, so that they can play together
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Relay {
    #[command(flatten)]
    listening: Listening,
    /// Also serve the built site in this folder
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
}

impl Relay {
    pub fn run(self) -> Result<Holds> {
        let pages = self.site.as_deref().map(built::routes).transpose()?;
        let (listener, ready) = self.listening.bind()?;
        ready();
        print::out(&format!("Relaying at {}\n", http::url(&listener)?.replacen("http", "ws", 1)));
        http::run_with_relay(listener, pages.unwrap_or_else(|| Router::new().fallback(async || NO_SITE)))?;
        Ok(true)
    }
}
