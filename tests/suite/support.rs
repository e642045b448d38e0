//! Runs the `algo` binary in a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::Duration;

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_algo");

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files under a folder of the project that have this extension, in order.
pub fn files_under(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(project(folder)).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let found: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
    assert!(!found.is_empty(), "no .{extension} under {folder}");
    found
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that holds `essai.algo`.
    pub fn with(program: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write("essai.algo", program);
        folder
    }

    /// A folder that holds these figures of the course, without their snapshots.
    pub fn with_figures(figures: &[&str]) -> Self {
        let folder = Self::new();
        for figure in figures {
            let name = Path::new(figure).file_name().unwrap().to_str().unwrap();
            folder.write(
                &format!("{name}.algo"),
                fs::read(project(&format!("programs/{figure}.algo"))).unwrap(),
            );
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} does not hold {old:?}");
        self.write(name, text.replace(old, new));
    }

    /// The arguments stand apart by spaces.
    pub fn algo(&self, arguments: &str) -> Ran {
        self.piped(arguments, "")
    }

    pub fn piped(&self, arguments: &str, stdin: &str) -> Ran {
        self.exactly(&arguments.split_whitespace().collect::<Vec<_>>(), stdin)
    }

    pub fn exactly(&self, arguments: &[&str], stdin: &str) -> Ran {
        self.finish(assert_cmd::Command::new(BINARY).args(arguments).write_stdin(stdin))
    }

    /// Runs shell lines with `algo` on the path.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        self.finish(
            assert_cmd::Command::new("sh").args(["-c", script]).env("PATH", path).write_stdin(""),
        )
    }

    fn finish(&self, command: &mut assert_cmd::Command) -> Ran {
        // Only so that a hang fails rather than blocks.
        let Output { status, stdout, stderr } =
            command.current_dir(self.0.path()).timeout(Duration::from_secs(300)).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran {
            code: status.code().unwrap_or_else(|| panic!("killed: {status}\n{stderr}")),
            stdout,
            stderr,
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    /// Asserts that either stream holds the text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "{text:?} is not in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn prints(self, stdout: &str) -> Self {
        assert_eq!(self.stdout, stdout, "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
