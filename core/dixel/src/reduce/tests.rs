//! Reductions of a long shader with one fault.

use super::*;

/// A compute shader of over 500 lines, with `fault` in the middle of its branches. `%v` is an `i32` there.
fn long_shader(fault: &str) -> String {
    let handle = r#"target("dx.RawBuffer", i32, 1, 0)"#;
    let mut text = format!(
        "target triple = \"dxil-pc-shadermodel6.6-compute\"
         @shared = addrspace(3) global [64 x i32] undef
         define void @main() \"hlsl.shader\"=\"compute\" \"hlsl.numthreads\"=\"1,1,1\" {{
         entry:
           %buffer = call {handle} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
           %x0 = call i32 @llvm.dx.thread.id(i32 0)
           br label %top0\n"
    );
    for (unit, next) in (0..40).zip(1..) {
        let fault = if unit == 20 { format!("%v = add i32 %a20, 7\n{fault}") } else { String::new() };
        text += &format!(
            "top{unit}:
               %p{unit} = call ptr @llvm.dx.resource.getpointer({handle} %buffer, i32 {unit})
               %a{unit} = load i32, ptr %p{unit}
               %c{unit} = icmp ult i32 %a{unit}, %x{unit}
               br i1 %c{unit}, label %then{unit}, label %join{unit}
             then{unit}:
               %b{unit} = mul i32 %a{unit}, %x{unit}
               {fault}
               store i32 %b{unit}, ptr addrspace(3) @shared
               br label %join{unit}
             join{unit}:
               %x{next} = phi i32 [ %a{unit}, %top{unit} ], [ %b{unit}, %then{unit} ]
               br label %top{next}\n"
        );
    }
    text + "top40:\n ret void\n}\n"
}

fn reduce(fault: &str, goal: Goal) -> String {
    let mut reducer = Reducer::new(&long_shader(fault), goal, &Options::default()).unwrap();
    let progress = std::iter::repeat_with(|| reducer.step()).find(|progress| progress.done).unwrap();
    assert!(progress.original_lines > 500 && progress.lines < 30, "{progress:?}\n{}", reducer.text());
    reducer.text().to_owned()
}

fn first_error() -> Goal {
    Goal::Error { text: String::new() }
}

#[test]
fn an_error_from_a_pass_is_kept() {
    let text = reduce("%code = inttoptr i32 %v to ptr\ncall void %code(i32 %b20)", first_error());
    assert!(text.contains("call void null(i32 0)") && !text.contains("phi"), "{text}");
}

#[test]
fn an_error_from_the_verifier_is_kept() {
    assert!(reduce("%w = zext i32 %v to i16", first_error()).contains("zext i32 0 to i16"));
}

#[test]
fn a_syntax_error_is_kept_by_cutting_lines() {
    assert!(reduce("%w = twiddle i32 %v", first_error()).contains("twiddle"));
}

#[test]
fn a_pattern_in_the_output_is_kept() {
    let fault = "%r = call i32 @llvm.bitreverse(i32 %v)\nstore i32 %r, ptr %p20";
    let text = reduce(fault, Goal::Output { text: "@dx.op.unary...(i32 30,".into() });
    assert!(text.contains("@llvm.bitreverse.i32") && !text.contains("br "), "{text}");
}

#[test]
fn an_input_without_the_fault_is_refused() {
    let error = Reducer::new(&long_shader(""), first_error(), &Options::default()).err().unwrap();
    assert_eq!(error.message, "this input compiles without an error");
    let error = Reducer::new(&long_shader(""), Goal::Difference { seed: 0 }, &Options::default()).err().unwrap();
    assert!(error.message.starts_with("no result differs"), "{error}");
}

#[test]
fn a_window_tries_halves_and_ends_with_every_single_place() {
    let mut window = Window::over(3);
    let ranges: Vec<_> = std::iter::from_fn(|| window.next(3)).collect();
    assert_eq!(ranges, [0..3, 1..3, 0..1, 2..3, 1..2, 0..1]);
}
