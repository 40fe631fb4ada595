//! Turns a pass's commands into its render state.

use serigraph::{
    Blend, BlendOp, ColorMask, Compare, Face, Factor, Offset, State, Stencil, StencilOp,
};

use crate::diagnostic::{Finding, Log};
use crate::syntax::{
    Code, Commands, Comparison, Operand, Operation, StencilBlock, StencilKey, Surface,
    SurfaceAlpha, Value,
};
use crate::values::Values;

/// Resolves commands, given the values of the properties.
pub(crate) struct Resolver<'a> {
    pub(crate) values: &'a Values<'a>,
    pub(crate) log: &'a mut Log,
}

impl Resolver<'_> {
    /// The state of a pass that has these commands, its own and inherited, and this program.
    pub(crate) fn state(&mut self, commands: &Commands<'_>, program: Option<&Code>) -> State {
        let default = State::DEFAULT;
        let z_test: Comparison = self.get(&commands.z_test, Some(default.get_depth().get_z_test()));
        let offset = commands
            .offset
            .as_ref()
            .and_then(|(factor, units)| Some(Offset::new(self.read(factor)?, self.read(units)?)));
        let state = default
            .cull(self.get(&commands.cull, default.get_cull()))
            .z_test(z_test.unwrap_or(Compare::Always))
            .z_write(self.get(&commands.z_write, true))
            .z_clip(self.get(&commands.z_clip, true))
            .offset(offset.unwrap_or_default())
            .stencil(
                commands
                    .stencil
                    .as_ref()
                    .map(|block| self.stencil(block))
                    .unwrap_or_default(),
            )
            .blend(
                self.blend(commands)
                    .color_mask(self.get(&commands.color_mask, ColorMask::RGBA)),
            )
            .alpha_to_mask(self.get(&commands.alpha_to_mask, false));

        if let Some(value) = &commands.conservative
            && self.read(value) == Some(true)
        {
            let message = "conservative rasterization is not supported: a pixel is drawn only if its centre is covered";
            self.log.push(Finding::warning(value.span(), message));
        }
        match (
            program,
            commands.alpha_test.as_ref().and_then(Option::as_ref),
        ) {
            (None, Some((compare, threshold))) => {
                return self.alpha_test(state, compare, threshold);
            }
            (Some(_), Some((compare, _))) => {
                self.log.push(Finding::note(
                    compare.span(),
                    "`AlphaTest` is ignored in a pass with program code, as in Unity",
                ));
            }
            (_, None) => {}
        }
        match program {
            Some(
                code @ Code {
                    surface: Some(surface),
                    ..
                },
            ) => self.surface(state, surface, code),
            _ => state,
        }
    }

    pub(crate) fn read<T: Operand>(&mut self, value: &Value<'_, T>) -> Option<T> {
        self.values.read(value, self.log)
    }

    pub(crate) fn get<T: Operand>(&mut self, value: &Option<Value<'_, T>>, default: T) -> T {
        value
            .as_ref()
            .and_then(|value| self.read(value))
            .unwrap_or(default)
    }

    fn blend(&mut self, commands: &Commands<'_>) -> Blend {
        let ops = commands.blend_op.as_ref();
        let [op, alpha_op] = ops
            .map(|ops| ops.each_ref().map(|op| self.blend_op(op)))
            .unwrap_or_default();
        let Some(Some(factors)) = &commands.blend else {
            if let (None, Some([value, _])) = (&commands.blend, ops)
                && [op, alpha_op] != [BlendOp::Add; 2]
            {
                let finding =
                    Finding::warning(value.span(), "`BlendOp` does nothing without `Blend`");
                self.log.push(finding.help("add `Blend One One`"));
            }
            return Blend::OFF;
        };
        let [src, dst, alpha_src, alpha_dst] = factors
            .each_ref()
            .map(|factor| self.read(factor).unwrap_or_default());
        Blend::new(src, dst)
            .alpha(alpha_src, alpha_dst)
            .op(op)
            .alpha_op(alpha_op)
    }

    fn blend_op(&mut self, value: &Value<'_, Operation>) -> BlendOp {
        self.read(value)
            .unwrap_or(Ok(BlendOp::Add))
            .unwrap_or_else(|name| {
                self.log.push(Finding::warning(
                    value.span(),
                    format!("`BlendOp {name}` is not supported, so `Add` is used"),
                ));
                BlendOp::Add
            })
    }

    fn stencil(&mut self, block: &StencilBlock<'_>) -> Stencil {
        let mut stencil = Stencil::reference(self.get(&block.reference, 0))
            .read_mask(self.get(&block.read_mask, u8::MAX))
            .write_mask(self.get(&block.write_mask, u8::MAX));
        for face in [Face::Front, Face::Back] {
            // A face whose test is disabled runs no operation either.
            let Some(compare) =
                self.stencil_key("Comp", &block.compare, face, Some(Compare::Always))
            else {
                continue;
            };
            stencil = stencil
                .compare_for(face, compare)
                .pass_for(
                    face,
                    self.stencil_key("Pass", &block.pass, face, StencilOp::Keep),
                )
                .fail_for(
                    face,
                    self.stencil_key("Fail", &block.fail, face, StencilOp::Keep),
                )
                .z_fail_for(
                    face,
                    self.stencil_key("ZFail", &block.z_fail, face, StencilOp::Keep),
                );
        }
        if matches!(block.reference, Some(Value::Literal(1.., _)))
            && stencil == Stencil::reference(stencil.get_reference())
        {
            let finding = Finding::warning(
                block.span.clone(),
                "this stencil neither tests nor writes: `Ref` alone does nothing",
            );
            self.log.push(
                finding.help("add `Pass Replace` to write it, or `Comp Equal` to test for it"),
            );
        }
        stencil
    }

    fn stencil_key<T: Operand>(
        &mut self,
        name: &str,
        key: &StencilKey<'_, T>,
        face: Face,
        default: T,
    ) -> T {
        let one_face = if face == Face::Front {
            &key.front
        } else {
            &key.back
        };
        if let (Some(_), Some(overridden)) = (&key.both, one_face) {
            let message = format!(
                "`{name}{face:?}` is ignored: by Unity's manual, a plain `{name}` wins over it"
            );
            self.log.push(
                Finding::warning(overridden.span(), message)
                    .help(format!("write `{name}Front` and `{name}Back`")),
            );
        }
        self.get(
            if key.both.is_some() {
                &key.both
            } else {
                one_face
            },
            default,
        )
    }

    /// The fixed-function alpha test, as far as a cutoff can express it.
    fn alpha_test(
        &mut self,
        state: State,
        compare: &Value<'_, Comparison>,
        threshold: &Value<'_, f32>,
    ) -> State {
        let (Some(Some(test)), Some(threshold)) = (self.read(compare), self.read(threshold)) else {
            return state;
        };
        let keeps = |alpha: u8| {
            let order = (f32::from(alpha) / 255.0)
                .partial_cmp(&threshold)
                .map_or(1, |order| order as i32 + 1);
            test.passes(order as u32, 1)
        };
        match (0..=u8::MAX).find(|&alpha| keeps(alpha)) {
            Some(least) if (least..=u8::MAX).all(keeps) => state.cutoff(least),
            Some(_) => {
                let message =
                    format!("`AlphaTest {test:?}` is not supported, so nothing is cut out");
                self.log.push(
                    Finding::warning(compare.span(), message)
                        .help("only low alpha can be cut out: use `Greater` or `GEqual`"),
                );
                state
            }
            None => discarding_all(state),
        }
    }

    /// Unity's generated commands come after the author's, so they win.
    fn surface(&mut self, mut state: State, surface: &Surface, code: &Code) -> State {
        let mask = state.get_blend().get_color_mask();
        let generated = match surface.alpha {
            SurfaceAlpha::Opaque | SurfaceAlpha::Keep => None,
            SurfaceAlpha::Fade | SurfaceAlpha::DecalBlend => Some(Blend::ALPHA),
            SurfaceAlpha::Premultiplied => Some(Blend::new(Factor::One, Factor::OneMinusSrcAlpha)),
            SurfaceAlpha::DecalAdd => Some(Blend::ADDITIVE_WITHOUT_ALPHA),
        };
        if let Some(blend) = generated {
            let mask = if surface.alpha == SurfaceAlpha::DecalAdd {
                mask
            } else {
                ColorMask::RGB
            };
            state = state.blend(blend.color_mask(mask)).z_write(false);
        } else if surface.alpha == SurfaceAlpha::Opaque
            && state.get_blend().get_color().src() == Factor::SrcAlpha
        {
            let message = "this surface shader outputs alpha 1, so its `Blend` fades nothing";
            self.log.push(
                Finding::warning(code.span.clone(), message)
                    .help("add `keepalpha` or `alpha:fade` to `#pragma surface`"),
            );
        }
        if let Some(name) = &surface.cutoff {
            let span = code.span.clone();
            state = self.alpha_test(
                state.blend(state.get_blend().color_mask(ColorMask::RGB)),
                &Value::Literal(Some(Compare::GEqual), span.clone()),
                &Value::Reference(name, span),
            );
        }
        state
    }
}

/// No cutoff discards alpha 255, but failing every depth test with the stencil off has that effect.
fn discarding_all(state: State) -> State {
    state.z_test(Compare::Never).stencil(Stencil::DEFAULT)
}
