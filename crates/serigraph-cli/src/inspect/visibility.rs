//! Works out what later drawing did to each fragment's colour.

use std::cmp::Reverse;
use std::ops::Range;

use serigraph::trace::{Fate, FragmentRecord, Step, StepKind, Trace};
use serigraph::{Rgb565, Rgba, Source};

/// How much of a fragment's colour is in the finished frame, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    /// It failed a test, or its state left the colour as it was.
    NoColor,
    /// A later fragment replaced the colour.
    DrawnOver,
    /// The 2D overlay changed the pixel. The trace does not show whether it blended.
    UnderOverlay,
    /// It shows through later fragments.
    BlendedOver,
    /// It is the last fragment to affect the colour.
    Final,
}

/// What a fragment does to the colour beneath it.
enum Effect {
    Keeps,
    Blends,
    Replaces,
}

/// The visibility of each of the trace's fragments.
pub fn of_fragments(trace: &Trace) -> Vec<Visibility> {
    // Going backwards, this holds the visibility of the next fragment to colour each sample.
    let mut samples = Vec::from_iter(overlaid_pixels(trace).into_iter().flat_map(|is_overlaid| {
        let top = match is_overlaid {
            true => Visibility::UnderOverlay,
            false => Visibility::Final,
        };
        std::iter::repeat_n(top, trace.samples)
    }));
    let mut visibilities = vec![Visibility::NoColor; trace.fragments.len()];
    for step in trace.steps.iter().rev() {
        for index in blending_order(trace, step).into_iter().rev() {
            let fragment = &trace.fragments[index];
            let sample = &mut samples
                [fragment.pixel as usize * trace.samples + usize::from(fragment.sample)];
            let beneath = match effect(trace, step, fragment) {
                Effect::Keeps => continue,
                Effect::Blends => Visibility::BlendedOver.min(*sample),
                Effect::Replaces => Visibility::DrawnOver,
            };
            visibilities[index] = std::mem::replace(sample, beneath);
        }
    }
    visibilities
}

/// For each pass, how many pixels have each [`Visibility`]. A pixel with several of the pass's
/// fragments counts once, under the most visible.
pub fn pixels_of_passes(trace: &Trace, visibilities: &[Visibility]) -> Vec<[usize; 5]> {
    let fragments = trace.fragments.iter().zip(visibilities);
    let mut pixels = Vec::from_iter(fragments.map(|(f, &seen)| (f.pass, f.pixel, Reverse(seen))));
    pixels.sort_unstable();
    pixels.dedup_by_key(|&mut (pass, pixel, _)| (pass, pixel));
    let mut counts = vec![[0; 5]; trace.passes.len()];
    for (pass, _, Reverse(visibility)) in pixels {
        counts[pass as usize][visibility as usize] += 1;
    }
    counts
}

/// A step's fragments, as indices into [`Trace::fragments`].
pub fn fragments_of(trace: &Trace, step: &Step) -> Range<usize> {
    let first_of = |pass| {
        trace
            .fragments
            .partition_point(|f| (f.pass as usize) < pass)
    };
    first_of(step.passes.start)..first_of(step.passes.end)
}

fn blending_order(trace: &Trace, step: &Step) -> Vec<usize> {
    let mut order = Vec::from_iter(fragments_of(trace, step));
    if step.kind == StepKind::ByPixel {
        order.sort_by_key(|&index| {
            let fragment = &trace.fragments[index];
            let number = trace.passes[fragment.pass as usize].number;
            (
                Reverse(fragment.depth),
                number,
                fragment.source.map(Rgba::a),
            )
        });
    }
    order
}

/// For each pixel, whether the 2D overlay changed its colour.
fn overlaid_pixels(trace: &Trace) -> Vec<bool> {
    // The first step changes every pixel.
    let count = trace.steps.first().map_or(0, |start| start.changes.len());
    let (mut colors, mut overlaid) = (vec![Rgba::BLACK; count], vec![false; count]);
    for step in &trace.steps {
        for &(pixel, now) in &step.changes {
            let before = std::mem::replace(&mut colors[pixel as usize], now.color);
            overlaid[pixel as usize] = step.kind == StepKind::Overlay && before != now.color;
        }
    }
    overlaid
}

/// Blends the fragment over three greys. The blend state alone cannot tell the effect: an alpha
/// blend replaces the colour at alpha 255 and keeps it at 0.
fn effect(trace: &Trace, step: &Step, fragment: &FragmentRecord) -> Effect {
    let Some(source) = fragment.source.filter(|_| fragment.fate == Fate::Written) else {
        return Effect::Keeps;
    };
    let blend = trace.passes[fragment.pass as usize].state.get_blend();
    let source = Source::new(source.to_rgb565(), source.a());
    let greys: [Rgb565; 3] = [0, 128, 255].map(|grey| Rgba::rgb(grey, grey, grey).to_rgb565());
    let results = greys.map(|grey| blend.apply(source, grey));
    // A queue that is sorted by pixel blends after its fragments are recorded.
    let changed_nothing = match step.kind {
        StepKind::ByPixel => results == greys,
        _ => fragment.before.color == fragment.after.color,
    };
    if results == [results[0]; 3] {
        Effect::Replaces
    } else if changed_nothing {
        Effect::Keeps
    } else {
        Effect::Blends
    }
}
