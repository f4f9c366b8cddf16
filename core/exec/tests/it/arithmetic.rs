//! Instructions, intrinsics and DXIL operations on one thread.

use crate::Shader;

/// A shader that stores the result of `expression`, which has type `ty`, over four zeros.
fn computing(ty: &str, expression: &str) -> Shader {
    let declaration = expression.split_once("@dx.op.").map_or(String::new(), |(_, call)| {
        let (name, arguments) = call.split_once('(').unwrap();
        let types: Vec<_> = arguments.split(", ").map(|argument| argument.split(' ').next().unwrap()).collect();
        format!("declare {ty} @dx.op.{name}({})", types.join(", "))
    });
    let expression = if expression.starts_with('@') { format!("call {ty} {expression}") } else { expression.into() };
    Shader::new(&format!("%r = {expression}\n store {ty} %r, ptr %out\n --- {declaration}"), &[0; 4])
}

fn expect(cases: &[(&str, &str, &[i32])]) {
    for &(ty, expression, words) in cases {
        let shader = computing(ty, expression);
        assert_eq!(&shader.words()[..words.len()], words, "{expression}");
        assert!(shader.undefined_words().is_empty(), "{expression}");
    }
}

const fn bits(value: f32) -> i32 {
    value.to_bits() as i32
}

#[test]
fn integers_of_any_width_wrap_and_keep_their_sign() {
    expect(&[
        ("i3", "add i3 3, 2", &[5]),
        ("i7", "sdiv i7 -7, 2", &[125]),
        ("i24", "ashr i24 -256, 4", &[0xff_fff0]),
        ("i128", "mul i128 18446744073709551617, 18446744073709551618", &[2, 0, 3, 0]),
        ("i65", "sext i2 -2 to i65", &[-2, -1, 1]),
        ("i3", "bitcast <3 x i1> <i1 1, i1 1, i1 0> to i3", &[3]),
        ("<3 x i16>", "bitcast <2 x i24> <i24 1193046, i24 1> to <3 x i16>", &[0x0112_3456, 0]),
        ("i1", "icmp slt i9 -1, 1", &[1]),
    ]);
}

#[test]
fn generic_intrinsics_follow_the_language_reference() {
    expect(&[
        ("i8", "@llvm.fshl(i8 15, i8 15, i8 11)", &[120]),
        ("i8", "@llvm.fshr(i8 15, i8 15, i8 11)", &[225]),
        ("i8", "@llvm.fshr(i8 0, i8 255, i8 8)", &[255]),
        ("i4", "@llvm.sadd.sat(i4 -4, i4 -5)", &[8]),
        ("i4", "@llvm.ssub.sat(i4 4, i4 -5)", &[7]),
        ("i4", "@llvm.usub.sat(i4 2, i4 6)", &[0]),
        ("i4", "@llvm.sshl.sat(i4 2, i4 2)", &[7]),
        ("i4", "@llvm.smul.fix.sat(i4 -8, i4 5, i32 2)", &[8]),
        ("{ i32, i1 }", "@llvm.umul.with.overflow(i32 65536, i32 65537)", &[65536, 1]),
        ("{ i32, i1 }", "@llvm.ssub.with.overflow(i32 0, i32 1)", &[-1, 0]),
        ("i24", "@llvm.ctlz(i24 0, i1 false)", &[24]),
        ("i48", "@llvm.bswap(i48 258)", &[0, 0x0201]),
        ("i32", "@llvm.ucmp(i16 1, i16 -1)", &[-1]),
        ("i32", "@llvm.vector.reduce.smin(<3 x i32> <i32 4, i32 -9, i32 2>)", &[-9]),
        ("<2 x i1>", "@llvm.is.fpclass(<2 x float> <float -0.0, float 0.0>, i32 32)", &[1]),
        ("i8", "@llvm.fptosi.sat(float -300.0)", &[128]),
        ("float", "@llvm.minimum(float 0.0, float -0.0)", &[bits(-0.0)]),
        ("float", "@llvm.round(float -2.5)", &[bits(-3.0)]),
        ("{ float, i32 }", "@llvm.frexp(float 12.0)", &[bits(0.75), 4]),
        (
            "<4 x i32>",
            "@llvm.matrix.multiply(<2 x i32> <i32 1, i32 2>, <2 x i32> <i32 3, i32 5>, i32 2, i32 1, i32 2)",
            &[3, 6, 5, 10],
        ),
    ]);
}

#[test]
fn floats_round_once_and_singles_flush() {
    expect(&[
        ("half", "fadd half 2048.0, 3.0", &[0x6802]),
        ("float", "uitofp i64 9007199791611905 to float", &[0x5a00_0001]),
        ("float", "fmul float 0x3810000000000000, -0.5", &[bits(-0.0)]),
        ("float", "fdiv float 0.0, 0.0", &[0x7fc0_0000]),
    ]);
}

#[test]
fn dxil_operations_follow_their_specification() {
    expect(&[
        ("i32", "@dx.op.unaryBits.i32(i32 33, i32 268435456)", &[3]),
        ("i32", "@dx.op.unaryBits.i64(i32 34, i64 -2)", &[63]),
        ("{ i32, i32 }", "@dx.op.binaryWithTwoOuts.i32(i32 41, i32 -2, i32 3)", &[-1, -6]),
        ("{ i32, i32 }", "@dx.op.binaryWithTwoOuts.i32(i32 43, i32 7, i32 0)", &[-1, -1]),
        ("i32", "@dx.op.tertiary.i32(i32 50, i32 2565, i32 16712201, i32 100)", &[112]),
        ("i32", "@dx.op.tertiary.i32(i32 51, i32 4, i32 4, i32 480)", &[-2]),
        ("i32", "@dx.op.quaternary.i32(i32 53, i32 4, i32 8, i32 18, i32 -1)", &[!0xd00]),
        ("i32", "@dx.op.pack4x8.i32(i32 220, i8 2, i32 300, i32 -300, i32 -1, i32 1)", &[0x01ff_807f]),
        ("{ i32, i32, i32, i32 }", "@dx.op.unpack4x8.i32(i32 219, i8 1, i32 33521791)", &[127, -128, -1, 1]),
    ]);
}

#[test]
fn a_broken_promise_gives_poison() {
    for expression in [
        "add nsw i32 2147483647, 1",
        "shl i32 1, 32",
        "lshr exact i32 3, 1",
        "or disjoint i32 3, 1",
        "udiv i32 1, 0",
        "trunc nuw i64 -1 to i32",
        "fptoui float -1.0 to i32",
        "extractelement <2 x i32> zeroinitializer, i32 2",
        "@llvm.cttz(i32 0, i1 true)",
    ] {
        assert_eq!(computing("i32", expression).undefined_words(), [0], "{expression}");
    }
}

#[test]
fn undefined_bits_reach_only_what_depends_on_them() {
    let body = "%half = and i32 undef, 65535\n %set = or i32 %half, 65536
        %high = lshr i32 %set, 16\n %chosen = select i1 true, i32 %high, i32 poison
        %first = insertelement <2 x i32> poison, i32 %chosen, i32 0\n %both = insertelement <2 x i32> %first, i32 %set, i32 1
        store <2 x i32> %both, ptr %out";
    let shader = Shader::new(body, &[0, 0]);
    assert_eq!((shader.words()[0], shader.undefined_words()), (1, vec![1]));
}

#[test]
fn what_cannot_be_run_is_named_once_it_is_reached() {
    let shader = |condition| {
        let body = "label %call, label %end\n call:\n call void @elsewhere()\n br label %end\n end:";
        Shader::new(&format!("br i1 {condition}, {body} --- declare void @elsewhere()"), &[7])
    };
    assert_eq!(shader(false).words(), [7]);
    assert_eq!(shader(true).error(), "cannot run @elsewhere, which has no body");
    let recursion = Shader::new("call void @f() --- define void @f() {\n call void @f()\n ret void\n}", &[]);
    assert_eq!(recursion.error(), "cannot run a recursive call");
}
