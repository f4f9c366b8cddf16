//! Where includes come from.

use dixel_hlsl::Files;
use serde::{Deserialize, Serialize};

use super::Input;

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts", rename = "SourceFile"))]
#[non_exhaustive]
pub struct File {
    /// A path, as `#include` would reach it.
    pub name: String,
    pub text: String,
}

impl File {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// Reads includes on demand. A closure from a path to a text is one. Paths are parted by `/`.
pub trait Loader {
    fn read(&self, path: &str) -> Option<String>;

    /// The names in a folder. With them, a file that is included in another letter case is found.
    fn list(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }
}

impl<F: Fn(&str) -> Option<String>> Loader for F {
    fn read(&self, path: &str) -> Option<String> {
        self(path)
    }
}

impl Files for Input<'_> {
    fn read(&self, path: &str) -> Option<String> {
        let name = normalized(path);
        match self.others.get(&name) {
            Some(file) => Some(file.text.clone()),
            None if name == normalized(&self.name) => Some(self.text.to_string()),
            None => self.loader.as_ref()?.read(path),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let prefix = match normalized(folder) {
            folder if folder.is_empty() || folder.ends_with('/') => folder,
            folder => folder + "/",
        };
        let main = normalized(&self.name);
        let within = self.others.keys().chain([&main]).filter_map(|name| name.strip_prefix(&prefix)?.split('/').next());
        within.map(str::to_owned).chain(self.loader.iter().flat_map(|loader| loader.list(folder))).collect()
    }
}

/// The path with `/` for a separator, and without `.` or a `..` that can be resolved.
pub(crate) fn normalized(path: &str) -> String {
    let mut steps: Vec<&str> = Vec::new();
    for step in path.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")) {
        if step != ".." || steps.pop_if(|last| *last != "..").is_none() {
            steps.push(step);
        }
    }
    let root = if path.starts_with(['/', '\\']) { "/" } else { "" };
    root.to_owned() + &steps.join("/")
}

/// With its last separator, if it has one.
pub(crate) fn folder_of(path: &str) -> &str {
    &path[..path.rfind(['/', '\\']).map_or(0, |last| last + 1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_found_by_any_spelling_of_its_path() {
        let files = [File::new("Lib\\a.h", "a"), File::new("../b.h", "b")];
        let input = Input::hlsl("src/main.hlsl", "", crate::Flags::default()).with_files(files);
        assert_eq!(Files::read(&input, "./src/../Lib//a.h").as_deref(), Some("a"));
        assert_eq!(Files::read(&input, "src/../../b.h").as_deref(), Some("b"));
        assert_eq!(Files::list(&input, "."), ["Lib", "..", "src"]);
        assert_eq!(Files::list(&input, "src/../Lib/"), ["a.h"]);
    }
}
