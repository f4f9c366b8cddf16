//! The container reader.
