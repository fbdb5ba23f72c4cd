//! Chromium, driven through its DevTools protocol over a pipe.

use crate::browser::{Console, Driver, PATIENCE};
use base64::prelude::*;
use engine::prelude::*;
use engine_tests::{TempDir, command};
use serde_json::{Value, json};
use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    process::{Child, Stdio},
    sync::mpsc::{Receiver, channel},
};

/// Mesa's rasteriser, which is by far the faster.
pub const LLVMPIPE: &str = "--use-angle=gl-egl --ignore-gpu-blocklist --enable-gpu";
/// Chromium's own, through Vulkan.
pub const SWIFTSHADER: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader";
const FLAGS: &str = "--headless --remote-debugging-pipe --no-first-run --disable-background-networking --disable-quic \
    --disable-component-update --disable-sync --no-proxy-server --hide-scrollbars --force-color-profile=srgb";
/// In the home folder: what Chromium itself prints.
const OUTPUT: &str = "output.log";

pub struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    last_id: u64,
    /// Each tab's target and session.
    tabs: Vec<(Value, Value)>,
    tab: usize,
    console: Console,
    home: TempDir,
}

impl Chromium {
    pub fn start(flags: &str) -> Self {
        let (home, program) = (tempfile::tempdir().unwrap(), std::env::var("CHROMIUM").unwrap_or("chromium".into()));
        let mut chromium = command("sh", home.path());
        chromium.args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >&2"#, &program]);
        chromium
            .args(FLAGS.split(' ').chain(flags.split(' ')))
            .arg(format!("--user-data-dir={}", home.path().display()));
        chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        chromium.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1").env("EGL_PLATFORM", "surfaceless");
        chromium.stderr(File::create(home.path().join(OUTPUT)).unwrap());
        let mut process = chromium.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, messages)) = (BufReader::new(process.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output
                .split(0)
                .map_while(|text| serde_json::from_slice(&text.ok()?).ok())
                .try_for_each(|it| sender.send(it))
        });
        let mut browser =
            Self { process, messages, last_id: 0, tabs: Vec::new(), tab: 0, console: Console::default(), home };
        browser.open_tab();
        browser
    }

    /// Opens another tab, and turns to it.
    pub fn open_tab(&mut self) {
        self.tab = self.tabs.len();
        let target = self.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let session =
            self.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].take();
        self.tabs.push((target, session));
        for domain in ["Page", "Runtime", "Log"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        self.resize((640, 360), 1.0);
    }

    /// Runs a script that loads another page, and waits for that.
    pub fn navigate_by(&mut self, script: &str) {
        self.run(&format!("void setTimeout(() => {script})"));
        while self.receive("load")["method"] != "Page.loadEventFired" {}
    }

    /// Brings a tab to the front. They are counted from 0.
    pub fn turn_to(&mut self, tab: usize) {
        self.tab = tab;
        self.call("Target.activateTarget", json!({ "targetId": self.tabs[tab].0 }));
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": parameters });
        if let Some((_, session)) = self.tabs.get(self.tab) {
            request["sessionId"] = session.clone();
        }
        self.process.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut message = self.receive(method);
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
        }
    }

    #[track_caller]
    fn receive(&mut self, awaited: &str) -> Value {
        let message = self.messages.recv_timeout(PATIENCE).unwrap_or_else(|cause| {
            panic!(
                "Chromium, which tests/run installs, gave no {awaited:?} ({cause}): {:?} {:?}",
                self.console.log, self.console.errors
            )
        });
        let about = &message["params"];
        match message["method"].as_str().unwrap_or_default() {
            "Runtime.consoleAPICalled" => {
                let text = about["args"][0]["value"].as_str().unwrap_or_default().to_owned();
                self.console.errors.extend((about["type"] != "log").then(|| text.clone()));
                self.console.log.push_back(text);
            }
            "Runtime.exceptionThrown" | "Page.javascriptDialogOpening" => self.console.errors.push(about.to_string()),
            // WebGL's errors are warnings. So is its advice on speed, which a screenshot brings on.
            "Log.entryAdded" if about["entry"]["level"] == "error" || about["entry"]["level"] == "warning" => {
                self.console
                    .errors
                    .extend(Some(about["entry"]["text"].to_string()).filter(|it| !it.contains("Performance")));
            }
            _ => {}
        }
        message
    }
}

impl Driver for Chromium {
    fn console(&mut self) -> &mut Console {
        &mut self.console
    }

    fn listen(&mut self, awaited: &str) {
        self.receive(awaited);
    }

    fn run(&mut self, script: &str) -> Value {
        let mut outcome =
            self.call("Runtime.evaluate", json!({ "expression": script, "returnByValue": true, "awaitPromise": true }));
        assert!(outcome["exceptionDetails"].is_null(), "{script}: {outcome}");
        outcome["result"]["value"].take()
    }

    fn run_in_each_page(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
    }

    fn visit(&mut self, url: &str) {
        self.call("Page.navigate", json!({ "url": url }));
        while self.receive("load")["method"] != "Page.loadEventFired" {}
    }

    fn resize(&mut self, (width, height): (u32, u32), density: f32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": density, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    fn set_key(&mut self, key: &str, is_down: bool) {
        let numbers = [("Space", 32), ("Enter", 13), ("Escape", 27), ("ArrowDown", 40), ("Tab", 9)];
        let number = numbers.into_iter().find(|it| it.0 == key).map_or(0, |it| it.1);
        let (code, text) = match key.parse::<char>() {
            Ok(digit @ '0'..='9') => (format!("Digit{digit}"), key),
            Ok(letter) => (format!("Key{}", letter.to_ascii_uppercase()), key),
            Err(_) => (key.into(), ""),
        };
        let kind = if is_down { "keyDown" } else { "keyUp" };
        let event = json!({ "type": kind, "code": code, "key": key, "text": text, "windowsVirtualKeyCode": number });
        self.call("Input.dispatchKeyEvent", event);
    }

    fn click(&mut self, x: f32, y: f32) {
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 }),
            );
        }
    }

    fn touch(&mut self, fingers: &[Vec2]) {
        let points = Vec::from_iter((0..).zip(fingers).map(|(id, at)| json!({ "id": id, "x": at.x, "y": at.y })));
        let kind = if fingers.is_empty() { "touchEnd" } else { "touchStart" };
        self.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    }

    fn screenshot(&mut self) -> Image {
        let png = self.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true }));
        Image::decode(&BASE64_STANDARD.decode(png["data"].as_str().unwrap()).unwrap()).unwrap()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // It ends when the pipe closes.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
        if !self.console.errors.is_empty() || std::thread::panicking() {
            let output = fs::read(self.home.path().join(OUTPUT)).unwrap_or_default();
            let output = String::from_utf8_lossy(&output);
            // It keeps complaining that there is no D-Bus.
            let lines = Vec::from_iter(output.lines().filter(|line| !line.contains(":dbus/")));
            eprintln!("Chromium's last output:\n{}", lines[lines.len().saturating_sub(40)..].join("\n"));
        }
    }
}
