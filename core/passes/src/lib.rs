//! The optimizer, the DirectX backend's passes, and their pipelines.

mod backend;
mod context;
mod legalize;
mod levels;
mod optimize;
mod pass;
mod pipeline;
mod printers;
mod shared;
mod spelling;

pub use context::{Analysis, Context, Remark, Rewrite};
pub use levels::hlsl_pipeline;
pub use pass::Pass;
pub use pipeline::{Step, all_passes, default_pipeline};
pub use printers::PRETTY_PRINTER;
pub use spelling::{parse_pipeline, step_name, steps_named};
