//! The viewer's window: turns events into actions, and shows the result.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use serigraph::prelude::Size;
use softbuffer::{Context, SoftBufferError, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

use super::canvas::{Canvas, initial_size};
use super::viewer::{Action, Viewer};
use crate::buffer::Buffer;

/// How often to check for a new frame or a finished reload.
const TICK: Duration = Duration::from_millis(8);
const DEGREES_PER_PIXEL: f64 = 0.4;
const PIXELS_PER_NOTCH: f64 = 40.0;

pub fn run(events: EventLoop<()>, viewer: Viewer) -> Result<()> {
    let mut app = App {
        viewer,
        surface: None,
        title: String::new(),
        pointer: None,
        dragging: false,
        outcome: Ok(()),
    };
    events.run_app(&mut app)?;
    app.outcome
}

struct App {
    viewer: Viewer,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    title: String,
    pointer: Option<PhysicalPosition<f64>>,
    dragging: bool,
    outcome: Result<()>,
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let Size { width, height } = initial_size(self.viewer.panel().size);
        let attributes = Window::default_attributes()
            .with_title("Serigraph")
            .with_inner_size(LogicalSize::new(width, height));
        let window = Rc::new(events.create_window(attributes)?);
        let context = Context::new(window.clone()).map_err(display_error)?;
        self.surface = Some(Surface::new(&context, window).map_err(display_error)?);
        Ok(())
    }

    fn redraw(&mut self) -> Result<()> {
        let Some(surface) = &mut self.surface else {
            return Ok(());
        };
        let size = surface.window().inner_size();
        let (Some(width), Some(height)) =
            (NonZeroU32::new(size.width), NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        surface.resize(width, height).map_err(display_error)?;
        let mut pixels = surface.buffer_mut().map_err(display_error)?;
        let (viewer, status) = (&self.viewer, self.viewer.status());
        let mut canvas = Canvas {
            size: Size::new(size.width, size.height),
            pixels: &mut pixels,
        };
        match viewer.picture() {
            Ok(picture) => {
                canvas.compose(&picture, viewer.panel(), &status, viewer.problem.as_deref())
            }
            Err(error) => canvas.compose(
                &Default::default(),
                viewer.panel(),
                &status,
                Some(&format!("{error:#}")),
            ),
        }
        pixels.present().map_err(display_error)?;

        let title = format!(
            "Serigraph: {status}{}",
            if viewer.problem.is_some() {
                " (reload failed)"
            } else {
                ""
            }
        );
        if title != self.title {
            surface.window().set_title(&title);
            self.title = title;
        }
        Ok(())
    }

    fn request_redraw(&self) {
        self.surface
            .iter()
            .for_each(|surface| surface.window().request_redraw());
    }

    fn end_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

/// The error holds a window handle, so it cannot be passed on as it is.
fn display_error(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}

fn action_of(key: Key<&str>) -> Option<Action> {
    Some(match key {
        Key::Named(NamedKey::Space) => Action::TogglePause,
        Key::Named(NamedKey::ArrowLeft) => Action::ChangeSubject(-1),
        Key::Named(NamedKey::ArrowRight) => Action::ChangeSubject(1),
        Key::Named(NamedKey::ArrowUp) => Action::ChangeLook(-1),
        Key::Named(NamedKey::ArrowDown) => Action::ChangeLook(1),
        Key::Character("1") => Action::Show(Buffer::Color),
        Key::Character("2") => Action::Show(Buffer::Depth),
        Key::Character("3") => Action::Show(Buffer::Stencil),
        Key::Character("4") => Action::Show(Buffer::Overdraw),
        Key::Character("+" | "=") => Action::Zoom(1.0),
        Key::Character("-") => Action::Zoom(-1.0),
        Key::Character(",") => Action::Step(-1),
        Key::Character(".") => Action::Step(1),
        Key::Character("r" | "R") => Action::ResetCamera,
        Key::Character("p" | "P") => Action::NextPanel,
        _ => return None,
    })
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = self.open(events);
        self.end_on_error(events, opened);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.viewer.update() {
            self.request_redraw();
        }
        events.set_control_flow(ControlFlow::wait_duration(TICK));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let mut action = None;
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => {
                let drawn = self.redraw();
                self.end_on_error(events, drawn);
            }
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } if event.state.is_pressed() => match event.logical_key.as_ref() {
                Key::Named(NamedKey::Escape) | Key::Character("q" | "Q") => events.exit(),
                key => action = action_of(key),
            },
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => self.dragging = state.is_pressed(),
            WindowEvent::CursorMoved { position, .. } => {
                let from = self.pointer.replace(position).filter(|_| self.dragging);
                action = from.map(|from| Action::Turn {
                    yaw: (from.x - position.x) * DEGREES_PER_PIXEL,
                    pitch: (position.y - from.y) * DEGREES_PER_PIXEL,
                });
            }
            WindowEvent::MouseWheel { delta, .. } => {
                action = Some(Action::Zoom(match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
                }));
            }
            _ => {}
        }
        if let Some(action) = action {
            self.viewer.act(action);
            self.request_redraw();
        }
    }
}
