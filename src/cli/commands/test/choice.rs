//! Asks for a yes or a no, until the teacher quits.

use crate::base::french::fold;
use crate::cli::exit::{Exit, Stop};
use crate::cli::terminal::{self, Keyboard, Typed};

pub enum Choice {
    /// With the numbers of the points that it does not hold for.
    Yes {
        except: Vec<usize>,
    },
    No,
}

pub struct Chooser {
    keyboard: Keyboard,
    /// Whether the teacher has quit, or the answers have run out.
    pub is_over: bool,
}

impl Chooser {
    pub fn new() -> Self {
        Self { keyboard: Keyboard::new(), is_over: false }
    }

    pub fn confirm(&mut self, question: &str) -> Result<bool, Stop> {
        let choice = self.ask(&format!("{question} [o]ui, [n]on, [q]uitter : "), 0)?;
        Ok(matches!(choice, Some(Choice::Yes { .. })))
    }

    /// Asks about a list of so many points. `None` leaves it for later.
    pub fn choose(&mut self, points: usize) -> Result<Option<Choice>, Stop> {
        let exceptions = if points > 1 { " oui sauf ces numéros (« 2 5 »)," } else { "" };
        self.ask(&format!("  [o]ui,{exceptions} [n]on, [p]asser, [q]uitter : "), points)
    }

    fn ask(&mut self, prompt: &str, points: usize) -> Result<Option<Choice>, Stop> {
        while !self.is_over {
            if !self.keyboard.is_terminal {
                terminal::say_line(prompt);
            }
            match self.keyboard.read(prompt) {
                Typed::Line(answer) => match fold(answer.trim()).as_str() {
                    "n" | "non" => return Ok(Some(Choice::No)),
                    "p" | "passer" | "" => break,
                    "q" | "quitter" => self.is_over = true,
                    other if let Some(except) = exceptions(other, points) => {
                        return Ok(Some(Choice::Yes { except }));
                    }
                    _ => {}
                },
                Typed::Interrupted => return Err(Stop::Quietly(Exit::Interrupted)),
                Typed::End | Typed::TooLong => self.is_over = true,
            }
        }
        Ok(None)
    }
}

/// The numbers in `oui`, `2 5` or `oui sauf 2 et 5`. `None` for any other answer.
fn exceptions(answer: &str, points: usize) -> Option<Vec<usize>> {
    let words = answer
        .split([' ', ','])
        .filter(|it| !matches!(*it, "" | "o" | "oui" | "y" | "sauf" | "et"));
    let numbers = words.map(|word| word.parse().ok().filter(|it| (1..=points).contains(it)));
    numbers
        .collect::<Option<Vec<_>>>()
        .filter(|it| !it.is_empty() || matches!(answer, "o" | "oui" | "y"))
}
