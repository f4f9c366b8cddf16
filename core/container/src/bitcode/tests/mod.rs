//! Tests of the layers together, on a module that has every kind of record that we write.

use std::sync::LazyLock;

use dixel_ir::parse::{ParseOptions, parse};
use proptest::prelude::*;

use super::*;
use crate::bitstream::StreamWriter;
use crate::field::{FieldTree, Label, TreeBuilder, Value};

const EVERYTHING: Options = Options { locate: true, debug_info: true };

static SAMPLE: LazyLock<Module> = LazyLock::new(|| module(include_str!("sample.ll")));
static BITCODE: LazyLock<Bitcode> = LazyLock::new(|| write(&SAMPLE, EVERYTHING).unwrap());

fn module(source: &str) -> Module {
    let module = parse(source, &ParseOptions::default()).unwrap().module;
    dixel_ir::verify::verify(&module).unwrap();
    module
}

fn disassemble(bytes: &[u8]) -> Listing {
    print(&read(bytes).unwrap()).unwrap()
}

fn tree(bytes: &[u8]) -> (FieldTree, bool) {
    let mut builder = TreeBuilder::new(&Label("file", ""), bytes.len());
    let is_sound = annotate(bytes, 0..bytes.len(), &mut builder).is_ok();
    (builder.finish(Value::None), is_sound)
}

/// Each field as `name: value`.
fn describe(bytes: &[u8]) -> Vec<String> {
    let (tree, _) = tree(bytes);
    let line = |id| {
        let mut line = format!("{}: ", tree.label(id).0);
        tree.write_value(id, bytes, &mut line);
        line
    };
    tree.ids().map(line).collect()
}

/// `sample.txt` is also what DXC disassembles these bytes to.
#[test]
fn the_sample_becomes_well_typed_llvm_3_7() {
    assert_eq!(disassemble(&BITCODE.bytes).text, include_str!("sample.txt"));
}

#[test]
fn debug_info_can_be_left_out() {
    let text = disassemble(&write(&SAMPLE, Options::default()).unwrap().bytes).text;
    assert!(text.contains("@described") && !text.contains("dbg") && !text.contains("!DI"), "{text}");
}

#[test]
fn the_sample_is_written_again_to_the_same_bytes() {
    assert_eq!(write::encode(&read(&BITCODE.bytes).unwrap(), false).0, BITCODE.bytes);
}

#[test]
fn raising_restores_modern_ir() {
    let text = dixel_ir::print::print(&raise(&read(&BITCODE.bytes).unwrap()).unwrap());
    for line in [
        "%either = phi ptr [ %element, %entry ], [ %3, %other ]",
        "call void @llvm.lifetime.start.p0(i64 16, ptr %0)",
        "%mixed = shufflevector <2 x float> %both, <2 x float> %least, <2 x i32> <i32 3, i32 poison>",
        "@wide = global i128 -18446744073709551617",
        "!0 = !{ptr @memory, null, !1, ptr @table}",
    ] {
        assert!(text.contains(line), "no `{line}` in\n{text}");
    }
}

#[test]
fn an_instruction_and_its_line_have_the_same_bits() {
    let listing = disassemble(&BITCODE.bytes);
    let lines: Vec<_> = listing.text.lines().collect();
    let named = BITCODE.instructions.iter().filter(|(inst, _)| SAMPLE.has_name(*inst));
    assert!(named.clone().count() > 20);
    for (inst, bits) in named {
        let (line, _) = listing.lines.iter().find(|(_, record)| record.end == bits.end).unwrap();
        assert!(lines[*line as usize].starts_with(&format!("  %{} = ", SAMPLE.name(*inst))));
    }
}

#[test]
fn fields_name_every_bit() {
    let fields = describe(&BITCODE.bytes);
    for field in [
        "TRIPLE: dxil-ms-dx",
        "INST_BINOP: %next = sdiv i32 %count, 3",
        "operation: sdiv (4)",
        "left: i32 %count (1)",
        "BBENTRY: join",
        "DIFile: !3 = !DIFile(filename: \"sample.hlsl\", directory: \"\")",
    ] {
        assert!(fields.iter().any(|found| found == field), "no `{field}`");
    }
    assert!(!fields.iter().any(|field| field.starts_with("unread") || field.starts_with("record")));
}

#[test]
fn what_has_no_old_form_is_an_error_at_its_source() {
    for (instruction, message) in [
        ("%x = fadd bfloat 0xR3F80, 0xR4000", "the type bfloat"),
        ("%x = atomicrmw fadd ptr null, float 1.0 monotonic", "this `atomicrmw fadd`"),
        ("%x = alloca i32, addrspace(5)", "an alloca in an address space"),
        ("%x = getelementptr i32, ptr null, <2 x i32> <i32 1, i32 2>", "a vector of addresses"),
    ] {
        let source = format!("define void @f() {{\n{instruction}\nret void\n}}");
        let error = write(&module(&source), EVERYTHING).unwrap_err();
        assert!(error.message.starts_with(message), "{}", error.message);
        assert!(source[error.span.start as usize..].starts_with("%x"));
    }
}

/// A module whose types are `i32`, then structs that each hold the one before twice, and a global of the last.
fn doubling_types(count: u64) -> Vec<u8> {
    let mut stream = StreamWriter::default();
    stream.enter(codes::block::MODULE, 3);
    stream.enter(codes::block::TYPES, 4);
    stream.record(codes::ty::INTEGER, &[32]);
    (0..count).for_each(|last| stream.record(codes::ty::LITERAL_STRUCT, &[0, last, last]));
    stream.end();
    stream.record(codes::module::GLOBAL, &[count, codes::module::EXPLICIT_TYPE, 0, 0, 0, 0]);
    stream.end();
    stream.finish()
}

#[test]
fn a_small_file_cannot_ask_for_endless_work() {
    assert!(print(&read(&doubling_types(60)).unwrap()).unwrap_err().message.contains("limit"));
    assert!(tree(&doubling_types(60)).1);
    assert!(read(&doubling_types(1000)).is_err_and(|error| error.message.contains("nested too deeply")));
}

#[test]
fn a_faulty_record_does_not_hide_those_after_it() {
    let fields = describe(&doubling_types(100));
    assert_eq!(fields.iter().filter(|field| field.starts_with("STRUCT_ANON")).count(), 100);
}

/// Everything that can be done with bytes, whether or not they are a module.
fn use_in_every_way(bytes: &[u8]) -> bool {
    let view = read(bytes);
    assert_eq!(tree(bytes).1, view.is_ok());
    let Ok(view) = view else { return false };
    _ = print(&view);
    _ = raise(&view).map(|module| dixel_ir::print::print(&module));
    true
}

/// A function of random arithmetic, in which later blocks define values that earlier ones use.
fn arithmetic() -> impl Strategy<Value = String> {
    let operation = prop::sample::select(&["add nsw", "mul nuw", "udiv exact", "xor", "ashr"][..]);
    let step = (operation, any::<prop::sample::Index>(), any::<i128>(), any::<bool>());
    (1..=128u32, "[a-z$ ]{0,6}", prop::collection::vec(step, 1..40)).prop_map(|(bits, name, steps)| {
        let mut blocks = vec![format!("b{}:\n ret i{bits} %\"{name}v{}\"\n", steps.len(), steps.len())];
        for (index, (operation, left, constant, is_last)) in steps.into_iter().enumerate() {
            let (left, right, next) = (left.index(index + 1), constant >> (128 - bits), index + 1);
            let instruction = format!("%\"{name}v{next}\" = {operation} i{bits} %\"{name}v{left}\", {right}");
            blocks.insert(
                if is_last { blocks.len() } else { 0 },
                format!("b{index}:\n {instruction}\n br label %b{next}\n"),
            );
        }
        format!("define i{bits} @f(i{bits} %\"{name}v0\") {{\nentry:\n br label %b0\n{}}}\n", blocks.concat())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn writing_reading_and_writing_gives_the_same_bytes(source in arithmetic()) {
        let original = module(&source);
        let bytes = write(&original, EVERYTHING).unwrap().bytes;
        let view = read(&bytes).unwrap();
        prop_assert_eq!(&write::encode(&view, false).0, &bytes);
        prop_assert_eq!(write(&raise(&view).unwrap(), EVERYTHING).unwrap().bytes, bytes);
    }

    #[test]
    fn truncating_is_an_error(length in 0..BITCODE.bytes.len()) {
        prop_assert!(!use_in_every_way(&BITCODE.bytes[..length]));
    }

    #[test]
    fn flipping_bits_never_panics(bits in prop::collection::vec(0..BITCODE.bytes.len() * 8, 1..4)) {
        let mut bytes = BITCODE.bytes.clone();
        bits.iter().for_each(|bit| bytes[bit / 8] ^= 1 << (bit % 8));
        use_in_every_way(&bytes);
    }
}
