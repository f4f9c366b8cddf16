use super::*;

fn tidy(line: &str) -> String {
    Flags::from_line(line).to_string()
}

fn error(line: &str) -> String {
    Flags::from_line(line).front_options().unwrap_err().message
}

#[test]
fn every_spelling_of_a_flag_is_the_same() {
    for line in ["-T ps_6_0 -D A=1 -HV 2018", "/Tps_6_0 /DA=1 /HV2018", "--T=ps_6_0 /D A=1 -HV=2018"] {
        assert_eq!(tidy(line), "-T ps_6_0 -D A=1 -HV 2018");
    }
    assert_eq!(tidy("/all_resources_bound -WX -Wno-conversion"), "-all-resources-bound -WX -Wno-conversion");
}

#[test]
fn a_path_is_no_flag() {
    let flags = Flags::new(["/Fo/tmp/a.dxo", "/Data/Water.hlsl", "/I/usr/include"]);
    assert_eq!(flags.file(), Some("/Data/Water.hlsl"));
    assert_eq!((flags.value("Fo"), flags.value("I")), (Some("/tmp/a.dxo"), Some("/usr/include")));
}

#[test]
fn a_line_from_windows_keeps_its_backslashes() {
    let flags = Flags::from_line("\"C:\\Program Files\\DXC.EXE\" -I ..\\inc ^\r\n -D \"S=\\\"x\\\"\" src\\a.hlsl");
    assert_eq!((flags.value("I"), flags.value("D")), (Some("..\\inc"), Some("S=\"x\"")));
    assert_eq!(flags.file(), Some("src\\a.hlsl"));
    assert_eq!(Flags::from_line(&flags.to_string()), flags);
}

#[test]
fn single_quotes_keep_each_backslash() {
    let flags = Flags::from_line(r#"-I 'C:\my shaders\' -D "A='\n'" -E '\\server\x' b\c.hlsl"#);
    assert_eq!((flags.value("I"), flags.value("D")), (Some(r"C:\my shaders\"), Some(r"A='\n'")));
    assert_eq!((flags.value("E"), flags.file()), (Some(r"\\server\x"), Some(r"b\c.hlsl")));
}

proptest::proptest! {
    #[test]
    fn a_written_line_reads_back(value in "[a-z \\\\'\"$`#=^]{0,8}") {
        let flags = Flags::new(["-D", &value]);
        proptest::prop_assert_eq!(Flags::from_line(&flags.to_string()), flags);
    }
}

#[test]
fn response_files_nest_within_a_limit() {
    let read = |name: &str| match name {
        "outer" => Some("-Od # a comment\r@inner".to_owned()),
        "inner" => Some("-E f".to_owned()),
        "endless" => Some("@endless @endless".to_owned()),
        _ => None,
    };
    let expanded = |line| Flags::from_line(line).with_response_files(read);
    assert_eq!(expanded("-T cs_6_0 @outer -WX").to_string(), "-T cs_6_0 -Od -E f -WX");
    assert!(expanded("@endless").check().unwrap_err().message.contains("limit"));
    assert!(expanded("@other").check().unwrap_err().message.contains("'other'"));
}

#[test]
fn setting_a_flag_replaces_its_rivals() {
    let mut flags = Flags::from_line("-O1 -E a -Od -E b -oops");
    flags.set("O2", None);
    flags.set("E", Some("c"));
    flags.set("T", Some("vs_6_1"));
    assert_eq!((flags.to_string().as_str(), flags.level()), ("-O2 -E c -oops -T vs_6_1", 2));
}

#[test]
fn mistakes_are_named() {
    for (line, words) in [
        ("-T ps_6_0 -spirv", "'-spirv' is not supported"),
        ("-T ps_6_0 -fvk-use-dx-layout", "'-fvk-use-dx-layout' is not supported"),
        ("-T ps_6_0 /zpr", "unknown flag '/zpr'"),
        ("-T ps_6_0 -E", "'-E' needs a value"),
        ("-T ps_6_0 -D 'A", "not closed"),
        ("-T ps_6_0 a.hlsl b.hlsl", "only one file"),
        ("-T ps_7_0", "not a profile"),
        ("-T ms_6_0", "ms_6_5"),
        ("-T ps_6_0 -HV 2020", "not '2020'"),
        ("-T ps_6_1 -enable-16bit-types", "6.2"),
        ("-T ps_6_0 -Zpr -Zpc", "together"),
        ("-T ps_6_0 -exports f", "library"),
    ] {
        assert!(error(line).contains(words), "{line}: {}", error(line));
    }
}

#[test]
fn flags_that_change_nothing_are_accepted() {
    let plain = Flags::from_line("-T ps_6_0").front_options().unwrap();
    let noisy = Flags::from_line("-T ps_6_0 -Zi -Qstrip_debug -Fd a.pdb -nologo -Ges").front_options().unwrap();
    assert_eq!(format!("{plain:?}"), format!("{noisy:?}"));
}
