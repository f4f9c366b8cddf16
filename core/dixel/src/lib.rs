//! A shader compiler. It compiles HLSL and LLVM IR to DXContainers, shows the IR after every pass,
//! explains containers, and runs shaders on the CPU. It does no I/O, and reports problems as values.
//!
//! ```
//! let source = r#"
//!     target triple = "dxil-pc-shadermodel6.6-compute"
//!     define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
//!       ret void
//!     }"#;
//! let output = dixel::compile(source, &dixel::Options::default());
//! assert!(output.diagnostics.is_empty());
//! assert!(output.container.unwrap().starts_with(b"DXBC"));
//! ```

pub mod check;
mod compile;
mod diagnostic;
mod emit;
mod flags;
mod hlsl;
mod input;
pub mod inspect;
pub mod link;
pub mod lit;
mod options;
mod passes;
pub mod picture;
pub mod reduce;
mod reports;
pub mod run;
mod session;
pub mod trace;

pub use compile::{Output, compile, compile_input, compile_with_progress, decode, dump_after_pass};
pub use diagnostic::{Diagnostic, Location, Note, NoteKind, Severity, Site};
pub use flags::Flags;
pub use hlsl::{Intrinsic, list_intrinsics};
pub use input::{File, Input, Language, Loader};
pub use lit::options_from_run_line;
pub use options::{Emit, Options};
pub use passes::{Likeness, PassInfo, list_passes, llvm_pipeline};

/// Dixel's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
