//! Serves the latest snapshot. Pages are rendered when they are asked for, so a save costs one page, not a site.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::sse::Event;
use axum::response::{IntoResponse, Redirect, Response, Sse};
use axum::routing::get;
use tokio::sync::watch::Receiver;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::WatchStream;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Snapshot, http};
use crate::course::url;
use crate::diagnostic::Diagnostic;

/// The overlay shows this many errors, and counts the rest.
const MAX_ERRORS: usize = 30;

#[derive(Clone)]
struct Preview {
    latest: Receiver<Arc<Snapshot>>,
    describe: fn(&Diagnostic) -> String,
}

pub fn routes(latest: Receiver<Arc<Snapshot>>, describe: fn(&Diagnostic) -> String) -> Router {
    Router::new()
        .route("/.live/events", get(events))
        .route("/.live/client.js", get(async || http::file("client.js", crate::bundled("live.js").into())))
        .fallback(get(async |State(preview): State<Preview>, uri: Uri, headers: HeaderMap| {
            let response = tokio::task::spawn_blocking(move || preview.respond(&uri, &headers)).await;
            response.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
        }))
        .with_state(Preview { latest, describe })
}

/// An event now, and one for each later snapshot, with its errors. `site/live.ts` listens.
async fn events(State(preview): State<Preview>) -> impl IntoResponse {
    Sse::new(WatchStream::new(preview.latest).map(move |snapshot| {
        let errors: Vec<_> = snapshot.errors.iter().take(MAX_ERRORS).map(preview.describe).collect();
        let data = serde_json::json!({ "errors": errors, "count": snapshot.errors.len() });
        Ok::<_, Infallible>(Event::default().data(data.to_string()))
    }))
}

impl Preview {
    fn respond(&self, uri: &Uri, headers: &HeaderMap) -> Response {
        let snapshot = self.latest.borrow().clone();
        let get = |address: &str| snapshot.site.as_ref()?.get(address);
        let mut address = http::address(uri);
        let mut status = StatusCode::OK;
        let mut found = get(&address);
        if found.is_none() {
            if get(&format!("{address}/index.html")).is_some() {
                return Redirect::temporary(&format!("{}/", uri.path())).into_response();
            }
            if let Some(moved) = snapshot.moved.get(&address) {
                let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
                return Redirect::temporary(&format!("/{}{query}", url(moved))).into_response();
            }
            (status, address) = (StatusCode::NOT_FOUND, "404.html".into());
            found = get(&address);
        }
        let content = found
            .ok_or_else(|| "There is no site yet.".to_owned())
            .and_then(|found| found.map_err(|error| (self.describe)(&error)));
        let mut bytes = content
            .and_then(|content| http::read(content).map_err(|error| error.to_string()))
            .unwrap_or_else(|problem| {
                (status, address) = (StatusCode::INTERNAL_SERVER_ERROR, "error.html".into());
                format!(
                    "<!doctype html><title>tickbook</title><pre>{}</pre>",
                    crate::render::escape(&problem)
                )
                .into_bytes()
            });

        // Only a browser that opens a page gets the script, so all else is the very bytes that `build` writes.
        let version = format!("\"{:x}\"", xxh3_64_with_seed(&bytes, snapshot.assets));
        let accepts_html =
            headers.get(header::ACCEPT).is_some_and(|accept| accept.as_bytes().starts_with(b"text/html"));
        if accepts_html && address.ends_with(".html") {
            bytes.extend(
                format!("<script src=\"/.live/client.js\" data-version={version}></script>\n").bytes(),
            );
        }
        (status, [(header::ETAG, version)], http::file(&address, bytes)).into_response()
    }
}
