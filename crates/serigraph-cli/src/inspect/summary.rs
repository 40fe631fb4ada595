//! A frame's draws, passes and steps, as the page reads them.

use std::ops::Range;

use anyhow::Result;
use serde_json::{Value, json};
use serigraph::prelude::{Rgb565, Size};
use serigraph::trace::{DrawRecord, Fate, PassRecord, Trace};

use super::visibility::{self, Visibility};
use crate::buffer::COUNT_COLORS;
use crate::subject::Subject;

/// A draw is named after at most this many of its parts.
const NAMED_PARTS: usize = 3;

pub fn of(
    subject: &Subject,
    frame: u32,
    size: Size,
    trace: &Trace,
    visibilities: &[Visibility],
) -> Result<Value> {
    let parts = subject.part_names()?;
    let draws = trace.draws.iter().map(|record| draw(record, &parts));
    let pixels = visibility::pixels_of_passes(trace, visibilities);
    let passes = trace
        .passes
        .iter()
        .zip(pixels)
        .map(|(record, pixels)| pass(record, pixels, trace));
    let steps = trace.steps.iter().map(|step| {
        json!({
            "kind": format!("{:?}", step.kind),
            "passes": Vec::from_iter(step.passes.clone()),
            "changes": step.changes.len(),
            "fragments": visibility::fragments_of(trace, step).len(),
        })
    });
    Ok(json!({
        "title": subject.title(),
        "frame": frame,
        "width": size.width,
        "height": size.height,
        "samples": trace.samples,
        "depthBits": trace.depth_bits,
        "hasStencil": trace.has_stencil,
        "dithers": trace.dithers,
        "stencilColors": COUNT_COLORS,
        "draws": Value::from_iter(draws),
        "passes": Value::from_iter(passes),
        "steps": Value::from_iter(steps),
    }))
}

fn draw(record: &DrawRecord, parts: &[&str]) -> Value {
    let queue = record.label.queue.unwrap_or(record.queue);
    json!({
        "name": name_of_parts(parts, &record.parts).as_ref().unwrap_or(&record.label.name),
        "queue": queue.get(),
        "queueName": queue.to_string(),
        "distance": record.distance,
        "triangles": record.triangles,
    })
}

fn name_of_parts(names: &[&str], parts: &Range<usize>) -> Option<String> {
    let names = names.get(parts.clone()).filter(|names| !names.is_empty())?;
    Some(match names.split_at_checked(NAMED_PARTS) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    })
}

fn pass(record: &PassRecord, pixels: [usize; 5], trace: &Trace) -> Value {
    let name = trace.draws[record.draw].label.pass.clone();
    let count = |fate: Fate| record.counts[fate as usize];
    json!({
        "draw": record.draw,
        "name": name.unwrap_or_else(|| format!("pass {}", record.number)),
        "shader": record.shader,
        "state": serigraph_shaderlab::commands(record.state),
        "writesColor": record.state.get_blend().writes::<Rgb565>(),
        "triangles": record.triangles,
        "cutOut": count(Fate::CutOut),
        "failedStencil": count(Fate::FailedStencil),
        "failedDepth": count(Fate::FailedDepth),
        "written": count(Fate::Written),
        "pixels": {
            "drawnOver": pixels[Visibility::DrawnOver as usize],
            "underOverlay": pixels[Visibility::UnderOverlay as usize],
            "blendedOver": pixels[Visibility::BlendedOver as usize],
            "final": pixels[Visibility::Final as usize],
        },
    })
}
