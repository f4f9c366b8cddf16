//! The IR's parse step.
