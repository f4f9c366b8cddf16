use super::*;

fn words(text: &str, is_old: bool) -> Vec<u32> {
    let options = Options { old_root_signature: is_old, ..Options::default() };
    let bytes = serialized(text, Span::NONE, false, &options).unwrap();
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

/// The message, and the source that it points at.
fn refusal(literals: &str) -> (String, String) {
    let sources = SourceMap::single("a.hlsl", literals);
    let text: String = literals.split('"').skip(1).step_by(2).collect();
    let text = Text::new(&text, Span::new(0, literals.len()), literals);
    let error = text.read(Scope::Global, &Options::default()).err().unwrap();
    (error.message, sources.text(error.span).to_owned())
}

#[test]
fn a_sampler_has_its_defaults() {
    let sampler = [0x55, 1, 1, 1, 0, 16, 4, 2, 0, f32::MAX.to_bits(), 3, 0, 0];
    assert_eq!(words("StaticSampler(s3)", false)[6..], sampler);
}

#[test]
fn names_are_the_same_in_any_case_and_order() {
    let plain = "DescriptorTable(SRV(t1, numDescriptors = unbounded, space = 2), visibility = SHADER_VISIBILITY_PIXEL)";
    let other = "descriptortable(Visibility=shader_visibility_pixel,srv(space=2,NUMDESCRIPTORS=Unbounded,t1)),";
    assert_eq!(words(plain, false), words(other, false));
    assert_eq!(words(plain, false)[6..], [0, 5, 36, 1, 44, 0, u32::MAX, 1, 2, 0, u32::MAX]);
}

#[test]
fn the_old_version_stores_no_flags() {
    assert_eq!(words("UAV(u1, flags = DATA_STATIC)", false)[9..], [1, 0, 8]);
    assert_eq!(words("UAV(u1)", true)[9..], [1, 0]);
    let options = Options { old_root_signature: true, ..Options::default() };
    assert!(serialized("UAV(u1, flags = 0)", Span::NONE, false, &options).is_err());
}

#[test]
fn the_header_says_where_samplers_would_be() {
    assert_eq!(words("RootFlags(ALLOW_STREAM_OUTPUT)", false), [2, 0, 24, 0, 24, 0x40]);
}

#[test]
fn a_local_signature_gets_its_flag() {
    assert_eq!(serialized("", Span::NONE, true, &Options::default()).unwrap()[20], 0x80);
}

#[test]
fn a_mistake_is_found_within_its_literal() {
    for (literals, words, marked) in [
        (r#""CBV(b0), " "SRV(u1)""#, "a register such as t0", "u1"),
        (r#""CBV(b0, space = 1, space = 2)""#, "twice", "space"),
        (r#""CBV(b0, offset = 1)""#, "does not belong", "offset"),
        (r#""RootConstants(b0)""#, "num32BitConstants", "RootConstants"),
        (r#""CBV(b0)" "UAV(u0)""#, "expected ','", "UAV"),
        (r#""SRV(t0), DescriptorTable(srv(t0))""#, "overlaps", "srv"),
        (r#""DescriptorTable(SRV(t0), Sampler(s0))""#, "one table", "Sampler"),
        (r#""RootFlags(LOCAL_ROOT_SIGNATURE)""#, "local root", "RootFlags"),
        (r#""StaticSampler(s0, maxLOD = 1e99)""#, "float", "1e99"),
        (r#""DescriptorTable(SRV(SRV(t0)))""#, "',' or ')'", "("),
    ] {
        let (message, source) = refusal(literals);
        assert!(message.contains(words) && source == marked, "{literals}: {message} at {source}");
    }
}
