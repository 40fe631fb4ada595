//! The viewer's state and the actions that change it. It does not depend on a window.

use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;
use image::RgbImage;
use serigraph_boards::BOARDS;
use serigraph_gallery::SCENES;

use super::args::Args;
use super::reload::Reloader;
use crate::buffer::Buffer;
use crate::options::Panel;
use crate::orbit::{LEAST_ZOOM, MOST_ZOOM, Orbit};
use crate::shot::{Shot, Work};
use crate::subject::{FRAMES_PER_SECOND, Source, Subject};

pub const KEYS: [&str; 2] = [
    "drag: orbit  wheel + -: zoom  R: reset  space: pause  , .: step  P: panel",
    "left right: scene  up down: effect  1-4: colour depth stencil overdraw  Q: quit",
];

#[derive(Clone, Copy)]
pub enum Action {
    /// In degrees.
    Turn {
        yaw: f64,
        pitch: f64,
    },
    /// In notches of a wheel.
    Zoom(f64),
    ResetCamera,
    TogglePause,
    Step(i32),
    ChangeSubject(isize),
    ChangeLook(isize),
    Show(Buffer),
    NextPanel,
}

pub struct Viewer {
    /// The user's model, if any, and then every scene.
    subjects: Vec<Subject>,
    current: usize,
    /// The model with each effect or shader. The last one requested comes first.
    looks: Vec<Source>,
    /// The current one comes first.
    panels: Vec<Panel>,
    shot: Shot,
    work: Work,
    /// While playing, when the frame in `shot` began.
    playing_since: Option<Instant>,
    reloader: Reloader,
    /// Why the last reload failed.
    pub problem: Option<String>,
}

impl Viewer {
    pub fn new(args: Args, subject: Subject, shot: Shot) -> Self {
        let reloader = Reloader::start(args.source.clone(), &subject);
        let mut panels = vec![args.panel.panel(subject.size())];
        let has_looks = matches!(subject, Subject::Model(_));
        let mut subjects = Vec::from_iter(SCENES.iter().map(Subject::Scene));
        let chosen = args
            .source
            .scene
            .and_then(|chosen| SCENES.iter().position(|scene| scene.name == chosen.name));
        let mut looks = Vec::new();
        if args.source.model.is_some() {
            subjects.insert(0, subject);
        }
        if has_looks {
            looks.extend(
                args.source
                    .look
                    .with_alternatives()
                    .into_iter()
                    .map(|look| {
                        let mut source = args.source.clone();
                        source.look = look;
                        source
                    }),
            );
        }
        for panel in BOARDS.iter().map(Panel::of) {
            if !panels.contains(&panel) {
                panels.push(panel);
            }
        }
        let playing_since = args.frame.is_none().then(Instant::now);
        Self {
            subjects,
            current: chosen.unwrap_or(0),
            looks,
            panels,
            shot,
            work: args.work,
            playing_since,
            reloader,
            problem: None,
        }
    }

    pub fn panel(&self) -> Panel {
        self.panels[0]
    }

    pub fn act(&mut self, action: Action) {
        let orbit = &mut self.shot.orbit;
        match action {
            Action::Turn { yaw, pitch } => {
                (orbit.yaw, orbit.pitch) = (
                    (orbit.yaw + yaw) % 360.0,
                    (orbit.pitch + pitch).clamp(-120.0, 90.0),
                );
            }
            Action::Zoom(notches) => {
                orbit.zoom = (orbit.zoom * 1.1f64.powf(notches)).clamp(LEAST_ZOOM, MOST_ZOOM)
            }
            Action::ResetCamera => *orbit = Orbit::NONE,
            Action::TogglePause => {
                self.playing_since = self.playing_since.is_none().then(Instant::now)
            }
            Action::Step(frames) => {
                self.playing_since = None;
                self.advance(frames.into());
            }
            Action::ChangeSubject(by) => {
                self.current =
                    (self.current as isize + by).rem_euclid(self.subjects.len() as isize) as usize;
                (self.shot.frame, self.shot.orbit) = (0, Orbit::NONE);
            }
            // A scene has a fixed effect, so these keys change the scene instead.
            Action::ChangeLook(by) if self.looks.is_empty() || self.current > 0 => {
                self.act(Action::ChangeSubject(by))
            }
            Action::ChangeLook(by) => {
                let steps = by.rem_euclid(self.looks.len() as isize) as usize;
                self.looks.rotate_left(steps);
                // An outline needs normals of its own, so the model is baked again.
                if self.reloader.requests.send(self.looks[0].clone()).is_err() {
                    self.problem = Some("the model can no longer be loaded".into());
                }
            }
            Action::Show(buffer) => self.shot.buffer = buffer,
            Action::NextPanel => {
                self.panels.rotate_left(1);
                self.shot.size = self.panel().size;
            }
        }
    }

    fn advance(&mut self, frames: i64) {
        self.shot.frame = self.subjects[self.current].frame_after(self.shot.frame, frames);
    }

    /// Applies any reload and advances the animation. Returns whether to redraw.
    pub fn update(&mut self) -> bool {
        let reloaded = self.reloader.outcomes.try_iter().last();
        let changed = reloaded.is_some();
        match reloaded {
            Some(Ok(subject)) => {
                eprintln!("note: loaded {}", subject.title());
                (self.subjects[0], self.problem) = (subject, None);
            }
            Some(Err(error)) => {
                eprintln!("error: {error:#}");
                self.problem = Some(format!("{error:#}"));
            }
            None => {}
        }
        let Some(since) = &mut self.playing_since else {
            return changed;
        };
        let frames = (since.elapsed() * FRAMES_PER_SECOND).as_secs();
        *since += std::time::Duration::from_secs(frames) / FRAMES_PER_SECOND;
        self.advance(frames as i64);
        changed || frames > 0
    }

    pub fn picture(&self) -> Result<RgbImage> {
        self.shot.take(&self.subjects[self.current], self.work)
    }

    /// The subject, panel and buffer, and the frame if paused.
    pub fn status(&self) -> String {
        let (name, size) = (self.subjects[self.current].title(), self.shot.size);
        let shape = if self.panel().round { " round" } else { "" };
        let buffer = self
            .shot
            .buffer
            .to_possible_value()
            .unwrap_or_else(|| "".into());
        let frame = if self.playing_since.is_none() {
            format!(", frame {}", self.shot.frame)
        } else {
            String::new()
        };
        format!(
            "{name}, {}x{}{shape}, {}{frame}",
            size.width,
            size.height,
            buffer.get_name()
        )
    }
}
