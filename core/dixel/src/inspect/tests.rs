//! Containers from the compiler, whole, edited and damaged.

use std::sync::LazyLock;

use proptest::prelude::*;

use super::*;
use crate::Options;

const SOURCE: &str = r#"
target triple = "dxil-pc-shadermodel6.6-compute"
@in.name = private constant [3 x i8] c"In\00"
@out.name = private constant [4 x i8] c"Out\00"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %in = call target("dx.TypedBuffer", i32, 0, 0, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 3, i32 0, i1 false, ptr @in.name)
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 1, i32 0, i1 false, ptr @out.name)
  %loaded = call {i32, i1} @llvm.dx.resource.load.typedbuffer(target("dx.TypedBuffer", i32, 0, 0, 1) %in, i32 0)
  %value = extractvalue {i32, i1} %loaded, 0
  %result = add i32 %value, 7
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %out, i32 0, i32 0, i32 %result)
  ret void
}
!dx.valver = !{!0}
!0 = !{i32 1, i32 8}
!dx.rootsignatures = !{!1}
!1 = !{ptr @main, !{!2, !3, !4}, i32 2}
!2 = !{!"DescriptorTable", i32 0, !{!"SRV", i32 3, i32 2, i32 0, i32 -1, i32 0}}
!3 = !{!"RootUAV", i32 0, i32 0, i32 1, i32 0}
!4 = !{!"StaticSampler", i32 21, i32 1, i32 1, i32 1, float 0.0, i32 1, i32 1, i32 0, float 0.0, float 8.0, i32 0, i32 0, i32 0}
"#;

static SHADER: LazyLock<Container> = LazyLock::new(|| compile(SOURCE));

fn compile(source: &str) -> Container {
    let output = crate::compile(source, &Options::default());
    assert_eq!(output.diagnostics, []);
    Container::open(&output.container.unwrap()).unwrap()
}

/// The first field whose path ends with these names, each after the one before.
fn find(container: &Container, names: &[&str]) -> Field {
    let mut fields = container.fields();
    names.iter().map(|name| fields.find(|field| field.name == *name).unwrap()).last().unwrap()
}

fn with_word(container: &Container, names: &[&str], word: u32) -> Container {
    let mut bytes = container.bytes.clone();
    bytes[find(container, names).bits.start as usize / 8..][..4].copy_from_slice(&word.to_le_bytes());
    Container::open(&bytes).unwrap()
}

fn mismatches(table: &BindingTable) -> Vec<&str> {
    table.all_mismatches().map(|mismatch| mismatch.text.as_str()).collect()
}

/// Asks every question, and checks that the leaves tile the file.
fn exercise(container: &Container) {
    let mut at = 0;
    for field in container.fields().filter(|field| !field.has_children) {
        assert_eq!(field.bits.start, at);
        at = field.bits.end;
    }
    assert_eq!(at as usize, 8 * container.bytes.len());
    container.summary();
    container.bindings(None);
    container.compare(&SHADER);
    _ = (container.disassemble(None), container.signed());
}

#[test]
fn the_summary_states_what_the_source_did() {
    let summary = SHADER.summary();
    let fact = |name| summary.facts.iter().find(|fact| fact.name == name).unwrap().value.as_str();
    let names = ["Stage", "Shader model", "Validator version", "Entry point", "Thread group", "Root signature"];
    assert_eq!(
        names.map(fact),
        ["compute", "6.6", "1.8", "main", "8 × 1 × 1", "version 1.1, 2 parameters, 1 static sampler"]
    );
    let parts: Vec<_> = summary.parts.iter().map(|part| part.name.as_str()).collect();
    assert_eq!(parts, ["DXIL", "SFI0", "HASH", "ISG1", "OSG1", "RTS0", "PSV0"]);
    assert_eq!(summary.errors, []);
    assert_eq!(find(&SHADER, &["PSV0", "entry name"]).value, "\"main\" (1)");
    assert!(SHADER.fields().all(|field| !matches!(field.name, "unread" | "unused")));
}

#[test]
fn psv0_follows_the_validator_version() {
    for (minor, summary, size) in
        [(0, "version 0", 68), (5, "version 1", 92), (7, "version 2", 120), (8, "version 3", 128)]
    {
        let container = compile(&SOURCE.replace("!{i32 1, i32 8}", &format!("!{{i32 1, i32 {minor}}}")));
        assert_eq!(find(&container, &["PSV0"]).value, format!("{summary}, 2 resources"));
        assert_eq!(container.part("PSV0").unwrap().len(), size);
        assert!(mismatches(&container.bindings(None)).is_empty());
    }
}

#[test]
fn a_signature_holds_until_a_byte_changes() {
    assert_eq!(SHADER.digest(), Digest::Unsigned);
    let signed = Container::open(&SHADER.signed().unwrap()).unwrap();
    assert_eq!(signed.digest(), Digest::Valid);
    assert_eq!(crate::compile(SOURCE, &Options { sign: true, ..Options::default() }).container.unwrap(), signed.bytes);
    assert_eq!(with_word(&signed, &["threads x"], 9).digest(), Digest::Invalid);

    let padded = Container::open(&[signed.bytes(), b"extra"].concat()).unwrap();
    assert_eq!((padded.digest(), find(&padded, &["trailing bytes"]).value.as_str()), (Digest::Valid, "6578747261"));
}

#[test]
fn the_table_joins_the_three_sources() {
    let table = SHADER.bindings(None);
    let text = |cell: &Option<Linked>| cell.as_ref().map_or("-".to_owned(), |cell| cell.text.clone());
    let row = |row: &BindingRow| {
        [row.registers.clone(), row.name.clone(), text(&row.module), text(&row.psv), text(&row.root_signature)]
            .join(" | ")
    };
    let expected = [
        "t2–t4 | In | Buffer | typed SRV | table at parameter 0, range 0",
        "u0, space1 | Out | StructuredBuffer | structured UAV | root UAV at parameter 1",
        "s0 |  | - | - | static sampler 0",
    ];
    assert_eq!(table.rows.iter().map(row).collect::<Vec<_>>(), expected);
    assert!(mismatches(&table).is_empty());
}

#[test]
fn each_mismatch_is_named_and_linked_to_its_field() {
    let cases: [(&[&str], u32, &str, &str); 7] = [
        (
            &["RTS0", "descriptor count"],
            2,
            "t4 is not covered by the root signature; the nearest that it binds is t2–t3",
            "range",
        ),
        (&["root descriptor", "space"], 0, "u0, space1 is not covered by the root signature", "resource"),
        (&["RTS0", "visibility"], 5, "t2–t4 is not covered for this stage", "range"),
        (&["static sampler", "filter"], 3, "Invalid value for Filter: 3", "static sampler"),
        (
            &["PSV0", "upper bound"],
            3,
            "the resource at t2 takes t2–t4 in the module, but takes t2–t3 in PSV0",
            "resource",
        ),
        (&["PSV0", "type"], 4, "the resource at t2 is a typed SRV in the module, but is a raw SRV in PSV0", "resource"),
        (&["SFI0", "Doubles"], 1, "SFI0 and the module's shader flags disagree on Doubles", "SFI0"),
    ];
    for (field, word, text, linked) in cases {
        let edited = with_word(&SHADER, field, word);
        let table = edited.bindings(None);
        let [mismatch] = Vec::from_iter(table.all_mismatches())[..] else { panic!("{:?}", mismatches(&table)) };
        assert!(mismatch.text.starts_with(text), "{}", mismatch.text);
        assert_eq!(edited.field(edited.field_around(mismatch.link.unwrap().bits)).unwrap().name, linked);
    }
}

#[test]
fn a_separate_root_signature_takes_the_place_of_the_shaders_own() {
    let separate =
        Container::open(with_word(&SHADER, &["root descriptor", "register"], 3).part("RTS0").unwrap()).unwrap();
    let table = SHADER.bindings(Some(&separate));
    let expected = "u0, space1 is not covered by the root signature; the nearest that it binds is u3, space1 (root UAV at parameter 1)";
    assert_eq!(mismatches(&table), [expected]);
    let link = table.rows[1].mismatches[0].link.unwrap();
    assert_eq!((link.in_separate, link.bits), (true, find(&separate, &["root descriptor"]).bits));
}

#[test]
fn a_comparison_pairs_fields_whose_offsets_have_moved() {
    let longer = compile(
        &SOURCE
            .replace("add i32 %value, 7", "add i32 %more, 7")
            .replace("  %result =", "  %more = mul i32 %value, %value\n  %result =")
            .replace("8,1,1", "4,1,1"),
    );
    let sections = SHADER.compare(&longer);
    assert_eq!(
        Vec::from_iter(sections.iter().map(|section| section.name.as_str())),
        ["summary", "header", "DXIL", "HASH", "PSV0"]
    );
    let [difference] = &sections[4].differences[..] else { panic!("{:?}", sections[4]) };
    assert_eq!(difference.path, ["runtime info (version 3)", "threads x"]);
    assert_eq!([&difference.first, &difference.second].map(|side| side.as_ref().unwrap().value.as_str()), ["8", "4"]);
    assert!(SHADER.compare(&SHADER).is_empty());

    let threads = find(&SHADER, &["threads x"]);
    assert_eq!(longer.counterpart(&SHADER, threads.id), Some(find(&longer, &["threads x"]).id));
}

/// The values of the differences in one section.
fn differences(first: &Container, second: &Container, section: &str) -> Vec<[String; 2]> {
    let found = first.compare(second).into_iter().filter(|found| found.name == section);
    let values = |difference: Difference| {
        [difference.first, difference.second].map(|side| side.map_or(String::new(), |side| side.value))
    };
    found.flat_map(|found| found.differences).map(values).collect()
}

#[test]
fn swapped_ranges_differ() {
    let (srv, cbv) =
        ("!{!\"SRV\", i32 3, i32 2, i32 0, i32 -1, i32 0}", "!{!\"CBV\", i32 1, i32 7, i32 0, i32 -1, i32 0}");
    let [first, second] = [[srv, cbv], [cbv, srv]].map(|ranges| compile(&SOURCE.replace(srv, &ranges.join(", "))));
    let found = differences(&first, &second, "RTS0");
    assert!(found.contains(&["2".into(), "7".into()]) && found.contains(&["7".into(), "2".into()]), "{found:?}");
}

#[test]
fn swapped_operands_differ() {
    let with = |operands| {
        let call = format!("%more = mul i32 %value, 3\n %result = call i32 @llvm.smin.i32({operands})");
        compile(&SOURCE.replace("%result = add i32 %value, 7", &call))
    };
    let found = differences(&with("i32 %value, i32 %more"), &with("i32 %more, i32 %value"), "DXIL");
    assert!(found[0].iter().all(|line| line.contains("@dx.op.binary.i32")), "{found:?}");
    let found = differences(&SHADER, &compile(&SOURCE.replace("8,1,1", "1,8,1")), "DXIL");
    assert!(
        found[0][0].ends_with("!{i32 8, i32 1, i32 1}") && found[0][1].ends_with("!{i32 1, i32 8, i32 1}"),
        "{found:?}"
    );
}

#[test]
fn a_changed_constant_or_an_added_instruction_is_not_drowned() {
    let of_code = |source: String| {
        let found = differences(&SHADER, &compile(&source), "DXIL");
        Vec::from_iter(found.into_iter().map(|[_, second]| second).filter(|line| line.contains(" = ")))
    };
    let changed = of_code(SOURCE.replace("%value, 7", "%value, 1").replace("%value", "%value.i3"));
    assert!(matches!(&changed[..], [line] if line.contains("add i32") && line.ends_with(", 1")), "{changed:?}");
    let added = of_code(SOURCE.replace("  %loaded =", "  %1 = mul i32 5, 6\n  %loaded ="));
    assert!(matches!(&added[..], [line] if line.contains("mul i32 5, 6")), "{added:?}");
}

#[test]
fn offsets_are_paired_by_their_parts() {
    let without = compile(&SOURCE.replace("!dx.rootsignatures = !{!1}", ""));
    let header = SHADER.compare(&without).into_iter().find(|section| section.name == "header").unwrap();
    let alone = header.differences.iter().filter(|difference| difference.second.is_none());
    assert_eq!(Vec::from_iter(alone.map(|difference| difference.path.join("/"))), ["part offset of RTS0"]);
}

#[test]
fn a_library_uses_the_registers_that_it_binds() {
    let source = SOURCE.replace("6.6-compute", "6.6-library").replace("!dx.rootsignatures = !{!1}", "");
    let library = Container::open(&crate::compile(&source, &Options::default()).container.unwrap()).unwrap();
    let rows = library.bindings(Some(&SHADER)).rows;
    let bound = rows.iter().map(|row| (row.registers.as_str(), row.module.is_some(), row.root_signature.is_some()));
    assert_eq!(Vec::from_iter(bound), [("t2–t4", true, true), ("u0, space1", true, true), ("s0", false, true)]);
}

#[test]
fn a_shader_that_is_cut_off_after_its_root_signature_is_still_a_shader() {
    let alone = SHADER.root_signature_alone().unwrap();
    assert!(!Container::open(&alone).unwrap().summary().is_shader);
    // The same part as the first of two, as DXC puts the code last.
    let words = [1, 9000, 2, 40, 8000].map(u32::to_le_bytes).concat();
    let cut = Container::open(&[&alone[..20], &words, &alone[36..]].concat()).unwrap();
    let summary = cut.summary();
    assert!(summary.is_shader && summary.has_root_signature && !cut.can_be_signed());
    assert_eq!(summary.facts[0].value, "shader that is cut off before its code");
}

#[test]
fn every_array_of_a_header_can_be_opened() {
    let alone = SHADER.root_signature_alone().unwrap();
    let header = format!("const BYTE g_cs[] = {:?};\nconst BYTE g_rs[] = {alone:?};", SHADER.bytes);
    let header = header.replace("= [", "= {").replace("];", "};");
    assert_eq!(Container::arrays(header.as_bytes()), ["g_cs", "g_rs"]);
    assert_eq!(Container::open_array(header.as_bytes(), Some("g_rs")).unwrap().bytes, alone);
}

#[test]
fn a_search_finds_names_values_and_bytes() {
    let container = &*SHADER;
    let first = |query| container.search(query).first().map(|hit| container.field(hit.field).unwrap().name);
    assert_eq!(
        ["Upper Bound", "min_mag_mip_linear", "44 58 42", "no such thing"].map(first),
        [Some("upper bound"), Some("filter"), Some("magic"), None]
    );
}

#[test]
fn an_outline_lists_the_children_of_open_groups() {
    let container = &*SHADER;
    let names = |expanded: &[u32]| {
        Vec::from_iter(container.outline(expanded).into_iter().map(|id| container.field(id).unwrap().name))
    };
    let hash = find(container, &["HASH"]).id;
    assert_eq!(names(&[hash])[2..9], ["SFI0", "HASH", "part name", "part size", "flags", "hash", "ISG1"]);
}

#[test]
fn a_huge_count_is_an_error_at_its_offset_and_later_parts_are_still_read() {
    let damaged = with_word(&SHADER, &["RTS0", "range count"], u32::MAX);
    let summary = damaged.summary();
    assert_eq!(summary.errors.len(), 1);
    assert_eq!(summary.errors[0].bit, find(&SHADER, &["ranges offset"]).bits.end);
    assert_eq!(summary.parts.last().unwrap().summary, "version 3, 2 resources");
}

#[test]
fn no_field_outside_the_bitcode_can_do_harm() {
    let bitcode = find(&SHADER, &["bitcode"]).bits;
    let words =
        (4..SHADER.bytes.len()).step_by(4).filter(|&at| !(bitcode.start..bitcode.end).contains(&(at as u32 * 8)));
    for (at, word) in words.flat_map(|at| [0, u32::MAX].map(|word| (at, word))) {
        let mut bytes = SHADER.bytes.clone();
        bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
        exercise(&Container::open(&bytes).unwrap());
    }
}

#[test]
fn what_is_no_container_is_named() {
    let as_text: Vec<u8> = [0xff, 0xfe].into_iter().chain(b"DXBC".iter().flat_map(|&byte| [byte, 0])).collect();
    for (input, words) in
        [(SOURCE.as_bytes(), "LLVM IR"), (b"", "empty"), (b"\x03\x02\x23\x07", "SPIR-V"), (&as_text, "PowerShell")]
    {
        assert!(Container::open(input).err().unwrap().to_string().contains(words));
    }
    assert!(!Container::recognizes(SOURCE.as_bytes()));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_truncated_container_gives_a_tree_and_an_error(length in 4..SHADER.bytes.len()) {
        let container = Container::open(&SHADER.bytes[..length]).unwrap();
        exercise(&container);
        prop_assert!(!container.summary().errors.is_empty());
    }

    #[test]
    fn a_comparison_names_the_field_of_a_flipped_bit(bit in 32..SHADER.bytes.len() as u32 * 8) {
        let mut bytes = SHADER.bytes.clone();
        bytes[bit as usize / 8] ^= 1 << (bit % 8);
        let field = SHADER.field(SHADER.field_at(bit)).unwrap();
        let mut found = SHADER.compare(&Container::open(&bytes).unwrap()).into_iter().flat_map(|section| section.differences);
        let is_named = found.any(|difference| {
            difference.first.is_some_and(|first| first.bits == Some(field.bits))
                && difference.path.last().is_some_and(|name| name.starts_with(field.name))
        });
        prop_assert!(is_named, "{:?}", field);
    }

    #[test]
    fn flipped_bits_still_give_a_tree(bits in prop::collection::vec(32..SHADER.bytes.len() * 8, 1..6)) {
        let mut bytes = SHADER.bytes.clone();
        bits.iter().for_each(|bit| bytes[bit / 8] ^= 1 << (bit % 8));
        exercise(&Container::open(&bytes).unwrap());
    }
}
