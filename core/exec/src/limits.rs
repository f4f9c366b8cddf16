//! Bounds on what a pipeline or a shader can ask of the executor.

/// Values in a pipeline, with its aliases expanded.
pub const MAX_YAML_NODES: usize = 1 << 22;
/// Levels of lists and maps in a pipeline.
pub const MAX_YAML_DEPTH: usize = 32;
/// Bytes in all the buffers of a pipeline.
pub const MAX_BUFFER_BYTES: usize = 16 << 20;
/// Bytes in buffers that are made up, of which a check keeps several sets.
pub const MAX_MADE_UP_BYTES: u64 = 4 << 20;
/// Buffers in a pipeline, counting each element of a resource array.
pub const MAX_BUFFERS: usize = 4096;
/// Triangles, boxes and instances in the acceleration structures of a pipeline.
pub const MAX_SCENE_SIZE: usize = 1 << 18;
/// Vertices in a draw.
pub const MAX_VERTICES: u32 = 1 << 14;
/// Bytes of registers and of local, global and group-shared memory, with what is tracked about each.
pub const MAX_STATE_BYTES: u64 = 384 << 20;
/// Bytes in a shader's local, global and group-shared variables.
pub const MAX_VARIABLE_BYTES: u64 = 8 << 20;
/// Scalar values that a shader's instructions and constants come to.
pub const MAX_SCALARS: u64 = 1 << 23;
/// Threads in a group, as in Direct3D.
pub const MAX_GROUP_THREADS: u64 = 1024;
/// Scalar operations in a run, summed over its threads, unless the caller sets another limit.
pub const DEFAULT_STEPS: u64 = 40_000_000;
