//! Chromium, driven through its DevTools protocol over a pipe.

use engine::prelude::*;
use engine_tests::{TempDir, command, wait_until};
use serde_json::{Value, json};
use std::{
    collections::VecDeque,
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    process::{Child, Stdio},
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

/// Mesa's rasteriser, which is by far the faster.
pub const LLVMPIPE: &str = "--use-angle=gl-egl --ignore-gpu-blocklist --enable-gpu";
/// Chromium's own, through Vulkan.
pub const SWIFTSHADER: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader";
const FLAGS: &str = "--headless --remote-debugging-pipe --no-first-run --disable-background-networking --disable-quic \
    --disable-component-update --disable-sync --no-proxy-server --hide-scrollbars --force-color-profile=srgb";
const PATIENCE: Duration = Duration::from_secs(300);
/// In the home folder: what Chromium itself prints.
const OUTPUT: &str = "output.log";

/// A browser with one page. When it is dropped, no error may have reached the console that the test did not expect.
pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    last_id: u64,
    session: Option<Value>,
    pub page_id: Value,
    log: VecDeque<String>,
    errors: Vec<String>,
    home: TempDir,
}

impl Browser {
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
        let (session, page_id, log, errors) = Default::default();
        let mut browser = Self { process, messages, last_id: 0, session, page_id, log, errors, home };
        browser.page_id = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let attach = json!({ "targetId": browser.page_id, "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.resize((640, 360), 1.0);
        browser
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": parameters });
        self.session.iter().for_each(|session| request["sessionId"] = session.clone());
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
                self.log, self.errors
            )
        });
        let about = &message["params"];
        match message["method"].as_str().unwrap_or_default() {
            "Runtime.consoleAPICalled" => {
                let text = about["args"][0]["value"].as_str().unwrap_or_default().to_owned();
                self.errors.extend((about["type"] != "log").then(|| text.clone()));
                self.log.push_back(text);
            }
            "Runtime.exceptionThrown" | "Page.javascriptDialogOpening" => self.errors.push(about.to_string()),
            // WebGL's errors are warnings. So is its advice on speed, which a screenshot brings on.
            "Log.entryAdded" if about["entry"]["level"] == "error" || about["entry"]["level"] == "warning" => {
                self.errors.extend(Some(about["entry"]["text"].to_string()).filter(|it| !it.contains("Performance")));
            }
            _ => {}
        }
        message
    }

    /// Reads the console up to the next line that contains `text`, and gives what follows that.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        let start = Instant::now();
        loop {
            let found = self.log.iter().position(|line| line.contains(text));
            if let Some(line) = found.and_then(|place| self.log.drain(..=place).next_back()) {
                return line.split_once(text).unwrap().1.into();
            }
            assert!(start.elapsed() < PATIENCE, "no line has {text:?}: {:?}", self.log);
            self.receive(text);
        }
    }

    /// Takes the errors so far, of which each must contain `text`.
    #[track_caller]
    pub fn forgive(&mut self, text: &str) {
        self.run("0");
        self.errors.retain(|error| !error.contains(text));
    }

    /// Gives a script's value, after waiting for it if it is a promise.
    #[track_caller]
    pub fn run(&mut self, script: &str) -> Value {
        let mut outcome =
            self.call("Runtime.evaluate", json!({ "expression": script, "returnByValue": true, "awaitPromise": true }));
        assert!(outcome["exceptionDetails"].is_null(), "{script}: {outcome}");
        outcome["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        wait_until(condition, || (self.run(&format!("!!({condition})")) == true).then_some(()));
    }

    pub fn run_in_each_page(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
    }

    pub fn visit(&mut self, url: &str) {
        self.call("Page.navigate", json!({ "url": url }));
        while self.receive("load")["method"] != "Page.loadEventFired" {}
    }

    /// Waits until the game runs, with its log in the console.
    pub fn play(&mut self, url: &str) {
        self.open_game(url);
        self.frames(3);
    }

    /// As [`play`](Self::play), but from now on time passes only in [`steps`](Self::steps).
    pub fn play_by_steps(&mut self, url: &str) {
        self.run_in_each_page(include_str!("stepped_clock.js"));
        self.open_game(url);
        self.steps(3);
    }

    /// Starts a game that is played by steps again, as the browser's button does.
    pub fn reload(&mut self) {
        let url = self.run("location.origin + location.pathname");
        self.open_game(url.as_str().unwrap());
        self.steps(3);
    }

    fn open_game(&mut self, url: &str) {
        self.log.clear();
        self.visit(&format!("{url}?ENGINE_LOG=info&ENGINE_SEED=1"));
        self.wait_for("!document.querySelector('progress')");
        assert_eq!(self.run("document.getElementById('game-message')?.innerText"), Value::Null);
    }

    /// Runs this many of the game's steps, and draws the last.
    pub fn steps(&mut self, count: u32) -> &mut Self {
        self.run(&format!("runSteps({count})"));
        self
    }

    /// Runs steps until the game has logged a line that contains `text`.
    #[track_caller]
    pub fn step_until_logged(&mut self, most_steps: u32, text: &str) {
        let mut steps = 0;
        while !self.log.iter().any(|line| line.contains(text)) {
            assert!(steps < most_steps, "no line has {text:?} after {steps} steps: {:?}", self.log);
            let stride = (most_steps - steps).min(10);
            self.steps(stride);
            steps += stride;
        }
        self.expect(text);
    }

    /// What the page says once the game is over.
    pub fn last_words(&mut self) -> String {
        self.wait_for("document.querySelector('#game-message button')");
        self.run("document.getElementById('game-message').innerText").as_str().unwrap().into()
    }

    pub fn frames(&mut self, count: u32) {
        self.run(&format!(
            "(async () => {{ for (let i = 0; i < {count}; i++) await new Promise(requestAnimationFrame) }})()"
        ));
    }

    pub fn resize(&mut self, (width, height): (u32, u32), density: f32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": density, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// A key is a letter, or a name such as `ArrowDown`.
    pub fn set_key(&mut self, key: &str, is_down: bool) {
        let number =
            [("Space", 32), ("Enter", 13), ("Escape", 27), ("ArrowDown", 40)].into_iter().find(|it| it.0 == key);
        let (code, text) = if key.len() == 1 { (format!("Key{}", key.to_uppercase()), key) } else { (key.into(), "") };
        let (kind, number) = (if is_down { "keyDown" } else { "keyUp" }, number.map_or(0, |it| it.1));
        let event = json!({ "type": kind, "code": code, "key": key, "text": text, "windowsVirtualKeyCode": number });
        self.call("Input.dispatchKeyEvent", event);
    }

    pub fn tap_key(&mut self, key: &str) -> &mut Self {
        [true, false].into_iter().for_each(|is_down| self.set_key(key, is_down));
        self
    }

    pub fn click(&mut self, x: f32, y: f32) {
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 }),
            );
        }
    }

    /// Puts these fingers down, or moves them. None lifts all.
    pub fn touch(&mut self, fingers: &[Vec2]) {
        let points = Vec::from_iter((0..).zip(fingers).map(|(id, at)| json!({ "id": id, "x": at.x, "y": at.y })));
        let kind = if fingers.is_empty() { "touchEnd" } else { "touchStart" };
        self.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    }

    /// For a game that is played by steps.
    pub fn tap(&mut self, at: Vec2) -> &mut Self {
        self.touch(&[at]);
        self.touch(&[]);
        self.steps(3)
    }

    pub fn screenshot(&mut self) -> Image {
        use base64::prelude::*;
        let png = self.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true }));
        Image::decode(&BASE64_STANDARD.decode(png["data"].as_str().unwrap()).unwrap()).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It ends when the pipe closes.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
        if !self.errors.is_empty() || std::thread::panicking() {
            let output = fs::read(self.home.path().join(OUTPUT)).unwrap_or_default();
            let output = String::from_utf8_lossy(&output);
            // It keeps complaining that there is no D-Bus.
            let lines = Vec::from_iter(output.lines().filter(|line| !line.contains(":dbus/")));
            eprintln!("Chromium's last output:\n{}", lines[lines.len().saturating_sub(40)..].join("\n"));
        }
        assert!(self.errors.is_empty() || std::thread::panicking(), "in the console: {:#?}", self.errors);
    }
}
