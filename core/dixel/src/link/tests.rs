use serde_json::Value;

use super::*;

const FIXTURES: &str = include_str!("../../../../tests/links/links.json");

fn fixtures(kind: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(FIXTURES).unwrap();
    all[kind].as_array().unwrap().clone()
}

fn json(session: &Session) -> Value {
    serde_json::from_str(&session.to_json()).unwrap()
}

fn link_of(fixture: &Value) -> &str {
    fixture["link"].as_str().unwrap()
}

#[test]
fn a_link_of_every_format_opens_and_round_trips() {
    let valid = fixtures("valid");
    assert!((FORMAT_1..=FORMAT_2).all(|n| valid.iter().any(|fixture| link_of(fixture).contains(&format!("#v{n}.")))));
    for fixture in valid {
        let session = Session::from_link(link_of(&fixture)).unwrap();
        assert_eq!(json(&session), fixture["holds"], "{}", fixture["about"]);
        assert_eq!(json(&Session::from_link(&session.to_fragment().unwrap()).unwrap()), fixture["holds"]);
        assert_eq!(json(&Session::from_repro(&session.to_repro()).unwrap()), fixture["holds"]);
    }
}

#[test]
fn bad_links_are_refused_with_a_reason() {
    for fixture in fixtures("invalid") {
        let message = Session::from_link(link_of(&fixture)).unwrap_err().to_string();
        assert!(message.contains(fixture["error"].as_str().unwrap()), "{}: {message}", fixture["about"]);
    }
}

#[test]
fn every_cut_is_noticed() {
    let fixture = &fixtures("valid")[0];
    let link = link_of(fixture);
    for length in 0..link.len() {
        assert_eq!(Session::from_link(&link[..length]).unwrap_err(), Error::DamagedLink, "{length}");
    }
}

#[test]
fn what_is_too_large_for_a_link_fits_a_repro_file() {
    let session = Session { source: Some(";".repeat(MOST_PAYLOAD_BYTES)), ..Session::default() };
    assert_eq!(session.to_fragment().unwrap_err(), Error::TooLarge);
    assert_eq!(Session::from_repro(&session.to_repro()).unwrap().source, session.source);
    assert_eq!(Session::from_link(&"A".repeat(MOST_FRAGMENT_BYTES + 1)).unwrap_err(), Error::TooLong);
}

#[test]
fn other_json_is_no_repro_file() {
    assert_eq!(Session::from_repro(r#"{"source": ""}"#).unwrap_err(), Error::DamagedRepro);
    assert_eq!(Session::from_repro(r#"{"format": 7}"#).unwrap_err(), Error::UnknownFormat(7));
}

#[test]
fn a_sentence_may_go_on_after_a_link() {
    for fixture in fixtures("valid") {
        for after in [".", ").", ">, which fails", "\r\n"] {
            let session = Session::from_link(&format!("See {}{after}", link_of(&fixture))).unwrap();
            assert_eq!(json(&session), fixture["holds"]);
        }
    }
}

#[test]
fn a_pipe_carries_the_input_and_its_settings() {
    for fixture in fixtures("valid") {
        let session = Session::from_link(link_of(&fixture)).unwrap();
        let text = session.to_piped();
        let piped = Session::from_piped(&text).map_or_else(|| Session::new(&crate::Input::ir(&*text)), Result::unwrap);
        assert_eq!((&piped.source, &piped.files, &piped.options), (&session.source, &session.files, &session.options));
    }
}

#[test]
fn a_repro_file_opens_within_a_markdown_fence() {
    let session = Session::new(&crate::Input::ir("; ```"));
    for end in ["\n", "\r\n", "\r"] {
        let fenced = format!("```json\n{}```\n", session.to_repro()).replace('\n', end);
        assert_eq!(json(&Session::from_piped(&fenced).unwrap().unwrap()), json(&session));
    }
    assert!(!is_repro("```llvm\ndefine void @f() {\n}\n```"));
}
