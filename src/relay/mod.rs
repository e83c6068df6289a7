//! Passes messages between the browsers in a room, over WebSockets. It knows no game, and stores nothing.
//!
//! Each `connection` speaks the `wire` format with one browser. It puts messages into the `outbox` of another, which
//! it finds in `rooms`. `callers` counts what each network address uses, and `limits` says how much that may be.

mod callers;
mod connection;
mod limits;
mod outbox;
mod rooms;
mod wire;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, Once};
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{ConnectInfo, Query, Request, State, WebSocketUpgrade};
use axum::http::HeaderValue;
use axum::middleware::{self, Next};
use axum::response::Response;
use serde::Deserialize;

use callers::{Address, Callers};
pub use limits::CONNECTIONS;
use rooms::Rooms;
#[cfg(test)]
pub use wire::{News, Request as RoomRequest};

/// Tells a page that its own server is a relay. `site/page/stage/room/locate.ts` reads it.
const HEADER: &str = "tickbook-relay";

/// How often rooms and seats are checked for having run out of time.
const SWEEP: Duration = Duration::from_secs(1);

/// What all connections share. Neither lock is ever held while waiting for the network.
#[derive(Default)]
struct Relay {
    rooms: Mutex<Rooms>,
    callers: Mutex<Callers>,
}

struct Entrance {
    relay: Arc<Relay>,
    /// Where other machines find this server.
    network_url: Option<HeaderValue>,
    sweeper: Once,
}

#[derive(Deserialize)]
struct Routing {
    /// The first letter of the room's code, by which a proxy picks one of several relays.
    shard: Option<char>,
}

/// Takes the WebSockets at any path, and leaves all other requests to `pages`.
pub fn in_front_of(pages: Router, network_url: Option<&str>) -> Router {
    let network_url = network_url.and_then(|url| url.parse().ok());
    let entrance = Entrance { relay: Arc::default(), network_url, sweeper: Once::new() };
    pages.layer(middleware::from_fn_with_state(Arc::new(entrance), enter))
}

async fn enter(
    State(entrance): State<Arc<Entrance>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
    request: Request,
    next: Next,
) -> Response {
    let address = Address::of(peer.ip(), request.headers());
    let Ok(upgrade) = upgrade else {
        // A page that was opened as `localhost` needs another address for the link that it gives to guests.
        let url = entrance.network_url.clone().filter(|_| address.is_this_machine());
        let mut response = next.run(request).await;
        response.headers_mut().insert(HEADER, url.unwrap_or(HeaderValue::from_static("/")));
        return response;
    };
    let relay = entrance.relay.clone();
    entrance.sweeper.call_once(|| drop(tokio::spawn(sweep(relay.clone()))));
    let shard = Query::<Routing>::try_from_uri(request.uri()).ok().and_then(|query| query.shard);
    upgrade
        .read_buffer_size(4096)
        .max_frame_size(limits::MESSAGE_BYTES)
        .max_message_size(limits::MESSAGE_BYTES)
        .on_upgrade(move |socket| connection::serve(socket, relay, address, shard))
}

async fn sweep(relay: Arc<Relay>) {
    loop {
        tokio::time::sleep(SWEEP).await;
        relay.rooms.lock().unwrap().sweep(Instant::now());
        relay.callers.lock().unwrap().sweep(Instant::now());
    }
}
