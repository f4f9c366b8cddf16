use dixel_dxil::entry::Entry;
use dixel_dxil::signature::SignatureKind;
use dixel_dxil::{Stage, Target, Version};
use dixel_ir::Module;

use crate::syntax::tests::NoFiles;
use crate::{Compiled, Options, compile};

fn compile_as(stage: Stage, source: &str) -> Compiled {
    let options =
        Options { target: Target::new(Version::new(6, 6), stage), entry: "main".into(), ..Options::default() };
    compile("main.hlsl", source, &NoFiles, &options)
}

/// Each call of a declaration, with its constant arguments. `?` stands for any other.
fn operations(module: &Module) -> Vec<String> {
    let calls = module.all_insts();
    let describe = |call| {
        let callee = module.callee(call).filter(|&callee| module.name(callee).contains('.'))?;
        let args = module.operands(call).take(module.args(callee).count());
        let args: Vec<_> = args.map(|arg| module.as_u32(arg).map_or("?".into(), |value| value.to_string())).collect();
        Some(format!("{}({})", module.name(callee), args.join(", ")))
    };
    calls.filter_map(describe).filter(|call| !call.starts_with("llvm.mem")).collect()
}

/// The stage's state, its elements and its operations.
fn interface(stage: Stage, source: &str) -> String {
    let Compiled { module, diagnostics, .. } = compile_as(stage, source);
    let module = module.unwrap_or_else(|| panic!("{diagnostics:?}"));
    dixel_ir::verify::verify(&module).unwrap();
    let entry = Entry::find_all(&module, &mut Vec::new()).remove(0);
    let mut lines = vec![format!("{:?}", entry.state)];
    for kind in SignatureKind::ALL {
        lines.extend(entry.signatures[kind].iter().map(|element| {
            let (name, ty, mode) = (&element.name, element.ty.name(), element.interpolation.name());
            format!("{kind:?} {name}{:?} {ty}x{} stream {} {mode}", element.indices, element.columns, element.stream)
                .trim_end()
                .to_owned()
        }));
    }
    lines.extend(operations(&module));
    lines.join("\n")
}

#[test]
fn a_semantic_numbers_all_rows_below_it() {
    let source = "struct Base { float a; };
        struct Part : Base { float2 b[2] : LOST; };
        struct Wide { Part parts[2] : PART3; float1x2 columns : C; row_major float1x2 rows : R; };
        float main(Wide wide, uint i : SV_VertexID, inout bool flag : FLAG) : OUT {
            return wide.parts[1].b[0].y + wide.parts[i].a + wide.columns._12 + wide.rows._12;
        }";
    insta::assert_snapshot!(interface(Stage::Vertex, source));
}

#[test]
fn pixel_inputs_take_the_innermost_mode_and_targets_are_split() {
    let source = "struct In { float a : A; sample float b : B; };
        void main(centroid In input, uint index : SV_SampleIndex, out float colors[2] : SV_Target1) {
            colors[index] = EvaluateAttributeSnapped(input.a, int2(1, 2));
        }";
    insta::assert_snapshot!(interface(Stage::Pixel, source));
}

#[test]
fn each_stream_has_its_elements() {
    let source = "struct Vertex { float x : X; };
        void put(inout PointStream<Vertex> stream, Vertex vertex) { stream.Append(vertex); stream.RestartStrip(); }
        [maxvertexcount(2)] [instance(3)]
        void main(line Vertex ends[2], uint id : SV_PrimitiveID, inout PointStream<Vertex> a, inout PointStream<Vertex> b) {
            put(b, ends[1]);
        }";
    insta::assert_snapshot!(interface(Stage::Geometry, source));
}

#[test]
fn a_patch_function_reads_the_hull_shaders_elements() {
    let source = r#"struct Point { float x : X; float y : Y; };
        struct Part { float y : Y; };
        void constants(InputPatch<Part, 2> before, OutputPatch<Point, 4> after, out float edges[2] : SV_TessFactor) {
            edges[0] = before[1].y;
            edges[1] = after[3].x;
        }
        [domain("isoline")] [partitioning("pow2")] [outputtopology("line")] [outputcontrolpoints(4)]
        [patchconstantfunc("constants")]
        Point main(InputPatch<Point, 2> points, uint id : SV_OutputControlPointID) { return points[id & 1]; }"#;
    insta::assert_snapshot!(interface(Stage::Hull, source));
}

#[test]
fn a_mesh_is_written_in_place() {
    let source = r#"struct Vertex { float2 uv : UV; };
        struct Job { float3 size; uint id; };
        [numthreads(4, 1, 1)] [outputtopology("line")]
        void main(uint i : SV_GroupIndex, in payload Job job, out vertices Vertex points[4], out indices uint2 lines[2]) {
            points[3].uv[i] = job.size.x;
            lines[1].yx = uint2(2, 3);
        }"#;
    insta::assert_snapshot!(interface(Stage::Mesh, source));
}

#[test]
fn faults_are_reported_at_their_lines() {
    let mesh = "[numthreads(1, 1, 1)] [outputtopology(\"line\")] void main(out indices uint2 lines[1]) {\n";
    let cases = [
        (Stage::Compute, "\nvoid main() {}", "must have a 'numthreads'"),
        (Stage::Compute, "[numthreads(1, 1, 1)]\n[WaveSize(12)] void main() {}", "power of two"),
        (Stage::Compute, "[numthreads(1, 1, 1)] void main(\nuint2 id : SV_GroupIndex) {}", "must be a scalar"),
        (Stage::Vertex, "\n[earlydepthstencil]\nvoid main() {}", "only valid for pixel"),
        (Stage::Vertex, "\n[shader(\"pixel\")]\nvoid main() {}", "this is a pixel shader"),
        (Stage::Vertex, "void main(\nfloat z : SV_Depth) {}", "invalid semantic"),
        (Stage::Vertex, "struct S { float x; };\nvoid main(S s) {}", "'x' has no semantic"),
        (Stage::Vertex, "\nvoid main(float x[1000000] : X) {}", "too many values"),
        (Stage::Vertex, "\nvoid main() {}\nvoid main(int a : A) {}", "ambiguous"),
        (Stage::Geometry, "[maxvertexcount(1)] void main(\ntriangle float x[2] : X) {}", "must have 3"),
        (Stage::Pixel, "\nvoid main(uint a : SV_Coverage, uint b : SV_InnerCoverage) {}", "exclude each other"),
        (Stage::Geometry, "[maxvertexcount(1)]\nvoid main(point float x[1] : X) {}", "output stream"),
        (Stage::Pixel, "\nvoid main(out float a : SV_Target,\nout float b : SV_Target0) {}", "used twice"),
        (Stage::Mesh, &format!("{mesh}lines[0].x = 1; }}"), "whole vector"),
        (Stage::Mesh, &format!("{mesh}lines[0] += 1; }}"), "cannot be read"),
    ];
    for (stage, source, words) in cases {
        let Compiled { diagnostics, sources, .. } = compile_as(stage, source);
        let is_meant = |error: &dixel_ir::Diagnostic| {
            error.message.contains(words) && sources.place(error.span).unwrap().line == 2
        };
        assert!(matches!(&diagnostics[..], [only] if is_meant(only)), "{words}: {diagnostics:?}");
    }
}
