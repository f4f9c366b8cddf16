//! What must hold for any IR text. The mutation test and the fuzzer both check it.

use dixel::inspect::Container;
use dixel::{Emit, Options, compile};

/// Panics unless `source` is refused, or prints stably and keeps valid IR through every pass to a readable container.
///
/// Tells whether it got that far.
pub fn check_compilation(source: &str) -> bool {
    let mut options = Options::default();
    options.passes = Some(String::new());
    options.emit = Emit::Ir;
    let Some(printed) = compile(source, &options).text else { return false };
    assert_eq!(compile(&printed, &options).text.as_ref(), Some(&printed), "the printed IR does not read back");

    let mut options = Options::default();
    options.verify_each = true;
    let output = compile(source, &options);
    for diagnostic in &output.diagnostics {
        assert!(!diagnostic.message.starts_with("the IR is broken"), "{diagnostic}");
    }
    assert_ne!(output.has_errors(), output.container.is_some());
    let Some(bytes) = output.container else { return false };
    Container::open(&bytes).and_then(|container| container.disassemble(None)).unwrap();
    true
}
