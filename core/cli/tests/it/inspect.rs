//! `inspect`, `dis` and `extract`.

use crate::program::Scratch;

fn compiled() -> Scratch {
    let scratch = Scratch::with(&[("a.ll", include_bytes!("../../../../tests/packages/consumer/shader.ll"))]);
    scratch.output("llc -filetype=obj a.ll");
    scratch
}

fn tree(scratch: &Scratch, file: &str) -> serde_json::Value {
    serde_json::from_str(&scratch.output(&format!("inspect --json {file}"))).unwrap()
}

#[test]
fn signing_later_equals_signing_at_once() {
    let scratch = compiled();
    scratch.output("extract a.dxo --sign -o later.dxo");
    scratch.output("llc -filetype=obj -sign a.ll -o signed.dxo");
    assert_eq!(scratch.read("later.dxo"), scratch.read("signed.dxo"));
    assert_eq!(tree(&scratch, "a.dxo")["digest"], "unsigned");
    assert_eq!(tree(&scratch, "signed.dxo")["digest"], "valid");
}

#[test]
fn an_extracted_part_disassembles_as_its_container_does() {
    let scratch = compiled();
    scratch.output("extract a.dxo DXIL --bitcode -o a.bc");
    assert!(scratch.read("a.bc").starts_with(b"BC\xc0\xde"));
    assert!(scratch.output("dis a.dxo").contains("@dx.op.threadId.i32(i32 93, i32 0)"));
    assert_eq!(scratch.output("dis a.bc"), scratch.output("dis a.dxo"));
}

#[test]
fn a_cut_file_gives_what_it_has_and_an_error() {
    let scratch = compiled();
    let done = scratch.run("inspect --dump -", &scratch.read("a.dxo")[..200]);
    assert_eq!(done.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&done.stdout).contains("DXIL"));
    assert!(String::from_utf8_lossy(&done.stderr).contains("0x"));
}
