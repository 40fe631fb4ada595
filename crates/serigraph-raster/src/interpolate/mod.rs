//! Carries a triangle's varyings along its spans, with or without perspective.

pub(crate) mod lane;
pub(crate) mod perspective;
pub(crate) mod run;
