//! What is compiled: one text of IR, or files of HLSL with their flags.

pub(crate) mod banners;
mod files;
mod language;

use std::borrow::Cow;
use std::rc::Rc;

use indexmap::IndexMap;

pub use self::files::{File, Loader};
pub(crate) use self::files::{folder_of, normalized};
pub use self::language::Language;
use crate::Flags;

/// A source with all that it needs.
///
/// ```
/// use dixel::{File, Flags, Input};
///
/// let input = Input::hlsl("main.hlsl", "#include \"a.hlsli\"\n#include \"b.hlsli\"", Flags::from_line("-T cs_6_0"))
///     .with_files([File::new("a.hlsli", "// From a map")])
///     .with_loader(|path: &str| (path == "b.hlsli").then(|| "// From a callback".to_owned()));
/// assert_eq!(input.name(), "main.hlsl");
/// ```
#[derive(Clone)]
pub struct Input<'a> {
    language: Language,
    name: String,
    text: Cow<'a, str>,
    flags: Flags,
    /// By their normalized names.
    others: IndexMap<String, File, rustc_hash::FxBuildHasher>,
    loader: Option<Rc<dyn Loader + 'a>>,
}

impl<'a> Input<'a> {
    /// LLVM IR, the text of DXIL, or for a [`Trace`](crate::trace::Trace) a log.
    pub fn ir(text: impl Into<Cow<'a, str>>) -> Self {
        Self { language: Language::Ir, ..Self::hlsl("", text, Flags::default()) }
    }

    /// Includes are looked for beside `name`. Without `-T`, the entry point and the profile are guessed.
    pub fn hlsl(name: &str, text: impl Into<Cow<'a, str>>, flags: Flags) -> Self {
        let (name, text) = (name.to_owned(), text.into());
        Self { language: Language::Hlsl, name, text, flags, others: IndexMap::default(), loader: None }
    }

    /// Adds files that may be included.
    #[must_use]
    pub fn with_files(mut self, files: impl IntoIterator<Item = File>) -> Self {
        self.others.extend(files.into_iter().map(|file| (normalized(&file.name), file)));
        self
    }

    /// Asks `loader` for the includes that are not among the files.
    #[must_use]
    pub fn with_loader(self, loader: impl Loader + 'a) -> Self {
        Self { loader: Some(Rc::new(loader)), ..self }
    }

    #[must_use]
    pub fn with_flags(self, flags: Flags) -> Self {
        Self { flags, ..self }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// The main file's name. IR has none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The main file's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The flags, with response files read as includes are.
    pub fn flags(&self) -> Flags {
        self.flags.clone().with_response_files(|name| dixel_hlsl::Files::read(self, name))
    }

    /// The main file, then those that were added.
    pub fn files(&self) -> impl Iterator<Item = File> {
        [File::new(&self.name, &*self.text)].into_iter().chain(self.others.values().cloned())
    }
}
