//! One tab of headless Chromium, driven by its DevTools protocol over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use serde_json::{Value, json};

use crate::process::{Guard, PATIENCE, Run, wait_until};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --remote-debugging-pipe \
    --window-size=1440,1000";

pub struct Browser {
    process: Guard,
    commands: ChildStdin,
    messages: Receiver<Value>,
    last_id: u32,
    tab: Option<Value>,
    /// Every address that a page has asked for.
    pub requests: Vec<String>,
}

impl Browser {
    /// Keeps its profile and its log in `folder`.
    pub fn start(folder: &Path) -> Result<Self> {
        let mut programs = ["chromium", "chromium-browser", "google-chrome"].into_iter();
        let program = programs.find_map(|name| which::which(name).ok());
        let is_root = Command::new("id").arg("-u").read()?.trim() == "0";
        let log = folder.join("chromium.log");
        // Chromium reads descriptor 3 and writes descriptor 4.
        let mut process = Guard(
            Command::new("sh")
                .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >&2"#, "sh"])
                .arg(program.context("chromium is not on PATH; install it")?)
                .args(FLAGS.split(' ').chain(is_root.then_some("--no-sandbox")))
                .arg(format!(
                    "--user-data-dir={}",
                    folder.join("profile").display()
                ))
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(std::fs::File::create(&log)?)
                .spawn()?,
        );
        let pipes = process.0.stdin.take().zip(process.0.stdout.take());
        let (commands, answers) = pipes.context("Chromium has no pipes")?;
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut answers = BufReader::new(answers).split(0);
            answers.try_for_each(|text| sender.send(serde_json::from_slice(&text.ok()?).ok()?).ok())
        });
        let mut browser = Self {
            process,
            commands,
            messages,
            last_id: 0,
            tab: None,
            requests: Vec::new(),
        };
        let target = (browser.call("Target.createTarget", json!({ "url": "about:blank" })))
            .with_context(|| std::fs::read_to_string(&log).unwrap_or_default())?;
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.tab = Some(browser.call("Target.attachToTarget", attach)?["sessionId"].take());
        for domain in ["Runtime", "Network", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}))?;
        }
        Ok(browser)
    }

    /// Fails too if the page has thrown anything, or the browser has had to block something.
    fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        self.last_id += 1;
        let mut command = json!({ "id": self.last_id, "method": method, "params": params });
        if let Some(tab) = &self.tab {
            command["sessionId"] = tab.clone();
        }
        self.commands.write_all(format!("{command}\0").as_bytes())?;
        loop {
            let message = self.messages.recv_timeout(PATIENCE);
            let mut message = message.with_context(|| format!("no answer to {method}"))?;
            let params = &message["params"];
            match message["method"].as_str() {
                Some("Runtime.exceptionThrown") => bail!("the page threw {params:#}"),
                Some("Log.entryAdded") if params["entry"]["level"] == "error" => {
                    bail!("the browser logged {params:#}")
                }
                Some("Network.requestWillBeSent") => {
                    (self.requests).extend(params["request"]["url"].as_str().map(String::from))
                }
                None if message["id"] == self.last_id => {
                    ensure!(message["error"].is_null(), "{method}: {message}");
                    return Ok(message["result"].take());
                }
                _ => {}
            }
        }
    }

    /// Opens a page, and waits until it has selected something.
    pub fn open(&mut self, address: &str) -> Result<()> {
        for (address, is_ready) in [
            ("about:blank", "location.href === 'about:blank'"),
            (
                address,
                "document.querySelector('[aria-current=true]') !== null",
            ),
        ] {
            self.call("Page.navigate", json!({ "url": address }))?;
            wait_until(address, || Ok(self.evaluate(is_ready)? == true))?;
        }
        Ok(())
    }

    pub fn evaluate(&mut self, expression: &str) -> Result<Value> {
        let params = json!({ "expression": expression, "returnByValue": true });
        let mut answer = self.call("Runtime.evaluate", params)?;
        ensure!(
            answer["exceptionDetails"].is_null(),
            "{expression}: {answer:#}"
        );
        Ok(answer["result"]["value"].take())
    }

    /// The text of each element that matches.
    pub fn texts(&mut self, selector: &str) -> Result<Vec<String>> {
        let all = format!("[...document.querySelectorAll({selector:?})].map(e => e.textContent)");
        Ok(serde_json::from_value(self.evaluate(&all)?)?)
    }

    pub fn canvas(&mut self, selector: &str) -> Result<RgbImage> {
        let script = format!("document.querySelector({selector:?}).toDataURL().split(',')[1]");
        decode_png(&self.evaluate(&script)?)
    }

    pub fn screenshot(&mut self) -> Result<RgbImage> {
        decode_png(&self.call("Page.captureScreenshot", json!({}))?["data"])
    }

    /// Clicks with the mouse, at these fractions of an element's width and height.
    pub fn click(&mut self, selector: &str, [across, down]: [f64; 2]) -> Result<()> {
        let point = self.evaluate(&format!(
            "(box => [box.x + {across} * box.width, box.y + {down} * box.height])\
             (document.querySelector({selector:?}).getBoundingClientRect())"
        ))?;
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event)?;
        }
        Ok(())
    }

    pub fn press(&mut self, key: &str) -> Result<()> {
        let event = json!({ "type": "keyDown", "key": key });
        self.call("Input.dispatchKeyEvent", event).map(drop)
    }

    /// Lets it end its own helpers, which write to the profile until then.
    pub fn close(mut self) -> Result<()> {
        drop(self.commands);
        wait_until("Chromium to quit", || {
            Ok(self.process.0.try_wait()?.is_some())
        })
    }
}

fn decode_png(base64: &Value) -> Result<RgbImage> {
    let png = BASE64_STANDARD.decode(base64.as_str().context("there is no picture")?)?;
    Ok(image::load_from_memory(&png)?.into_rgb8())
}
