//! The decoder of links and repro files: whatever it reads, it can write and read again.

#![no_main]

use dixel::link::{self, Session};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = if link::is_repro(text) { Session::from_repro(text) } else { Session::from_link(text) };
    let Ok(session) = read else { return };
    assert_eq!(Session::from_repro(&session.to_repro()).unwrap().input().text(), session.input().text());
    if let Ok(fragment) = session.to_fragment() {
        assert_eq!(Session::from_link(&fragment).unwrap().input().text(), session.input().text());
    }
});
