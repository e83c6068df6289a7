//! Serves a site that has been built, as a static host would.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use axum::Router;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

use super::http;

/// The files of a folder, without those that are hidden or that a link leads out of it to.
pub fn routes(folder: &Path) -> Result<Router> {
    ensure!(
        folder.join("index.html").is_file(),
        "`{}` is not a built site: it has no index.html; `tickbook build` writes one to dist/",
        folder.display()
    );
    let folder = dunce::canonicalize(folder)?;
    Ok(Router::new().fallback(get(async move |uri: Uri| {
        let response = tokio::task::spawn_blocking(move || respond(&folder, &uri)).await;
        response.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
    })))
}

fn respond(folder: &Path, uri: &Uri) -> Response {
    let file = |address: &str| Some(http::file(address, std::fs::read(locate(folder, address)?).ok()?));
    let address = http::address(uri);
    if locate(folder, &format!("{address}/index.html")).is_some() {
        return Redirect::temporary(&format!("{}/", uri.path())).into_response();
    }
    file(&address).unwrap_or_else(|| {
        let plain = || "There is nothing at this address.\n".into_response();
        (StatusCode::NOT_FOUND, file("404.html").unwrap_or_else(plain)).into_response()
    })
}

fn locate(folder: &Path, address: &str) -> Option<PathBuf> {
    let is_visible =
        |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
    let path = Path::new(address).components().all(is_visible).then(|| folder.join(address))?;
    dunce::canonicalize(path).ok().filter(|path| path.starts_with(folder))
}
