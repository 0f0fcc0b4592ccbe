//! Downloads never cost the user a file.

use crate::Folder;

const FILE: &[u8] = b"id,v\n1,a\n,b\n";

#[test]
fn the_downloads_are_written_and_their_cost_is_told() {
    let folder = Folder::with(&[("in.csv", FILE)]);
    folder
        .run("check in.csv --ready ok.csv --problems bad.csv --html report.html")
        .expect(1, "ok.csv: The refresh mode is not set");
    assert_eq!(folder.read("ok.csv"), "id,v\n1,a\n");
    assert!(
        folder.read("bad.csv").contains("\n,b,in.csv,3,rejected,")
            && folder.read("report.html").contains("2 rows: 1 loads")
    );
    folder.run("check ok.csv --strict").expect(0, "");
}

#[test]
fn no_input_is_written_over_by_any_path() {
    let stream = b"{\"version\": 1, \"primaryKey\": \"id\"}";
    let folder = Folder::with(&[("in.csv", FILE), ("old.csv", FILE), ("s.json", stream)]);
    for outputs in ["--ready in.csv", "--problems ./in.csv", "--html s.json", "--ready old.csv"] {
        folder.run(&format!("check in.csv --stream s.json --earlier old.csv {outputs}")).expect(2, "is an input");
    }
    folder.run("check in.csv --ready out.csv --problems ./out.csv").expect(2, "is another output");
    #[cfg(unix)]
    folder.shell("ln -s in.csv link.csv && \"$0\" check in.csv --ready link.csv").expect(2, "is an input");
    #[cfg(unix)]
    folder.shell("\"$0\" check - --ready in.csv < in.csv").expect(2, "is an input");
    assert_eq!(["in.csv", "old.csv", "s.json"].map(|name| folder.read(name).into_bytes()), [FILE, FILE, stream]);
}

#[test]
fn a_failure_leaves_nothing_half_written() {
    let folder = Folder::with(&[("in.csv", FILE), ("latin.csv", b"id,v\n1,\xa3\n"), ("ok.csv", b"kept")]);
    folder.run("check latin.csv --ready ok.csv").expect(2, "not UTF-8");
    folder.run("check in.csv --ready ok.csv --problems nowhere/bad.csv").expect(2, "could not be written");
    assert_eq!(
        (folder.read("ok.csv"), folder.names()),
        ("kept".into(), ["in.csv", "latin.csv", "ok.csv"].map(String::from).to_vec())
    );
}

#[test]
fn a_corrected_problem_file_joins_its_ready_file_whatever_the_sources_encoding() {
    let folder = Folder::with(&[("in.csv", b"id,v\n1,Zo\xeb\n,Andr\xe9\n")]);
    folder.run("check in.csv --encoding windows-1252 --ready ok.csv --problems bad.csv").expect(1, "");
    std::fs::write(folder.path("bad.csv"), folder.read("bad.csv").replace("\n,", "\n2,")).unwrap();
    folder.run("check ok.csv bad.csv --encoding windows-1252 --ready all.csv").expect(0, "2 rows: all load");
    assert_eq!(folder.read("all.csv"), "id,v\n1,Zoë\n2,André\n");
}

/// A check that is allowed its one problem row, so that it exits 0.
#[cfg(unix)]
const CHECK: &str = "\"$0\" check in.csv --key id --max-problems 1";

#[cfg(unix)]
#[test]
fn links_are_followed_and_modes_are_kept() {
    let folder = Folder::with(&[("in.csv", FILE), ("old.csv", b"yesterday")]);
    let links = "mkdir d && ln -s ../old.csv d/a && ln -s d/a ok.csv && ln -s d/new.csv bad.csv && chmod 664 old.csv";
    folder.shell(&format!("{links} && umask 077 && {CHECK} --ready ok.csv --problems bad.csv")).expect(0, "");
    assert!(folder.path("ok.csv").is_symlink() && folder.path("bad.csv").is_symlink());
    assert_eq!(folder.read("old.csv"), "id,v\n1,a\n");
    let mode = |name| std::os::unix::fs::MetadataExt::mode(&folder.path(name).metadata().unwrap()) & 0o777;
    assert_eq!([mode("old.csv"), mode("d/new.csv")], [0o664, 0o600]);

    folder
        .shell(&format!("ln -s later.csv link && {CHECK} --ready link --problems later.csv"))
        .expect(2, "another output");
    folder.shell(&format!("ln -s loop loop && {CHECK} --ready loop")).expect(2, "loop: too many levels");
    folder.shell(&format!("{CHECK} --ready d")).expect(2, "d is a folder");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_directly() {
    let folder = Folder::with(&[("in.csv", FILE)]);
    folder
        .shell(&format!("mkfifo pipe; cat pipe > got.csv & {CHECK} --ready pipe && wait && test -p pipe"))
        .expect(0, "");
    assert_eq!(folder.read("got.csv"), "id,v\n1,a\n");
}

#[test]
fn a_download_to_standard_output_sends_the_report_to_standard_error() {
    let folder = Folder::with(&[("in.csv", FILE)]);
    let ran = folder.run("check in.csv --key id --ready -");
    assert_eq!((ran.exit, &ran.out[..], folder.names().len()), (1, "id,v\n1,a\n", 1));
    assert!(ran.err.contains("null-key"), "{}", ran.err);
    folder.run("check in.csv --key id --ready - --problems -").expect(2, "another output");
    #[cfg(unix)]
    {
        folder.shell(&format!("echo first > log && {CHECK} --ready log >> log")).expect(0, "null-key");
        assert_eq!(folder.read("log"), "first\nid,v\n1,a\n");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let folder = Folder::with(&[("in.csv", FILE), ("ok.csv", b"kept")]);
        folder.shell("mkfifo unread").expect(0, "");
        // Opening a pipe that nobody reads holds the command while the ready file is still temporary.
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rowcall"));
        command.args("check in.csv --key id --ready ok.csv --problems unread".split(' '));
        let mut child = command.current_dir(folder.path("")).spawn().unwrap();
        while folder.names().len() == 3 {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        folder.shell(&format!("kill -{name} {}", child.id())).expect(0, "");
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!((folder.names().join(" "), folder.read("ok.csv")), ("in.csv ok.csv unread".into(), "kept".into()));
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_names_its_path() {
    let rows: String = (0..20_000).map(|id| format!("{id},a\n")).collect();
    let folder = Folder::with(&[("in.csv", format!("id,v\n{rows}").as_bytes())]);
    folder.shell(&format!("trap '' XFSZ; ulimit -f 1; {CHECK} --ready ok.csv")).expect(2, "ok.csv: File too large");
    assert_eq!(folder.names(), ["in.csv"]);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    const HEADER: &str = "a\u{9b}2J\u{7f}\u{202e}\u{1b}é";
    let folder = Folder::with(&[("in.csv", format!("id,{HEADER}\n1,{HEADER}\n2,x\n,{HEADER}\n").as_bytes())]);
    let stream = folder.run("infer in.csv --key id");
    assert_eq!(stream.json()["fields"][1]["name"], HEADER);
    std::fs::write(folder.path("s.json"), &stream.out).unwrap();
    for command in [
        "infer in.csv --key id",
        "check in.csv --key id --format json",
        "profile in.csv --format json",
        "export --stream s.json sheet",
        "export --stream s.json template",
    ] {
        let ran = folder.run(command);
        let said = ran.out + &ran.err;
        assert!(
            said.contains("2J") && !said.contains(['\u{9b}', '\u{7f}', '\u{202e}', '\u{1b}']),
            "{command}: {said:?}"
        );
    }
    folder.run("export --stream s.json template").expect(2, "control character");
}

#[test]
fn a_template_keeps_harmless_invisible_characters() {
    let folder = Folder::with(&[("s.json", br#"{"version": 1, "primaryKey": "\u05d0\u200f\nb"}"#)]);
    assert_eq!(folder.run("export --stream s.json template").out, "\u{feff}\"\u{5d0}\u{200f}\nb\"\r\n");
}

#[test]
fn the_findings_list_is_a_workbook_by_its_name() {
    let folder = Folder::with(&[("in.csv", FILE)]);
    folder.run("check in.csv --key id --findings list.csv").expect(1, "");
    assert!(folder.read("list.csv").contains("\r\nin.csv,3,,id,,"));
    folder.run("check in.csv --key id --findings list.XLSX").expect(1, "");
    assert!(std::fs::read(folder.path("list.XLSX")).unwrap().starts_with(b"PK"));
    folder.run("check in.csv --key id --findings in.csv").expect(2, "is an input");
}

#[test]
fn a_refused_download_leaves_standard_output_empty() {
    let ran = Folder::with(&[("in.csv", b"id,v\n,1\n")]).run("check in.csv --key id --ready -");
    assert_eq!((ran.exit, ran.out.as_str()), (2, ""));
    assert!(ran.err.contains("1 row"), "{}", ran.err);
}
