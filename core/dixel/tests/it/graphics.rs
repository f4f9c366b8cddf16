//! Textures and draws, with results worked out from Direct3D's rules.

use dixel::check::{Inputs, Verdict, check_against};
use dixel::run::{Pipeline, Run, Settings, Shader};
use dixel::{Flags, Input, Options};

fn shader(source: &str, flags: &str) -> Shader {
    Shader::compile(&Input::hlsl("main.hlsl", source, Flags::from_line(flags)), &Options::default()).unwrap()
}

fn values(run: &Run, name: &str) -> String {
    let buffer = run.buffers.iter().find(|buffer| buffer.name == name).unwrap();
    buffer.spell(&buffer.contents[0]).join(" ")
}

/// What `body` puts in `Out`, with the buffer `T` at t0 and the sampler `S` at s0.
fn sampled(kind: &str, texture: &str, sampler: &str, body: &str) -> String {
    let source = format!(
        "{kind}<float> T : register(t0); SamplerState S : register(s0); SamplerComparisonState C : register(s1);
        RWBuffer<float4> Out : register(u0); [numthreads(1, 1, 1)] void main() {{ Out[0] = float4({body}); }}"
    );
    let pipeline = format!(
        "Buffers: [{{Name: T, Format: Float32, {texture}}}, {{Name: Out, Format: Float32, Channels: 4, FillSize: 16}}]
Samplers: [{{Name: S, {sampler}}}, {{Name: C, Kind: SamplerComparison, ComparisonOp: Less}}]
DescriptorSets: [{{Resources: [{{Name: T, Kind: {kind}, DirectXBinding: {{Register: 0}}}},
  {{Name: S, Kind: Sampler, DirectXBinding: {{Register: 0}}}}, {{Name: C, Kind: Sampler, DirectXBinding: {{Register: 1}}}},
  {{Name: Out, Kind: RWBuffer, DirectXBinding: {{Register: 0}}}}]}}]"
    );
    values(&shader(&source, "-T cs_6_0").run(&Pipeline::parse(&pipeline).unwrap(), Settings::default()).unwrap(), "Out")
}

#[test]
fn samplers_filter_address_compare_and_choose_mips() {
    let square = "OutputProps: {Width: 2, Height: 2, MipLevels: 2}, Data: [0, 8, 16, 32, 100]";
    let beyond = "T.SampleLevel(S, float2(-0.25, 0.25), 0), T.SampleLevel(S, float2(1.25, 0.25), 0), \
        T.SampleLevel(S, float2(1.75, 0.25), 0), T.SampleLevel(S, 0.25, 0, int2(1, 1))";
    let levels = "T.SampleLevel(S, 0.5, 0.25), T.SampleGrad(S, 0.5, float2(1, 0), 0), T.Load(int3(0, 0, 1)), \
        T.SampleCmpLevelZero(C, 0.5, 20)";
    for (sampler, body, expected) in [
        ("Address: Clamp", beyond, "0.0 8.0 8.0 32.0"),
        ("Address: Repeat", beyond, "8.0 0.0 8.0 32.0"),
        ("Address: Mirror", beyond, "0.0 8.0 0.0 32.0"),
        ("Address: Border, BorderColor: [1, 1, 1, 1]", beyond, "1.0 1.0 1.0 32.0"),
        ("MipFilter: Linear", levels, "35.5 100.0 100.0 0.25"),
        ("MipLODBias: -1", levels, "14.0 14.0 100.0 0.25"),
        ("Address: Clamp", "T.Gather(S, 0.5)", "16.0 32.0 8.0 0.0"),
    ] {
        assert_eq!(sampled("Texture2D", square, sampler, body), expected, "{sampler}: {body}");
    }
}

#[test]
fn a_cube_is_filtered_across_its_edges() {
    let faces = "OutputProps: {Width: 1, Height: 1, ArraySlices: 6}, Data: [1, 2, 4, 8, 16, 32]";
    let body = ["-1, 0, 0", "0, 1, 0", "0, 0, -3", "1, 0, 1"].map(|way| format!("T.SampleLevel(S, float3({way}), 0)"));
    assert_eq!(sampled("TextureCube", faces, "Address: Clamp", &body.join(", ")), "2.0 4.0 32.0 8.5");
}

#[test]
fn typed_stores_clamp_to_the_format() {
    for (ty, format, stored, expected) in [
        ("float4", "UNorm8", "-1, 0.5, 2, 1", "0 128 255 255"),
        ("int4", "Int8", "-200, 200, -5, 0", "-128 127 -5 0"),
        ("uint4", "UInt16", "70000, 1, 2, 3", "65535 1 2 3"),
        ("float4", "Float16", "1e9, -1e9, 2049.9, 2051", "65500.0 -65500.0 2048.0 2050.0"),
    ] {
        let source = format!("RWBuffer<{ty}> Out; [numthreads(1, 1, 1)] void main() {{ Out[0] = {ty}({stored}); }}");
        let pipeline = format!(
            "Buffers: [{{Name: Out, Format: {format}, Channels: 4, Data: [0, 0, 0, 0]}}]
DescriptorSets: [{{Resources: [{{Name: Out, Kind: RWBuffer, DirectXBinding: {{Register: 0}}}}]}}]"
        );
        let run = shader(&source, "-T cs_6_0").run(&Pipeline::parse(&pipeline).unwrap(), Settings::default()).unwrap();
        assert_eq!(values(&run, "Out"), expected);
    }
}

#[test]
fn halves_fractions_and_denormals_follow_direct3d() {
    let source = "RWStructuredBuffer<uint> Data; [numthreads(1, 1, 1)] void main() {
        Data[0] = f32tof16(asfloat(Data[0])); Data[1] = f32tof16(asfloat(Data[1]));
        Data[2] = asuint(frac(asfloat(Data[2]))); Data[3] = asfloat(Data[3]) > 0; }";
    let mut pipeline = Pipeline::default();
    pipeline.bind_words("Data", "u0", &[1.0009f32.to_bits(), 1e9f32.to_bits(), (-1e-20f32).to_bits(), 1]).unwrap();
    let run = shader(source, "-T cs_6_0").run(&pipeline, Settings::default()).unwrap();
    assert_eq!(run.buffers[0].words(), [0x3c00, 0x7bff, 0x3f7f_ffff, 0]);
}

#[test]
fn triangles_share_no_pixel_and_the_nearer_one_wins() {
    let vertex = "void main(float3 corner : POSITION, uint id : SV_VertexID, out float4 place : SV_Position, out uint mark : MARK) {
        place = float4(corner, 1); mark = 1 + id / 3; }";
    let pixel = "void main(float4 place : SV_Position, uint mark : MARK, out uint first : SV_Target0, out float second : SV_Target1) {
        first = mark; second = place.z; }";
    let pipeline = "Buffers:
  - {Name: Corners, Format: Float32, Data: [-1,1,.5, 1,1,.5, 1,-1,.5,  -1,1,.25, 1,-1,.25, -1,-1,.25,  -1,1,.75, 3,1,.75, -1,-3,.75]}
  - {Name: Marks, Format: UInt32, FillSize: 16, OutputProps: {Width: 2, Height: 2}}
  - {Name: Depths, Format: Float32, FillSize: 16, OutputProps: {Width: 2, Height: 2}}
Bindings:
  VertexBuffer: Corners
  VertexAttributes: [{Name: position, Format: Float32, Channels: 3, Offset: 0}]
  RenderTarget: [Marks, Depths]";
    let (pipeline, vertex) = (Pipeline::parse(pipeline).unwrap(), shader(vertex, "-T vs_6_0"));
    let run = shader(pixel, "-T ps_6_0").draw(&vertex, &pipeline, Settings::default()).unwrap();
    assert_eq!([values(&run, "Marks"), values(&run, "Depths")], ["1 1 2 1", "0.5 0.5 0.25 0.5"]);
    assert_eq!(values(&vertex.run(&pipeline, Settings::default()).unwrap(), "MARK0"), "1 1 1 2 2 2 3 3 3");
}

#[test]
fn rounding_is_no_difference_between_compilers_but_a_mistake_is() {
    let with = |result: &str, level: &str| {
        let source = format!(
            "Texture2D image; SamplerState smooth; cbuffer Scene {{ float3 gain; uint mode; }};
            float4 main(float2 uv : UV, float2 shift : SHIFT) : SV_Target {{ return {result}; }}"
        );
        shader(&source, &format!("-T ps_6_0 {level}"))
    };
    let reference = with("image.Sample(smooth, uv + shift * 0.3) * (gain.x * 0.7 + gain.y) + (mode == 77)", "-Od");
    for (result, verdict) in [
        (
            "(mode == 77) + image.Sample(smooth, (uv / 0.3 + shift) * 0.3) * (gain.x + gain.y / 0.7) * 0.7",
            Verdict::Same,
        ),
        ("image.Sample(smooth, uv - shift * 0.3) * (gain.x * 0.7 + gain.y) + (mode == 77)", Verdict::Differs),
        ("image.Sample(smooth, uv + shift * 0.3) * (gain.x * 0.701 + gain.y) + (mode == 77)", Verdict::Differs),
        ("image.Sample(smooth, uv + shift * 0.3) * (gain.x * 0.7 + gain.y) + (mode == 78)", Verdict::Differs),
    ] {
        let agreement = check_against(&with(result, "-O3"), &reference, &Inputs::default());
        assert_eq!(agreement.verdict, verdict, "{result}: {}", agreement.summary);
        assert_eq!(agreement.reached, agreement.instructions);
    }
}

#[test]
fn shaders_whose_writes_are_never_reached_are_not_called_the_same() {
    let with = |body: &str| {
        shader(&format!("RWBuffer<uint> Out; uint key; [numthreads(1, 1, 1)] void main() {{ {body} }}"), "-T cs_6_0")
    };
    let verdict = |own: &str, other: &str| check_against(&with(own), &with(other), &Inputs::default()).verdict;
    let hidden = |value: u32| format!("if (key * key * 7 == 567567847) Out[0] = {value};");
    assert_eq!(verdict(&hidden(1), &hidden(2)), Verdict::NotRun);
    assert_eq!(verdict("", ""), Verdict::Same);
    assert_eq!(verdict("Out[5000] = 1;", "Out[5000] = 2;"), Verdict::Differs);
    assert_eq!(verdict("Out[50000000] = 1;", "Out[50000000] = 2;"), Verdict::NotRun);
    let partly = check_against(&with("Out[0] = key; Out[50000000] = 1;"), &with("Out[0] = key;"), &Inputs::default());
    assert_eq!(partly.notes, ["a store was always out of bounds, so its value was not compared"]);
    assert_eq!(partly.reached[0] + 1, partly.instructions[0]);
}

#[test]
fn packed_formats_are_stored_loaded_and_sampled() {
    let source = "RWTexture2D<float4> Image : register(u0); RWBuffer<float4> Out : register(u1);
        Texture2D Given : register(t0); SamplerState S : register(s0);
        [numthreads(1, 1, 1)] void main() {
            Image[uint2(0, 0)] = float4(1, -3, 1e9, 1.0 / 3);
            Out[0] = Image[uint2(0, 0)];
            Out[1] = Given.SampleLevel(S, 0.5, 0);
        }";
    let compiled = shader(source, "-T cs_6_0");
    for (format, word, channels) in [
        ("R11G11B10_FLOAT", "0xF7C003C0", "1.0 0.0 64512.0 1.0"),
        ("R10G10B10A2_UNORM", "0x7FF003FF", "1.0 0.0 1.0 0.33333334"),
        ("R9G9B9E5_SHAREDEXP", "0xFFFC0000", "0.0 0.0 65408.0 1.0"),
        ("B8G8R8A8_UNORM", "0x55FF00FF", "1.0 0.0 1.0 0.33333334"),
        ("B5G6R5_UNORM", "0xF81F", "1.0 0.0 1.0 1.0"),
        ("B4G4R4A4_UNORM", "0x5F0F", "1.0 0.0 1.0 0.33333334"),
    ] {
        let texture = format!("Format: {format}, OutputProps: {{Width: 1, Height: 1}}");
        let pipeline = format!(
            "Buffers: [{{Name: Image, {texture}, Data: [0]}}, {{Name: Given, {texture}, Data: [{word}]}},
  {{Name: Out, Format: Float32, Channels: 4, FillSize: 32}}]
Samplers: [{{Name: S}}]
DescriptorSets: [{{Resources: [{{Name: Image, Kind: RWTexture2D, DirectXBinding: {{Register: 0}}}},
  {{Name: Out, Kind: RWBuffer, DirectXBinding: {{Register: 1}}}}, {{Name: S, Kind: Sampler, DirectXBinding: {{Register: 0}}}},
  {{Name: Given, Kind: Texture2D, DirectXBinding: {{Register: 0}}}}]}}]"
        );
        let run = compiled.run(&Pipeline::parse(&pipeline).unwrap(), Settings::default()).unwrap();
        assert_eq!(
            (&*values(&run, "Image"), values(&run, "Out")),
            (word, format!("{channels} {channels}")),
            "{format}"
        );
    }
}

#[test]
fn render_targets_clamp_and_vertices_may_be_packed() {
    let drawn = |format: &str, channels: u32, ty: &str, colour: &str| {
        let pixel = shader(&format!("{ty} main() : SV_Target {{ return {ty}({colour}); }}"), "-T ps_6_0");
        let pipeline = format!(
            "Buffers: [{{Name: Target, Format: {format}, Channels: {channels}, FillSize: 4, OutputProps: {{Width: 1}}}}]
Bindings: {{RenderTarget: Target}}"
        );
        values(&pixel.run(&Pipeline::parse(&pipeline).unwrap(), Settings::default()).unwrap(), "Target")
    };
    assert_eq!(drawn("UInt8", 4, "uint4", "1, 255, 256, 70000"), "1 255 255 255");
    assert_eq!(drawn("Float16", 2, "float2", "1e9, 1.0009"), "65500.0 1.0");
    assert_eq!(drawn("R10G10B10A2_UINT", 4, "uint4", "1, 2000, 0, 2"), "0x800FFC01");
    let vertex = shader("float4 main(float4 normal : NORMAL) : SV_Position { return normal; }", "-T vs_6_0");
    let pipeline = "Buffers: [{Name: V, Format: Hex32, Data: [0xC00FFC00]}]
Bindings: {VertexBuffer: V, VertexAttributes: [{Name: NORMAL, Format: R10G10B10A2_UNORM}]}";
    let run = vertex.run(&Pipeline::parse(pipeline).unwrap(), Settings::default()).unwrap();
    assert_eq!(values(&run, "SV_POSITION0"), "0.0 1.0 0.0 1.0");
}
