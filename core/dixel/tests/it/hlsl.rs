//! HLSL through the public API: includes, diagnostics, guesses, the trace, links and reduction.

use dixel::inspect::Container;
use dixel::link::Session;
use dixel::reduce::{Goal, Reducer};
use dixel::trace::{DiffRequest, Phase, Spot, Trace};
use dixel::{File, Flags, Input, NoteKind, Options, Output, compile_input};

const MAIN: &str = "#include \"lib/shade.hlsli\"
float4 main(float3 normal : NORMAL) : SV_Target {
  float light = shade(normal) * 4;
  return sqrt(light);
}";
const SHADE: &str = "#define HALF(x) (x * 0.5)\nfloat shade(float3 n) { return HALF(n.z) + n.x; }";

fn input<'a>(main: &'a str, flags: &str) -> Input<'a> {
    Input::hlsl("src/main.hlsl", main, Flags::from_line(flags)).with_files([File::new("src/lib/shade.hlsli", SHADE)])
}

fn compiled(input: &Input) -> Output {
    compile_input(input, &Options::default())
}

fn container(input: &Input) -> Vec<u8> {
    let output = compiled(input);
    output.container.unwrap_or_else(|| panic!("{:#?}", output.diagnostics))
}

fn spot(file: &str, text: &str, needle: &str) -> Spot {
    let (line, column) = (1..).zip(text.lines()).find_map(|(number, line)| Some((number, line.find(needle)?))).unwrap();
    Spot::in_file(file, line, column as u32 + 1)
}

#[test]
fn includes_come_from_a_map_or_a_callback_in_any_spelling() {
    let expected = container(&input(MAIN, "-T ps_6_0"));
    let called = Input::hlsl("src/main.hlsl", MAIN, Flags::from_line("/Tps_6_0"))
        .with_loader(|path: &str| (path == "src/lib/shade.hlsli").then(|| SHADE.to_owned()));
    assert_eq!(container(&called), expected);
    assert_eq!(compiled(&called).files, ["src/main.hlsl", "src/lib/shade.hlsli"]);
    assert_eq!(container(&input(&MAIN.replace("lib/shade", ".\\LIB\\Shade"), "-T ps_6_0")), expected);
}

#[test]
fn a_barrier_with_an_older_form_does_not_raise_a_library_functions_shader_model() {
    for (arguments, minor) in [
        ("UAV_MEMORY, DEVICE_SCOPE", 0),
        ("ALL_MEMORY, GROUP_SYNC | DEVICE_SCOPE", 0),
        ("GROUP_SHARED_MEMORY, GROUP_SCOPE", 0),
        ("UAV_MEMORY, 0", 8),
    ] {
        let bytes = container(&input(&format!("export void wait() {{ Barrier({arguments}); }}"), "-T lib_6_8"));
        let container = Container::open(&bytes).unwrap();
        let target = u32::to_le_bytes(6 << 16 | 6 << 4 | minor);
        assert!(container.part("RDAT").unwrap().chunks(4).any(|word| word == target), "{arguments}");
    }
}

#[test]
fn a_missing_include_says_what_file_would_be_it() {
    let error = &compiled(&input("#include \"../other.h\"", "-T ps_6_0")).diagnostics[0];
    assert_eq!(error.missing_include.as_deref(), Some("other.h"));
}

#[test]
fn an_error_has_its_file_its_line_and_its_trail() {
    let broken = File::new("src/lib/shade.hlsli", SHADE.replace("0.5", "nothing"));
    let error = &compiled(&input(MAIN, "-T ps_6_0").with_files([broken])).diagnostics[0];
    let site = error.site.as_ref().unwrap();
    assert!(error.to_string().starts_with("src/lib/shade.hlsli:2:32: error: "), "{error}");
    assert_eq!(&site.line_text[site.marked()], "HALF(n.z)");
    let trail = error.notes.iter().map(|note| (note.kind, note.site.as_ref().unwrap().shown()));
    let expected = [(NoteKind::Macro, ("src/lib/shade.hlsli", 1)), (NoteKind::Include, ("src/main.hlsl", 1))];
    assert_eq!(Vec::from_iter(trail), expected);
}

#[test]
fn warnings_can_be_hidden_or_be_errors() {
    let source = "float2 main(float3 v : V) : SV_Target { return v; }";
    let outcome = |flags| {
        let output = compiled(&input(source, flags));
        (output.diagnostics.len(), output.has_errors(), output.container.is_some())
    };
    let outcomes = ["-T ps_6_0", "-T ps_6_0 -no-warnings", "-T ps_6_0 -WX"].map(outcome);
    assert_eq!(outcomes, [(1, false, true), (0, false, true), (1, true, false)]);
}

#[test]
fn entry_points_are_found_and_the_profile_is_guessed() {
    let source = "struct V { float4 p : SV_Position; float2 uv : UV; };
        V helper(float4 p) { return (V)0; }
        V vertex(float4 p : P) { return helper(p); }
        [numthreads(8, 1, 1)] void compute() {}
        float4 pixel(V v) : SV_TARGET0 { return v.p; }";
    let summary = |flags| Trace::of(&input(source, flags), &Options::default()).summary().clone();
    let found = summary("").entry_points.into_iter().map(|entry| format!("{} {}", entry.name, entry.profile));
    assert_eq!(Vec::from_iter(found), ["vertex vs_6_6", "compute cs_6_6", "pixel ps_6_6"]);
    for (flags, entry, profile) in
        [("", "pixel", "ps_6_6"), ("-E vertex", "vertex", "vs_6_6"), ("-T cs_6_0", "compute", "cs_6_0")]
    {
        let summary = summary(flags);
        assert_eq!((summary.entry.as_str(), summary.profile.as_str(), summary.diagnostics), (entry, profile, vec![]));
    }
}

#[test]
fn a_trace_starts_at_the_preprocessed_text_and_ends_at_the_same_container() {
    let input = input(MAIN, "-T ps_6_0");
    let trace = Trace::of(&input, &Options::default());
    let stages = &trace.summary().stages;
    assert_eq!(Vec::from_iter(stages[..3].iter().map(|stage| stage.name.as_str())), ["preprocessed", "tree", "input"]);
    assert!(stages.is_sorted_by_key(|stage| stage.phase as u8) && stages.last().unwrap().phase == Phase::Backend);
    assert!(trace.text(0).unwrap().contains("0.5") && !trace.text(0).unwrap().contains("HALF"));
    assert_eq!(trace.container().unwrap(), container(&input));
}

#[test]
fn an_expression_is_followed_to_its_bits_and_back() {
    let trace = Trace::of(&input(MAIN, "-T ps_6_0"), &Options::default());
    let root = spot("src/main.hlsl", MAIN, "sqrt");
    let following = trace.follow(root.clone()).unwrap();
    assert_eq!(following.name, "sqrt(light)");
    assert!(following.stages.iter().all(|lines| !lines.definitions.is_empty()));
    let last = following.stages.last().unwrap();
    let whole = DiffRequest { before: last.stage, after: last.stage, function: None };
    let line = trace.rows(&whole, last.definitions[0] as usize - 1, 1).remove(0).after.unwrap();
    assert!(line.text.contains("@dx.op.unary.f32(i32 24"), "{}", line.text);
    assert_eq!(line.source, following.origin);
    assert!(trace.bits_of(root).iter().any(|bits| trace.source_of_bit(bits.bit_offset) == following.origin));

    let in_include = trace.follow(spot("src/lib/shade.hlsli", SHADE, "+")).unwrap();
    assert_eq!((in_include.name.as_str(), in_include.source.len()), ("HALF(n.z) + n.x", 0));
}

#[test]
fn rules_and_remarks_reach_the_diff_and_the_source() {
    let source = "uint main(uint n : N) : SV_Target {\n  uint v = n * 8;\n  for (uint i = 0; i < n; i++) v ^= v >> i;\n  return v;\n}";
    let trace = Trace::of(&input(source, "-T ps_6_0"), &Options::default());
    let following = trace.follow(spot("src/main.hlsl", source, "*")).unwrap();
    let lines = following.stages.iter().find(|lines| lines.rules.iter().any(|rule| rule.contains("shift"))).unwrap();
    let rows = trace.rows(&DiffRequest { before: lines.stage - 1, after: lines.stage, function: None }, 0, 100);
    let shift = rows.into_iter().filter_map(|row| row.after).find(|line| line.text.contains("shl")).unwrap();
    assert_eq!((shift.rule, shift.source.unwrap().line), (Some(lines.rules[0]), 2));
    let remark = trace.summary().remarks.iter().find(|remark| remark.message.contains("unroll")).unwrap();
    assert_eq!(remark.source.as_ref().unwrap().line, 3);
}

#[test]
fn a_flatten_that_is_left_to_the_driver_says_why() {
    let source = "RWBuffer<uint> Out;
        uint main(uint n : N) : SV_Target {
          [flatten] switch (n) { case 0: Out[0] = 1; break; case 7: Out[1] = 2; break; }
          [flatten] if (n > 2) { while (n > 9) n = Out[n]; }
          return n;
        }";
    let trace = Trace::of(&input(source, "-T ps_6_0"), &Options::default());
    let line_of = |words| trace.summary().remarks.iter().find(|it| it.message.contains(words))?.source.as_ref();
    assert_eq!(
        ["a switch is left", "a side branches"].map(|words| line_of(words).map(|at| at.line)),
        [Some(3), Some(4)]
    );
}

#[test]
fn any_spot_of_any_source_can_be_asked_about() {
    for source in [MAIN.replace("light =", "/* é😀 */ light ="), MAIN.replace("* 4", "é"), String::new()] {
        let trace = Trace::of(&input(&source, ""), &Options::default());
        for (line, column) in (0..7).flat_map(|line| (0..50).step_by(3).map(move |column| (line, column))) {
            let spot = Spot::in_file("src/main.hlsl", line, column);
            assert!(trace.hover(spot.clone()).is_none_or(|help| (help.from..=help.to).contains(&column.max(1))));
            assert!(trace.follow(spot.clone()).is_some() || trace.bits_of(spot).is_empty());
        }
    }
}

#[test]
fn names_have_hovers() {
    let trace = Trace::of(&input(MAIN, "-T ps_6_0"), &Options::default());
    let hover = |needle| trace.hover(spot("src/main.hlsl", MAIN, needle)).unwrap();
    let titles = ["light)", "shade(", "sqrt"].map(|needle| hover(needle).title);
    assert_eq!(titles, ["float light", "float shade(float3 n)", "float sqrt(float)"]);
    assert!(hover("sqrt").note.unwrap().contains("root"));
}

#[test]
fn a_root_signature_comes_from_the_attribute_from_a_macro_or_alone() {
    let source = "#define RS \"RootConstants(num32BitConstants = 2, \" \"b0)\"
        [RootSignature(\"CBV(b0)\")] [numthreads(1, 1, 1)] void main() {}";
    let part = |flags| Container::open(&container(&input(source, flags))).unwrap().part("RTS0").map(<[u8]>::to_vec);
    let (version, kind) = (0, 24);
    assert_eq!(part("-T cs_6_0").map(|bytes| (bytes[version], bytes[kind])), Ok((2, 2)));
    assert_eq!(part("-T cs_6_0 -rootsig-define RS").map(|bytes| bytes[kind]), Ok(1));
    assert_eq!(part("-T rootsig_1_1 -E RS"), part("-T cs_6_0 -rootsig-define RS"));
    assert_eq!(part("-T rootsig_1_0 -E RS"), part("-T cs_6_0 -rootsig-define RS -force-rootsig-ver rootsig_1_0"));
    assert_eq!(part("-T rootsig_1_0 -E RS").map(|bytes| bytes[version]), Ok(1));
    assert!(part("-T cs_6_0 -Qstrip_rootsignature").is_err());

    let in_library = source.replace("[RootSignature(\"CBV", "[shader(\"compute\")] [RootSignature(\"SRV");
    assert!(compiled(&input(&in_library, "-T lib_6_3")).diagnostics[0].message.contains("such as t0"));
}

#[test]
fn a_link_holds_the_includes_and_no_private_folder() {
    let original = Input::hlsl("/home/me/src/main.hlsl", MAIN, Flags::from_line("-T ps_6_0 -I /home/me/inc -Fo a.dxo"))
        .with_loader(|path: &str| (path == "/home/me/inc/lib/shade.hlsli").then(|| SHADE.to_owned()));
    let fragment = Session::new(&original).to_fragment().unwrap();
    let opened = Session::from_link(&fragment).unwrap().input();
    assert!(fragment.starts_with("v2."));
    assert_eq!(Vec::from_iter(opened.files().map(|file| file.name)), ["src/main.hlsl", "inc/lib/shade.hlsli"]);
    assert_eq!(opened.flags().to_string(), "-T ps_6_0 -I inc");
    assert_eq!(container(&opened), container(&original));
}

#[test]
fn hlsl_is_reduced_as_hlsl() {
    let source =
        MAIN.replace("  return", "  if (light > 2) { for (int i = 0; i < 3; i++) { light += cos(light); } }\n  return");
    let goal = Goal::Output { text: "@dx.op.unary.f32(i32 12".into() };
    let mut reducer = Reducer::of(&input(&source, "-Od"), goal, &Options::default()).unwrap();
    while !reducer.step().done {}
    let text = reducer.text();
    assert!(text.contains("cos") && ["shade", "for", "if", "sqrt"].iter().all(|gone| !text.contains(gone)), "{text}");
}
