//! What a Windows console and a Unix terminal do differently.

#[cfg(unix)]
pub use self::unix::*;
#[cfg(windows)]
pub use self::windows::*;

#[cfg(unix)]
mod unix {
    use nix::sys::termios::{self, SetArg, SpecialCharacterIndices as Special};

    pub fn has_console() -> bool {
        true
    }

    pub fn has_own_window() -> bool {
        false
    }

    /// The editor hides the keys that it has read ahead. So this says no, but makes it give up
    /// after a tenth of a second of silence. The editor restores the terminal when it returns.
    pub fn keys_have_stopped() -> bool {
        let stdin = std::io::stdin();
        let Ok(mut mode) = termios::tcgetattr(&stdin) else { return true };
        if mode.control_chars[Special::VMIN as usize] == 0 {
            return false;
        }
        mode.control_chars[Special::VMIN as usize] = 0;
        mode.control_chars[Special::VTIME as usize] = 1;
        termios::tcsetattr(&stdin, SetArg::TCSANOW, &mode).is_err()
    }
}

#[cfg(windows)]
mod windows {
    use std::time::Duration;

    use crossterm_winapi::{Console, ConsoleMode, Handle, ScreenBuffer};

    /// Git Bash's terminal is a pair of pipes, which no editor can drive.
    pub fn has_console() -> bool {
        Handle::input_handle().and_then(|input| ConsoleMode::from(input).mode()).is_ok()
    }

    /// Whether the console opened with this process, and so closes with it. A shell would have
    /// moved the cursor. To be asked before anything is printed.
    pub fn has_own_window() -> bool {
        let screen = Handle::output_handle().and_then(|output| ScreenBuffer::from(output).info());
        let cursor = screen.map(|screen| screen.cursor_pos());
        has_console() && cursor.is_ok_and(|cursor| (cursor.x, cursor.y) == (0, 0))
    }

    /// Waits a moment for another key.
    pub fn keys_have_stopped() -> bool {
        let Ok(console) = Handle::input_handle().map(Console::from) else { return true };
        // One event is the release of the last key.
        let has_more = || console.number_of_console_input_events().is_ok_and(|events| events > 1);
        !(0..10).any(|_| {
            has_more() || {
                std::thread::sleep(Duration::from_millis(5));
                false
            }
        })
    }
}
