//! The part of drawing that is compiled for each shader, behind dynamic calls.

use core::marker::PhantomData;

use serigraph_raster::internal::{
    Batch, Canvas, Collector, FragmentStage, Layout, Pipeline, Unshaded, draw_batch, store_lanes,
};

use super::{Job, Site, pass};
use crate::mesh::Attributes;
use crate::{DrawInfo, Fragment, Fx, Shaded, Shader, Target, Vec3, Vertex};

/// A [`Shader`] with its types erased.
pub(crate) trait Program<T: Target>: Sync {
    fn reach(&self) -> Fx;

    /// How far it moves vertices. This is less than its reach if it draws lines or points.
    fn displacement(&self) -> Fx {
        self.reach()
    }

    fn draw(&self, site: &mut Site<'_, '_, T>, job: &Job<'_, T>);

    #[cfg(feature = "std")]
    fn name(&self) -> &'static str {
        core::any::type_name::<Self>()
    }
}

impl<T: Target, S: Shader> Program<T> for S {
    fn reach(&self) -> Fx {
        Shader::reach(self)
    }

    fn draw(&self, site: &mut Site<'_, '_, T>, job: &Job<'_, T>) {
        let stages = &mut Bound {
            shader: self,
            uniforms: None,
        };
        pass::draw(
            site,
            job,
            Layout::of::<S::Varying>(),
            Shader::reach(self),
            stages,
        );
    }
}

/// A shader during one pass over one band.
pub(super) trait Stages<T: Target> {
    /// Works out the uniforms, if that is not done yet. The vertex stage needs them.
    fn bind(&mut self, info: &DrawInfo<'_>);

    fn displace(&self, vertex: Vertex<'_>) -> Vec3;

    fn shade(&self, vertex: Vertex<'_>, lanes: &mut [u32]);

    /// Shades vertices of the cluster that starts at vertex `first`.
    fn shade_cluster(&self, attributes: &Attributes<'_>, first: usize, vertices: Unshaded<'_>);

    fn fill(
        &self,
        canvas: &mut Canvas<'_, T>,
        pipeline: &mut Pipeline<T>,
        batch: &Batch<'_>,
        collector: Option<&dyn Collector<T>>,
    );
}

pub(super) struct Bound<'a, S: Shader> {
    pub shader: &'a S,
    /// A band that finds all its chunks in the cache never needs them.
    pub uniforms: Option<S::Uniforms>,
}

impl<T: Target, S: Shader> Stages<T> for Bound<'_, S> {
    fn bind(&mut self, info: &DrawInfo<'_>) {
        self.uniforms
            .get_or_insert_with(|| self.shader.uniforms(info));
    }

    fn displace(&self, vertex: Vertex<'_>) -> Vec3 {
        match &self.uniforms {
            Some(uniforms) => self.shader.displace(uniforms, vertex),
            None => Vec3::ZERO,
        }
    }

    fn shade(&self, vertex: Vertex<'_>, lanes: &mut [u32]) {
        if let Some(uniforms) = &self.uniforms {
            store_lanes(self.shader.vertex(uniforms, vertex), lanes);
        }
    }

    fn shade_cluster(&self, attributes: &Attributes<'_>, first: usize, vertices: Unshaded<'_>) {
        if let Some(uniforms) = &self.uniforms {
            vertices.shade(
                #[inline(always)]
                |corner| {
                    self.shader.vertex(
                        uniforms,
                        Vertex {
                            attributes,
                            index: first.wrapping_add(corner),
                        },
                    )
                },
            );
        }
    }

    fn fill(
        &self,
        canvas: &mut Canvas<'_, T>,
        pipeline: &mut Pipeline<T>,
        batch: &Batch<'_>,
        collector: Option<&dyn Collector<T>>,
    ) {
        draw_batch::<T, Stage<T, S>>(canvas, pipeline, self.shader, batch, collector);
    }
}

struct Stage<T, S>(PhantomData<(T, S)>);

impl<T: Target, S: Shader> FragmentStage for Stage<T, S> {
    type Shader = S;
    type Varying = S::Varying;
    type Output = S::Output;

    #[inline(always)]
    fn fragment(shader: &S, varying: S::Varying, at: Fragment) -> S::Output {
        let shaded = shader.fragment(varying, at);
        if T::DITHERS {
            shaded.dithered_at(at)
        } else {
            shaded
        }
    }
}
