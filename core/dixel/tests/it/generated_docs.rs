//! The docs that are made from the passes' own text and from `tests/differences`.
//!
//! A stale page fails the test. `UPDATE_DOCS=1 cargo test generated_docs` rewrites it.

use crate::files::{header, headers, ir_files, repository};

fn assert_fresh(path: &str, expected: &str) {
    let file = repository().join(path);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&file, expected).unwrap();
    }
    let found = std::fs::read_to_string(file).unwrap_or_default().replace("\r\n", "\n");
    assert!(found == expected, "{path} is stale; run `UPDATE_DOCS=1 cargo test generated_docs`");
}

#[test]
fn passes() {
    let mut page = String::from(
        "# Passes\n\n<!-- Made from the passes' doc comments by `UPDATE_DOCS=1 cargo test generated_docs`. -->\n\n\
         Passes named `dixel-*` do work that LLVM has no pass for, and leave alone what LLVM's passes handle.\n\
         A test runs every example; \"After\" shows only the lines of interest.\n",
    );
    for (heading, in_pipeline) in [("The pipeline, in order", true), ("On request", false)] {
        page += &format!("\n## {heading}\n");
        for pass in dixel::list_passes().iter().filter(|pass| pass.in_pipeline == in_pipeline) {
            page += &format!("\n### `{}`\n\n{}", pass.spelling, pass.doc);
        }
    }
    assert_fresh("docs/passes.md", &page);
}

#[test]
fn llvm_differences() {
    let mut page = String::from(
        "# Differences from LLVM\n\n\
         <!-- Made from the headers in tests/differences by `UPDATE_DOCS=1 cargo test generated_docs`. -->\n\n\
         Where LLVM 21.1.8 is right, Dixel prints what it prints. These are the cases where LLVM crashes, miscompiles\n\
         or writes invalid DXIL, or has changed since. Each input is also a test. The last column names the reference\n\
         cases that Dixel fails because of the difference. The `clang-*` rows are faults of the front end, which both keep.\n\
         What LLVM does is taken from its sources, its tests and logs of its passes.\n\n\
         | Input | LLVM 21.1.8 | Dixel | Cases |\n|---|---|---|---|\n",
    );
    let mut signs = String::new();
    for (path, source) in ir_files("tests/differences") {
        let cell = |key| {
            let text = header(&source, key).unwrap_or_else(|| panic!("{path} has no `; {key}:` line"));
            text.replace('|', "\\|").replace('<', "&lt;")
        };
        let name = path.trim_start_matches("tests/differences/").trim_end_matches(".ll");
        let cases: Vec<String> =
            headers(&source, "LIT").flat_map(str::split_whitespace).map(|case| format!("`{case}`")).collect();
        page += &format!(
            "| <a id=\"{name}\"></a>[{name}](../{path}) | {} | {} | {} |\n",
            cell("LLVM"),
            cell("DIXEL"),
            cases.join(" ")
        );
        for sign in headers(&source, "LIT-FAILS") {
            let [llvm, dixel] = ["LLVM", "DIXEL"].map(|key| header(&source, key).unwrap_or_default());
            signs += &format!("{sign}\t{name}\t{llvm}\t{dixel}\n");
        }
    }
    assert_fresh("core/dixel/src/lit/differences.tsv", &signs);
    assert_fresh("docs/llvm-differences.md", &page);
}

#[test]
fn each_known_failure_is_explained_by_a_difference() {
    let differences = ir_files("tests/differences");
    let explained: Vec<&str> =
        differences.iter().flat_map(|(_, source)| headers(source, "LIT")).flat_map(str::split_whitespace).collect();
    let known = std::fs::read_to_string(repository().join("tests/conformance-known.txt")).unwrap();
    let cases = known.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_whitespace().next());
    let from_dxc = std::fs::read_to_string(repository().join("docs/dxc-differences.md")).unwrap();
    let is_explained = |case: &str| {
        // An HLSL case is `suite:file:stage`, and its row names the file.
        if let [_, file, _] = case.split(':').collect::<Vec<_>>()[..] {
            return from_dxc.contains(&format!("`{file}`"));
        }
        let name = case.split_once(':').map_or(case, |(_, name)| name);
        explained.iter().any(|&listed| [case, name].contains(&listed) || name.split('/').next() == Some(listed))
    };
    let unexplained: Vec<&str> = cases.filter(|case| !is_explained(case)).collect();
    assert!(unexplained.is_empty(), "no difference names {unexplained:#?}");
}
