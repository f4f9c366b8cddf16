//! Analyses that passes share.

pub mod address;
pub mod cfg;
pub mod dead_code;
pub mod dominators;
pub mod effects;
pub mod known_bits;
pub mod loops;
pub mod post_dominators;
#[cfg(test)]
mod tests;
