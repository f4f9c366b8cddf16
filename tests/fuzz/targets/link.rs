//! The decoder of links and repro files: whatever it reads, it can write and read again.

#![no_main]

#[path = "../../../core/cli/src/link.rs"]
mod link;

use link::Session;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = if link::is_repro(text) { Session::from_repro(text) } else { Session::from_link(text) };
    let Ok(session) = read else { return };
    assert_eq!(Session::from_repro(&session.to_repro().unwrap()).unwrap().source, session.source);
    if let Ok(fragment) = session.to_fragment() {
        assert_eq!(Session::from_link(&fragment).unwrap().source, session.source);
    }
});
