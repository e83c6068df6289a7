//! The child process that starts the browser, and talks to its one page.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, bail};
use chromiumoxide::Connection;
use chromiumoxide::cdp::browser_protocol::target::SessionId;
use chromiumoxide::types::{CdpJsonEventMessage, Message};
use futures_util::StreamExt;
use serde_json::{Value, json};
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::sync::oneshot;

use crate::process::{Family, pipe};
use crate::run::Halt;
use crate::run::pool::Reply;

/// No window, no network, nothing of the user's, and a page that is the same on every machine as far as it can be.
const FLAGS: &str = "--headless --remote-debugging-port=0 --window-size=1000,800 --lang=en-US --accept-lang=en-US \
    --force-device-scale-factor=1 --force-color-profile=srgb --hide-scrollbars --mute-audio --disable-gpu \
    --no-first-run --no-default-browser-check --no-proxy-server --disable-quic --disable-background-networking \
    --disable-component-update --disable-sync --disable-extensions --disable-default-apps --disable-breakpad \
    --disable-dev-shm-usage --disable-hang-monitor --disable-background-timer-throttling \
    --disable-renderer-backgrounding --password-store=basic --use-mock-keychain \
    --webrtc-ip-handling-policy=disable_non_proxied_udp";
/// On Windows, Edge and an administrator's Chrome would start themselves again, and the first process would end.
const ONE_START: [&str; 2] = ["--edge-skip-compat-layer-relaunch", "--do-not-de-elevate"];
const NO_HOSTS: &str = "--host-resolver-rules=MAP * ~NOTFOUND";

const CHECKER: &str = "<!doctype html><meta charset=utf-8><body><script src=tickbook/browser.js></script>";
/// As much of a lesson as a widget can count on.
const WIDGET: &str = "<!doctype html><html lang=en class=is-live><meta charset=utf-8>\
    <meta http-equiv=Content-Security-Policy content=\"default-src 'unsafe-inline' 'unsafe-eval' file: blob: data:\">\
    <link rel=stylesheet href=tickbook/page.css><main><section class=step><div class=card><div class=stage></div></div>\
    </section></main><script src=tickbook/widget.js></script>";

/// Serves requests until standard input closes. The first only starts the browser.
pub fn serve_browser(program: &str) -> Result<()> {
    let (sender, requests) = mpsc::unbounded_channel();
    let (open, closed) = oneshot::channel::<()>();
    thread::spawn(move || {
        let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        drop(open);
    });
    let folder = tempfile::Builder::new().prefix("tickbook-browser-").tempdir()?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // Either way the browser is ended, and only then is its folder deleted.
        tokio::select! {
            Err(error) = serve(program, folder.path(), requests) => {
                pipe::send(&Reply::<()>::Halted(Halt::Crashed(error.to_string())))
            }
            _ = closed => {}
        }
    });
    Ok(())
}

async fn serve(program: &str, folder: &Path, mut requests: UnboundedReceiver<String>) -> Result<()> {
    let (_browser, address) = launch(program, folder)?;
    let mut page = Page::open(&address.await?.map_err(|said| anyhow!(said))?, &write_site(folder)?).await?;
    requests.recv().await;
    pipe::send(&Reply::Done(()));
    while let Some(request) = requests.recv().await {
        let reply = page.evaluate(&format!("answer(JSON.parse({}))", Value::from(request))).await?;
        pipe::send(&Reply::Done(reply));
    }
    Ok(())
}

/// Gives the browser, and then its address or else its last words.
fn launch(program: &str, folder: &Path) -> Result<(Family, oneshot::Receiver<Result<String, String>>)> {
    let (errors, writer) = io::pipe()?;
    let browser = Family::start(&[program], |command| {
        command
            .args(FLAGS.split_whitespace())
            .args(ONE_START)
            .arg(NO_HOSTS)
            .args(is_root().then_some("--no-sandbox"));
        command.arg(format!("--user-data-dir={}", folder.join("profile").display())).arg("about:blank");
        command
            .env("TZ", "UTC")
            .env("TMPDIR", folder)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(writer);
    })?;
    let (sender, address) = oneshot::channel();
    thread::spawn(move || {
        let (mut lines, mut last) =
            (BufReader::new(errors).split(b'\n').map_while(Result::ok), "it ended at once".into());
        let found = lines.find_map(|line| {
            // The system words its own errors in its own encoding.
            last = String::from_utf8_lossy(&line).trim().to_owned();
            last.strip_prefix("DevTools listening on ").map(str::to_owned)
        });
        let _ = sender.send(found.ok_or(last));
        lines.for_each(drop);
    });
    Ok((browser, address))
}

/// Chrome refuses to run as root with its sandbox.
fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}

/// Writes the pages that check, with all that a widget may load, and gives the address of the first.
fn write_site(folder: &Path) -> Result<String> {
    let assets = folder.join("tickbook");
    fs::create_dir(&assets)?;
    let parts = crate::BUNDLE.get_dir("page").into_iter().flat_map(include_dir::Dir::files);
    for file in
        parts.chain(["browser.js", "widget.js"].iter().filter_map(|name| crate::BUNDLE.get_file(name)))
    {
        fs::write(assets.join(file.path().file_name().unwrap_or_default()), file.contents())?;
    }
    fs::write(folder.join("widget.html"), WIDGET)?;
    fs::write(folder.join("index.html"), CHECKER)?;
    Ok(url::Url::from_file_path(folder.join("index.html")).ok().context("its folder has no address")?.into())
}

/// The library's own pages give up after 30 s, and no verdict may rest on a clock. So this uses only its connection.
struct Page {
    connection: Connection<CdpJsonEventMessage>,
    session: Option<SessionId>,
}

impl Page {
    async fn open(browser: &str, url: &str) -> Result<Self> {
        let mut page = Self { connection: Connection::connect(browser).await?, session: None };
        let target = page.call("Target.createTarget", json!({ "url": "about:blank" })).await?;
        let attached = page
            .call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }))
            .await?;
        page.session = attached["sessionId"].as_str().map(SessionId::new);
        page.call("Inspector.enable", json!({})).await?;
        page.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true })).await?;
        let scheme = json!({ "name": "prefers-color-scheme", "value": "light" });
        page.call("Emulation.setEmulatedMedia", json!({ "features": [scheme] })).await?;
        if let Some(problem) = page.call("Page.navigate", json!({ "url": url })).await?["errorText"].as_str()
        {
            bail!("it cannot open {url}: {problem}");
        }
        while page.evaluate("'answer' in window").await? != true {}
        Ok(page)
    }

    async fn evaluate(&mut self, expression: &str) -> Result<Value> {
        let params = json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        let mut answer = self.call("Runtime.evaluate", params).await?;
        match answer.pointer("/exceptionDetails/exception/description") {
            Some(thrown) => bail!("its page failed: {thrown}"),
            None => Ok(answer["result"]["value"].take()),
        }
    }

    async fn call(&mut self, method: &'static str, params: Value) -> Result<Value> {
        let id = self.connection.submit_command(method.into(), self.session.clone(), params)?;
        while let Some(Ok(message)) = self.connection.next().await {
            match message {
                Message::Response(response) if response.id == id => {
                    return response
                        .error
                        .map_or(Ok(response.result.unwrap_or_default()), |error| Err(error.into()));
                }
                Message::Event(event) if event.method == "Inspector.targetCrashed" => break,
                _ => {}
            }
        }
        bail!("the browser crashed, as it does when a page takes too much memory")
    }
}
