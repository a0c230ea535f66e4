//! A headless Chromium that takes itself for a phone. It is driven through a pipe, by the DevTools
//! protocol, and so works in any network namespace.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(90);
/// Chromium must reach nothing but the page. It draws in software.
const FLAGS: &str = "--headless --remote-debugging-pipe --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --disable-quic --no-proxy-server --mute-audio \
    --use-angle=swiftshader --enable-unsafe-swiftshader";

/// Identifies an open tab.
#[derive(Clone)]
pub struct Tab(Value);

pub struct VirtualPhone {
    browser: Child,
    commands: ChildStdin,
    messages: Receiver<Value>,
    count: u64,
    session: Value,
    /// All that the browser has said unasked.
    pub events: Vec<Value>,
    _profile: tempfile::TempDir,
}

impl VirtualPhone {
    /// A small phone, upright. `wrapper` is a command to run the browser under.
    pub fn start(wrapper: &[&str], more_flags: &str) -> Self {
        let profile = tempfile::tempdir().unwrap();
        // It does not start as root with its sandbox, and it wants its pipes as files 3 and 4.
        let script = format!(
            "[ $(id -u) = 0 ] && unsafe=--no-sandbox; \
             exec chromium $unsafe {FLAGS} {more_flags} --user-data-dir=\"$0\" about:blank 3<&0 4>&1 </dev/null >/dev/null"
        );
        let line: Vec<_> = wrapper.iter().copied().chain(["sh", "-c", &script]).collect();
        let mut command = Command::new(line[0]);
        command.args(&line[1..]).arg(profile.path()).env_remove("DISPLAY");
        let mut browser = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();

        let ((sender, messages), output) =
            (mpsc::channel(), BufReader::new(browser.stdout.take().unwrap()));
        std::thread::spawn(move || {
            for message in output.split(0).map_while(Result::ok) {
                _ = sender.send(serde_json::from_slice(&message).unwrap());
            }
        });
        let commands = browser.stdin.take().unwrap();
        let mut phone = Self {
            browser,
            commands,
            messages,
            count: 0,
            session: Value::Null,
            events: Vec::new(),
            _profile: profile,
        };
        phone.open_tab();
        phone
    }

    /// Goes on in a new tab. The last one stays open.
    pub fn open_tab(&mut self) {
        self.session = Value::Null;
        let tab = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = self
            .call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        self.session = attached["sessionId"].clone();
        self.call("Page.enable", json!({}));
        self.call("Runtime.enable", json!({}));
        self.call(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": true, "maxTouchPoints": 5}),
        );
        self.resize(360, 640, 1.0);
    }

    pub fn get_tab(&self) -> Tab {
        Tab(self.session.clone())
    }

    pub fn switch_to_tab(&mut self, tab: &Tab) {
        self.session = tab.0.clone();
        self.call("Page.bringToFront", json!({}));
    }

    /// Returns once the new document has replaced the old one.
    pub fn reload(&mut self) {
        self.evaluate("window.isOldDocument = true");
        self.call("Page.reload", json!({}));
        self.wait_until("!window.isOldDocument");
    }

    /// Runs `source` before the scripts of every page that this tab loads from now on.
    pub fn add_init_script(&mut self, source: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
    }

    /// In CSS pixels.
    pub fn resize(&mut self, width: u32, height: u32, density: f64) {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": density, "mobile": true});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let answer = self.try_call(method, params);
        assert!(answer["error"].is_null(), "{method}: {answer}");
        answer["result"].clone()
    }

    #[track_caller]
    fn try_call(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let mut command = json!({"id": self.count, "method": method, "params": params});
        if !self.session.is_null() {
            command["sessionId"] = self.session.clone();
        }
        write!(self.commands, "{command}\0").expect("Chromium is running");
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("Chromium answers");
            if message["id"] == self.count {
                return message;
            }
            self.events.push(message);
        }
    }

    pub fn go_to(&mut self, url: &str) {
        self.call("Page.navigate", json!({"url": "about:blank"}));
        self.call("Page.navigate", json!({"url": url}));
    }

    /// Null if the script throws, or the page goes away meanwhile.
    pub fn evaluate(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        let answer = self.try_call("Runtime.evaluate", params);
        answer["result"]["result"]["value"].clone()
    }

    #[track_caller]
    pub fn wait_until(&mut self, condition: &str) {
        let deadline = Instant::now() + PATIENCE;
        while self.evaluate(condition) != true {
            if Instant::now() > deadline {
                let state = self
                    .evaluate("JSON.stringify(document.body.dataset) + document.body.innerText");
                panic!("never: {condition}\n{state}\n{:#?}", self.errors());
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn wait_for_screen(&mut self, name: &str) {
        self.wait_until(&format!("document.body.dataset.screen == '{name}'"));
    }

    pub fn text_of(&mut self, selector: &str) -> String {
        let text = self.evaluate(&format!("document.querySelector('{selector}').textContent"));
        text.as_str().unwrap_or_default().into()
    }

    /// The exceptions that the page has thrown, and what it has logged as an error.
    pub fn errors(&self) -> Vec<String> {
        let is_error = |event: &&Value| {
            event["method"] == "Runtime.exceptionThrown" || event["params"]["type"] == "error"
        };
        self.events.iter().filter(is_error).map(|event| event["params"].to_string()).collect()
    }

    /// Puts one finger down or moves it there; with no place, lifts it.
    pub fn touch(&mut self, kind: &str, place: Option<(f64, f64)>) {
        let points = Vec::from_iter(place.map(|(x, y)| json!({"x": x, "y": y})));
        self.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    }

    pub fn tap(&mut self, x: f64, y: f64) {
        self.touch("touchStart", Some((x, y)));
        self.touch("touchEnd", None);
    }

    pub fn tap_on(&mut self, selector: &str) {
        let centre = self.evaluate(&format!(
            "{{ const r = document.querySelector('{selector}').getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2] }}"
        ));
        self.tap(centre[0].as_f64().unwrap(), centre[1].as_f64().unwrap());
    }

    pub fn drag(&mut self, (x, y): (f64, f64), distance: f64) {
        self.touch("touchStart", Some((x, y)));
        for step in 1..=4 {
            self.touch("touchMove", Some((x + distance * f64::from(step) / 4.0, y)));
        }
        self.touch("touchEnd", None);
    }

    /// As a phone's keyboard does, into a field that is first tapped and emptied.
    pub fn fill(&mut self, selector: &str, text: &str) {
        self.tap_on(selector);
        self.wait_until(&format!("document.activeElement.matches('{selector}')"));
        self.evaluate("document.activeElement.select()");
        self.call("Input.insertText", json!({"text": text}));
    }

    /// A frozen page runs no script, as when a phone is locked.
    pub fn set_frozen(&mut self, is_frozen: bool) {
        if is_frozen {
            self.call("Debugger.enable", json!({}));
            self.call("Debugger.pause", json!({}));
        } else {
            self.call("Debugger.disable", json!({}));
        }
    }

    pub fn screenshot(&mut self, path: &Path) {
        let picture = self.call("Page.captureScreenshot", json!({}));
        let png = data_encoding::BASE64.decode(picture["data"].as_str().unwrap().as_bytes());
        std::fs::write(path, png.unwrap()).unwrap();
    }

    /// Has every page from now on note each frame that it draws: see `frames.js`.
    pub fn watch_frames(&mut self) {
        self.add_init_script(include_str!("../../../web/tests/frames.js"));
    }
}

impl Drop for VirtualPhone {
    fn drop(&mut self) {
        // In order, or its helper processes would write on into the profile.
        _ = write!(self.commands, "{}\0", json!({"id": 0, "method": "Browser.close"}));
        let deadline = Instant::now() + Duration::from_secs(5);
        while matches!(self.browser.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(20));
        }
        _ = self.browser.kill().and_then(|()| self.browser.wait());
    }
}
