//! The DirectX backend's passes and their pipeline.
