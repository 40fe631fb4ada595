//! Packs a frame's fragments and changed pixels as columns of words, which `columns.js` reads.
//!
//! Each column is delta-encoded, split into byte planes with the lowest first, deflated, and written
//! in base 64. Neighbouring fragments differ little, so each takes a few bytes.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::ZlibEncoder};
use serde_json::{Value, json};
use serigraph::Face;
use serigraph::trace::{Contents, FragmentRecord, Trace};

use super::visibility::Visibility;

pub fn of(trace: &Trace, visibilities: &[Visibility]) -> io::Result<Value> {
    let changes = |word: fn(&(u32, Contents)) -> u32| {
        column(
            trace
                .steps
                .iter()
                .flat_map(|step| &step.changes)
                .map(word)
                .collect(),
        )
    };
    let fragments =
        |word: fn(&FragmentRecord) -> u32| column(trace.fragments.iter().map(word).collect());
    Ok(json!({
        "changes": {
            "pixel": changes(|(pixel, _)| *pixel)?,
            "colorAndStencil": changes(|(_, now)| color_and_stencil(now))?,
            "depth": changes(|(_, now)| now.depth)?,
        },
        "fragments": {
            "pass": fragments(|f| f.pass)?,
            "pixel": fragments(|f| f.pixel)?,
            "flags": column(trace.fragments.iter().zip(visibilities).map(flags).collect())?,
            "source": fragments(|f| f.source.map_or(0, |source| source.to_bits()))?,
            "depth": fragments(|f| f.depth)?,
            "before": fragments(|f| color_and_stencil(&f.before))?,
            "depthBefore": fragments(|f| f.before.depth)?,
            "after": fragments(|f| color_and_stencil(&f.after))?,
            "depthAfter": fragments(|f| f.after.depth)?,
        },
    }))
}

/// From the low byte: red, green, blue, stencil.
fn color_and_stencil(contents: &Contents) -> u32 {
    contents.color.with_alpha(contents.stencil).to_bits()
}

/// Bits 0 and 1 hold the fate, 2 and 3 the sample, 4 whether it is a back face, 5 whether it has a
/// source colour, and 6 to 8 the visibility.
fn flags((fragment, &visibility): (&FragmentRecord, &Visibility)) -> u32 {
    fragment.fate as u32
        | u32::from(fragment.sample) << 2
        | u32::from(fragment.face == Face::Back) << 4
        | u32::from(fragment.source.is_some()) << 5
        | (visibility as u32) << 6
}

fn column(mut words: Vec<u32>) -> io::Result<String> {
    let mut last = 0;
    for word in &mut words {
        *word = word.wrapping_sub(std::mem::replace(&mut last, *word));
    }
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::new(3));
    for byte in 0..4 {
        packed.write_all(&Vec::from_iter(
            words.iter().map(|word| word.to_le_bytes()[byte]),
        ))?;
    }
    Ok(BASE64_STANDARD.encode(packed.finish()?))
}
