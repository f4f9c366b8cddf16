//! Reductions of a long shader with one fault.

use super::*;

/// A compute shader of over 500 lines, with `fault` in the middle of its branches. `%v` is an `i32` there.
fn long_shader(fault: &str) -> String {
    branching_shader(40, fault)
}

fn branching_shader(units: u32, fault: &str) -> String {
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
    for (unit, next) in (0..units).zip(1..) {
        let fault = if unit == units / 2 { format!("%v = add i32 %a{unit}, 7\n{fault}") } else { String::new() };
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
    text + &format!("top{units}:\n ret void\n}}\n")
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
    assert!(text.contains("call void %code(i32 0)") && !text.contains("phi"), "{text}");
}

#[test]
fn an_error_from_the_verifier_is_kept() {
    let text = reduce("%w = zext i32 %v to i16", first_error());
    assert!(text.contains("%w = zext i32") && !text.contains("br "), "{text}");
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

fn finish(mut reducer: Reducer) -> Input<'static> {
    while !reducer.step().done {}
    reducer.input().clone()
}

#[test]
fn no_undefined_behaviour_is_brought_in() {
    let source = "define i32 @f(ptr %p, i32 %n) {
        entry:
          %local = alloca [1 x i32]
          store i32 %n, ptr %local
          %odd = or i32 %n, 1
          br label %loop
        loop:
          %i = phi i32 [ 0, %entry ], [ %next, %loop ]
          %element = getelementptr i32, ptr %p, i32 %i
          %a = load volatile i32, ptr %element
          %b = load i32, ptr %local, align 2
          %q = udiv i32 %a, %odd
          %next = add i32 %i, 1
          %again = icmp ult i32 %next, %n
          br i1 %again, label %loop, label %done
        done:
          ret i32 %q
        }";
    let wanted = ["load volatile", "align 2", "udiv", "br "];
    let reduced = finish(Reducer::with_test(source, |text| wanted.iter().all(|part| text.contains(part))));
    let text = reduced.text();
    assert!(text.contains("load volatile i32, ptr %p") && text.contains("ret i32") && !text.contains("phi"), "{text}");
    assert!(!text.contains("null") && !text.contains("udiv i32 0, 0"), "{text}");
    assert!(!text.contains("alloca") || text.contains("store"), "{text}");
}

#[test]
fn no_pointer_within_a_struct_or_a_global_becomes_null() {
    let source = "%Handle = type { ptr }
        @target = global i32 0
        @table = global [1 x ptr] [ptr @target]
        declare %Handle @make()
        declare void @use(%Handle, ptr)
        define void @f() {
          %handle = call %Handle @make()
          %entry = load ptr, ptr @table
          call void @use(%Handle %handle, ptr %entry)
          ret void
        }";
    let reduced = finish(Reducer::with_test(source, |text| text.contains("call void @use") && text.contains("load")));
    assert!(!reduced.text().contains("zeroinitializer"), "{}", reduced.text());
}

#[test]
fn each_kind_of_hazard_is_seen() {
    let hazards = |body: &str| Hazards::of(&read(&format!("define void @f(ptr %p) {{\n{body}\nret void\n}}")).unwrap());
    let none = hazards("%a = alloca i32\nstore i32 1, ptr %a\nload i32, ptr %a\nicmp eq ptr %p, null\nshl i8 1, 7");
    assert_eq!(none, Hazards::default());
    for body in [
        "load i32, ptr getelementptr (i8, ptr null, i32 4)",
        "%a = alloca i16\nstore i32 1, ptr %a",
        "%a = alloca i32\nload i32, ptr %a",
        "%a = alloca i32\ncall void @llvm.lifetime.start.p0(i64 4, ptr %a)\nload i32, ptr %a",
        "srem <2 x i32> <i32 1, i32 1>, <i32 1, i32 0>",
        "shl i8 1, 8",
        "br label %again\nagain:\nbr i1 true, label %again, label %out\nout:",
    ] {
        assert!(!hazards(body).is_within(none), "{body}");
    }
}

#[test]
fn a_loop_that_ends_still_ends() {
    let source = "RWStructuredBuffer<uint> data;
        [numthreads(1, 1, 1)] void main() {
          uint i = 0;
          while (i < 4) { data[i] = data[i] * 3; i += 1; }
        }";
    let input = Input::hlsl("a.hlsl", source, crate::Flags::from_line("-T cs_6_0"));
    let reduced = finish(Reducer::of_with_test(&input, |candidate| candidate.text().contains("while (i < 4)")));
    assert!(reduced.text().contains("i += 1") && !reduced.text().contains("data"), "{}", reduced.text());
}

/// LLVM's own expansion of `powi` goes through a logarithm, so it is wrong for a negative base. Only a library gets it.
#[test]
fn a_real_difference_is_kept() {
    let fault = "%negative = or i32 %v, -8
        %base = sitofp i32 %negative to float
        %square = call float @llvm.powi.f32.i32(float %base, i32 2)
        store float %square, ptr %p3";
    let options = Options { passes: Some("dxil-intrinsic-expansion".into()), ..Options::default() };
    let source = branching_shader(6, fault).replace("icmp ult", "icmp ne").replace("6.6-compute", "6.6-library");
    let reduced = finish(Reducer::new(&source, Goal::Difference { seed: 0 }, &options).unwrap());
    let text = reduced.text();
    assert!(text.contains("@llvm.powi") && !text.contains("br ") && text.lines().count() < 30, "{text}");
    let report = crate::check::check(text, &options, &Default::default()).unwrap();
    assert_eq!(report.finding.unwrap().pass, "dxil-intrinsic-expansion");
}

#[test]
fn the_work_grows_with_the_input_and_no_faster() {
    let bytes_tested = |units| {
        let mut bytes = 0;
        let has_fault = |text: &str| {
            bytes += text.len();
            text.contains("bitreverse.i32(i32 %v)")
        };
        finish(Reducer::with_test(&branching_shader(units, "call i32 @llvm.bitreverse(i32 %v)"), has_fault));
        bytes
    };
    let (small, large) = (bytes_tested(20), bytes_tested(200));
    assert!(large < 12 * small, "{small} {large}");
}

#[test]
fn includes_are_folded_in_or_else_reduced_too() {
    let main = "#include \"a.h\"\n#include \"b.h\"\nfloat main(float x : X) : SV_Target { return bent(x) + twice(x); }";
    let reduce = |header: &str, goal| {
        let files = [File::new("a.h", header), File::new("b.h", "float twice(float x) { return x * 2; }")];
        let input = Input::hlsl("main.hlsl", main, crate::Flags::from_line("-T ps_6_0")).with_files(files);
        finish(Reducer::of(&input, goal, &Options::default()).unwrap()).files().collect::<Vec<_>>()
    };
    let header = "static float unused;\nfloat bent(float x) { return cos(x); }\n";
    let folded = reduce(header, Goal::Output { text: "(i32 12,".into() });
    assert!(folded.len() == 1 && folded[0].text.contains("cos") && !folded[0].text.contains("twice"), "{folded:?}");
    let apart = reduce(&format!("{header}#if __INCLUDE__\n#else\n#error no good\n#endif"), first_error());
    let texts: Vec<_> = apart.iter().map(|file| (&*file.name, file.text.trim())).collect();
    assert_eq!(texts, [("main.hlsl", "#include \"a.h\""), ("a.h", "#error no good")]);
}
