//! The old names of `serigraph::present`, until its last users have moved.

#![no_std]

pub use serigraph::present::{AnyFrame as Picture, Presenter as Stage, Viewpoint as View, *};
