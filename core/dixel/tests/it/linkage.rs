//! Pairs of stages that Direct3D 12 accepts, and each reason for which it refuses one.

use dixel::inspect::{Container, Linkage};
use dixel::{Flags, Input};

use crate::reflection::container_of;

fn stage(profile: &str, source: &str) -> Container {
    container_of(&Input::hlsl("a.hlsl", source, Flags::from_line(&format!("-T {profile}_6_5"))))
}

fn vertex(outputs: &str) -> Container {
    stage("vs", &format!("struct V {{ float4 p : SV_Position; {outputs} }}; V main() {{ return (V)1; }}"))
}

fn pixel(inputs: &str) -> Container {
    stage("ps", &format!("struct V {{ {inputs} }}; float main(V v) : SV_Target {{ return 1; }}"))
}

/// The elements that fail, each with its verdict.
fn failures(linkage: &Linkage) -> String {
    let rows = linkage.rows.iter().filter(|row| row.fails);
    rows.map(|row| format!("{}: {}", row.semantic, row.verdict)).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_pixel_shader_meets_a_vertex_shader_by_semantic_and_register() {
    let given = vertex("float2 uv : TEXCOORD0; float2 st : TEXCOORD1; float3 n : NORMAL;");
    for (inputs, expected) in [
        ("float2 uv : texcoord; float2 st : TexCoord1; float2 n : NORMAL;", ""),
        ("uint id : SV_PrimitiveID; bool front : SV_IsFrontFace; uint sample_ : SV_SampleIndex;", ""),
        ("float2 uv : TEXCOORD2;", "TEXCOORD2: missing"),
        ("uint layer : SV_RenderTargetArrayIndex;", "SV_RenderTargetArrayIndex: missing"),
        ("float3 n : NORMAL;", "NORMAL0: other register"),
        ("float2 st : TEXCOORD1;", "TEXCOORD1: other components"),
        ("float3 uv : TEXCOORD;", "TEXCOORD0: other components"),
        ("int2 uv : TEXCOORD;", "TEXCOORD0: other type"),
        ("min16float2 uv : TEXCOORD;", "TEXCOORD0: other precision"),
    ] {
        let taking = pixel(&format!("float4 p : SV_Position; {inputs}"));
        let linkage = given.linkage(&taking).unwrap();
        assert_eq!(failures(&linkage), expected, "{inputs}");
        assert_eq!(linkage.mismatches.is_empty(), expected.is_empty());
        assert_eq!(taking.linkage(&given).unwrap(), linkage);
    }
    assert_eq!(
        given.linkage(&pixel("float2 uv : TEXCOORD;")).unwrap().mismatches,
        ["TEXCOORD0 leaves the vertex shader in register 1.xy, but enters the pixel shader in register 0.xy. \
          Declare SV_Position before it in the pixel shader too, used or not."]
    );
    assert!(given.linkage(&given).unwrap_err().to_string().contains("never follow each other"));
}

#[test]
fn the_rasterizer_needs_a_position() {
    let given = stage("vs", "float2 main() : UV { return 1; }");
    let linkage = given.linkage(&pixel("float2 uv : UV;")).unwrap();
    assert_eq!(failures(&linkage), "");
    assert!(linkage.mismatches[0].starts_with("The vertex shader puts out no SV_Position"));
}

#[test]
fn what_is_read_must_be_written() {
    let given = stage(
        "vs",
        "void main(out float2 a : A, out float2 b : B, out float4 p : SV_Position) { a = 1; b.x = 2; p = 0; }",
    );
    let reading =
        |lane| stage("ps", &format!("float main(float2 a : A, float2 b : B) : SV_Target {{ return b.{lane}; }}"));
    assert_eq!(failures(&given.linkage(&reading("x")).unwrap()), "");
    assert!(given.linkage(&reading("y")).unwrap().mismatches[0].starts_with("The pixel shader reads B0.y, which"));
}

#[test]
fn a_geometry_shader_gives_its_first_stream_and_no_primitive_id() {
    let source = "struct A { float4 p : SV_Position; }; struct B { float size : SIZE; };
        [maxvertexcount(2)] void main(point A v[1], uint id : SV_PrimitiveID, inout PointStream<A> a, inout PointStream<B> b) {
            a.Append(v[0]); b.Append((B)id);
        }";
    let geometry = stage("gs", source);
    assert_eq!(failures(&vertex("").linkage(&geometry).unwrap()), "");
    let taking = pixel("float4 p : SV_Position; float size : SIZE; uint id : SV_PrimitiveID;");
    assert_eq!(failures(&geometry.linkage(&taking).unwrap()), "SIZE0: other stream, SV_PrimitiveID: missing");
}

#[test]
fn a_domain_shader_takes_exactly_what_the_hull_shader_makes() {
    let factors = "float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor;";
    let hull = format!(
        r#"struct V {{ float3 p : P; }}; struct C {{ {factors} float height : HEIGHT; }};
        C constants() {{ return (C)1; }}
        [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
        [patchconstantfunc("constants")] V main(InputPatch<V, 3> patch) {{ return patch[0]; }}"#
    );
    let linkage = |point: &str, constants: &str, count: u32| {
        let domain = format!(
            r#"struct V {{ {point} p : P; }}; struct C {{ {factors} {constants} }};
            [domain("tri")] float4 main(C c, OutputPatch<V, {count}> patch) : SV_Position {{ return patch[0].p.x; }}"#
        );
        stage("hs", &hull).linkage(&stage("ds", &domain)).unwrap()
    };
    assert_eq!(linkage("float3", "float height : HEIGHT;", 3).mismatches, [""; 0]);
    let wrong = linkage("float2", "", 4);
    assert_eq!(failures(&wrong), "P0: other components, HEIGHT0: not taken");
    assert!(wrong.mismatches[0].starts_with("The hull shader makes 3 control points, and the domain shader takes 4."));
}

#[test]
fn a_mesh_shader_is_met_by_semantic_alone() {
    let source = r#"struct V { float4 p : SV_Position; float2 uv : UV; }; struct P { uint kind : KIND; }; struct Load { uint2 n; };
        [numthreads(1, 1, 1)] [outputtopology("line")]
        void main(in payload Load load, out vertices V v[2], out primitives P p[1], out indices uint2 lines[1]) {
            SetMeshOutputCounts(2, 1); v[0] = (V)1; p[0].kind = load.n.x; lines[0] = 0;
        }"#;
    let mesh = stage("ms", source);
    assert_eq!(failures(&mesh.linkage(&pixel("uint kind : KIND; float2 uv : UV;")).unwrap()), "");
    let wrong = mesh.linkage(&pixel("float uv : UV; uint id : SV_PrimitiveID;")).unwrap();
    assert_eq!(failures(&wrong), "UV0: other components, SV_PrimitiveID: missing");
    for (ty, count) in [("uint2", 0), ("uint3", 1)] {
        let source = format!(
            "struct Load {{ {ty} n; }}; [numthreads(1, 1, 1)] void main() {{ Load load = (Load)0; DispatchMesh(1, 1, 1, load); }}"
        );
        assert_eq!(stage("as", &source).linkage(&mesh).unwrap().mismatches.len(), count);
    }
}
