//! Compiles random, well-defined compute shaders, and checks that every stage and the container compute the same.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `GENERATED_COUNT` | How many shaders; 300 by default |
//! | `GENERATED_FIRST` | The first seed; 0 by default |
//! | `GENERATED_DIR` | A folder that gets `SEED.ll` and `SEED.dxo`, for a validator or for `dixel reduce`, and `SEED.hlsl` |
//! | `GENERATED_DXC` | A program that takes DXC's command line. Its containers are compared with ours |

mod arithmetic;
mod cbuffers;
mod control;
mod hlsl;
mod intrinsics;
mod memory;
mod objects;
mod random;
mod resources;
mod shader;
mod types;

use std::path::Path;
use std::process::Command;
use std::{env, fs, panic, thread};

use dixel::check::{Inputs, Verdict, check, check_against};
use dixel::run::Shader;
use dixel::{Flags, Input, Options};

/// The executor has this many ranges from which it makes up input values.
const INPUT_RANGES: u32 = 6;

fn setting(name: &str, default: u32) -> u32 {
    env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

fn save(folder: &Path, seed: u32, source: &str) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(format!("{seed}.ll")), source).unwrap();
    if let Some(container) = dixel::compile(source, &Options::default()).container {
        fs::write(folder.join(format!("{seed}.dxo")), container).unwrap();
    }
}

/// Some of the optimizer's passes, in a random order.
fn random_passes(seed: u32) -> String {
    const PASSES: &str = "inline globalopt mem2reg sroa instsimplify instcombine sccp simplifycfg loop-unroll early-cse \
        gvn reassociate memcpyopt licm dse<overwritten> adce scalarizer<load-store>";
    let random = random::Random::new(seed.into());
    let passes: Vec<&str> = (0..random.between(4, 16)).map(|_| random.word(PASSES)).collect();
    if random.one_in(8) { "default<O3>".to_owned() } else { passes.join(",") }
}

fn judge(seed: u32, passes: Option<String>) -> Result<(), String> {
    let source = shader::generate(seed.into());
    if let Some(folder) = env::var_os("GENERATED_DIR") {
        save(folder.as_ref(), seed, &source);
    }
    let mut inputs = Inputs::default();
    (inputs.seed, inputs.round, inputs.groups) = (seed, Some(seed % INPUT_RANGES), Some([1; 3]));
    let mut options = Options::default();
    (options.passes, options.verify_each) = (passes, true);
    let report = check(&source, &options, &inputs).map_err(|error| error.message)?;
    // The check forgives any result where the input's is undefined, so an input with one would prove little.
    let output =
        report.preview.tables.iter().find(|table| table.binding == "u1").and_then(|table| table.after.as_ref());
    // A store past a buffer's end is dropped, which is well defined.
    let doubt = report.preview.warnings.iter().find(|warning| !warning.contains("always out of bounds"));
    match (report.verdict, doubt) {
        (_, Some(warning)) => Err(format!("the shader is not well defined: {warning}")),
        _ if output.is_some_and(|words| words.iter().any(|word| word == "undef")) => {
            Err("an output is undefined".into())
        }
        (Verdict::Same, None) => Ok(()),
        _ => Err(report.summary),
    }
}

#[test]
fn random_shaders_compute_the_same_after_compiling() {
    judge_all(|seed| judge(seed, None));
}

#[test]
fn random_shaders_compute_the_same_after_the_optimizers_passes_in_any_order() {
    judge_all(|seed| {
        judge(seed, Some(random_passes(seed))).map_err(|reason| format!("{reason} {}", random_passes(seed)))
    });
}

#[test]
fn random_hlsl_computes_the_same_at_every_level() {
    judge_all(judge_hlsl);
}

fn judge_hlsl(seed: u32) -> Result<(), String> {
    let source = hlsl::generate(seed.into());
    let folder = env::var_os("GENERATED_DIR").map_or(env!("CARGO_TARGET_TMPDIR").into(), std::path::PathBuf::from);
    let (file, container) = (folder.join(format!("{seed}.hlsl")), folder.join(format!("{seed}.dxc.dxo")));
    fs::create_dir_all(&folder).and_then(|()| fs::write(&file, &source)).unwrap();
    let compile = |level: &str| {
        let input = Input::hlsl("main.hlsl", &*source, Flags::from_line(&format!("{} {level}", hlsl::FLAGS)));
        Shader::compile(&input, &Options::default()).map_err(|error| format!("{level}: {error}"))
    };
    let mut references = vec![("-Od", compile("-Od")?)];
    if let Some(dxc) = env::var_os("GENERATED_DXC") {
        let status =
            Command::new(dxc).args(hlsl::FLAGS.split(' ')).arg(&file).arg("-Fo").arg(&container).status().unwrap();
        let bytes = fs::read(&container).ok().filter(|_| status.success()).ok_or("DXC did not compile it")?;
        references.push(("DXC", Shader::open(&bytes).map_err(|error| error.message)?));
    }
    let (optimized, mut inputs) = (compile("-O3")?, Inputs::default());
    (inputs.seed, inputs.round) = (seed, Some(seed));
    references.iter().try_for_each(|(name, reference)| {
        let agreement = check_against(&optimized, reference, &inputs);
        let is_same = agreement.verdict == Verdict::Same && agreement.notes.is_empty();
        is_same.then_some(()).ok_or(format!("against {name}: {} {:?}", agreement.summary, agreement.notes))
    })
}

fn judge_all(judge: fn(u32) -> Result<(), String>) {
    let failure = |seed| {
        let outcome = panic::catch_unwind(|| judge(seed)).unwrap_or_else(|_| Err("panicked".into()));
        Some((seed, outcome.err()?))
    };
    let (first, count) = (setting("GENERATED_FIRST", 0), setting("GENERATED_COUNT", 300));
    let workers = thread::available_parallelism().map_or(1, usize::from);
    let mut failures: Vec<_> = thread::scope(|scope| {
        let share = |worker| {
            move || (first..first + count).skip(worker).step_by(workers).filter_map(failure).collect::<Vec<_>>()
        };
        let handles: Vec<_> = (0..workers).map(|worker| scope.spawn(share(worker))).collect();
        handles.into_iter().flat_map(|handle| handle.join().unwrap()).collect()
    });
    failures.sort();
    let lines: String = failures.iter().map(|(seed, reason)| format!("seed {seed}: {reason}\n")).collect();
    assert!(failures.is_empty(), "{} of {count} shaders failed:\n{lines}", failures.len());
}
