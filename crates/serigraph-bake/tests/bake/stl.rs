//! STL.

use crate::decode::Decoded;
use crate::files::{Folder, decode, refusal};

const FACETS: [[[f32; 3]; 3]; 2] = [
    [[0.0, 0.0, 0.0], [1.5, 0.0, 0.0], [0.0, 1.0, 0.0]],
    [[0.0, 0.0, 2.0], [0.0, 1.0, 2.0], [1.5, 0.0, 2.0]],
];

/// One solid for each facet.
fn text() -> String {
    let solid = |facet: [[f32; 3]; 3]| {
        let corners = facet
            .map(|[x, y, z]| format!("   vertex {x:e} {y:e} {z:e}\n"))
            .concat();
        format!(
            "solid\n facet normal 0 0 0\n  outer loop\n{corners}  endloop\n endfacet\nendsolid\n"
        )
    };
    FACETS.map(solid).concat()
}

fn binary(comment: &str, count: u32) -> Vec<u8> {
    let mut bytes = [format!("{comment:80}").as_bytes(), &count.to_le_bytes()].concat();
    for facet in FACETS {
        bytes.extend([0; 12]);
        bytes.extend(
            facet
                .as_flattened()
                .iter()
                .flat_map(|value| value.to_le_bytes()),
        );
        bytes.extend([0; 2]);
    }
    bytes
}

#[test]
fn text_and_binary_give_the_same_facets() {
    for saved in [
        text().into_bytes(),
        format!(
            "\u{feff}{}\x1a",
            text().to_uppercase().replace('\n', "\r\n")
        )
        .into_bytes(),
        text()
            .replace('.', ",")
            .replace("0 0 0", "-1.#IND00 nan 0")
            .into_bytes(),
        binary("", 2),
        binary("solid as some programs write", 2),
        binary("", 0),
        [binary("", 2), vec![0; 70]].concat(),
    ] {
        let baked = Folder::new().bake("m.STL", saved);
        assert_eq!(Decoded::new(&baked).positions(), FACETS);
        assert!(baked.notices().is_empty(), "{:?}", baked.notices());
    }
}

#[test]
fn a_file_that_is_cut_short_is_not_taken_for_whole() {
    assert_eq!(
        refusal("m.stl", binary("solid", u32::MAX)),
        "m.stl: the STL file is cut short: it has 2 of its 4294967295 facets"
    );
    let text = text();
    let baked = Folder::new().bake("m.stl", &text[..text.len() - 50]);
    assert!(baked.notices()[0].contains("may be cut short"));
}

#[test]
fn a_broken_facet_is_left_out() {
    assert_eq!(
        decode("m.stl", text().replacen("1.5e0", "nan", 1)).positions(),
        FACETS[1..]
    );
}
