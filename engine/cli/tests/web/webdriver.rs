//! Firefox and WebKit, in windows on a desktop of their own. Firefox has no WebGL 2 without one.

use crate::{
    browser::{Console, Driver, PATIENCE},
    server::Server,
};
use base64::prelude::*;
use engine::prelude::*;
use engine_tests::{Desktop, Process, TempDir, wait_until};
use serde_json::{Value, json};
use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    time::Duration,
};

const FIREFOX_SETTINGS: &str = r#"
user_pref("marionette.port", 0);
user_pref("webgl.force-enabled", true);
user_pref("dom.w3c_touch_events.enabled", 1);
user_pref("dom.storageManager.prompt.testing", true);
user_pref("dom.storageManager.prompt.testing.allow", true);
user_pref("network.dns.disabled", true);
user_pref("browser.startup.page", 0);
"#;

/// The same commands go to each in another wrapping.
enum Link {
    /// Firefox's own protocol, which needs no driver in between.
    Marionette(BufReader<TcpStream>),
    /// With the port, and the start of each path.
    Http(u16, String),
}

/// The desktop is last, so that it is dropped last.
pub struct WebDriver {
    link: Link,
    /// Only a server can put a script into each page, so this one stands in for the tool's.
    server: Server,
    scripts: String,
    size: (u32, u32),
    fingers_down: usize,
    console: Console,
    process: Process,
    _home: TempDir,
    _desktop: Desktop,
}

impl WebDriver {
    /// `site` is the folder that it gets its pages from.
    pub fn firefox(site: &Path) -> Self {
        let desktop = Desktop::start();
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("user.js"), FIREFOX_SETTINGS).unwrap();
        let mut firefox = desktop.command(std::env::var("FIREFOX").unwrap_or("firefox-esr".into()));
        let process = Process::start(firefox.args(["--marionette", "--no-remote", "--profile"]).arg(home.path()));
        let port_file = home.path().join("MarionetteActivePort");
        let port: u16 = wait_until("Firefox listens", || fs::read_to_string(&port_file).ok()?.trim().parse().ok());
        let mut stream = BufReader::new(connect(port));
        read_marionette(&mut stream);
        Self::begin(Link::Marionette(stream), json!({}), site, process, home, desktop)
    }

    pub fn webkit(site: &Path) -> Self {
        let desktop = Desktop::start();
        // It cannot choose a port itself, so it gets one that was free a moment ago.
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let process = Process::start(desktop.command("WebKitWebDriver").arg(format!("--port={port}")));
        wait_until("WebKit listens", || TcpStream::connect(("127.0.0.1", port)).ok());
        let link = Link::Http(port, String::new());
        Self::begin(link, json!({ "capabilities": {} }), site, process, tempfile::tempdir().unwrap(), desktop)
    }

    fn begin(link: Link, wishes: Value, site: &Path, process: Process, home: TempDir, desktop: Desktop) -> Self {
        let mut browser = Self {
            link,
            server: Server::start(site),
            scripts: include_str!("keep_console.js").into(),
            size: (640, 360),
            fingers_down: 0,
            console: Console::default(),
            process,
            _home: home,
            _desktop: desktop,
        };
        let session = browser.call("NewSession", "POST /session", wishes);
        if let Link::Http(_, prefix) = &mut browser.link {
            *prefix = format!("/session/{}", session["sessionId"].as_str().unwrap());
        }
        browser.call("SetTimeouts", "POST /timeouts", json!({ "script": PATIENCE.as_millis() }));
        browser
    }

    /// A command has one name in Marionette, and a method and a path in HTTP.
    #[track_caller]
    fn call(&mut self, name: &str, route: &str, parameters: Value) -> Value {
        self.try_call(name, route, parameters)
            .unwrap_or_else(|error| panic!("{name}: {error}\n{:?}", self.process.read_waiting()))
    }

    fn try_call(&mut self, name: &str, route: &str, parameters: Value) -> Result<Value, Value> {
        match &mut self.link {
            Link::Marionette(stream) => {
                let request = json!([0, 0, format!("WebDriver:{name}"), parameters]).to_string();
                write!(stream.get_mut(), "{}:{request}", request.len()).unwrap();
                let mut answer = read_marionette(stream);
                if answer[2].is_null() { Ok(answer[3]["value"].take()) } else { Err(answer[2].take()) }
            }
            Link::Http(port, prefix) => {
                let (method, path) = route.split_once(' ').unwrap();
                let body = if method == "POST" { parameters.to_string() } else { String::new() };
                let mut stream = BufReader::new(connect(*port));
                let head = format!("{method} {prefix}{path} HTTP/1.0\r\nContent-Length: {}\r\n\r\n", body.len());
                stream.get_mut().write_all((head + &body).as_bytes()).unwrap();
                let mut answer = String::new();
                stream.read_to_string(&mut answer).unwrap();
                let value =
                    serde_json::from_str::<Value>(answer.split_once("\r\n\r\n").unwrap().1).unwrap()["value"].take();
                if answer[9..].starts_with("200") { Ok(value) } else { Err(value) }
            }
        }
    }

    fn act(&mut self, sources: Vec<Value>) {
        self.call("PerformActions", "POST /actions", json!({ "actions": sources }));
    }
}

fn connect(port: u16) -> TcpStream {
    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(2 * PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// A message is its length, a colon, and JSON.
fn read_marionette(stream: &mut BufReader<TcpStream>) -> Value {
    let mut length = Vec::new();
    stream.read_until(b':', &mut length).unwrap();
    let length = String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap();
    serde_json::from_reader(stream.take(length)).unwrap()
}

fn pointer(name: String, kind: &str, actions: Value) -> Value {
    json!({ "type": "pointer", "id": name, "parameters": { "pointerType": kind }, "actions": actions })
}

fn move_to(at: Vec2) -> Value {
    json!({ "type": "pointerMove", "x": at.x as i32, "y": at.y as i32, "duration": 0 })
}

impl Driver for WebDriver {
    fn console(&mut self) -> &mut Console {
        &mut self.console
    }

    fn listen(&mut self, _: &str) {
        std::thread::sleep(Duration::from_millis(20));
        self.run("0");
    }

    /// It also takes the console's lines, and any error of WebGL's.
    fn run(&mut self, script: &str) -> Value {
        const WRAPPER: &str = "return (async () => {
            const value = await window.eval(arguments[0]);
            const gl = globalThis.enginePage && !document.querySelector('progress') && game.getContext('webgl2');
            const error = gl && gl.getError();
            if (error) window.consoleLines.push(['error', `WebGL error ${error}`]);
            return JSON.stringify([value, globalThis.consoleLines?.splice(0) ?? []]);
        })()";
        let answer = self.call("ExecuteScript", "POST /execute/sync", json!({ "script": WRAPPER, "args": [script] }));
        let (value, lines): (Value, Vec<(String, String)>) = serde_json::from_str(answer.as_str().unwrap()).unwrap();
        for (kind, text) in lines {
            self.console.errors.extend((kind != "log").then(|| text.clone()));
            self.console.log.push_back(text);
        }
        value
    }

    fn run_in_each_page(&mut self, script: &str) {
        self.scripts += script;
    }

    fn visit(&mut self, url: &str) {
        if !self.server.served().script.is_empty() {
            self.run("0");
        }
        let (width, height) = self.size;
        let style = format!("<style>#game {{ width: {width}px !important; height: {height}px !important }}</style>");
        self.server.served().script = format!("{}; document.write({style:?})", self.scripts);
        // With room for the browser's own bars.
        let window = json!({ "x": 0, "y": 0, "width": width.max(560) + 40, "height": height + 150 });
        self.call("SetWindowRect", "POST /window/rect", window);
        let path = url.splitn(4, '/').last().unwrap();
        self.call("Navigate", "POST /url", json!({ "url": format!("{}/{path}", self.server.origin) }));
        self.run("focus()");
    }

    /// A window cannot be as small as a phone, so it is the next page's canvas that gets the size.
    fn resize(&mut self, size: (u32, u32), density: f32) {
        assert_eq!(density, 1.0);
        self.size = size;
    }

    fn set_key(&mut self, key: &str, is_down: bool) {
        let named =
            [("Enter", "\u{e006}"), ("Escape", "\u{e00c}"), ("Space", " "), ("F5", "\u{e035}"), ("F9", "\u{e039}")];
        let value = named.into_iter().find(|it| it.0 == key).map_or(key, |it| it.1);
        let action = json!({ "type": if is_down { "keyDown" } else { "keyUp" }, "value": value });
        self.act(vec![json!({ "type": "key", "id": "keys", "actions": [action] })]);
    }

    fn click(&mut self, x: f32, y: f32) {
        let actions =
            json!([move_to(vec2(x, y)), { "type": "pointerDown", "button": 0 }, { "type": "pointerUp", "button": 0 }]);
        self.act(vec![pointer("mouse".into(), "mouse", actions)]);
    }

    fn touch(&mut self, fingers: &[Vec2]) {
        let before = std::mem::replace(&mut self.fingers_down, fingers.len());
        let actions = |number: usize| match fingers.get(number) {
            Some(&at) if number < before => json!([move_to(at)]),
            Some(&at) => json!([move_to(at), { "type": "pointerDown", "button": 0 }]),
            None => json!([{ "type": "pointerUp", "button": 0 }]),
        };
        self.act(
            (0..before.max(fingers.len())).map(|it| pointer(format!("finger {it}"), "touch", actions(it))).collect(),
        );
    }

    fn screenshot(&mut self) -> Image {
        // WebKit gives what is on the screen, which is a few frames behind.
        self.run("(async () => { for (let i = 0; i < 5; i++) await new Promise(requestRealFrame) })()");
        let png = self.call("TakeScreenshot", "GET /screenshot", json!({ "full": false }));
        let whole = Image::decode(&BASE64_STANDARD.decode(png.as_str().unwrap()).unwrap()).unwrap();
        let (width, height) = self.size;
        let rows = whole.rgba().chunks(whole.width() as usize * 4).take(height as usize);
        Image::from_rgba(self.size, rows.flat_map(|row| &row[..width as usize * 4]).copied().collect::<Vec<_>>())
            .unwrap()
    }
}

impl Drop for WebDriver {
    fn drop(&mut self) {
        // WebKit's driver would leave its browser running.
        if matches!(self.link, Link::Http(..)) {
            let _ = self.try_call("DeleteSession", "DELETE ", Value::Null);
        }
        self.process.terminate();
    }
}
