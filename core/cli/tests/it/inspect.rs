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

#[test]
fn hlsl_is_reflected_and_held_against_another_stage() {
    let source = b"cbuffer Look { float2 shift; float3 tint; };
        float2 corner(out float4 place : SV_Position) : TEXCOORD { place = 0; return shift; }
        float3 main(UV uv : TEXCOORD) : SV_Target { return tint * uv.x; }";
    let scratch = Scratch::with(&[("a.hlsl", source)]);
    let tables = scratch.output("inspect a.hlsl -T ps_6_0 -DUV=float2");
    assert!(tables.contains("cbuffer Look (b0): 32 bytes, 12 of them padding"), "{tables}");
    assert!(tables.contains("16      12    tint    float3"), "{tables}");
    assert_eq!(tree(&scratch, "-DUV=float2 a.hlsl")["buffers"][0]["members"][2]["offset"], 16);
    assert!(scratch.output("inspect --cpp a.hlsl -DUV=float2").contains("static_assert(offsetof(Look, tint) == 16);"));
    assert!(scratch.error("inspect a.hlsl -T ps_6_0").contains("UV"));

    scratch.output("dxc -T vs_6_0 -E corner -DUV=float2 a.hlsl -Fo vs.dxo");
    assert!(scratch.output("inspect --reflect vs.dxo").contains("note: The container has no names"));
    assert!(scratch.error("inspect --cpp vs.dxo").contains("no names"));
    assert!(scratch.error("inspect vs.dxo -T vs_6_0").contains("a container cannot take -T vs_6_0"));
    let linked = scratch.output("inspect vs.dxo --linkage a.hlsl --other-flags -DUV=float2");
    assert!(linked.starts_with("The vertex shader's outputs meet the pixel shader's inputs."), "{linked}");
    assert!(scratch.error("inspect a.hlsl -DUV=int2 --linkage vs.dxo").contains("mismatches"));
    let changed = scratch.output("inspect --reflect a.hlsl -DUV=int2 --compare a.hlsl --other-flags -DUV=float2");
    assert_eq!(changed, "inputs\n  ~ TEXCOORD0: int2 in register 0.xy -> float2 in register 0.xy\n");
}
