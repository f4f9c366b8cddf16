//! Runs the program in a scratch folder.

use std::io::Write;
use std::process::{Command, Output, Stdio};

pub struct Scratch(pub tempfile::TempDir);

impl Scratch {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        Self(folder)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dixel"));
        command.args(line.split(' ')).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str, input: &[u8]) -> Output {
        let mut child = self.command(line).spawn().unwrap();
        // The program may end without reading.
        _ = child.stdin.take().unwrap().write_all(input);
        child.wait_with_output().unwrap()
    }

    /// Standard output, of a run that must succeed.
    pub fn output(&self, line: &str) -> String {
        let done = self.run(line, b"");
        assert!(done.status.success(), "{line}: {}", String::from_utf8_lossy(&done.stderr));
        String::from_utf8(done.stdout).unwrap()
    }

    /// Standard error, of a run that must exit with 1.
    pub fn error(&self, line: &str) -> String {
        let done = self.run(line, b"");
        assert_eq!(done.status.code(), Some(1), "{line}");
        String::from_utf8(done.stderr).unwrap()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }
}
