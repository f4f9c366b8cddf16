//! The optimizer on HLSL: what it keeps the same, and what it gets rid of.

use dixel::check::{Inputs, Verdict, check_input};
use dixel::{Emit, Flags, Input, Options, compile_input};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

const LOOPS: &str = include_str!("../../../../tests/optimizer/loops.hlsl");
const ARRAYS: &str = include_str!("../../../../tests/optimizer/arrays.hlsl");
const ARITHMETIC: &str = include_str!("../../../../tests/optimizer/arithmetic.hlsl");
const WAVES: &str = include_str!("../../../../tests/optimizer/waves.hlsl");
const PASSES: &str = "inline globalopt mem2reg sroa instsimplify instcombine sccp simplifycfg loop-unroll early-cse gvn \
    reassociate memcpyopt licm dse<overwritten> adce scalarizer<load-store>";

fn assert_same(source: &str, flags: &str, passes: Option<String>) {
    let (input, mut options) = (Input::hlsl("main.hlsl", source, Flags::from_line(flags)), Options::default());
    (options.passes, options.verify_each) = (passes, true);
    let report = check_input(&input, &options, &Inputs::default(), &mut |_| {}).unwrap();
    assert_eq!(report.verdict, Verdict::Same, "{flags} {:?}: {}", options.passes, report.summary);
}

fn assembly(source: &str, flags: &str) -> String {
    let mut options = Options::default();
    options.emit = Emit::Assembly;
    let output = compile_input(&Input::hlsl("main.hlsl", source, Flags::from_line(flags)), &options);
    output.text.unwrap_or_else(|| panic!("{:#?}", output.diagnostics))
}

#[test]
fn every_level_computes_the_same() {
    for source in [LOOPS, ARRAYS, ARITHMETIC, WAVES] {
        ["-Od", "-O1", "-O3"].into_iter().for_each(|level| assert_same(source, &format!("-T cs_6_0 {level}"), None));
    }
}

#[test]
fn any_order_of_passes_computes_the_same() {
    let config = Config { cases: 30, failure_persistence: None, ..Config::default() };
    let passes = prop::collection::vec(prop::sample::select(Vec::from_iter(PASSES.split_whitespace())), 4..16);
    let cases = (prop::sample::select(&[LOOPS, ARRAYS, ARITHMETIC, WAVES][..]), passes);
    let judge = |(source, passes): (&str, Vec<&str>)| {
        assert_same(source, "-T cs_6_0", Some(format!("inline,dixel-precise,{}", passes.join(","))));
        Ok(())
    };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha)).run(&cases, judge).unwrap();
}

#[test]
fn an_array_that_is_passed_by_value_is_not_copied() {
    let text = assembly(ARRAYS, "-T cs_6_0");
    assert!(!text.contains("alloca") && !text.contains("bitcast"), "{text}");
    assert_eq!(text.matches("call %dx.types.CBufRet.f32").count(), 1, "{text}");
}

#[test]
fn hints_reach_the_driver() {
    assert!(assembly(LOOPS, "-T cs_6_0").contains("llvm.loop.unroll.disable"));
    assert!(assembly(ARITHMETIC, "-T cs_6_0").contains("!dx.controlflow.hints"));
}

#[test]
fn an_offset_before_a_break_becomes_a_constant() {
    let source = "Texture2D image; SamplerState filter;
        float4 main(float2 uv : UV) : SV_Target {
          for (int i = 1; i < 3; i++) if (uv.x < i) return image.SampleLevel(filter, uv, 0, int2(i, -i));
          return 0;
        }";
    for level in ["-Od", "-O3"] {
        let text = assembly(source, &format!("-T ps_6_0 {level}"));
        assert!(text.contains("i32 1, i32 -1") && text.contains("i32 2, i32 -2"), "{text}");
    }
}

#[test]
fn a_resource_that_only_dead_code_reads_takes_no_register() {
    let source = "Texture2D unused; Texture2D used;
        float4 main(int3 at : AT) : SV_Target {
          float4 both = float4(used.Load(at).xy, unused.Load(at).xy);
          for (int i = 0; i < at.x; i++) both.zw *= unused.Load(i).xy;
          return both.xyxy;
        }";
    assert!(!assembly(source, "-T ps_6_0").contains("\"unused\""));
}
