//! Standard output for a command that verifies or writes.
//!
//! Its work and its exit code must not depend on whether anyone reads its report to the end.

use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

/// Never fails: after an error, it drops what it is given.
pub struct InfallibleOutput {
    out: BufWriter<StdoutLock<'static>>,
    result: io::Result<()>,
}

impl InfallibleOutput {
    pub fn stdout() -> Self {
        Self { out: super::stdout(), result: Ok(()) }
    }

    /// Gives the first error, unless it only means that the reader has gone.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        self.result.or_else(
            |error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
        )
    }
}

impl Write for InfallibleOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.result.is_ok() {
            self.result = self.out.write_all(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.result.is_ok() {
            self.result = self.out.flush();
        }
        Ok(())
    }
}
