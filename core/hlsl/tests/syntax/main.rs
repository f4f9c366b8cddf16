//! Seeded mutations of shaders. `MUTATIONS=50000` tries more of them.

mod properties;
#[path = "../../../dixel/tests/generated/random.rs"]
#[expect(dead_code, reason = "the generator of shaders uses more of it")]
mod random;

use dixel_hlsl::{Compiled, Phase};

use self::properties::check_front_end;
use self::random::Random;

const SHADERS: [&str; 4] = [
    include_str!("valid.hlsl"),
    include_str!("stages.hlsl"),
    include_str!("macros.hlsl"),
    include_str!("invalid.hlsl"),
];
const STRANGERS: &str = "\\\n \r \" ' /* ## # ... :: >> é \u{feff} \0 operator template typename 1e 0x";

fn mutant(source: &str, random: &Random) -> String {
    let pieces = source.split_inclusive(|character: char| !character.is_alphanumeric());
    let mut pieces: Vec<&str> = pieces.flat_map(|run| <[&str; 2]>::from(run.split_at(run.len() - 1))).collect();
    for _ in 0..=random.below(3) {
        let [at, other] = [(); 2].map(|()| random.below(pieces.len() as u32) as usize);
        match random.below(20) {
            0 => pieces.truncate(at + 1),
            1 | 2 => pieces[at] = "",
            3 | 4 => pieces.swap(at, other),
            5 | 6 => pieces.insert(at, pieces[other]),
            7 | 8 => pieces.insert(at, random.word(STRANGERS)),
            // A word for a word often parses, and so reaches the checker and the emitter.
            _ => {
                let words = (0..pieces.len()).filter(|&at| pieces[at].starts_with(char::is_alphanumeric));
                if let (Some(at), Some(other)) = (random.pick_any(words.clone()), random.pick_any(words)) {
                    pieces[at] = pieces[other];
                }
            }
        }
    }
    pieces.concat()
}

#[test]
fn the_valid_shaders_compile() {
    for shader in &SHADERS[..2] {
        let Compiled { module, diagnostics, .. } = check_front_end(shader, Phase::Emit);
        assert!(module.is_some(), "{diagnostics:?}");
    }
}

#[test]
fn no_mutant_breaks_the_front_end() {
    let count = std::env::var("MUTATIONS").map_or(600, |count| count.parse().unwrap());
    for seed in 0..count {
        let random = Random::new(seed);
        let source = mutant(random.pick(&SHADERS), &random);
        let outcome = std::panic::catch_unwind(|| check_front_end(&source, Phase::Emit).diagnostics);
        assert!(outcome.is_ok(), "seed {seed}:\n{source}");
    }
}

#[test]
fn preprocessed_text_preprocesses_to_itself() {
    let text = |compiled: Compiled| compiled.preprocessed.unwrap().into_iter().map(|(line, _)| line + "\n").collect();
    for shader in SHADERS {
        let once: String = text(check_front_end(shader, Phase::Preprocess));
        assert_eq!(text(check_front_end(&once, Phase::Preprocess)), once);
    }
}
