//! Binding, the guard on the Host header, the place of the relay, and answering with a site's files.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::{ConnectInfo, Request};
use axum::http::uri::Authority;
use axum::http::{StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::serve::Listener;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use if_addrs::Interface;
use percent_encoding::percent_decode_str;
use tokio::net::TcpStream;

use crate::relay;
use crate::render::Content;

const DEFAULT_PORT: u16 = 3000;
const PORTS_TO_TRY: u16 = 100;
const REQUEST_PATIENCE: Duration = Duration::from_secs(30);

/// How the interfaces of containers, virtual machines and VPNs are named. Those are listed last.
const INTERNAL: [&str; 9] =
    ["docker", "br", "virbr", "vEthernet", "vmnet", "vbox", "tun", "utun", "tailscale"];

/// Listens on the port that was asked for, or else on the first free one from the default.
pub fn bind(host: &str, port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((host, port));
    let free = || {
        (DEFAULT_PORT..DEFAULT_PORT + PORTS_TO_TRY)
            .map(bind)
            .find(|bound| !bound.as_ref().is_err_and(is_taken))
    };
    let bound = port.map(bind).or_else(free).unwrap_or_else(|| bind(0));
    bound.with_context(|| format!("cannot listen on {host}:{}", port.unwrap_or(DEFAULT_PORT)))
}

/// Whether another port may do. Windows reserves ranges of them, as for Hyper-V, and denies access to those.
fn is_taken(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied)
}

/// The URL at which a browser on this machine finds a listener.
pub fn url(listener: &TcpListener) -> io::Result<String> {
    let address = listener.local_addr()?;
    let ip = match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    };
    Ok(format!("http://{}/", SocketAddr::new(ip, address.port())))
}

/// The URLs at which other machines find a listener on every interface, each with the name of its interface.
pub fn network_urls(listener: &TcpListener) -> io::Result<Vec<(String, String)>> {
    let interfaces = if_addrs::get_if_addrs()?.into_iter().filter(Interface::is_oper_up);
    Ok(urls_on(listener.local_addr()?, interfaces.map(|interface| (interface.ip(), interface.name))))
}

fn urls_on(address: SocketAddr, interfaces: impl Iterator<Item = (IpAddr, String)>) -> Vec<(String, String)> {
    let leads_here =
        |ip: &IpAddr| address.ip().is_unspecified() && ip.is_ipv4() == address.is_ipv4() && !ip.is_loopback();
    let url = |(ip, name)| (format!("http://{}/", SocketAddr::new(ip, address.port())), name);
    let mut interfaces: Vec<_> = interfaces.filter(|(ip, _)| leads_here(ip)).collect();
    interfaces.sort_by_key(|(_, name)| INTERNAL.iter().any(|prefix| name.starts_with(prefix)));
    interfaces.into_iter().map(url).collect()
}

/// Answers requests on this thread until the process ends.
pub fn run(listener: TcpListener, routes: Router) -> io::Result<()> {
    let routes = guarded(&listener, routes)?;
    answer(listener, routes)
}

/// As [`run`], and is a relay too. That is outside the guard, since it is meant for the pages of any host.
pub fn run_with_relay(listener: TcpListener, routes: Router) -> io::Result<()> {
    let others = network_urls(&listener).unwrap_or_default();
    let routes = relay::in_front_of(guarded(&listener, routes)?, others.first().map(|(url, _)| &**url));
    answer(listener, routes)
}

fn guarded(listener: &TcpListener, routes: Router) -> io::Result<Router> {
    let is_private = listener.local_addr()?.ip().is_loopback();
    Ok(if is_private { routes.layer(middleware::from_fn(refuse_foreign_hosts)) } else { routes })
}

fn answer(listener: TcpListener, routes: Router) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let (stream, peer) = Listener::accept(&mut listener).await;
            tokio::spawn(converse(stream, peer, routes.clone()));
        }
    })
}

/// `axum::serve` would keep a connection for ever that never sends a request.
async fn converse(stream: TcpStream, peer: SocketAddr, routes: Router) -> hyper::Result<()> {
    let _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        routes.call(request)
    });
    let mut server = hyper::server::conn::http1::Builder::new();
    server.timer(TokioTimer::new()).header_read_timeout(REQUEST_PATIENCE);
    server.serve_connection(TokioIo::new(stream), service).with_upgrades().await
}

/// Any web page can point a name of its own at 127.0.0.1, and then read what is served there.
async fn refuse_foreign_hosts(request: Request, next: Next) -> Response {
    let authority =
        request.headers().get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let name = authority.map(|authority| authority.host().to_lowercase()).unwrap_or_default();
    let is_loopback = name.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    if is_loopback || name == "localhost" || name.ends_with(".localhost") {
        return next.run(request).await;
    }
    (StatusCode::FORBIDDEN, "This server answers only to localhost. `--host` opens it to others.\n")
        .into_response()
}

/// The address in a site that a request means. It may hold `..`, so it is not safe to join to a folder.
pub fn address(uri: &Uri) -> String {
    let path = percent_decode_str(uri.path()).decode_utf8_lossy();
    let index = if path.ends_with('/') { "index.html" } else { "" };
    format!("{}{index}", path.strip_prefix('/').unwrap_or(&path))
}

pub fn read(content: Content) -> io::Result<Vec<u8>> {
    match content {
        Content::Bytes(bytes) => Ok(bytes.into_owned()),
        Content::File(path) => std::fs::read(path),
    }
}

/// A file of the type that its address names. Browsers are told not to keep it.
pub fn file(address: &str, bytes: Vec<u8>) -> Response {
    let kind = mime_guess::from_path(address).first_or_octet_stream();
    let kind = if kind.type_() == "text" { format!("{kind}; charset=utf-8") } else { kind.to_string() };
    let headers = [
        (header::CONTENT_TYPE, &*kind),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, bytes).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(windows)]
    #[test]
    fn a_reserved_port_is_passed_over() {
        const WSAEACCES: i32 = 10013;
        assert!(is_taken(&io::Error::from_raw_os_error(WSAEACCES)));
    }

    #[test]
    fn only_a_listener_on_every_interface_names_those_that_others_can_reach() {
        let urls = |address: &str| {
            let interfaces = [
                ("127.0.0.1", "lo"),
                ("192.0.2.1", "docker0"),
                ("192.0.2.7", "wlan0"),
                ("2001:db8::7", "wlan0"),
            ];
            let interfaces = interfaces.map(|(ip, name)| (ip.parse().unwrap(), name.into()));
            let urls = urls_on(address.parse().unwrap(), interfaces.into_iter());
            urls.into_iter().map(|(url, name)| format!("{url} ({name})")).collect::<Vec<_>>()
        };
        assert_eq!(
            urls("0.0.0.0:3000"),
            ["http://192.0.2.7:3000/ (wlan0)", "http://192.0.2.1:3000/ (docker0)"]
        );
        assert_eq!(urls("[::]:80"), ["http://[2001:db8::7]:80/ (wlan0)"]);
        assert!(urls("127.0.0.1:3000").is_empty());
    }
}
