//! The IR's print step.
