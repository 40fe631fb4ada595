//! Makes vectors, and users' structs, varyings.

use serigraph_raster::VaryingStruct;

use crate::math::{Fx, Scalar, Vec2, Vec3, Vec4};

/// Defines a struct that is a [`Varying`](crate::Varying). Each field must be one.
///
/// ```
/// use serigraph::prelude::*;
///
/// serigraph::varying! {
///     /// What the vertex stage tells the fragment stage.
///     pub struct Surface {
///         pub uv: Uv,
///         pub normal: Vec3,
///         pub height: Fx,
///     }
/// }
/// ```
#[macro_export]
macro_rules! varying {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $type:ty),* $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        $visibility struct $name {
            $($(#[$field_attribute])* $field_visibility $field: $type),*
        }

        impl $crate::VaryingStruct for $name {
            type Fields = $crate::varying!(@pairs $($type)*);

            #[inline(always)]
            fn into_fields(self) -> Self::Fields {
                let Self { $($field),* } = self;
                $crate::varying!(@pairs $($field)*)
            }

            #[inline(always)]
            fn from_fields($crate::varying!(@pairs $($field)*): Self::Fields) -> Self {
                Self { $($field),* }
            }
        }
    };
    // Nested pairs, which serve as a type, an expression or a pattern.
    (@pairs) => { () };
    (@pairs $first:tt $($rest:tt)*) => { ($first, $crate::varying!(@pairs $($rest)*)) };
}

macro_rules! vector_varying {
    ($($vector:ty: $length:literal),*) => {$(
        impl VaryingStruct for $vector {
            type Fields = [Fx; $length];

            #[inline(always)]
            fn into_fields(self) -> Self::Fields {
                self.to_array()
            }

            #[inline(always)]
            fn from_fields(fields: Self::Fields) -> Self {
                fields.into()
            }
        }
    )*};
}

vector_varying!(Vec2: 2, Vec3: 3, Vec4: 4);

impl VaryingStruct for Scalar {
    type Fields = Fx;

    #[inline(always)]
    fn into_fields(self) -> Fx {
        self.0
    }

    #[inline(always)]
    fn from_fields(number: Fx) -> Self {
        Self(number)
    }
}
