//! A status line for long work, shown only on a terminal.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use crate::io::log;

const QUIET_AT_FIRST: Duration = Duration::from_millis(300);
const CLEAR_LINE: &str = "\r\x1b[K";

/// Clears its line when it is dropped.
pub struct Progress {
    started: Option<Instant>,
    is_shown: bool,
}

impl Progress {
    pub fn start() -> Self {
        Self { started: std::io::stderr().is_terminal().then(Instant::now), is_shown: false }
    }

    pub fn show(&mut self, status: impl std::fmt::Display) {
        if let Some(elapsed) = self.started.map(|started| started.elapsed()).filter(|&elapsed| elapsed > QUIET_AT_FIRST)
        {
            log(&format!("{CLEAR_LINE}[{:.1} s] {status}", elapsed.as_secs_f32()));
            self.is_shown = true;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            log(CLEAR_LINE);
        }
    }
}
