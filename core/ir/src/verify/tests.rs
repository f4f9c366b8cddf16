//! Modules that parse but are not well formed.

use super::verify;
use crate::parse::{ParseOptions, parse};

fn verdict(body: &str) -> Result<(), (String, String)> {
    let source =
        format!("%opaque = type opaque\ndefine void @f(i32 %x, i1 %c, ptr %p) {{\nentry:\n{body}\nret void\n}}");
    let module = parse(&source, &ParseOptions::default()).unwrap().module;
    verify(&module)
        .map_err(|error| (error.message, source[error.span.start as usize..error.span.end as usize].to_owned()))
}

#[test]
fn an_ill_typed_instruction_is_refused_where_it_stands() {
    let cases = [
        ("fadd i32 %x, %x", "takes floating-point values"),
        ("and exact i32 %x, %x", "cannot be 'exact'"),
        ("zext i32 %x to i16", "makes integers wider"),
        ("sext i32 %x to <1 x i64>", "makes integers wider"),
        ("bitcast i32 %x to double", "keeps the size"),
        ("select i32 %x, i32 1, i32 2", "takes an i1"),
        ("select i1 %c, i32 1, i64 2", "two values of one type"),
        ("icmp eq float 1.0, 2.0", "takes integers or pointers"),
        ("extractelement i32 %x, i32 0", "takes a vector"),
        ("insertelement <2 x i8> poison, i32 %x, i32 0", "one of its elements"),
        ("shufflevector <2 x i8> poison, <2 x i8> poison, <1 x i32> <i32 4>", "picks from their lanes"),
        ("insertvalue { i8 } poison, i32 %x, 0", "indexed member's type"),
        ("load i32, i32 %x", "takes a pointer"),
        ("load %opaque, ptr %p", "has no size"),
        ("store atomic i32 %x, ptr %p acquire, align 4", "cannot acquire"),
        ("atomicrmw fadd ptr %p, i32 %x monotonic", "suits its operation"),
        ("getelementptr { i8 }, ptr %p, i32 0, i32 %x", "constant i32s for fields"),
        ("getelementptr i8, ptr %p, i32 0, i32 0", "lead into its type"),
        ("call void @f(i32 %x)", "is called as 'void (i32)'"),
        ("call i32 @llvm.ctlz(i32 %x, i1 %c)", "argument 2 of '@llvm.ctlz' must be a constant"),
        ("call i8 @llvm.bswap(i8 0)", "even number of bytes"),
        ("call <2 x i32> @llvm.fptosi.sat(float 1.0)", "differ in their lanes"),
        ("call <6 x i8> @llvm.matrix.transpose(<6 x i8> poison, i32 2, i32 2)", "as long as its dimensions say"),
        ("ret i32 %x", "the function returns 'void'"),
        ("br label %entry", "entry block"),
        ("%y = add i32 %y, 1", "'%y' does not dominate"),
    ];
    for (instruction, words) in cases {
        let (message, text) = verdict(instruction).unwrap_err();
        assert!(message.contains(words), "{instruction}: {message}");
        assert_eq!(text, instruction);
    }
}

#[test]
fn values_and_phis_must_suit_the_branches() {
    let diamond = "br i1 %c, label %side, label %join\nside:\n%y = add i32 %x, 1\nbr label %join\njoin:\n";
    assert_eq!(verdict(&format!("{diamond}phi i32 [ %y, %side ], [ 0, %entry ]")), Ok(()));
    let cases = [
        ("add i32 %y, 1", "'%y' does not dominate"),
        ("phi i32 [ 0, %side ], [ %y, %entry ]", "'%y' does not dominate"),
        ("phi i32 [ 0, %side ]", "lacks an entry for '%entry'"),
        ("phi i32 [ 0, %side ], [ 0, %entry ], [ 0, %join ]", "too many for '%join'"),
        ("add i32 1, 1\nphi i32 [ 0, %side ], [ 0, %entry ]", "phis must come first"),
        ("switch i32 %x, label %end [ i32 1, label %end i32 1, label %end ]\nend:", "two cases for '1'"),
        ("br i1 %c, label %end, label %end\nend:\nphi i32 [ 0, %join ], [ 1, %join ]", "different values for '%join'"),
    ];
    for (rest, words) in cases {
        let (message, _) = verdict(&format!("{diamond}{rest}")).unwrap_err();
        assert!(message.contains(words), "{rest}: {message}");
    }
}

#[test]
fn unreachable_code_may_use_anything() {
    assert_eq!(verdict("ret void\ndead:\n%y = add i32 %y, %z\n%z = add i32 %y, 1"), Ok(()));
}
