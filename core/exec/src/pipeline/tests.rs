//! Pipelines as people write them, and the rules that judge their results.

use super::*;

const PLAIN: &str = "---
Shaders:
  - Stage: Compute
    Entry: main
DispatchParameters:
  DispatchGroupCount: [2, 1, 1]
Buffers:
  - Name: In
    Format: Int32
    Stride: 8
    Data: [1, -2, 0x10, 4]
  - Name: Out
    Format: Hex16
    FillSize: 6
    FillValue: 0x0102
DescriptorSets:
  - Resources:
      - Name: In
        Kind: StructuredBuffer
        DirectXBinding:
          Register: 3
          Space: 1
      - Name: Out
        Kind: RWBuffer
        HeapIndex: 7
...
";

fn data(format: &str, values: &str) -> Vec<u64> {
    let pipeline = Pipeline::parse(&format!("Buffers: [{{Name: A, Format: {format}, Data: [{values}]}}]")).unwrap();
    pipeline.buffers[0].format.values(&pipeline.buffers[0].contents[0]).collect()
}

/// The text that an error points at, and its message.
fn refusal(text: &str) -> (&str, String) {
    let error = Pipeline::parse(text).unwrap_err();
    (&text[error.span], error.message)
}

#[test]
fn buffers_bindings_and_groups_are_read() {
    let pipeline = Pipeline::parse(PLAIN).unwrap();
    assert_eq!((pipeline.entry.as_deref(), pipeline.groups), (Some("main"), [2, 1, 1]));
    assert_eq!(pipeline.buffers[0].contents, [[1, 0, 0, 0, 254, 255, 255, 255, 16, 0, 0, 0, 4, 0, 0, 0]]);
    assert_eq!(pipeline.buffers[1].contents, [[2, 1, 2, 1, 2, 1]]);
    let places: Vec<_> = pipeline.bindings.iter().map(|binding| binding.place.to_string()).collect();
    assert_eq!(places, ["t3, space1", "heap index 7"]);
}

#[test]
fn spelling_changes_nothing() {
    let json = r#"{"Shaders":[{"Stage":"Compute","Entry":"m\u0061in","DispatchSize":[2,1,1]}],"Buffers":[
        {"Name":"In","Format":"Int32","Stride":8,"Data":[1,4294967294,16,4]},
        {"Name":"Out","Format":"Hex16","Data":[258,258,258]}],"DescriptorSets":[{"Resources":[
        {"Name":"In","Kind":"StructuredBuffer","DirectXBinding":{"Register":3,"Space":1}},
        {"Name":"Out","Kind":"RWBuffer","HeapIndex":7}]}]}"#;
    let spellings = [
        json.to_owned(),
        PLAIN.replace("Compute", "COMPUTE"),
        format!("\u{feff}{}", PLAIN.replace('\n', " \r\n")),
        PLAIN.replace("[1, -2, 0x10, 4]", "[\n1,, -2, # a comment, with a comma\n0x10,\n 4,\n]"),
        PLAIN.replace("[1, -2, 0x10, 4]", "\n    - 1\n    - -2\n    - 020\n    - '4'"),
        PLAIN.replace("\n  ", "\n").replace("\nDispatchGroupCount", "\n\tDispatchGroupCount"),
        PLAIN.replace("\n  - Name: In", "\n  - Name: &in In").replace("    - Name: In", "    - Name: *in"),
        format!("#--- source.hlsl\nvoid main() {{}}\n#--- pipeline.yaml\n{PLAIN}#--- end\n# RUN: x"),
        format!("```yaml\n{}```\n", PLAIN.replace("...\n", "")),
    ];
    for text in spellings {
        assert_eq!(Pipeline::parse(&text), Pipeline::parse(PLAIN), "{text}");
    }
}

#[test]
fn numbers_are_read_as_c_reads_them() {
    let floats = data("Float32", ".5, -0, 1e+1, -0x1.8p1, 0x10, -Inf, nan, .inf");
    assert_eq!(
        floats,
        [0x3f000000, 0x80000000, 0x41200000, 0xc0400000, 0x41800000, 0xff800000, 0x7fc00000, 0x7f800000]
    );
    assert_eq!(data("Float16", "0x3c00, 2, 2.0, -0.5"), [0x3c00, 2, 0x4000, 0xb800]);
    assert_eq!(data("Int64", "-9223372036854775808"), [1 << 63]);
    assert_eq!(data("Bool", "1, false"), [1, 0]);
}

#[test]
fn every_value_reads_back_as_it_is_shown() {
    for &(_, format) in Format::named() {
        for bits in [0, 1, 0x35, 0x3555, 0x8000, 0x3dcc_cccd, 0xc004_0000_0000_0001u64] {
            let bits = bits & (u64::MAX >> (64 - format.bits()));
            assert_eq!(format.parse(&format.show(bits)), Some(bits), "{format:?} {bits:x}");
        }
    }
}

#[test]
fn mistakes_are_pointed_at() {
    for (right, wrong, place, words) in [
        ("Stride", "Strid", "Strid", "unknown key"),
        ("Stride: 8", "Format: Bool", "Format", "given twice"),
        ("Int32", "Int33", "Int33", "not one of Hex8"),
        ("0x10", "1.5", "1.5", "not a value of format Int32"),
        ("0x10", "4294967296", "4294967296", "not a value"),
        ("0x10, 4]", "0x10, 4", "- Name: Out", "expected `,` or `]`"),
        ("    Stride", "     Stride", "Stride: 8", "not indented"),
        ("      - Name: In", "      - Name: Inn", "Inn", "no buffer is named"),
        ("    Stride", "\tStride", "Stride: 8", "spaces, not tabs"),
        ("Compute", "Mesh", "Mesh", "not one of Compute, Vertex, Pixel"),
        ("DispatchGroupCount", "DispatchGroupCounts", "DispatchGroupCounts", "unknown key"),
        ("Entry", "Entyr", "Entyr", "unknown key"),
        ("Stride: 8", "FillSize: 8", "8", "either `Data` or `FillSize`"),
        ("    Stride", "  \u{a0} Stride", "\u{a0}", "non-breaking space"),
        ("Entry: main", "Entry: \"main\"\u{a0}", "\u{a0}", "non-breaking space"),
        ("Entry: main", "Entry: ma\u{200b}in", "\u{200b}", "space without width"),
        ("Entry: main", "Entry: main\n  - Stage: Pixel", "Pixel", "one compute shader"),
        ("Format: Int32", "Format: R11G11B10_FLOAT\n    Channels: 4", "4", "has 3 channels"),
        ("Stride: 8", "OutputProps: {Width: 3}", "{", "takes 12 bytes, but In has 16"),
        ("Stride: 8", "OutputProps: {Width: 2, MipLevels: 4000000000}", "4000000000", "at most 2 mips"),
        ("RWBuffer", "RWTexture2D", "Out", "needs `OutputProps`"),
        ("[2, 1, 1]", "[2, 1]", "[", "three numbers"),
        ("FillSize: 6", "FillSize: 4000000000", "4000000000", "limit of 16 MiB"),
        ("FillSize: 6", "FillSize: 0\n    ArraySize: 4000000000", "0", "limit of 4096 buffers"),
    ] {
        let text = PLAIN.replace(right, wrong);
        let (found, message) = refusal(&text);
        assert!(found == place && message.contains(words), "{wrong}: {found}: {message}");
    }
}

#[test]
fn a_tab_is_named_with_its_line_whatever_ends_the_lines() {
    for end in ["\n", "\r\n", "\r"] {
        let message = refusal(&PLAIN.replace("    Stride", "\tStride").replace('\n', end)).1;
        assert!(message.contains("line 10 has a tab"), "{message}");
    }
}

#[test]
fn keys_without_effect_are_named() {
    let warnings =
        |text: &str| Pipeline::parse_with_warnings(text).unwrap().1.into_iter().map(|warning| warning.message);
    assert_eq!(warnings(PLAIN).count(), 0);
    let rule = "Results: [{Result: R, Rule: BufferExact, Actual: In, Expected: In, DenormMode: Any}]\n...";
    for (right, wrong, words) in [
        ("Stride: 8", "Stride: 8\n    Channels: 2", "`Stride` conflicts with `Channels`"),
        ("HeapIndex: 7", "HeapIndex: 7\n        VulkanBinding: {Binding: 0}", "`VulkanBinding` is ignored"),
        ("HeapIndex: 7", "HeapIndex: 7\n        HasCounter: false", "`HasCounter` is ignored"),
        ("[2, 1, 1]", "[2, 1, 1]\n  VertexCount: 3", "`VertexCount` is ignored"),
        ("Compute", "Pixel", "the number of groups is ignored"),
        ("HeapIndex: 7", "HeapIndex: 7\n      - {Name: In, Kind: Buffer, HeapIndex: 7}", "bound at heap index 7 too"),
        ("...", rule, "`DenormMode` is ignored: the rule is BufferExact"),
    ] {
        assert!(warnings(&PLAIN.replace(right, wrong)).any(|message| message.contains(words)), "{wrong}");
    }
    assert_eq!(Pipeline::parse(&PLAIN.replace("Stride: 8", "Counter: 5")).unwrap().buffers[0].counters, [5]);
}

#[test]
fn nesting_and_aliases_are_limited() {
    assert!(refusal(&"[".repeat(100_000)).1.contains("nesting limit"));
    assert!(refusal(&"- ".repeat(100_000)).1.contains("nesting limit"));
    let doubling: String = (0..40).map(|level| format!("k{level}: &a [*a, *a]\n")).collect();
    assert!(refusal(&format!("first: &a [1]\n{doubling}")).1.contains("aliases included"));
}

#[test]
fn no_damage_to_a_pipeline_panics() {
    for at in 0..PLAIN.len() {
        for damage in ["", "é", ":", "[", "}", "\"", "&", "*", "\n", "- ", "0x"] {
            for text in [format!("{}{damage}", &PLAIN[..at]), format!("{}{damage}{}", &PLAIN[..at], &PLAIN[at + 1..])] {
                if let Err(error) = Pipeline::parse(&text) {
                    assert!(text.get(error.span).is_some(), "{text}");
                }
            }
        }
    }
}

#[test]
fn rules_allow_what_they_say_and_no_more() {
    let failure = |rule: &str, got: &str, wanted: &str| {
        let buffers =
            format!("[{{Name: A, Format: Float32, Data: [{got}]}}, {{Name: B, Format: Float32, Data: [{wanted}]}}]");
        let text = format!("Buffers: {buffers}\nResults: [{{Result: R, Actual: A, Expected: B, Rule: {rule}}}]");
        let pipeline = Pipeline::parse(&text).unwrap();
        pipeline.rules[0].failure(&pipeline.buffers)
    };
    assert_eq!(failure("BufferExact", "1, 0, 5", "1, -0, 6").unwrap(), "A[1] is 0.0, not -0.0 (and 1 more)");
    assert_eq!(failure("BufferExact", "1", "1, 2").unwrap(), "A has 4 bytes, but B has 8");
    for (rule, got, wanted, passes) in [
        ("BufferFloatULP, ULPT: 1", "0x1.000002p0, nan, -0", "1, -nan, 0", true),
        ("BufferFloatULP, ULPT: 1", "0x1.000004p0", "1", false),
        ("BufferFloatULP, ULPT: 9", "nan", "inf", false),
        ("BufferFloatULP, ULPT: 0", "-0", "-1e-40", true),
        ("BufferFloatULP, ULPT: 0, DenormMode: Preserve", "-0", "-1e-40", false),
        ("BufferFloatULP, ULPT: 0, ZeroTolerance: 0.01", "0.005", "0", true),
        ("BufferFloatEpsilon, Epsilon: 0.25", "1.125", "1", true),
        ("BufferFloatEpsilon, Epsilon: 0.25", "1.25", "1", false),
    ] {
        assert_eq!(failure(rule, got, wanted).is_none(), passes, "{rule}: {got} for {wanted}");
    }
}
