//! Decodes, parses and runs arbitrary bytes. `docs/architecture.md` has the command.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let report = algo::run(
        bytes,
        &algo::Options::default().budget(300).input(["3", "[1, 2]", "oui", "2,5 4"]),
    );
    let has_error = report.diagnostics.iter().any(|problem| problem.severity == "error");
    assert_eq!(has_error, report.status != algo::Status::Ok);
});
