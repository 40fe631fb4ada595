//! Compiles the programs of a Unity `.shader` file to fixed point, and draws with them.
//!
//! ```
//! use serigraph_hlsl::Compiler;
//!
//! let text = r#"
//!     Shader "Stripes" {
//!         Properties { _Count ("Count", Float) = 4 }
//!         SubShader { Pass {
//!             CGPROGRAM
//!             #pragma vertex vert_img
//!             #pragma fragment frag
//!             #include "UnityCG.cginc"
//!             float _Count;
//!             fixed4 frag(v2f_img i) : SV_Target { return step(frac(i.uv.x * _Count), 0.5); }
//!             ENDCG
//!         } }
//!     }"#;
//! let stripes = Compiler::new().set("_Count", 8).compile_text("stripes.shader", text)?;
//! assert!(stripes.notices().is_empty());
//! # Ok::<(), serigraph_hlsl::Error>(())
//! ```
//!
//! [`Compiled::material`] then gives a material for any mesh.
//!
//! # How it works
//!
//! | Module | From | To |
//! |---|---|---|
//! | `front` | text, with `library/` in place of Unity's includes | a syntax tree |
//! | `eval` | that, and the properties as constants | one `graph` of real scalars for each pass |
//! | `back` | that, with ranges going forward and precision backward | integer instructions |
//! | `draw` | those | a shader of the ordinary pipeline |
//!
//! Each node of the graph has a rate: it is worked out when compiling, or for each draw, vertex or
//! pixel. It gets 32 bits if its proved range and the precision that it needs fit in them, and
//! otherwise 64. Either way it has a binary point of its own. Each instruction is one function of
//! `serigraph-ops`.

#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

mod back;
mod compiled;
mod compiler;
mod draw;
mod eval;
mod front;
mod graph;
mod input;
mod library;
mod limits;
mod pass;
mod settings;
mod source;
mod surface;

pub use compiled::{Compiled, CompiledMaterial};
pub use compiler::Compiler;
pub use draw::{Image, MainLight, Screen};
pub use input::Bounds;
pub use serigraph_shaderlab::{Diagnostic, Error, Severity};
