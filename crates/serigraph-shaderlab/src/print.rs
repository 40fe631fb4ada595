//! Prints a material as ShaderLab, with inheritance and references resolved.

use std::fmt::{self, Debug, Display, Formatter};

use serigraph::{Blend, BlendOp, Face, Offset, State, Stencil};

use crate::material::Material;

impl Display for Material {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Shader \"{}\" {{\n    SubShader {{", self.name)?;
        writeln!(
            f,
            "        Tags {{ \"Queue\" = \"{}\" }} // {}",
            self.queue,
            self.queue.get()
        )?;
        for (index, pass) in self.passes.iter().enumerate() {
            writeln!(f, "        Pass {{ // {index}")?;
            for line in pass
                .name()
                .map(|name| format!("Name \"{name}\""))
                .into_iter()
                .chain(commands(pass.state))
            {
                writeln!(f, "            {line}")?;
            }
            writeln!(f, "        }}")?;
        }
        write!(f, "    }}\n}}")
    }
}

/// A state as ShaderLab: always `Cull`, `ZTest`, `ZWrite`, `Blend` and `ColorMask`, and any other
/// command that is not at its default.
pub fn commands(state: State) -> Vec<String> {
    let (depth, blend) = (state.get_depth(), state.get_blend());
    let (color, alpha, offset) = (blend.get_color(), blend.get_alpha(), depth.get_offset());
    let pair = |color: String, alpha: String| {
        if color == alpha {
            color
        } else {
            format!("{color}, {alpha}")
        }
    };
    let factors = if blend == Blend::OFF.color_mask(blend.get_color_mask()) {
        "Off".into()
    } else {
        pair(
            format!("{:?} {:?}", color.src(), color.dst()),
            format!("{:?} {:?}", alpha.src(), alpha.dst()),
        )
    };
    // Half a step below the cutoff, so that no rounding can move it.
    let threshold = (f32::from(state.get_cutoff()) - 0.5) / 255.0;
    [
        Some(format!("Cull {:?}", state.get_cull())),
        Some(format!("ZTest {:?}", depth.get_z_test())),
        Some(format!(
            "ZWrite {}",
            if depth.get_z_write() { "On" } else { "Off" }
        )),
        (offset != Offset::NONE).then(|| {
            format!(
                "Offset {}, {}",
                offset.factor().to_num::<f32>(),
                offset.units().to_num::<f32>()
            )
        }),
        (!state.get_z_clip()).then(|| "ZClip False".into()),
        Some(format!("Blend {factors}")),
        ([color.op(), alpha.op()] != [BlendOp::Add; 2]).then(|| {
            format!(
                "BlendOp {}",
                pair(format!("{:?}", color.op()), format!("{:?}", alpha.op()))
            )
        }),
        Some(format!("ColorMask {}", blend.get_color_mask())),
        (state.get_stencil() != Stencil::DEFAULT).then(|| stencil(state.get_stencil())),
        (state.get_cutoff() != 0).then(|| format!("AlphaTest GEqual {threshold:.3}")),
        state.get_alpha_to_mask().then(|| "AlphaToMask On".into()),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn stencil(stencil: Stencil) -> String {
    let mask = |name, mask| match mask {
        u8::MAX => String::new(),
        _ => format!(" {name} {mask}"),
    };
    let faces = |(name, face, value): (&str, Option<Face>, String)| {
        format!(
            " {name}{} {value}",
            face.map(|face| format!("{face:?}")).unwrap_or_default()
        )
    };
    format!(
        "Stencil {{ Ref {}{}{}{} }}",
        stencil.get_reference(),
        mask("ReadMask", stencil.get_read_mask()),
        mask("WriteMask", stencil.get_write_mask()),
        stencil_keys(stencil)
            .into_iter()
            .map(faces)
            .collect::<String>(),
    )
}

/// The per-face keys that are not at their default: name, face unless both agree, and value.
pub(crate) fn stencil_keys(stencil: Stencil) -> Vec<(&'static str, Option<Face>, String)> {
    fn key<T: Debug + PartialEq>(
        name: &'static str,
        stencil: Stencil,
        get: fn(Stencil, Face) -> T,
    ) -> impl Iterator<Item = (&'static str, Option<Face>, String)> {
        let agree = get(stencil, Face::Front) == get(stencil, Face::Back);
        let forms = if agree {
            vec![None]
        } else {
            vec![Some(Face::Front), Some(Face::Back)]
        };
        forms.into_iter().filter_map(move |form| {
            let face = form.unwrap_or_default();
            let value = get(stencil, face);
            (value != get(Stencil::DEFAULT, face)).then(|| (name, form, format!("{value:?}")))
        })
    }
    key("Comp", stencil, Stencil::get_compare)
        .chain(key("Pass", stencil, Stencil::get_pass))
        .chain(key("Fail", stencil, Stencil::get_fail))
        .chain(key("ZFail", stencil, Stencil::get_z_fail))
        .collect()
}
