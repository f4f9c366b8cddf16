//! Finds the repository's test inputs, and keeps its generated files fresh.

use std::path::{Path, PathBuf};

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The name and text of every `.ll` file below a folder of the repository, in a fixed order.
pub fn ir_files(folder: &str) -> Vec<(String, String)> {
    files_ending(folder, ".ll")
}

pub fn files_ending(folder: &str, extension: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(repository().join(folder)).into_iter().flatten() {
        let path = entry.unwrap().path();
        let name = format!("{folder}/{}", path.file_name().unwrap().to_string_lossy());
        if path.is_dir() {
            found.extend(files_ending(&name, extension));
        } else if name.ends_with(extension) {
            found.push((name, std::fs::read_to_string(path).unwrap()));
        }
    }
    found.sort();
    found
}

/// What follows each `; KEY:` at the start of a line.
pub fn headers<'s>(source: &'s str, key: &str) -> impl Iterator<Item = &'s str> {
    source.lines().filter_map(move |line| Some(line.strip_prefix("; ")?.strip_prefix(key)?.strip_prefix(':')?.trim()))
}

pub fn header<'s>(source: &'s str, key: &str) -> Option<&'s str> {
    headers(source, key).next()
}
