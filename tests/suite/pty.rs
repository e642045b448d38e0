//! Runs `algo` in a pseudo-terminal, and keeps what its screen would show.

use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rexpect::session::{PtySession, spawn_command};

use crate::support::{BINARY, Folder};

pub const CTRL_C: &str = "\x03";
pub const CTRL_D: &str = "\x04";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const HOME: &str = "\x1b[H";
pub const BACKSPACE: &str = "\x7f";
/// The editor writes it each time that it starts to read.
const READY: &str = "\x1b[?2004h";

pub struct Terminal {
    session: PtySession,
    emulator: vt100::Parser,
    /// What was written after the last text that was waited for.
    unread: Vec<u8>,
}

pub fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

impl Terminal {
    pub fn open(folder: &Folder, arguments: &[&str]) -> Self {
        Self::sized(folder, arguments, (80, 40), "xterm")
    }

    pub fn sized(folder: &Folder, arguments: &[&str], size: (u16, u16), kind: &str) -> Self {
        let (columns, rows) = size;
        let mut command = Command::new("sh");
        let script = format!("stty cols {columns} rows {rows} && exec \"$@\"");
        command.args(["-c", &script, "sh", BINARY]).args(arguments).current_dir(folder.path(""));
        command.envs([("TERM", kind), ("NO_COLOR", "1")]).env("HOME", folder.path(""));
        command.env("ALGO_HISTORY", folder.path("historique"));
        let session = spawn_command(command, Some(60_000)).unwrap();
        let [rows, columns] = [rows, columns].map(|count| count.try_into().unwrap());
        Self { session, emulator: vt100::Parser::new(rows, columns, 0), unread: Vec::new() }
    }

    #[track_caller]
    fn wait(&mut self, what: &str, mut is_there: impl FnMut(&mut Self) -> bool) -> &mut Self {
        // Only so that a hang fails rather than blocks.
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_there(self) {
            assert!(Instant::now() < deadline, "{what:?} is not in:\n{}", self.screen());
            sleep(Duration::from_millis(5));
            // rexpect reads each byte as one character.
            let bytes = Vec::from_iter(std::iter::from_fn(|| Some(self.session.try_read()? as u8)));
            self.emulator.process(&bytes);
            self.unread.extend(bytes);
        }
        self
    }

    /// Waits for a text to be written, even if it is then erased.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.wait(text, |terminal| {
            let found = terminal.unread.windows(text.len()).position(|it| it == text.as_bytes());
            found.map(|at| terminal.unread.drain(..at + text.len())).is_some()
        })
    }

    /// Waits for the screen to end with these rows.
    #[track_caller]
    pub fn ends_with(&mut self, rows: &str) -> &mut Self {
        self.wait(rows, |terminal| terminal.screen().ends_with(rows))
    }

    /// A row that the terminal had to break shows as two, the first ending in `↩`.
    pub fn screen(&self) -> String {
        let screen = self.emulator.screen();
        let row = |(row, text): (u16, String)| {
            format!("{}{}\n", text.trim_end(), if screen.row_wrapped(row) { "↩" } else { "" })
        };
        String::from_iter((0..).zip(screen.rows(0, screen.size().1.get())).map(row)).trim().into()
    }

    /// All at once, as a terminal pastes when it does not say so.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.session.send(keys).unwrap();
        self.session.flush().unwrap();
        self
    }

    /// The last keys come at a human pace.
    pub fn types(&mut self, keys: &str) -> &mut Self {
        let slow = keys.char_indices().nth_back(2).map_or(0, |(at, _)| at);
        self.press(&keys[..slow]);
        for key in keys[slow..].chars() {
            sleep(Duration::from_millis(40));
            self.press(key.encode_utf8(&mut [0; 4]));
        }
        self
    }

    /// Waits for the editor to start reading with this prompt, then presses the keys.
    #[track_caller]
    pub fn at(&mut self, prompt: &str, keys: &str) -> &mut Self {
        self.shows(READY);
        if prompt.is_empty() { self } else { self.shows(prompt) }.press(keys)
    }

    /// Waits for the editor to start reading, and gives the screen as it then is.
    #[track_caller]
    pub fn settled(&mut self) -> String {
        self.shows(READY).screen()
    }

    pub fn exit_code(&mut self) -> i32 {
        let rest = self.session.exp_eof().unwrap();
        self.emulator.process(&Vec::from_iter(rest.chars().map(|byte| byte as u8)));
        match self.session.process().wait().unwrap() {
            rexpect::process::WaitStatus::Exited(_, code) => code,
            other => panic!("{other:?}"),
        }
    }
}
