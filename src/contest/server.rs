//! The organiser's server. Visitors can read the pages and upload a bot, and nothing else.

use std::collections::VecDeque;
use std::fmt::Display;
use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Error;
use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{ConnectInfo, DefaultBodyLimit, Query, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::Pages;
use super::entry::{MAX_BYTES, Refusal, Upload};
use crate::serve::http;

const MINUTE: Duration = Duration::from_secs(60);

/// Well over the limit of an entry, so that a browser can finish sending a file that is too large and read why.
const MAX_BODY: usize = 20 * MAX_BYTES;

/// What the server's requests share.
struct Server {
    pages: Arc<Pages>,
    /// Tells the ranker that a challenger has come.
    bell: Sender<()>,
    /// Tells the organiser of an error that is not the visitor's.
    complain: fn(&Error),
    /// The uploads of the last minute, oldest first.
    recent: Mutex<VecDeque<(Instant, IpAddr)>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Labels {
    name: String,
    author: String,
}

/// The routes of a contest. `bell` is rung after each upload, and `complain` gets the errors that visitors are spared.
pub fn routes(pages: Arc<Pages>, bell: Sender<()>, complain: fn(&Error)) -> Router {
    let server = Server { pages, bell, complain, recent: Mutex::default() };
    let uploads = post(upload).layer(DefaultBodyLimit::max(MAX_BODY));
    Router::new().route("/upload", uploads).fallback(get(page)).with_state(Arc::new(server))
}

/// A whole class asks for the standings every second, so what has not changed is not sent again.
async fn page(State(server): State<Arc<Server>>, uri: Uri, headers: HeaderMap) -> Response {
    blocking(server, move |server| {
        let address = http::address(&uri);
        let Some(bytes) = server.pages.get(&address)?.map(http::read).transpose()? else {
            return Ok(server.say(StatusCode::NOT_FOUND, "contest_not_found", &[]));
        };
        let tag = format!("\"{:x}\"", xxh3_64(&bytes));
        Ok(match headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
            true => StatusCode::NOT_MODIFIED.into_response(),
            false => ([(header::ETAG, tag)], http::file(&address, bytes)).into_response(),
        })
    })
    .await
}

async fn upload(
    State(server): State<Arc<Server>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Query(Labels { name, author }): Query<Labels>,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Response {
    if !is_own_page(&headers, server.pages.folder.settings.url.as_deref()) {
        return server.say(StatusCode::FORBIDDEN, "upload_foreign", &[]);
    }
    if !server.admits(peer.ip()) {
        return server.say(StatusCode::TOO_MANY_REQUESTS, "upload_too_often", &[]);
    }
    blocking(server, move |server| {
        let body = body.map_err(|_| Refusal::TooLarge)?;
        let place = server.pages.folder.submit(Upload::new(&name, &author, &body)?)?;
        let _ = server.bell.send(());
        let key = if server.pages.is_stalled() { "upload_queued_stalled" } else { "upload_queued" };
        Ok(server.say(StatusCode::CREATED, key, &[("place", &place), ("name", &name)]))
    })
    .await
}

impl Server {
    /// Counts an upload from an address, unless it has had its share.
    fn admits(&self, address: IpAddr) -> bool {
        let mut recent = self.recent.lock().unwrap();
        recent.retain(|(at, _)| at.elapsed() < MINUTE);
        let has_room = recent.iter().filter(|(_, from)| *from == address).count()
            < self.pages.folder.settings.uploads_per_minute;
        recent.extend(has_room.then(|| (Instant::now(), address)));
        has_room
    }

    /// Answers with a phrase.
    fn say(&self, status: StatusCode, key: &str, values: &[(&str, &dyn Display)]) -> Response {
        let text = self.pages.words.say(key, values);
        (status, http::file("answer.txt", format!("{text}\n").into_bytes())).into_response()
    }
}

/// Browsers say which site a request comes from; other clients act for nobody but their user. Any site can point
/// its own domain at this machine, so a domain counts only if the settings name it.
fn is_own_page(headers: &HeaderMap, url: Option<&str>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let authority =
        |url: &[u8]| Uri::try_from(url).ok().filter(|uri| uri.scheme().is_some())?.authority().cloned();
    let Some(origin) = authority(origin.as_bytes()) else { return false };
    let name = origin.host().trim_matches(['[', ']']);
    let is_local = name.parse::<IpAddr>().is_ok() || !name.contains('.') || name.ends_with(".local");
    let is_here = headers.get(header::HOST).is_some_and(|host| host == origin.as_str());
    is_local && is_here || url.and_then(|url| authority(url.as_bytes())) == Some(origin)
}

/// Does work that waits for the disk, and answers for its error.
async fn blocking(
    server: Arc<Server>,
    work: impl FnOnce(&Server) -> anyhow::Result<Response> + Send + 'static,
) -> Response {
    let shared = server.clone();
    let result = tokio::task::spawn_blocking(move || work(&shared)).await;
    result.unwrap_or_else(|error| Err(error.into())).unwrap_or_else(|error| {
        // A refusal under a context is about a file that is in the folder already.
        let (status, key, detail) = match error.downcast_ref().filter(|_| error.chain().count() == 1) {
            Some(Refusal::TooLarge) => (StatusCode::PAYLOAD_TOO_LARGE, "upload_too_large", ""),
            Some(Refusal::BadName) => (StatusCode::BAD_REQUEST, "upload_bad_name", ""),
            Some(Refusal::BadAuthor) => (StatusCode::BAD_REQUEST, "upload_bad_author", ""),
            Some(Refusal::BadCode(problem)) => (StatusCode::BAD_REQUEST, "upload_bad_code", &**problem),
            Some(Refusal::Taken(name)) => (StatusCode::CONFLICT, "upload_taken", &**name),
            Some(Refusal::QueueFull) => (StatusCode::TOO_MANY_REQUESTS, "upload_queue_full", ""),
            None => {
                (server.complain)(&error);
                (StatusCode::INTERNAL_SERVER_ERROR, "contest_broken", "")
            }
        };
        server.say(status, key, &[("detail", &detail)])
    })
}
