//! Whole inputs: how they are read, and how they are refused.

use super::*;
use crate::print::print;
use crate::verify::verify;

/// The module as it prints, which must verify and read back unchanged.
pub(super) fn reprint(source: &str) -> String {
    let once = |source: &str| {
        let module = parse(source, &ParseOptions::default()).unwrap().module;
        verify(&module).unwrap();
        print(&module)
    };
    let printed = once(source);
    assert_eq!(once(&printed), printed);
    printed
}

#[track_caller]
pub(super) fn assert_prints(source: &str, expected: &[&str]) {
    let printed = reprint(source);
    for text in expected {
        assert!(printed.contains(text), "no `{text}` in:\n{printed}");
    }
}

const SMALL: &str = "define i32 @f(i32 %x) {\nentry:\n  ret i32 %x ; caf\u{e9}\n}\n";

#[test]
fn the_way_text_was_saved_or_pasted_changes_nothing() {
    let utf16 = |unit: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let files = [
        SMALL.replace('\n', "\r\n").into_bytes(),
        SMALL.replace('\n', "\r").into_bytes(),
        SMALL.replace(' ', "\t").into_bytes(),
        SMALL.replace("  ", "\u{a0}\u{a0}").into_bytes(),
        SMALL.chars().map(|character| character as u8).collect(),
        format!("\u{feff}{SMALL}").into_bytes(),
        utf16(u16::to_le_bytes, &format!("\u{feff}{SMALL}")),
        utf16(u16::to_be_bytes, &format!("\u{feff}{SMALL}")),
        format!("See:\n```\n{SMALL}```\nWhy?").replace('\n', "\r").into_bytes(),
        format!("It's this:\n```sh\nllc x.ll\n```\n```llvm\n{SMALL}```\nWhy?").into_bytes(),
        SMALL.replace("i32", "\x1b[1;32mi32\x1b[0m").into_bytes(),
        format!("~~~\n{SMALL}~~~").into_bytes(),
        format!("*** IR Dump After DXIL Op Lowering (dxil-op-lower) ***\n{SMALL}").into_bytes(),
    ];
    for file in files {
        assert_eq!(reprint(&decode(&file).unwrap()), reprint(SMALL));
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    assert!(decode(b"BC\xc0\xde\x35").unwrap_err().message.contains("llvm-dis"));
    assert!(decode(b"DXBC\0\0").unwrap_err().message.contains("DXContainer"));
    assert!(decode(b";\0 \0a\0\n\0").unwrap_err().message.contains("UTF-16 without a byte-order mark"));
    let hlsl = "RWBuffer<float> Out;\n[numthreads(1,1,1)]\nvoid main() { Out[0] = 1; }";
    assert!(parse(hlsl, &ParseOptions::default()).err().unwrap().message.contains("looks like HLSL"));
}

#[test]
fn another_code_page_is_refused_outside_comments() {
    for line in
        [&b"@a = constant [4 x i8] c\"caf\xe9\""[..], b"@\"caf\xe9\" = global i8 0", b"!0 = !{!\"\xe9\"}", b"\xa0"]
    {
        let text = decode(&[b"; \xe9\n", line].concat()).unwrap();
        let error = parse(&text, &ParseOptions::default()).err().unwrap();
        assert_eq!((error.message.as_str(), Some(error.span.start as usize)), (UNDECODABLE, text.rfind('\u{fffd}')));
    }
}

#[test]
fn errors_point_at_the_offending_text() {
    let body = |text: &str| format!("define void @f(i32 %x) {{\n{text}\n}}\ndeclare void @g()");
    let deep = format!("@g = external global {}i8{}", "[1 x ".repeat(99), "]".repeat(99));
    let cases = [
        (body("%y = twiddle i32 %x"), "unknown instruction", "twiddle"),
        (body("invoke void @g()"), "no exception handling", "invoke"),
        (body("%y = add i32 %x, %z\nret void"), "undefined value", "%z"),
        (body("%y = add i64 %x, 1"), "defined with type 'i32' but expected 'i64'", "%x"),
        (body("%y = add i64 %z, 1\n%z = add i32 1, 1"), "defined with type 'i32' but expected 'i64'", "%z"),
        (body("%x = add i32 1, 1"), "multiple definition", "%x"),
        (body("%0 = add i32 1, 1"), "next free number is 1", "%0"),
        (body("%y = add i32 1, 1"), "expected a terminator", "}"),
        (body("%y = store i32 1, ptr null"), "cannot be named", "%y"),
        (body("store i32 1, ptr null, align 3"), "not a power of two", "3"),
        (body("%y = fadd float 0x3FB999999999999A, 1.0"), "not a floating-point constant", "0x3FB999999999999A"),
        (body("call void @h()"), "undefined value", "@h"),
        (body("call void @llvm.dx.tea()\nret void"), "unknown intrinsic '@llvm.dx.tea'", "call void @llvm.dx.tea()"),
        (body("call i8 @llvm.sin(i8 0)\nret void"), "no overload of '@llvm.sin'", "call i8 @llvm.sin(i8 0)"),
        (body("ret void, !tbaa !7"), "undefined metadata", "!7"),
        (body("ret void").replace('}', ""), "expected '}'", "declare"),
        (body("ret void").replace("define", "defne"), "top-level entity", "defne"),
        ("@g = global [2 x i8] [i8 1]".into(), "1 elements do not make", "[i8 1]"),
        ("@g = global i8 trunc (i1 0 to i8)".into(), "makes integers narrower", "trunc (i1 0 to i8)"),
        ("@g = global i8 0\n@g = global i8 1".into(), "redefinition", "@g"),
        ("%a = type { %b }\n%b = type { %a }".into(), "cannot contain itself", "%a"),
        ("@g = external global <9999999 x i8>".into(), "limit of 1024", "<9999999 x i8>"),
        ("source_filename = \"a\n".into(), "quote that is not closed", "\"a"),
        ("!0 = !DILocation(line: 1)".into(), "needs the field 'scope'", "!DILocation"),
        (
            "%a = type [1 x {i8, i8, i8, i8, i8}]\n%b = type [1 x {%a, %a, %a, %a}]\n%c = type [1 x {%b, %b, %b}]"
                .into(),
            "limit of 256",
            "%c",
        ),
        (deep, "nesting limit", "["),
    ];
    for (source, words, text) in cases {
        let error = parse(&source, &ParseOptions::default()).err().unwrap();
        assert!(error.message.contains(words), "{source}: {}", error.message);
        assert_eq!(&source[error.span.start as usize..error.span.end as usize], text, "{source}");
    }
}

#[test]
fn unknown_attributes_and_metadata_warn_once() {
    let source = "define shiny i32 @f(i32 tasty(3) %x) spicy {
          %y = call shiny i32 @f(i32 tasty(4) 1) crisp, !novel !0, !hlsl.controlflow.hint !0
          ret i32 %y
        }
        attributes #0 = { nocreateundeforpoison sour=1 }
        !0 = !DIFuture(size: 3)";
    let warnings = parse(source, &ParseOptions::default()).unwrap().warnings;
    let words: Vec<&str> = warnings.iter().map(|w| &source[w.span.start as usize..w.span.end as usize]).collect();
    assert_eq!(words, ["shiny", "tasty", "spicy", "crisp", "!novel", "sour", "!DIFuture"]);
    assert_prints(source, &["define i32 @f(i32 %x) {", "call i32 @f(i32 1), !novel !0"]);
}

#[test]
fn uses_before_a_definition_are_in_llvms_order() {
    let source = "define i32 @f(i1 %c) {
        a: br i1 %c, label %b, label %d
        b: %early = call i32 @g(i32 %x)
           %late = call i32 @g(i32 %x)
           br label %d
        d: %x = phi i32 [ 0, %a ], [ 1, %b ]
           ret i32 %x
           uselistorder label %d, { 1, 0 }
        }
        declare i32 @g(i32)";
    let module = parse(source, &ParseOptions::default()).unwrap().module;
    let users = |value: Value| module.users(value).map(|user| module.name(user)).collect::<Vec<_>>();
    assert_eq!(users(module.lookup(module.function_named("f"), "x").unwrap()), ["", "early", "late"]);
    assert_eq!(users(module.lookup(None, "g").unwrap()), ["early", "late"]);
    assert!(print(&module).contains("; preds = %a, %b"));
}

#[test]
fn loose_spellings_print_in_one_form() {
    let source = r#"target triple = "dxil-pc-shadermodel6.3-library"
        %list = type { %list*, %pair }
        %pair = type [2x i64]
        @head = global %list zeroinitializer
        @bytes = global i8* bitcast (%list* @head to i8*)
        @small = global { half, bfloat, i8 } { half 1.5, bfloat 1.0, i8 u0xFF }
        define range(i8 200, 4) i8 @f(float nofpclass(inf snan qnan), i64 addrspace(3)* nocapture %7) readonly argmemonly {
          %10 = load i64, i64 addrspace(3)* %7
          ret i8 0, !dbg !1
        }
        !llvm.module.flags = !{!0}
        !0 = !{i32 2, !"Debug Info Version", i32 3}
        !1 = !DILocation(scope: !2, column: 0)
        !2 = distinct !DISubprogram(isLocal: true, line: 0, name: "f")"#;
    assert_prints(
        source,
        &[
            "%list = type { ptr, [2 x i64] }",
            "@bytes = global ptr @head",
            "{ half 0xH3E00, bfloat 0xR3F80, i8 -1 }",
            "range(i8 -56, 4) i8 @f(float nofpclass(nan inf) %0, ptr addrspace(3) captures(none) %1) #0",
            "%3 = load i64, ptr addrspace(3) %1, align 8",
            "{ memory(argmem: read) }",
            "!DILocation(line: 0, scope: !2)",
            r#"!DISubprogram(name: "f", scope: null, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition)"#,
        ],
    );
}
