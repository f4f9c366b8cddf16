//! The layouts of buffers, from HLSL and from DXC's annotations. The offsets are those that DXC gives.

use dixel::inspect::{BufferLayout, Container, Reflection};
use dixel::{Flags, Input, Options};

pub fn container_of(input: &Input) -> Container {
    let output = dixel::compile_input(input, &Options::default());
    Container::open(&output.container.unwrap_or_else(|| panic!("{:?}", output.diagnostics))).unwrap()
}

fn reflect(source: &str, flags: &str) -> Reflection {
    let input = Input::hlsl("a.hlsl", source, Flags::from_line(flags));
    container_of(&input).reflect(Some(&input))
}

fn members(buffer: &BufferLayout) -> Vec<String> {
    let lines = buffer.members.iter().map(|member| {
        let bits = member.bits.map(|bits| format!(" {}..{}", bits.start, bits.end)).unwrap_or_default();
        format!("{}+{} {} {}{bits}", member.offset, member.size, member.type_name, member.name).trim_end().to_owned()
    });
    lines.collect()
}

const SCENE: &str = "struct Light { float3 colour; float2 spot; };
    struct Flags { uint kind : 3; uint : 2; int bias : 5; };
    cbuffer Scene : register(b1) {
        Light lights[2]; bool near; float weights[2]; float3x2 turn; min16float fade; row_major float2x3 flat; Flags flags;
    };
    struct Particle { float mass; double age; float2x3 frame; };
    RWStructuredBuffer<Particle> particles;
    [numthreads(1, 1, 1)] void main() { particles[0].mass = fade; }";

/// What DXC says of [`SCENE`], with a matrix in each of the forms that it uses.
const SCENE_ANNOTATED: &str = r#"target triple = "dxil-ms-dx"
    %struct.Light = type { <3 x float>, <2 x float> }
    %struct.Flags = type { i32 }
    %hostlayout.Scene = type { [2 x %struct.Light], i32, [2 x float], [2 x <3 x float>], float, [2 x [3 x float]], %struct.Flags }
    %class.matrix.float.2.3 = type { [2 x <3 x float>] }
    %struct.Particle = type { float, double, %class.matrix.float.2.3 }
    %"class.RWStructuredBuffer<Particle>" = type { %struct.Particle }
    define void @main() {
      ret void
    }
    !dx.version = !{!{i32 1, i32 0}}
    !dx.valver = !{!{i32 1, i32 7}}
    !dx.shaderModel = !{!{!"cs", i32 6, i32 0}}
    !dx.resources = !{!0}
    !dx.typeAnnotations = !{!3}
    !dx.entryPoints = !{!{void ()* @main, !"main", null, !0, !{i32 4, !{i32 1, i32 1, i32 1}}}}
    !0 = !{null, !{!1}, !{!2}, null}
    !1 = !{i32 0, %"class.RWStructuredBuffer<Particle>"* undef, !"particles", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !{i32 1, i32 40}}
    !2 = !{i32 0, %hostlayout.Scene* undef, !"Scene", i32 0, i32 1, i32 1, i32 180, null}
    !3 = !{i32 0, %struct.Light undef, !4, %struct.Flags undef, !5, %hostlayout.Scene undef, !6, %struct.Particle undef, !7, %"class.RWStructuredBuffer<Particle>" undef, !8}
    !4 = !{i32 24, !{i32 6, !"colour", i32 3, i32 0, i32 7, i32 9}, !{i32 6, !"spot", i32 3, i32 16, i32 7, i32 9}}
    !5 = !{i32 4, !{i32 3, i32 0, i32 7, i32 5, i32 11, !{
        !{i32 6, !"kind", i32 3, i32 0, i32 7, i32 5, i32 12, i32 3},
        !{i32 3, i32 3, i32 7, i32 5, i32 12, i32 2},
        !{i32 6, !"bias", i32 3, i32 5, i32 7, i32 4, i32 12, i32 5}}}}
    !6 = !{i32 180, !{i32 6, !"lights", i32 3, i32 0}, !{i32 6, !"near", i32 3, i32 56, i32 7, i32 1},
        !{i32 6, !"weights", i32 3, i32 64, i32 7, i32 9},
        !{i32 6, !"turn", i32 2, !{i32 3, i32 2, i32 2}, i32 3, i32 96, i32 7, i32 9},
        !{i32 6, !"fade", i32 3, i32 128, i32 7, i32 8},
        !{i32 6, !"flat", i32 2, !{i32 2, i32 3, i32 1}, i32 3, i32 144, i32 7, i32 9},
        !{i32 6, !"flags", i32 3, i32 176}}
    !7 = !{i32 56, !{i32 6, !"mass", i32 3, i32 0, i32 7, i32 9}, !{i32 6, !"age", i32 3, i32 8, i32 7, i32 10},
        !{i32 6, !"frame", i32 2, !{i32 2, i32 3, i32 2}, i32 3, i32 16, i32 7, i32 9}}
    !8 = !{i32 56, !{i32 6, !"h", i32 3, i32 0}}"#;

#[test]
fn members_and_padding_tile_a_buffer() {
    let [particles, scene] = &reflect(SCENE, "-T cs_6_0").buffers[..] else { panic!("not two buffers") };
    assert_eq!(
        members(particles),
        ["0+4 float mass", "4+4 padding", "8+8 double age", "16+24 column_major float2x3 frame"]
    );
    let expected = [
        "0+56 Light[2] lights",
        "0+12 float3 lights[0].colour",
        "12+4 padding",
        "16+8 float2 lights[0].spot",
        "56+4 bool near",
        "60+4 padding",
        "64+20 float[2] weights",
        "84+12 padding",
        "96+28 column_major float3x2 turn",
        "124+4 padding",
        "128+4 min16float fade",
        "132+12 padding",
        "144+28 row_major float2x3 flat",
        "172+4 padding",
        "176+4 Flags flags",
        "176+4 uint flags.kind 0..3",
        "176+4 int flags.bias 5..10",
        "180+12 padding",
    ];
    assert_eq!(members(scene), expected);
    assert_eq!((scene.size, scene.padding), (192, 84));
    assert_eq!(scene.runs.iter().map(|run| run.size).sum::<u32>(), scene.size - scene.padding);
    insta::assert_snapshot!(format!("{}\n{}", particles.cpp, scene.cpp));
}

#[test]
fn the_annotations_of_dxc_give_the_same_layouts() {
    let annotated = container_of(&Input::ir(SCENE_ANNOTATED)).reflect(None);
    assert_eq!((annotated.buffers, annotated.notes), (reflect(SCENE, "-T cs_6_0").buffers, vec![]));
}

#[test]
fn annotations_that_do_not_fit_are_not_shown() {
    for (right, wrong) in
        [("i32 1, i32 40", "i32 1, i32 44"), ("!\"age\", i32 3, i32 8, i32 7, i32 10", "i32 7, i32 99")]
    {
        let reflection = container_of(&Input::ir(SCENE_ANNOTATED.replace(right, wrong))).reflect(None);
        assert_eq!(reflection.buffers.iter().map(|buffer| buffer.members.len()).collect::<Vec<_>>(), [0, 18]);
        assert!(reflection.notes[0].starts_with("The members of RWStructuredBuffer particles (u0) are left out"));
    }
}

#[test]
fn damaged_annotations_never_panic() {
    let whole = dixel::compile(SCENE_ANNOTATED, &Options::default()).container.unwrap();
    let intact = Container::open(&whole).unwrap().reflect(None).buffers;
    let mut changed = 0;
    for at in (0..whole.len()).step_by(3) {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << (at % 8);
        let Ok(container) = Container::open(&bytes) else { continue };
        let buffers = container.reflect(None).buffers;
        for buffer in &buffers {
            assert!(buffer.members.iter().all(|member| member.offset + member.size <= buffer.size), "byte {at}");
        }
        changed += usize::from(buffers.len() == intact.len() && buffers != intact);
    }
    assert!(changed > 10, "the damage reached the annotations {changed} times");
}

#[test]
fn a_container_without_names_says_so() {
    let reflection = container_of(&Input::hlsl("a.hlsl", SCENE, Flags::from_line("-T cs_6_0"))).reflect(None);
    let sizes: Vec<_> = reflection.buffers.iter().map(|buffer| (buffer.size, buffer.members.len())).collect();
    assert_eq!(sizes, [(40, 0), (192, 0)]);
    assert!(reflection.notes[0].contains("no names"));
    assert_eq!(reflection.compare(&reflect(SCENE, "-T cs_6_0")), []);
}

#[test]
fn each_way_to_declare_a_buffer_is_reflected() {
    let source = "struct Tint { half3 colour; };
        namespace fog { uint64_t seed; }
        cbuffer Same : register(b3) { float late : packoffset(c1.y); float2 early : packoffset(c0.z); };
        cbuffer Same : register(b2) { float other[2]; };
        cbuffer Unused { float nothing; };
        ConstantBuffer<Tint> tints[2] : register(b0, space1);
        tbuffer Table { int entry; };
        StructuredBuffer<uint3> corners;
        float main() : SV_Target { return fog::seed + late + other[0] + tints[1].colour.x + entry + corners[0].x; }";
    let reflection = reflect(source, "-T ps_6_2 -enable-16bit-types");
    let line = |buffer: &BufferLayout| format!("{} {}", buffer.resource.name, members(buffer).join(", "));
    let mut lines: Vec<_> = reflection.buffers.iter().map(line).collect();
    lines.sort();
    let expected = [
        "$Globals 0+8 uint64_t fog::seed, 8+8 padding",
        "Same 0+20 float[2] other, 20+12 padding",
        "Same 0+8 padding, 8+8 float2 early, 16+4 padding, 20+4 float late, 24+8 padding",
        "Table 0+4 int entry, 4+12 padding",
        "corners 0+12 uint3 value",
        "tints 0+6 float16_t3 colour, 6+10 padding",
    ];
    assert_eq!(lines, expected);
    let cpp: String = reflection.buffers.iter().map(|buffer| buffer.cpp.as_str()).collect();
    for declaration in ["struct Globals {", "uint64_t fog_seed;", "struct Same_1 {", "uint16_t colour[3];"] {
        assert!(cpp.contains(declaration), "{declaration} in {cpp}");
    }
}

#[test]
fn anonymous_structs_and_promoted_minimum_precision_lie_where_dxc_puts_them() {
    let source = "struct S { half plain; min16float promoted; struct { float inner; }; };
        ConstantBuffer<S> s; float main() : SV_Target { return s.inner; }";
    let expected = [
        "0+2 float16_t plain",
        "2+2 padding",
        "4+2 float16_t promoted",
        "6+10 padding",
        "16+4 anon (anonymous)",
        "16+4 float (anonymous).inner",
        "20+12 padding",
    ];
    assert_eq!(members(&reflect(source, "-T ps_6_2 -enable-16bit-types").buffers[0]), expected);
}

#[test]
fn a_long_array_is_folded_and_endless_members_are_refused() {
    let bones = reflect("float4 bones[40][25]; float4 main() : SV_Target { return bones[1][1]; }", "-T ps_6_0");
    let labels: Vec<_> = bones.buffers[0].runs.iter().map(|run| (run.label.as_str(), run.offset)).collect();
    assert_eq!(labels, [("bones[0][0]", 0), ("bones[0][1] to [39][23]", 16), ("bones[39][24]", 15984)]);

    let endless = SCENE_ANNOTATED.to_owned()
        + r#"
        !hlsl.buffers = !{!{!"Scene", i32 0, i32 1, i32 180, !20}}
        !20 = !{!21, !21}
        !21 = !{!"inner", !"Loop", i32 0, i32 4, null, i32 0, null, !20, null}"#;
    let input = Input::ir(endless);
    assert!(container_of(&input).reflect(Some(&input)).buffers.iter().all(|buffer| buffer.members.is_empty()));
}

#[test]
fn interfaces_are_compared_by_name() {
    let source = "cbuffer Look { EXTRA float3 tint; }; float3 main(TYPE uv : UV) : SV_Target { return tint * uv.x; }";
    let [first, second] = ["-DEXTRA= -DTYPE=float2", "-D \"EXTRA=float2 shift;\" -DTYPE=float3"]
        .map(|flags| reflect(source, &format!("-T ps_6_0 {flags}")));
    let mut lines = Vec::new();
    for difference in first.compare(&second).into_iter().flat_map(|section| section.differences) {
        let [was, now] =
            [difference.first, difference.second].map(|side| side.map_or("-".to_owned(), |side| side.value));
        lines.push(format!("{}: {was} > {now}", difference.path[0]));
    }
    let expected = [
        "UV0: float2 in register 0.xy > float3 in register 0.xyz",
        "Look: 16 bytes > 32 bytes",
        "Look.tint: float3 at 0 > float3 at 16",
        "Look.shift: - > float2 at 0",
    ];
    assert_eq!(lines, expected);
}
