//! `dixel dxc`, and HLSL in the other commands.

use dixel::inspect::{Container, Digest};

use crate::program::Scratch;

const SHADER: &[u8] = b"#include \"Tint.hlsli\"\nfloat4 main() : SV_Target { return TINT * SCALE; }\n";

fn project() -> Scratch {
    Scratch::with(&[("a.hlsl", SHADER), ("tint.hlsli", b"#define TINT 0.25\r\n"), ("flags", b"/T ps_6_0\r\n/DSCALE=2")])
}

fn text(scratch: &Scratch, name: &str) -> String {
    String::from_utf8(scratch.read(name)).unwrap()
}

#[test]
fn every_output_holds_the_same_shader() {
    let scratch = project();
    assert_eq!(scratch.output("dxc @flags a.hlsl -Foa.dxo /Fc a.txt -Fh a.h -Vn shader -Zi -Qstrip_debug"), "");
    let container = Container::open(&scratch.read("a.dxo")).unwrap();
    assert_eq!(container.digest(), Digest::Valid);
    assert_eq!(Container::open_array(&scratch.read("a.h"), Some("shader")).unwrap().bytes(), container.bytes());
    assert!(text(&scratch, "a.txt").contains("float 5.000000e-01"));
    assert!(text(&scratch, "a.txt").contains("; Output signature:\n;   SV_Target0"));
    assert_eq!(scratch.output("dxc -T ps_6_0 -D SCALE=2 a.hlsl"), text(&scratch, "a.txt"));
    assert_eq!(scratch.output("dxc -dumpbin a.dxo"), text(&scratch, "a.txt"));

    scratch.output("dxc @flags a.hlsl -Vd -Fo unsigned.dxo");
    assert_eq!(Container::open(&scratch.read("unsigned.dxo")).unwrap().digest(), Digest::Unsigned);
}

#[test]
fn preprocessing_and_dependencies_write_no_shader() {
    let scratch = project();
    scratch.output("dxc -P -DSCALE a.hlsl");
    assert!(text(&scratch, "a.i").contains("0.25 * 1"));
    assert_eq!(scratch.output("dxc @flags -M a.hlsl -Fo a.dxo"), "a.dxo: a.hlsl \\\n tint.hlsli\n");
    scratch.output("dxc @flags -MF a.d a.hlsl");
    assert!(text(&scratch, "a.d").starts_with("a.hlsl: a.hlsl") && !scratch.0.path().join("a.dxo").exists());
}

#[test]
fn errors_have_their_place_in_each_format() {
    let scratch = project();
    assert!(scratch.error("dxc -T ps_6_0 a.hlsl").contains("--> a.hlsl:2:43"));
    assert!(scratch.error("dxc -T ps_6_0 a.hlsl -fdiagnostics-format=clang").starts_with("a.hlsl:2:43: error: "));
    assert_eq!(scratch.error("dxc -T ps_6_0 a.hlsl -fdiagnostics-format=msvc -Fe errors"), "");
    assert!(text(&scratch, "errors").starts_with("a.hlsl(2,43): error: "));
    assert!(scratch.error("dxc a.hlsl").contains("-T"));
    assert!(scratch.error("dxc @flags a.hlsl -spirv").contains("'-spirv' is not supported"));
}

#[test]
fn a_link_of_hlsl_compiles_through_a_pipe_and_unpacks() {
    let scratch = project();
    let link = scratch.output("link a.hlsl -T ps_6_0 --note text -D SCALE=2");
    let opened = scratch.output(&format!("link --open {}", link.trim()));
    let listing = String::from_utf8(scratch.run("dxc -", opened.as_bytes()).stdout).unwrap();
    assert_eq!(listing, scratch.output("dxc @flags a.hlsl"));

    let unpack = format!("link --open {} -o folder", link.trim());
    scratch.output(&unpack);
    assert_eq!(scratch.read("folder/a.hlsl"), SHADER);
    assert!(scratch.error(&unpack).contains("there already"));
}

#[test]
fn a_repro_file_chooses_no_file_to_write() {
    let repro = br#"{"format": 2, "language": "hlsl", "flags": "-T cs_6_0 -Fo made @more", "files": [
        {"name": "../a.hlsl", "text": "[numthreads(1, 1, 1)] void main() {}"}, {"name": "more", "text": "-Fc made"}]}"#;
    let scratch = Scratch::with(&[("a.json", repro)]);
    assert!(scratch.output("dxc a.json").contains("define void @main"));
    assert!(!scratch.0.path().join("made").exists());
    assert!(scratch.error("link --open a.json -o folder").contains("outside the folder"));
}

#[test]
fn a_link_of_ir_keeps_its_options_through_a_pipe() {
    let scratch = Scratch::with(&[("a.ll", b"define void @f() {\n  ret void\n}\n")]);
    let link = scratch.output("link a.ll --shader-model lib_6_4");
    let opened = scratch.output(&format!("link --open {}.", link.trim()));
    let compiled = scratch.run("llc", opened.as_bytes());
    assert!(String::from_utf8(compiled.stdout).unwrap().contains("shadermodel6.4-library"));

    let link = scratch.output("link a.ll --passes print<dxil-metadata> --shader-model lib_6_4");
    let opened = scratch.output(&format!("link --open {}", link.trim()));
    assert!(String::from_utf8(scratch.run("opt", opened.as_bytes()).stderr).unwrap().contains("Shader Model Version"));
}

#[test]
fn a_container_is_an_input() {
    let scratch = project();
    scratch.output("dxc @flags a.hlsl -Fo a.dxo");
    scratch.output("llc --filetype=obj a.dxo -o again.dxo");
    let part = |name| Container::open(&scratch.read(name)).unwrap().part("OSG1").unwrap().to_vec();
    assert_eq!(part("again.dxo"), part("a.dxo"));
    assert!(scratch.error("dxc -T ps_6_0 a.dxo").contains("not HLSL"));
    assert!(scratch.output("opt a.dxo").contains("@dx.op.storeOutput.f32"));
}

#[test]
fn a_group_of_warnings_can_be_hidden_or_raised() {
    let scratch = Scratch::with(&[("a.hlsl", b"float main(float4 a : A) : SV_Target { float3 b = a; return b.x; }")]);
    scratch.output("dxc -T ps_6_0 a.hlsl -WX -Wno-conversion");
    for flags in ["-WX -Wno-extra-tokens", "-WX -Wno-everything -Wconversion", "-Werror=conversion"] {
        assert!(scratch.error(&format!("dxc -T ps_6_0 a.hlsl {flags}")).contains("truncation"), "{flags}");
    }
}

#[test]
fn no_output_replaces_a_source() {
    let scratch = project();
    for flags in ["-Fo ./a.hlsl", "-Fe a.hlsl", "-Fh tint.hlsli", "-P -Fi a.hlsl"] {
        assert!(scratch.error(&format!("dxc @flags a.hlsl {flags}")).contains("is a source"), "{flags}");
    }
    assert_eq!(scratch.read("a.hlsl"), SHADER);
}

#[test]
fn an_input_of_the_wrong_kind_is_named() {
    let scratch = project();
    scratch.output("dxc @flags a.hlsl -Fo a.dxo -Fc a.ll");
    assert!(scratch.error("run a.dxo a.hlsl").contains("not a pipeline file"));
    assert!(scratch.error("link a.ll -T cs_6_0").contains("cannot take -T cs_6_0"));
}

#[test]
fn a_headers_array_needs_an_identifier() {
    assert!(project().error("dxc @flags a.hlsl -Fh a.h -Vn a;b").contains("C identifier"));
}
