//! Compiles seeded mutations of the repository's IR files: none may panic, hang or break the IR.
//!
//! `MUTATIONS=5000` tries more of them, `MUTATION_SEED=1` others, and `MUTATION_FOLDER=path` those of other files.

#[path = "../generated/random.rs"]
#[expect(dead_code, reason = "the generator of shaders uses more of it")]
mod random;

use std::sync::mpsc;
use std::time::Duration;

use self::random::Random;
use crate::files::ir_files;
use crate::properties::check_compilation;

const PATIENCE: Duration = Duration::from_secs(60);

/// Words that may take each other's place. The first kind is replaced throughout, which keeps most files valid.
const KINDS: [&str; 9] = [
    "i1 i8 i16 i32 i64 i7 i128 half float double ptr",
    "0 1 2 3 4 5 16 17 255 -1 65536 2147483647 -2147483648 4294967295 poison undef zeroinitializer",
    "add sub mul udiv sdiv srem shl lshr ashr and or xor",
    "trunc zext sext bitcast fptosi uitofp ptrtoint inttoptr",
    "internal private external hidden weak dso_local",
    "global constant",
    "compute pixel vertex library mesh",
    "dx.RawBuffer dx.TypedBuffer dx.CBuffer dx.Texture dx.Sampler dx.Layout",
    "null poison undef true false",
];

/// The text as words and the single characters between them.
fn pieces(text: &str) -> Vec<&str> {
    let in_word = |character: char| character.is_ascii_alphanumeric() || "%@!#._-".contains(character);
    let runs = text.split_inclusive(move |character| !in_word(character));
    runs.flat_map(|run| <[&str; 2]>::from(run.split_at(run.trim_end_matches(|c| !in_word(c)).len())))
        .filter(|piece| !piece.is_empty())
        .collect()
}

fn mutate(text: &str, random: &Random) -> Option<String> {
    let by_lines = random.one_in(5);
    let mut parts = if by_lines { text.split_inclusive('\n').collect() } else { pieces(text) };
    let (at, other) = (random.pick_any(0..parts.len())?, random.pick_any(0..parts.len())?);
    let chosen = parts[at];
    let kind = KINDS.iter().position(|kind| kind.split(' ').any(|word| word == chosen));
    match (kind, random.below(if by_lines { 3 } else { 40 })) {
        (_, 0) => parts[at] = "",
        (_, 1) => parts.insert(other, chosen),
        (_, 2) => parts.swap(at, other),
        (Some(kind), chance) => {
            let new = random.word(KINDS[kind]);
            parts[at] = new;
            if kind == 0 || chance < 10 {
                parts.iter_mut().filter(|part| **part == chosen).for_each(|part| *part = new);
            }
        }
        (None, chance) if chosen.starts_with(['%', '@', '!']) => {
            let alike: Vec<&str> = parts.iter().copied().filter(|part| part.get(..1) == chosen.get(..1)).collect();
            parts[at] = if chance < 10 { "poison" } else { random.pick(&alike) };
        }
        (None, _) if chosen.parse::<i64>().is_ok() => parts[at] = random.word(KINDS[1]),
        (None, _) => return None,
    }
    Some(parts.concat())
}

fn mutant(source: &str, random: &Random) -> String {
    let plain: String = source.split_inclusive('\n').filter(|line| !line.trim_start().starts_with(';')).collect();
    (0..=random.below(2)).fold(plain, |text, _| (0..100).find_map(|_| mutate(&text, random)).unwrap_or(text))
}

/// Whether it compiles; `None` after a panic or too long a wait.
fn outcome(source: String) -> Option<bool> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(check_compilation(&source)));
    receiver.recv_timeout(PATIENCE).ok()
}

#[test]
fn mutations_are_compiled_or_refused() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let folder = std::env::var("MUTATION_FOLDER").unwrap_or("tests".into());
    let (mut files, random) = (ir_files(&folder), Random::new(setting("MUTATION_SEED", 0)));
    // A test of a limit can mutate to just under it, and then rightly takes long.
    files.retain(|(_, source)| !source.lines().any(|line| line.contains("; ERROR:") && line.contains("limit")));
    let (rounds, mut compiled, mut failed) = (setting("MUTATIONS", 500), 0, 0);
    for round in 0..rounds {
        let source = mutant(&files[random.below(files.len() as u32) as usize].1, &random);
        if let Some(has_compiled) = outcome(source.clone()) {
            compiled += u64::from(has_compiled);
        } else {
            let path = format!("{}/mutation-{round}.ll", env!("CARGO_TARGET_TMPDIR"));
            std::fs::write(&path, source).unwrap();
            eprintln!("that was {path}");
            failed += 1;
        }
    }
    eprintln!("{compiled} of {rounds} mutations compiled");
    assert_eq!(failed, 0);
    assert!(compiled > rounds / 20, "too few mutations reach the passes");
}
