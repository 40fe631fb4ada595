//! Decides, once for a pass, which loops serve its state.

use serigraph_blend::Blend;
use serigraph_core::{Compare, Face};
use serigraph_stencil::FaceStencil;

use super::general::{General, GeneralPath};
use super::kernel::Nearer;
use super::visible::{CountVisible, reading, writing};
use crate::lanes::Layout;
use crate::setup::record::Room;
use crate::viewport::Viewport;
use crate::{State, Target};

/// The loop that serves a state.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Route {
    Opaque,
    Stenciled,
    Faded,
    General,
    /// The general path, with alpha turned into samples.
    AlphaToMask,
}

impl Route {
    #[inline]
    pub const fn of<T: Target>(state: &State) -> Self {
        if T::SAMPLES > 1 && state.get_alpha_to_mask() {
            return Self::AlphaToMask;
        }
        let (depth, blend) = (state.get_depth(), state.get_blend());
        let tests_nearer = matches!(depth.get_z_test(), Compare::Less | Compare::LEqual)
            && depth.get_offset().is_none();
        if state.get_cutoff() > 0 || T::HAS_DEPTH && !tests_nearer {
            return Self::General;
        }
        let (may_write, may_read) = match T::HAS_DEPTH {
            true => (depth.get_z_write(), !depth.get_z_write()),
            false => (true, true),
        };
        match (blend, T::HAS_STENCIL && state.get_stencil().has_effect()) {
            (Blend::OFF, false) if may_write => Self::Opaque,
            (Blend::OFF, true) if may_write => Self::Stenciled,
            (Blend::ALPHA, false) if may_read => Self::Faded,
            _ => Self::General,
        }
    }
}

/// Which loops a pass may use. All give the same bytes, and tests choose in order to check that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loops {
    /// The general path alone.
    General,
    /// The fused loops too, a pixel at a time.
    Scalar,
    /// Vector code too, where the build and the CPU have it.
    Fastest,
}

/// A pass's state, reduced to what the loops need, and their working memory.
#[repr(C)]
pub struct Pipeline<T: Target> {
    pub(super) route: Route,
    /// Whether the pass has an `Offset`.
    pub(super) biased: bool,
    /// `LEqual` rather than `Less`, on a fused route.
    pub(super) or_equal: bool,
    /// The depth test of the opaque or the faded route.
    pub(super) visibility: CountVisible<T::Depth>,
    /// The same, if whole spans are tested with it before they are painted.
    pub(super) count_visible: Option<CountVisible<T::Depth>>,
    pub(super) path: Option<GeneralPath<T>>,
    pub(super) viewport: Viewport,
    pub(super) layout: Layout,
    /// For front faces, then back faces.
    pub(super) stencil: [FaceStencil; 2],
    pub(super) general: General<T>,
    /// For a large triangle whose batch does not keep its own.
    pub(super) record: Room,
    #[cfg(feature = "simd")]
    pub(super) vectors: Option<super::vector::Vectors>,
    #[cfg(feature = "simd")]
    pub(super) staged: super::vector::Staged,
}

impl<T: Target> Pipeline<T> {
    /// A pipeline that waits for [`begin`](Self::begin).
    #[inline(always)]
    pub fn new(viewport: Viewport) -> Self {
        Self {
            route: Route::General,
            biased: false,
            or_equal: false,
            visibility: writing::<_, false>,
            count_visible: None,
            path: None,
            viewport,
            layout: Layout::of::<()>(),
            stencil: Default::default(),
            general: General::new(),
            record: Room::default(),
            #[cfg(feature = "simd")]
            vectors: None,
            #[cfg(feature = "simd")]
            staged: [[0; _]; _],
        }
    }

    /// Chooses the loops for `state`. `path` is at least what [`GeneralPath::for_state`] gives.
    #[inline(never)]
    pub fn begin(
        &mut self,
        state: &State,
        path: Option<GeneralPath<T>>,
        layout: Layout,
        loops: Loops,
    ) {
        self.route = match Route::of::<T>(state) {
            Route::AlphaToMask => Route::AlphaToMask,
            _ if loops == Loops::General && path.is_some() => Route::General,
            route => route,
        };
        self.biased = T::HAS_DEPTH && !state.get_depth().get_offset().is_none();
        self.or_equal = state.get_depth().get_z_test() == Compare::LEqual;
        self.visibility = match (self.route, self.or_equal) {
            (Route::Faded, _) => reading,
            (_, false) => writing::<_, false>,
            (_, true) => writing::<_, true>,
        };
        let is_plain = matches!(self.route, Route::Opaque | Route::Faded);
        self.count_visible = is_plain.then_some(self.visibility);
        (self.path, self.layout) = (path, layout);
        if T::HAS_STENCIL && !is_plain {
            self.stencil = [Face::Front, Face::Back].map(|face| state.get_stencil().for_face(face));
        }
        if path.is_some() {
            self.general.begin(state);
        }
        #[cfg(feature = "simd")]
        {
            self.vectors = super::vector::Vectors::detect().filter(|_| loops == Loops::Fastest);
            self.count_visible = self.count_visible.filter(|_| self.vectors.is_none());
        }
    }

    /// Works out the pass's `Offset` for a triangle.
    #[inline(always)]
    pub(super) fn set_bias(&mut self, positions: &[[i32; 2]; 3], depths: &[i32; 3]) {
        if let (true, Some(path)) = (self.biased, self.path) {
            self.general.bias = (path.bias)(&self.general.depth.get_offset(), positions, depths);
        }
    }

    #[inline(always)]
    pub(super) fn nearer(&self) -> Nearer {
        Nearer {
            or_equal: self.or_equal,
        }
    }

    #[inline(always)]
    pub(super) fn stencil(&self, face: Face) -> &FaceStencil {
        &self.stencil[usize::from(face == Face::Back)]
    }
}
