//! The container reader, and all that is made from what it reads.

#![no_main]

use dixel::inspect::Container;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(container) = Container::open(bytes) else { return };
    container.summary();
    container.bindings(None);
    container.reflect(None);
    container.fields().for_each(drop);
    container.compare(&container);
    _ = container.signed();
    _ = container.disassemble(None);
    _ = dixel::run::Shader::open(bytes);
});
