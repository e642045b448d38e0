//! Generates a parser from each grammar of this folder.

#[allow(clippy::disallowed_macros, reason = "a build script talks to cargo on standard output")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The binary holds the course's programs, and `include_dir!` does not notice when they change.
    println!("cargo::rerun-if-changed=programs");
    lalrpop::Configuration::new().set_in_dir("grammar").emit_rerun_directives(true).process()
}
