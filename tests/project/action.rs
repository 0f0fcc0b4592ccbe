//! The GitHub Action's scripts, run as a runner runs them, with a folder in place of GitHub's releases.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use sha2::{Digest, Sha256};

use crate::command::Folder;
use crate::support::*;

const CUSTOMERS: &str = "id,city\nC1,Oslo\n";

/// Runs a script of the action in `folder`, and gives its exit status and its log.
fn run(folder: &Folder, script: &str, variables: &[(&str, &str)]) -> (i32, String) {
    let path = folder.0.path();
    let output = Command::new("bash")
        .arg(format!("{}/.github/actions/check/{script}", env!("CARGO_MANIFEST_DIR")))
        .current_dir(path)
        .env("PATH", format!("{}:{}", path.display(), std::env::var("PATH").unwrap()))
        .env("RUNNER_TEMP", path)
        .env("GITHUB_STEP_SUMMARY", path.join("summary"))
        .env("GITHUB_OUTPUT", path.join("output"))
        .envs([("ROWCALL", env!("CARGO_BIN_EXE_rowcall")), ("PROJECT", "p.json"), ("LOG_VALUES", "false")])
        .envs([("DATA", ""), ("HTML", ""), ("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64")])
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn shop_folder(orders: &str) -> Folder {
    let project = shop(json!({}), json!({ "fields": [{ "name": "total", "type": "number" }] })).to_json();
    Folder::with(&[("p.json", &project), ("customers.csv", CUSTOMERS), ("orders.csv", orders)])
}

#[test]
fn the_summary_has_the_verdict_and_the_step_ends_as_the_check_did() {
    let folder = shop_folder("id,customer,total\nO1,C1,5\n");
    assert_eq!(run(&folder, "check.sh", &[]).0, 0);
    assert_says(folder.read("summary"), &["Every row of 2 streams loads, and 1 link holds", "1 row matches"]);

    folder.write("p.json", "{");
    let (status, log) = run(&folder, "check.sh", &[]);
    assert_eq!(status, 2);
    assert_says(log, &["p.json"]);
    assert_says(folder.read("summary"), &["1 link holds", "could not check the project"]);
}

#[test]
fn no_cell_reaches_the_summary_and_none_the_log_unless_that_is_asked_for() {
    let folder = shop_folder("id,customer,total\nO1,C1,secret\nO2,secret-C1,5\nO3,C1 secret,5\n");
    let (status, log) = run(&folder, "check.sh", &[]);
    assert_eq!(status, 1);
    assert_says(&log, &["Not ready"]);
    assert_says(
        folder.read("summary"),
        &["Not ready", "Fails", "total: ", "(1 row)", "Orders.customer → Customers.id"],
    );
    assert!(!(log + &folder.read("summary")).contains("secret"), "{}", folder.read("summary"));
    assert_says(run(&folder, "check.sh", &[("LOG_VALUES", "true")]).1, &["secret"]);

    // Without a header, the first record stands where the names of columns would.
    folder.write("customers.csv", "secret-C1,secret city\nC2,Rome\n");
    let (status, log) = run(&folder, "check.sh", &[]);
    assert_eq!(status, 2);
    assert_says(&log, &["log-values"]);
    assert!(!(log + &folder.read("summary")).contains("secret"), "{}", folder.read("summary"));
    assert_says(run(&folder, "check.sh", &[("LOG_VALUES", "true")]).1, &["secret"]);
}

#[test]
fn names_and_paths_stay_text() {
    let (name, data, file) = ("<b>*R&D*</b> `x`", "-a folder $HOME", "-p;\"1\" *.json");
    let stream = json!({ "files": ["c.csv"], "stream": { "version": 1, "name": name, "primaryKey": "id" } });
    let project = project_file(json!({ "name": name, "streams": [stream] })).to_string();
    let folder = Folder::with(&[(file, &project), (&format!("{data}/c.csv"), CUSTOMERS)]);
    let variables = [("PROJECT", file), ("DATA", data), ("HTML", "the report.html"), ("LOG_VALUES", "true")];
    let (status, log) = run(&folder, "check.sh", &variables);
    assert_eq!(status, 0, "{log}");
    assert_says(folder.read("the report.html"), &["Every row"]);

    let summary = folder.read("summary");
    assert_says(&summary, &["<code>&#60;b&#62;*R&#38;D*&#60;/b&#62; `x`</code>"]);
    assert!(summary.starts_with("<h2>") && !summary.contains("\n\n") && !summary.contains("<b>"), "{summary}");
    let token = log.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
    assert_eq!(log.lines().last().unwrap(), format!("::{token}::"));
}

#[test]
fn a_download_is_used_only_if_it_matches_its_checksum() {
    let gh = "#!/bin/sh\necho \"$@\" > \"$RUNNER_TEMP/asked\"\ncp \"$RUNNER_TEMP\"/release/* .\n";
    let folder = Folder::with(&[("gh", gh), ("rowcall", "the command"), ("release/SHA256SUMS", "")]);
    let path = folder.0.path();
    std::fs::set_permissions(path.join("gh"), PermissionsExt::from_mode(0o755)).unwrap();
    let archive = "release/rowcall-linux-x64.tar.gz";
    assert!(Command::new("tar").args(["-czf", archive, "rowcall"]).current_dir(path).status().unwrap().success());
    let install = |digest: &[u8]| {
        let digest: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        folder.write("release/SHA256SUMS", format!("{digest}  rowcall-linux-x64.tar.gz\n"));
        run(&folder, "install.sh", &[("REPOSITORY", "owner/name"), ("VERSION", "v1.2.3")])
    };

    let (status, log) = install(&Sha256::digest("another archive"));
    assert_eq!((status, path.join("output").exists()), (2, false));
    assert_says(log, &["does not match its checksum"]);

    assert_eq!(install(&Sha256::digest(std::fs::read(path.join(archive)).unwrap())).0, 0);
    assert_says(folder.read("asked"), &["--repo owner/name", "-- v1.2.3"]);
    assert_eq!(folder.read(folder.read("output").trim().strip_prefix("rowcall=").unwrap()), "the command");
}
