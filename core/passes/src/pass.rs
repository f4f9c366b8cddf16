//! What a pass is, and how a file declares one.

use dixel_ir::{Diagnostic, Module};

use crate::Context;

pub struct Pass {
    /// The name in a pipeline.
    pub name: &'static str,
    /// The name in LLVM's `IR Dump After` banners.
    pub title: &'static str,
    pub doc_lines: &'static str,
    /// The words that `name<a;b>` may hold.
    pub parameters: &'static [&'static str],
    /// Whether analyses made before or by the pass are still true after it.
    pub preserves_analyses: bool,
    /// Whether it leaves alone a library that is DXIL already, whose vectors and structs are for a linker to take apart.
    pub spares_lowered_libraries: bool,
    /// An error that is returned or reported to the context stops the pipeline after this pass.
    pub run: fn(&mut Module, &mut Context) -> Result<(), Diagnostic>,
}

impl Pass {
    /// What [`declare_pass!`](crate::declare_pass) starts from.
    pub const fn new(
        name: &'static str,
        title: &'static str,
        doc_lines: &'static str,
        run: fn(&mut Module, &mut Context) -> Result<(), Diagnostic>,
    ) -> Self {
        Self {
            name,
            title,
            doc_lines,
            parameters: &[],
            preserves_analyses: false,
            spares_lowered_libraries: false,
            run,
        }
    }

    #[must_use]
    pub const fn taking(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    #[must_use]
    pub const fn preserving_analyses(self) -> Self {
        Self { preserves_analyses: true, ..self }
    }

    #[must_use]
    pub const fn sparing_lowered_libraries(self) -> Self {
        Self { spares_lowered_libraries: true, ..self }
    }

    /// Whether LLVM has no such pass.
    pub fn is_ours(&self) -> bool {
        self.name.starts_with("dixel-")
    }

    /// The pass's doc comment, as Markdown.
    pub fn doc(&self) -> String {
        self.doc_lines.lines().flat_map(|line| [line.strip_prefix(' ').unwrap_or(line), "\n"]).collect()
    }
}

/// Declares a pass whose doc comment is also the user's documentation.
///
/// The comment says what the pass does and why DXIL needs it. A pass that changes IR goes on with
/// `Before:` and an `llvm` code block that holds a whole module, then `After:` and a block whose lines
/// a test must find, in order, in what the pass makes of that module.
#[macro_export]
macro_rules! declare_pass {
    (
        $(#[doc = $doc:literal])+
        pub static $item:ident = ($name:literal, $title:literal, $run:expr) $(.$option:ident($($argument:expr)?))*;
    ) => {
        $(#[doc = $doc])+
        pub static $item: $crate::Pass =
            $crate::Pass::new($name, $title, concat!($($doc, "\n"),+), $run) $(.$option($($argument)?))*;
    };
}
