//! Files and the standard streams. The path `-` stands for standard input or output.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use crate::report::{self, Failure};
pub use crate::report::{Source, log};

/// No input that Dixel accepts is larger, even as UTF-16. It also ends the reading of an endless stream.
const MOST_INPUT_BYTES: u64 = 256 << 20;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn display_name(path: &Path) -> String {
    if is_standard(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let read = if is_standard(path) {
        std::io::stdin().take(MOST_INPUT_BYTES + 1).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| {
            bytes.reserve(file.metadata()?.len().min(MOST_INPUT_BYTES) as usize + 1);
            file.take(MOST_INPUT_BYTES + 1).read_to_end(&mut bytes)
        })
    };
    match read {
        Ok(size) if size as u64 <= MOST_INPUT_BYTES => Ok(bytes),
        Ok(_) => Err(Failure::new(format!(
            "{} is over the input limit of {} MiB",
            display_name(path),
            MOST_INPUT_BYTES >> 20
        ))),
        Err(error) => Err(Failure::new(format!("cannot read {}: {error}", display_name(path)))),
    }
}

/// Reads a text, or a container as the text of its module.
pub fn read_source(path: &Path) -> Result<Source, Failure> {
    decode_source(path, &read(path)?)
}

pub fn decode_source(path: &Path, bytes: &[u8]) -> Result<Source, Failure> {
    let name = display_name(path);
    match dixel::decode(bytes) {
        Ok(text) => Ok(Source { name, text }),
        Err(error) => {
            report::diagnostics(&Source { name, text: String::new() }, &[*error])?;
            Err(Failure::Reported)
        }
    }
}

/// Writes a whole file or none of it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let written = if is_standard(path) {
        let mut stdout = std::io::stdout().lock();
        stdout.write_all(bytes).and_then(|()| stdout.flush())
    } else {
        replace_file(path, bytes)
    };
    written.map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ if is_standard(path) => Failure::new(format!("cannot write the output: {error}")),
        _ => Failure::new(format!("cannot write {}: {error}", path.display())),
    })
}

/// Writes to standard output.
pub fn print(text: &str) -> Result<(), Failure> {
    write(Path::new("-"), text.as_bytes())
}

fn replace_file(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let existing = std::fs::metadata(path).ok();
    // Renaming would replace a device or a pipe with a plain file.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, bytes);
    }
    let target = std::fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |path: &Path| File::create_new(path);
    let mut partial = tempfile::Builder::new().make_in(target.parent().unwrap_or(Path::new(".")), create)?;
    partial.write_all(bytes)?;
    if let Some(metadata) = existing {
        partial.as_file().set_permissions(metadata.permissions())?;
    }
    partial.persist(target).map(drop).map_err(|error| error.error)
}
