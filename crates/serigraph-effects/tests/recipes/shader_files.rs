//! Each recipe's `.shader` file has the queue and the states of its Rust material.

use std::collections::BTreeSet;
use std::path::Path;

use serigraph::Light;
use serigraph::prelude::*;
use serigraph_effects::*;
use serigraph_shaderlab::Reader;

const FOLDER: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../serigraph-shaderlab/recipes"
);
const C: Rgba = Rgba::WHITE;
const S: Unlit<Rgba> = Unlit::new(C);
const WIDTH: Fx = fx(0.1);

const fn probe(region: Region) -> Confined<Unlit<Rgba>> {
    Confined::new(S, region).z_test(Compare::Always)
}

/// A file's name, with any properties that are set, and the same in Rust.
const PAIRS: &[(&str, &dyn Material)] = &[
    ("depth-lab", &Opaque::new(S)),
    (
        "depth-lab _ZTest=Greater _ZWrite=0",
        &Opaque::new(S).z_test(Compare::Greater).z_write(false),
    ),
    ("alpha", &Transparent::alpha(S)),
    ("additive", &Transparent::additive(S)),
    (
        "additive-without-alpha",
        &Transparent::additive_without_alpha(S),
    ),
    ("soft-additive", &Transparent::soft_additive(S)),
    ("multiply", &Multiply::new(S)),
    ("double-multiply", &Multiply::double(S)),
    ("particles", &Particle::new(C)),
    (
        "particles _SrcBlend=One _DstBlend=SrcColor",
        &Particle::new(C).factors(Factor::One, Factor::SrcColor),
    ),
    ("cutout", &Cutout::new(S)),
    ("cutout _Cutoff=0.25", &Cutout::new(S).cutoff(64)),
    ("two-pass", &TwoPass::new(S, 128)),
    ("sorting-problems", &Transparent::alpha(S).z_write(true)),
    ("dissolve", &Dissolve::new(S, C, Fx::ONE).layered()),
    ("mask-window", &Window::new()),
    ("mask-window _Ref=2", &Window::new().mark(Mark::TWO)),
    ("mask-target", &Masked::new(S)),
    ("mask-glass", &Transparent::alpha(S)),
    ("set-member", &Marker::set(S, Bit::B0)),
    ("set-member _Bit=2", &Marker::set(S, Bit::B1)),
    ("set-probe", &probe(Region::intersection(Bit::B0, Bit::B1))),
    (
        "set-probe _Ref=0 _Comp=NotEqual",
        &probe(Region::union(Bit::B0, Bit::B1)),
    ),
    (
        "set-probe _Ref=1",
        &probe(Region::difference(Bit::B0, Bit::B1)),
    ),
    (
        "set-probe _Ref=0 _ReadMask=1",
        &probe(Region::outside(Mark::bit(Bit::B0))),
    ),
    (
        "silhouette",
        &Silhouette::new(S, C).layered().mark(Mark::TWO),
    ),
    ("outline", &Outline::outer(S, C, WIDTH)),
    ("outline-full", &Outline::full(S, C, WIDTH)),
    (
        "hidden-outline",
        &HiddenOutline::new(S, C, WIDTH).mark(Mark::ONE),
    ),
    (
        "light-volume",
        &LightVolume::from_outside(C).mark(Mark::ONE),
    ),
    (
        "light-volume-anywhere",
        &LightVolume::anywhere(C).mark(Mark::ONE),
    ),
    (
        "light-volume-counted",
        &LightVolume::counted(C).mark(Mark::ONE),
    ),
    (
        "shadow-volume",
        &ShadowVolume::new(&[], Light::directional(Vec3::Y, C), WIDTH),
    ),
];

#[test]
fn each_file_equals_its_material() {
    for &(line, material) in PAIRS {
        let mut words = line.split(' ');
        let path = Path::new(FOLDER)
            .join(words.next().unwrap())
            .with_extension("shader");
        let reader = words.fold(Reader::new(), |reader, setting| {
            let (name, value) = setting.split_once('=').unwrap();
            reader.set(name, value)
        });
        let file = reader.read(path).unwrap();

        let mut states = Vec::new();
        material.passes(&mut |pass| states.push(pass.get_state()));
        let mut in_file: Vec<_> = file.passes().iter().map(|pass| pass.state()).collect();
        if line.starts_with("light-volume") {
            // The files leave the far plane to clip the volume.
            in_file
                .iter_mut()
                .for_each(|state| *state = state.z_clip(false));
        }
        assert_eq!(
            (file.queue(), in_file),
            (material.queue(), states),
            "{line}"
        );
    }
}

#[test]
fn no_file_is_left_out() {
    let files: BTreeSet<_> = (std::fs::read_dir(FOLDER).unwrap())
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    let names = PAIRS.iter().filter_map(|(line, _)| line.split(' ').next());
    assert_eq!(files, names.map(|name| format!("{name}.shader")).collect());
}
