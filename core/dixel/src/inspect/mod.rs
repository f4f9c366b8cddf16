//! Reads and explains containers.
