//! Stages, diffs, value history, help, bits and imported logs.

use dixel::trace::{DiffRequest, Help, Place, Row, RowKind, Side, Trace};
use dixel::{Emit, Options, compile};

const SHADER: &str = r#"target triple = "dxil-pc-shadermodel6.6-compute"
@tile = internal addrspace(3) global [4 x [8 x float]] undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,2,1" {
  %1 = call target("dx.RawBuffer", <2 x float>, 1, 0) @llvm.dx.resource.handlefrombinding(i32 3, i32 5, i32 1, i32 0, i1 false, ptr null)
  %2 = call i32 @llvm.dx.thread.id(i32 0)
  %3 = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", <2 x float>, 1, 0) %1, i32 %2)
  %4 = load <2 x float>, ptr %3
  %square = fmul <2 x float> %4, %4
  %5 = add i32 %2, 1
  %cell = getelementptr [4 x [8 x float]], ptr addrspace(3) @tile, i32 0, i32 %5, i32 3
  store float 1.0, ptr addrspace(3) %cell
  %6 = icmp eq i32 %5, 7
  br i1 %6, label %write, label %done
write:
  store <2 x float> %square, ptr %3
  br label %done
done:
  ret void
}
"#;

fn traced() -> Trace {
    let trace = Trace::new(SHADER, &Options::default());
    assert_eq!(trace.summary().diagnostics, []);
    trace
}

fn stage(trace: &Trace, name: &str) -> usize {
    trace.summary().stages.iter().position(|stage| stage.name == name).unwrap()
}

fn last(trace: &Trace) -> usize {
    trace.summary().stages.len() - 1
}

/// The first place at which `needle` stands.
fn place(trace: &Trace, stage: Option<usize>, needle: &str) -> Place {
    let text = stage.map_or(SHADER.to_owned(), |stage| trace.text(stage).unwrap());
    let (column, line) =
        text.lines().zip(1..).find_map(|(line, number)| Some((line.find(needle)?, number))).expect(needle);
    Place { stage, line, column: column as u32 + 1 }
}

fn lines(trace: &Trace, stage: usize, numbers: &[u32]) -> Vec<String> {
    let text = trace.text(stage).unwrap();
    numbers.iter().map(|&number| text.lines().nth(number as usize - 1).unwrap().trim().to_owned()).collect()
}

fn rows(trace: &Trace, pass: &str) -> Vec<Row> {
    let after = stage(trace, pass);
    trace.rows(&DiffRequest { before: after - 1, after, function: None }, 0, usize::MAX)
}

fn row_with<'r>(rows: &'r [Row], needle: &str) -> &'r Row {
    rows.iter().find(|row| row.before.as_ref().is_some_and(|line| line.text.contains(needle))).expect(needle)
}

fn value_of<'h>(help: &'h Help, name: &str) -> &'h str {
    &help.rows.iter().find(|(row, _)| row == name).unwrap_or_else(|| panic!("no {name} in {help:?}")).1
}

#[test]
fn a_trace_agrees_with_a_plain_compile() {
    let trace = traced();
    assert_eq!(trace.container(), compile(SHADER, &Options::default()).container.as_deref());
    for (number, stage) in trace.summary().stages.iter().enumerate().skip(1) {
        assert_eq!(trace.text(number), dixel::dump_after_pass(SHADER, &stage.name, &Options::default()).text);
        assert_eq!(stage.changed, trace.text(number) != trace.text(number - 1), "{}", stage.name);
    }
}

#[test]
fn every_line_of_both_stages_is_in_one_row() {
    let trace = traced();
    for (before, after) in
        (1..=last(&trace)).map(|after| (after - 1, after)).chain([(0, last(&trace)), (last(&trace), 0)])
    {
        let rows = trace.rows(&DiffRequest { before, after, function: None }, 0, usize::MAX);
        let mut old: Vec<_> = rows.iter().filter_map(|row| row.before.as_ref()).collect();
        old.sort_by_key(|line| line.number);
        let new = rows.iter().filter_map(|row| row.after.as_ref());
        assert_eq!(old.iter().map(|line| format!("{}\n", line.text)).collect::<String>(), trace.text(before).unwrap());
        assert_eq!(new.map(|line| format!("{}\n", line.text)).collect::<String>(), trace.text(after).unwrap());
    }
}

#[test]
fn renumbering_is_no_change() {
    let rows = rows(&traced(), "dxil-op-lower");
    let compare = row_with(&rows, "icmp");
    assert_eq!(compare.kind, RowKind::Same);
    assert_ne!(compare.before.as_ref().unwrap().text, compare.after.as_ref().unwrap().text);
}

#[test]
fn an_instruction_stands_beside_what_it_became() {
    let rows = rows(&traced(), "scalarizer");
    let row = row_with(&rows, "fmul");
    let (before, after) = (row.before.as_ref().unwrap(), row.after.as_ref().unwrap());
    assert_eq!(row.kind, RowKind::Changed);
    assert!(after.text.starts_with("  %square.i0 = fmul float"), "{}", after.text);
    assert_eq!(&before.text[before.marks[0].0 as usize..before.marks[0].1 as usize], "%square");
}

#[test]
fn a_diff_can_keep_to_one_function() {
    let trace = traced();
    let request = DiffRequest { before: 0, after: last(&trace), function: Some("main".into()) };
    let rows = trace.rows(&request, 0, usize::MAX);
    assert!(rows[0].after.as_ref().unwrap().text.starts_with("define void @main"));
    assert_eq!(rows.last().unwrap().after.as_ref().unwrap().text, "}");
    assert_eq!(trace.row_of_line(&request, Side::Before, rows[0].before.as_ref().unwrap().number), Some(0));
    assert_eq!(trace.diff(&DiffRequest { after: 999, ..request }), None);
}

#[test]
fn a_vector_is_followed_to_its_scalars_and_back() {
    let trace = traced();
    let scalarized = stage(&trace, "scalarizer");
    let forward = trace.follow(place(&trace, None, "%square")).unwrap();
    assert_eq!(
        (forward.name.as_str(), &forward.source[..], &forward.source_uses[..]),
        ("%square", &[8][..], &[15][..])
    );
    let heirs = lines(&trace, scalarized, &forward.stages[scalarized].related);
    assert_eq!(heirs.iter().filter(|line| line.contains("= fmul float")).count(), 2, "{heirs:?}");

    let backward = trace.follow(place(&trace, Some(last(&trace)), "%square.i1")).unwrap();
    assert_eq!(backward.source, [8]);
    assert_eq!(lines(&trace, 0, &backward.stages[0].related), ["%square = fmul <2 x float> %4, %4"]);
}

#[test]
fn an_instruction_leads_to_its_bits_and_back() {
    let trace = traced();
    let bits = trace.bits_of(place(&trace, None, "fmul"));
    assert_eq!(bits.len(), 2);
    let origin = trace.locate_bit(bits[1].bit_offset + bits[1].bit_length - 1).unwrap();
    assert_eq!(origin.source_line, Some(8));
    assert!(lines(&trace, origin.stage, &[origin.line])[0].starts_with("%square.i1 = fmul"));
    assert_eq!(trace.locate_bit(0), None);
}

#[test]
fn counting_later_gives_the_same_stages() {
    let input =
        dixel::Input::hlsl("a.hlsl", "float4 main(float4 a : A) : SV_Target { return a * 2; }", Default::default());
    let (at_once, mut later) = (Trace::of(&input, &Options::default()), Trace::uncounted(&input, &Options::default()));
    let texts = |trace: &Trace| Vec::from_iter((0..=last(trace)).map(|stage| trace.text(stage)));
    assert!(later.summary().stages.iter().all(|stage| stage.added == 0));
    assert_eq!((texts(&later), later.container()), (texts(&at_once), at_once.container()));
    while later.count_next() {}
    assert_eq!((later.summary(), texts(&later)), (at_once.summary(), texts(&at_once)));
    for (stage, pair) in later.summary().stages[1..].iter().zip(texts(&later).windows(2)) {
        assert_eq!(stage.changed, pair[0] != pair[1], "{}", stage.id);
    }
}

#[test]
fn help_explains_operations_addresses_types_and_metadata() {
    let trace = traced();
    let hover = |stage, needle| trace.hover(place(&trace, stage, needle)).expect(needle);
    let end = Some(last(&trace));
    assert_eq!(hover(end, "@dx.op.threadId").title, "ThreadId (opcode 93)");
    assert_eq!(hover(None, "getelementptr").title, "Address: @tile + %5 × 32 + 12 bytes");
    assert_eq!(value_of(&hover(None, "dx.RawBuffer"), "stride"), "8 bytes");
    assert_eq!(value_of(&hover(end, "!{i32 8, i32 2, i32 1}"), "y"), "2");
    let resource = hover(end, "i32 3, i32 5, i32 1, i32 12");
    assert_eq!((value_of(&resource, "register space"), value_of(&resource, "first register")), ("3", "5"));
    assert_eq!(value_of(&hover(end, "!{i32 0, i64"), "shader flags"), "0x10");
    assert_eq!(trace.hover(Place { stage: end, line: 9999, column: 0 }), None);
}

#[test]
fn the_graph_has_labelled_edges() {
    let graph = traced().graph(0, "main").unwrap();
    let name = |block: usize| graph.blocks[block].name.as_str();
    let edges: Vec<_> =
        graph.edges.iter().map(|edge| (name(edge.from), name(edge.to), edge.label.as_deref())).collect();
    assert_eq!(edges, [("entry", "write", Some("true")), ("entry", "done", Some("false")), ("write", "done", None)]);
}

#[test]
fn stages_before_an_error_stay() {
    let source = SHADER.replace("%5 = add i32 %2, 1", "%5 = call i32 @elsewhere()") + "declare i32 @elsewhere()";
    let trace = Trace::new(&source, &Options::default());
    let stages = &trace.summary().stages;
    assert!(stages.last().unwrap().failed && stages.iter().any(|stage| stage.changed));
    assert_eq!((trace.container(), trace.summary().diagnostics[0].location.unwrap().line), (None, 9));

    let unparsed = Trace::new("define oops\n", &Options::default());
    assert!(unparsed.summary().stages[0].failed);
    assert_eq!(unparsed.text(0).unwrap(), "define oops\n");
}

#[test]
fn a_log_is_the_same_with_any_line_ends() {
    let mut options = Options::default();
    options.print_after = vec!["*".into()];
    let log = compile(SHADER, &options).log + "error: it ends here\n";
    let [unix, windows, mac] = ["\n", "\r\n", "\r"].map(|end| {
        let trace = Trace::new(&log.replace('\n', end), &Options::default());
        let lines: Vec<_> = trace.summary().diagnostics.iter().map(|found| found.location.map(|at| at.line)).collect();
        (trace.summary().stages.clone(), lines, trace.text(3))
    });
    assert!(unix.0.len() > 3 && unix.1.len() == 1);
    assert!(unix == windows && unix == mac);
}

#[test]
fn a_log_reads_back_as_the_stages_that_wrote_it() {
    let direct = traced();
    let mut options = Options::default();
    (options.print_changed, options.emit) = (true, Emit::Nothing);
    let imported = Trace::new(&compile(SHADER, &options).log.replace('\n', "\r\n"), &Options::default());
    assert!(imported.summary().imported);
    let outline = |trace: &Trace| -> Vec<_> {
        let stages = trace.summary().stages.iter().enumerate();
        stages.map(|(number, stage)| (stage.name.clone(), stage.changed, trace.text(number))).collect()
    };
    assert_eq!(outline(&imported), outline(&direct));
    assert_eq!(row_with(&rows(&imported, "dxil-op-lower"), "icmp").kind, RowKind::Same);
    let scalarized = stage(&imported, "scalarizer");
    let following = imported.follow(place(&imported, Some(0), "%square")).unwrap();
    assert!(lines(&imported, scalarized, &following.stages[scalarized].related)[0].starts_with("%square.i0"));
    assert!(imported.hover(place(&imported, Some(0), "getelementptr")).is_some());
}

#[test]
fn a_functions_dump_replaces_that_function() {
    let function = |name, value| format!("define i32 @{name}() {{\n  ret i32 {value}\n}}\n");
    let module = |f, g| format!("source_filename = \"a\"\n\n{}\n{}", function("f", f), function("g", g));
    let log = format!(
        "; *** IR Dump After FirstPass on [module] ***\n{}; *** IR Dump After SecondPass on f ***\n{}\
         ; *** IR Dump After SecondPass on g ***\n{}LLVM ERROR: out of luck\n",
        module(1, 2),
        function("f", 3),
        function("g", 4),
    );
    let trace = Trace::new(&log, &Options::default());
    assert_eq!(trace.summary().stages.iter().map(|stage| &stage.name).collect::<Vec<_>>(), ["FirstPass", "SecondPass"]);
    assert_eq!(trace.text(1).unwrap(), module(3, 4));
}

#[test]
fn the_list_of_passes_counts_what_the_diff_shows() {
    for (path, source) in crate::files::ir_files("tests/differences") {
        let trace = Trace::new(&source, &Options::default());
        for (after, stage) in trace.summary().stages.iter().enumerate().skip(1) {
            let diff = trace.diff(&DiffRequest { before: after - 1, after, function: None }).unwrap();
            assert_eq!((stage.added, stage.removed), (diff.added, diff.removed), "{path}, {}", stage.name);
        }
    }
}

#[test]
fn the_name_of_an_operation_stands_for_its_call() {
    let trace = traced();
    let following = trace.follow(place(&trace, Some(last(&trace)), "@dx.op.threadId")).unwrap();
    assert_eq!(following.source, [5]);
}

#[test]
fn errors_point_at_the_triple_the_attribute_and_the_stages_line() {
    let marked = |source: &str| {
        let site = compile(source, &Options::default()).diagnostics.remove(0).site.unwrap();
        site.line_text[site.marked()].to_owned()
    };
    assert_eq!(marked(&SHADER.replace("6.6-compute", "6.6-compte")), "\"dxil-pc-shadermodel6.6-compte\"");
    assert_eq!(marked(&SHADER.replace("dxil-pc", "dixl-pc")), "\"dixl-pc-shadermodel6.6-compute\"");
    assert_eq!(marked(&SHADER.replace("8,2,1", "8,x")), "\"hlsl.numthreads\"=\"8,x\"");

    let trace = Trace::new(&SHADER.replace("<2 x float>, 1, 0", "<2 x float>, 0, 0"), &Options::default());
    let offending = lines(&trace, last(&trace), &trace.summary().stages[last(&trace)].offending_lines);
    assert!(offending.iter().any(|line| line.to_lowercase().contains("store")), "{offending:?}");
}

fn log(dumps: &[(&str, &str)], end: &str) -> Trace {
    let dump = |(pass, body): &(&str, &str)| {
        format!("; *** IR Dump After {pass} ***\nsource_filename = \"a\"\ndefine i32 @main(i32 %x) {{\n{body}\n}}\n")
    };
    Trace::new(&(dumps.iter().map(dump).collect::<String>() + end), &Options::default())
}

#[test]
fn a_logs_passes_have_our_names() {
    let passes = ["ScalarizerPass on main", "InlinerPass on (main)", "DXILOpLowering on [module]", "OtherPass on f"];
    let trace = log(&passes.map(|pass| (pass, "  ret i32 %x")), "");
    let names = trace.summary().stages.iter().map(|stage| stage.name.as_str());
    assert_eq!(Vec::from_iter(names), ["scalarizer", "inline", "dxil-op-lower", "OtherPass"]);
}

#[test]
fn a_numbered_value_is_not_said_to_be_gone_from_another_dump() {
    let second = "  %1 = mul i32 %x, 3\n  %2 = add i32 %x, 1\n  ret i32 %2";
    let trace = log(&[("A on main", "  %1 = add i32 %x, 1\n  ret i32 %1"), ("B on main", second)], "");
    let following = trace.follow(place(&trace, Some(0), "%1")).unwrap();
    assert_eq!(Vec::from_iter(following.stages.iter().map(|lines| lines.unknown)), [false, true]);
}

/// The text of each line that a diff of stages 0 and 1 does not call the same.
fn differing(trace: &Trace) -> Vec<String> {
    let rows = trace.rows(&DiffRequest { before: 0, after: 1, function: None }, 0, usize::MAX);
    let rows = rows.into_iter().filter(|row| row.kind != RowKind::Same);
    rows.flat_map(|row| [row.before, row.after]).flatten().map(|line| line.text.trim().to_owned()).collect()
}

#[test]
fn a_dumps_numbers_stand_for_their_definitions() {
    let first = "  %1 = add i32 %x, 1\n  %2 = mul i32 %x, 3\n  ret i32 %2";
    let diff = |second: &str| differing(&log(&[("A on main", first), ("B on main", second)], ""));
    assert_eq!(diff("  %1 = mul i32 %x, 3\n  ret i32 %1"), ["%1 = add i32 %x, 1"]);
    assert_eq!(diff(&first.replace("ret i32 %2", "ret i32 %1")), ["ret i32 %2", "ret i32 %1"]);
}

#[test]
fn variants_differ_in_their_values_and_not_in_their_names() {
    let first = "define i32 @f(i32 %x, i32 %y) {\nstart:\n  %a = add i32 %x, 1\n  %b = mul i32 %y, 3\n  br label %end\n\
        end:\n  %c = sub i32 %a, %b\n  ret i32 %c\n}\n";
    let diff = |second: String| differing(&Trace::of_variants(first, &second));
    assert!(diff(first.replace("%a", "%7").replace("%x", "%z").replace("end", "exit")).is_empty());
    assert_eq!(diff(first.replace("%a, %b", "%b, %a")), ["%c = sub i32 %a, %b", "%c = sub i32 %b, %a"]);
    // The same text, of other values.
    assert_eq!(diff(first.replace("%x, i32 %y", "%y, i32 %x")).len(), 4);
}

#[test]
fn a_log_that_ends_badly_has_one_error() {
    let crash = "PLEASE submit a bug report\nStack dump:\n1.\tRunning pass 'DXIL Op Lowering' on module\n #0 0x1 f\n";
    for (end, words) in [
        ("error: <unknown>:0:0: cannot lower\n", "cannot lower"),
        ("LLVM ERROR: out of luck\n", "out of luck"),
        (crash, "crash"),
        (&format!("llc: a.cpp:3: void f(): Assertion `p' failed.\n{crash}"), "`p' failed"),
    ] {
        let trace = log(&[("A on main", "  ret i32 %x"), ("B on main", "  ret i32 0")], end);
        let [error] = &trace.summary().diagnostics[..] else { panic!("{:?}", trace.summary().diagnostics) };
        assert!(error.is_error() && error.message.contains(words), "{error}");
    }
}
