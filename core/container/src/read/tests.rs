//! Parts that only other compilers write, put together by hand.

use super::*;

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn container(name: &str, data: &[u8]) -> Vec<u8> {
    let size = data.len() as u32;
    [MAGIC, &words(&[0, 0, 0, 0, 1, 44 + size, 1, 36]), name.as_bytes(), &words(&[size]), data].concat()
}

/// Checks that a part is read whole and has these fields in order, and that damage anywhere in it is survived.
fn check(name: &str, data: &[u8], expected: &[&str]) -> Contents {
    let file = container(name, data);
    let (tree, contents) = read(&file, Form::Container, Depth::Operands);
    let describe = |id| {
        let mut text = format!("{}: ", tree.label(id).0);
        tree.write_value(id, &file, &mut text);
        text
    };
    let fields: Vec<_> = tree.ids().map(describe).collect();
    assert_eq!(contents.errors, []);
    assert!(!fields.iter().any(|field| field.starts_with("unused:")), "{fields:#?}");
    let mut rest = fields.iter();
    expected.iter().for_each(|wanted| assert!(rest.any(|field| field == wanted), "no '{wanted}' in {fields:#?}"));

    for at in 0..data.len() {
        let mut damaged = data.to_vec();
        damaged[at] = 0xff;
        for data in [&damaged, &data[..at]] {
            let file = container(name, data);
            let (tree, _) = read(&file, Form::Container, Depth::Operands);
            assert_eq!(tree.bits(tree.leaf_at(u32::MAX)).end as usize, 8 * file.len());
        }
    }
    contents
}

#[test]
fn signatures_name_their_elements() {
    let new = [&words(&[1, 8, 0, 40, 1, 0, 3, 2, 0x0103, 1])[..], b"UV\0\0"].concat();
    check("ISG1", &new, &["element: UV1: float xy", "use mask: x", "minimum precision: min16float (1)", "name: UV"]);
    let old = [&words(&[1, 8, 32, 0, 1, 3, 0, 0x0f])[..], b"POS\0"].concat();
    check("OSGN", &old, &["element: POS0: float xyzw", "system value: SV_Position (1)", "use mask: none"]);
}

#[test]
fn psv0_of_a_hull_shader_has_its_dependency_tables() {
    let info = words(&[36, 3, 4, 2, 3, 0, u32::MAX, 0x0001_0103, 0x0100_0001, 1]);
    let tables = [&words(&[0, 4])[..], b"\0UV\0", &words(&[1, 0, 16, 1, 0, 0x0042_0001, 0x0203])].concat();
    let expected = [
        "output control points: 4",
        "domain: triangle (2)",
        "input element: UV: float2",
        "interpolation: linear (2)",
        "outputs that depend on the view: 1 word",
        "patch outputs that depend on the view: 1 word",
        "inputs to outputs: 4 words",
        "inputs to patch constants: 4 words",
    ];
    check("PSV0", &[info, tables, words(&[1; 10])].concat(), &expected);
}

#[test]
fn a_root_signature_is_read_as_it_was_serialized() {
    let parameters = [0, 5, 60, 1, 0, 92, 4, 1, 104, 1, 68, 0, u32::MAX, 3, 2, 8, u32::MAX, 1, 0, 4, 7, 0, 2];
    let sampler = [0xd5, 1, 2, 3, 0, 16, 4, 1, 0, f32::MAX.to_bits(), 0, 0, 0, 2];
    let data = words(&[&[3, 3, 24, 1, 116, 0x401][..], &parameters, &sampler].concat());
    let expected = [
        "flags: ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT, CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED",
        "parameter: 0: descriptor table, visible to pixel",
        "range: t3 and up, space2",
        "root constants: parameter 1: b1",
        "root descriptor: parameter 2: u7",
        "filter: COMPARISON_ANISOTROPIC (0xd5)",
        "flags: NON_NORMALIZED_COORDINATES (0x2)",
    ];
    let signature = check("RTS0", &data, &expected).root_signature.unwrap().signature;
    assert_eq!(signature.serialize(), data);
    assert_eq!(signature.invalid_values(), []);
}

#[test]
fn rdat_resolves_the_names_in_its_tables() {
    let strings = [&words(&[1, 8])[..], b"\0Out\0f\0\0"].concat();
    let resources = words(&[3, 40, 1, 32, 1, 12, 0, 0, 2, 2, 1, 2]);
    let functions = words(&[4, 28, 1, 20, 5, 5, 0, u32::MAX, 7]);
    let data = [words(&[0x10, 4, 24, 40, 88, 124]), strings, resources, functions, words(&[2, 8, 1, 0])].concat();
    let expected = ["resource: Out", "flags: Counter (0x2)", "function: f", "stage: raygeneration (7)", "array: at 0"];
    check("RDAT", &data, &expected);
}

#[test]
fn small_and_unknown_parts_sum_themselves_up() {
    check("ILDN", b"\0\0\x05\0a.pdb\0\0\0", &["ILDN: a.pdb"]);
    check(
        "VERS",
        &[&words(&[0x0008_0001, 0, 4907, 5])[..], b"abc\0\0\0\0\0"].concat(),
        &["VERS: 1.8, commit 4907 abc"],
    );
    check("\x1bXYZ", b"data", &["unknown part: \\1BXYZ, 4 bytes", "data: 64617461"]);
}

#[test]
fn an_old_shader_is_named_as_such() {
    let contents = check("SHEX", &words(&[0x0005_0050, 3, 0x0100_003e]), &["SHEX: compute, shader model 5.0"]);
    assert!(contents.bitcode().unwrap_err().contains("old DXBC shader for shader model 5.0"));
}
