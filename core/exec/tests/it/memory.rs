//! Variables, buffers and their bounds.

use dixel_exec::{Class, Float, Format};

use crate::Shader;

#[test]
fn an_access_past_a_variable_is_an_error() {
    let reading = |index| {
        let body = "%at = getelementptr [2 x i32], ptr @table, i32 0, i32 %i\n %v = load i32, ptr %at\n store i32 %v, ptr %out";
        Shader::new(
            &format!("%i = load i32, ptr %out\n {body} --- @table = constant [2 x i32] [i32 5, i32 6]"),
            &[index],
        )
    };
    assert_eq!(reading(1).words(), [6]);
    assert_eq!(reading(2).error(), "out-of-bounds read of 4 bytes at byte 8 of @table, which has 8 bytes");
    assert!(reading(-1).run().unwrap_err().instruction.is_some());
}

#[test]
fn past_a_buffer_reads_give_zero_and_writes_are_dropped() {
    let body = "%far = call ptr @llvm.dx.resource.getpointer($WORDS %buffer, i32 1073741824)
        store i32 9, ptr %far\n %zero = load i32, ptr %far\n %sum = add i32 %zero, 3\n store i32 %sum, ptr %out";
    assert_eq!(Shader::new(body, &[1, 2]).words(), [3, 2]);
}

#[test]
fn overlapping_moves_and_fills_go_by_byte() {
    let body = "%a = alloca [4 x i32]\n store <3 x i32> <i32 1, i32 2, i32 3>, ptr %a
        %second = getelementptr i8, ptr %a, i32 4\n call void @llvm.memmove(ptr %second, ptr %a, i32 8, i1 false)
        call void @llvm.memset(ptr %a, i8 2, i32 3, i1 false)\n call void @llvm.memcpy(ptr %out, ptr %a, i32 16, i1 false)";
    let shader = Shader::new(body, &[0; 4]);
    assert_eq!((&shader.words()[..3], shader.undefined_words()), (&[0x02_0202, 1, 2][..], vec![3]));
}

#[test]
fn handles_and_pointers_survive_memory_and_calls() {
    let body = "%slot = alloca $WORDS\n store $WORDS %buffer, ptr %slot\n %second = call ptr @element(ptr %slot, i32 1)
        store ptr %second, ptr @kept\n %again = load ptr, ptr @kept\n store i32 8, ptr %again
        --- @kept = global ptr null
        define ptr @element(ptr %slot, i32 %index) {
          %handle = load $WORDS, ptr %slot
          %element = call ptr @llvm.dx.resource.getpointer($WORDS %handle, i32 %index)
          ret ptr %element
        }";
    assert_eq!(Shader::new(body, &[0, 0]).words(), [0, 8]);
}

#[test]
fn a_typed_buffer_converts_its_format_and_fills_absent_channels() {
    let ty = r#"target("dx.TypedBuffer", <4 x float>, 0, 0, 0)"#;
    let body = format!(
        "%halves = call {ty} @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, i1 false, ptr null)
        %texel = call ptr @llvm.dx.resource.getpointer({ty} %halves, i32 1)
        %value = load <4 x float>, ptr %texel\n store <4 x float> %value, ptr %out"
    );
    let shader = Shader::new(&body, &[9; 4]);
    assert_eq!(shader.error(), "no buffer is bound at t2");
    let words = shader.bind(Class::ReadOnly, 2, Format::Float(Float::Half), &[0x4100_0000]).words();
    assert_eq!(words, [2.5f32, 0.0, 0.0, 1.0].map(|value| value.to_bits() as i32));
}

#[test]
fn each_element_of_a_cbuffer_array_starts_a_row() {
    let ty = r#"target("dx.CBuffer", target("dx.Layout", { [2 x i32] }, 36, 16))"#;
    let body = format!(
        "%cb = call {ty} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
        store {ty} %cb, ptr @cb\n %both = load i64, ptr addrspace(2) @pair\n store i64 %both, ptr %out
        --- @cb = global {ty} poison\n @pair = external addrspace(2) global [2 x i32]
        !hlsl.cbs = !{{!0}}\n !0 = !{{ptr @cb, ptr addrspace(2) @pair}}"
    );
    let shader = Shader::new(&body, &[0; 2]).bind(Class::Constant, 0, Format::Int(32), &[0, 1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(shader.words(), [4, 8]);
}

#[test]
fn a_short_shader_cannot_ask_for_endless_work() {
    for (body, words) in [
        ("br label %again\n again:\n br label %again\n never:", "limit of 200000 steps"),
        ("call void @llvm.memset(ptr %out, i8 0, i64 -1, i1 false)", "limit of 200000 steps"),
        ("%a = alloca [4000000000 x [4000000000 x i32]]", "memory limit"),
        ("store [100000 x [10000 x i8]] zeroinitializer, ptr %out", "scalar values"),
    ] {
        assert!(Shader::new(body, &[0]).error().contains(words), "{body}");
    }
    assert!(Shader::new("%a = alloca [1000000 x i32]", &[]).threads("64,1,1").error().contains("memory limit"));
}
