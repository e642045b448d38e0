//! Finds a `réponse` in what a program printed, however that is worded.
//!
//! A reading is right or wrong only where that is certain. Three things make it so: the texts in
//! the program tell its wording from its results, its other cases tell what each place of its
//! output holds, and the names of an answer tell which value is which. The rest is a [`Doubt`].

mod author;
mod expected;
mod forms;
mod habits;
mod labels;
mod lists;
mod numbers;
mod output;
mod phrase;
mod proposal;
mod said;
#[cfg(test)]
mod tests;
mod texts;
pub mod tokens;
mod words;

use std::collections::HashSet;

pub use self::expected::Answer;
use self::expected::{Part, Wanted};
use self::habits::Habits;
use self::output::Output;
use self::phrase::is_yes_or_no;
pub use self::proposal::proposal;
pub use self::said::{Said, Wording};
use self::tokens::{agree, has_digit, numbers_in, words_in};
use crate::base::french::{printable, quote, shorten};
use crate::base::limits;
use crate::teach::doubt::Doubt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    Right,
    /// It is right if the teacher accepts each of these. There is at least one.
    Doubtful(Vec<Doubt>),
    /// The reason follows « mais ».
    Wrong(String),
}

impl Reading {
    /// The reading of two things that must both be right.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (wrong @ Self::Wrong(_), _) | (_, wrong @ Self::Wrong(_)) => wrong,
            (Self::Doubtful(mut doubts), Self::Doubtful(mut others)) => {
                others.retain(|other| doubts.iter().all(|doubt| doubt.key() != other.key()));
                doubts.append(&mut others);
                Self::Doubtful(doubts)
            }
            (Self::Right, reading) | (reading, Self::Right) => reading,
        }
    }

    /// Why it is not right, to follow « mais ».
    pub fn reason(self) -> Option<String> {
        match self {
            Self::Right => None,
            Self::Doubtful(doubts) => doubts.into_iter().next().map(|doubt| doubt.reason),
            Self::Wrong(reason) => Some(reason),
        }
    }
}

impl From<Doubt> for Reading {
    fn from(doubt: Doubt) -> Self {
        Self::Doubtful(vec![doubt])
    }
}

/// Reads one program's answers to all its cases, as each case tells how to read the others.
pub struct Reader<'r> {
    wording: &'r Wording,
    /// The parts of every answer.
    known: Vec<Part>,
    habits: Habits,
    /// The words of the lines that it prints whatever the answer.
    usual_lines: HashSet<Vec<String>>,
    /// The words of the lines by which it answers where no number is wanted, as in « Pas de gel ».
    verdict_lines: HashSet<Vec<String>>,
    /// Whether it shows a text of its input that is not the answer.
    echoes_texts: bool,
    /// Whether the program and the answers have one author, whose way of answering is right.
    is_trusting: bool,
}

impl<'r> Reader<'r> {
    /// `cases` are the answers that are expected, each with what was said in its case.
    pub fn new<'c>(
        wording: &'r Wording,
        cases: impl IntoIterator<Item = (&'c Answer, &'c Said)>,
    ) -> Self {
        let cases = Vec::from_iter(cases.into_iter().take(limits::ANSWER_CASES));
        let lines = |said: &Said| {
            HashSet::from_iter(said.earlier.iter().chain(&said.lines).map(|it| said.words_of(it)))
        };
        let varies = cases.iter().any(|case| case.0.text != cases[0].0.text);
        let everywhere = cases.iter().map(|case| lines(case.1)).reduce(|a, b| &a & &b);
        let echoes = |(answer, said): &(&Answer, &Said)| texts::shows_input(&answer.text, said);
        let mut reader = Self {
            wording,
            known: Vec::new(),
            habits: Habits::learn(wording, &cases),
            usual_lines: everywhere.filter(|_| varies).unwrap_or_default(),
            echoes_texts: cases.iter().any(echoes),
            verdict_lines: HashSet::new(),
            is_trusting: false,
        };
        let in_words =
            cases.iter().filter(|case| case.0.parts().iter().all(|it| it.numbers().is_empty()));
        let verdicts = in_words.flat_map(|(_, said)| {
            let mut lines = Vec::from_iter(reader.news(said).iter().map(|it| said.words_of(it)));
            // Where it only says what it always does, that ends on its verdict.
            let is_usual = lines.iter().all(|line| reader.usual_lines.contains(line));
            lines.split_off(if is_usual { lines.len().saturating_sub(1) } else { 0 })
        });
        reader.verdict_lines = verdicts.collect();
        reader.knowing(cases.iter().map(|case| case.0))
    }

    /// Takes note of more answers, which a program may give in the place of the right one.
    pub fn knowing<'a>(mut self, answers: impl Iterator<Item = &'a Answer>) -> Self {
        for part in answers.take(limits::ANSWER_CASES).flat_map(Answer::parts) {
            if !self.known.iter().any(|it| (&it.name, &it.text) == (&part.name, &part.text)) {
                self.known.push(part);
            }
        }
        self
    }

    pub fn read(&self, answer: &Answer, said: &Said) -> Reading {
        // A program may answer as it reads, between its prompts.
        let is_prompt = |line: &&String| {
            self.usual_lines.contains(&said.words_of(line)) && !has_digit(line)
                || line.ends_with(['?', ':'])
        };
        let early = Vec::from_iter(said.earlier.iter().filter(|line| !is_prompt(line)).cloned());
        if early.is_empty() || self.is_trusting {
            return self.read_lines(answer, said);
        }
        let shape = |line: &String| has_digit(line).then(|| numbers_in(line, true).0);
        let shapes = HashSet::<_>::from_iter(said.lines.iter().filter_map(shape));
        let goes_on = early.iter().filter_map(shape).any(|shape| shapes.contains(&shape));
        let reading = self.read_lines(answer, said);
        if !goes_on && !matches!(reading, Reading::Wrong(_)) {
            return reading;
        }
        let whole = Said { lines: [early, said.lines.clone()].concat(), ..said.clone() };
        match (reading, self.read_lines(answer, &whole)) {
            (Reading::Wrong(reason), Reading::Wrong(of_whole)) => {
                Reading::Wrong(if goes_on { of_whole } else { reason })
            }
            (Reading::Wrong(_), found) => {
                let shown = excerpt(whole.lines.iter().map(String::as_str));
                let reason = format!("il répond avant d'avoir tout lu : {shown}");
                found.and(Doubt::about("la réponse, affichée au fil de la lecture", reason).into())
            }
            (_, found) => found,
        }
    }

    fn read_lines(&self, answer: &Answer, said: &Said) -> Reading {
        if said.lines.is_empty() {
            let when = if said.input.is_empty() { "" } else { " après la lecture de l'entrée" };
            return Reading::Wrong(format!("rien n'est affiché{when}"));
        }
        let parts = self.parts(answer);
        let output = self.output(&parts, said);
        let case = Case { reader: self, answer, parts: &parts, said, output: &output };
        let others = parts.iter().filter(|part| part.number().is_none());
        let reading = others.fold(numbers::read(&case), |it, part| it.and(case.read_apart(part)));
        let answers_in_numbers = !self.is_trusting
            && parts.iter().all(|it| !it.numbers().is_empty())
            && output.results().next().is_some();
        if !answers_in_numbers {
            return reading;
        }
        let is_verdict = |(at, line): &(usize, &String)| {
            !output.has_result_on(*at) && self.verdict_lines.contains(&said.words_of(line))
        };
        let Some((_, line)) = said.lines.iter().enumerate().find(is_verdict) else {
            return reading;
        };
        let shown = excerpt(said.lines.iter().map(String::as_str));
        let (wording, reason) =
            (said.gist(line).join(" "), format!("il dit aussi {}", quoted(line)));
        let doubt = Doubt::of_numbers(&wording, "une ligne en plus de la réponse", reason);
        reading.and(doubt.shown_as(shown, quoted(&answer.text)).into())
    }

    /// The lines of an output, less those that the program prints whatever the answer, if that
    /// leaves any.
    fn news<'s>(&self, said: &'s Said) -> Vec<&'s str> {
        let mut lines = Vec::from_iter(said.lines.iter().map(String::as_str));
        let is_news = |line: &&str| !self.usual_lines.contains(&said.words_of(line));
        if lines.iter().any(is_news) {
            lines.retain(is_news);
        }
        lines
    }

    /// Whether a part is never a number, in any case.
    fn knows_only_words(&self, part: &Part) -> bool {
        let is_number = |it: &Part| it.name == part.name && !it.numbers().is_empty();
        !self.known.iter().any(is_number)
    }

    /// Where some answers are lists, a lone number is a list too.
    fn parts(&self, answer: &Answer) -> Vec<Part> {
        let mut parts = answer.parts();
        for part in &mut parts {
            let is_list = |it: &Part| matches!(it.wanted, Wanted::List(_)) && it.name == part.name;
            if let Some(number) = part.number().filter(|_| self.known.iter().any(is_list)) {
                part.wanted = Wanted::List(vec![number.clone()]);
            }
        }
        parts
    }

    fn output<'s>(&self, parts: &[Part], said: &'s Said) -> Output<'s> {
        let mut output = Output::new(self.wording, parts, said);
        self.habits.set_aside(&mut output);
        output
    }
}

/// One answer, and the output in which it is looked for.
#[derive(Clone, Copy)]
struct Case<'c> {
    reader: &'c Reader<'c>,
    answer: &'c Answer,
    parts: &'c [Part],
    said: &'c Said,
    output: &'c Output<'c>,
}

impl Case<'_> {
    /// Reads a part that is no single number. Beside another of its sort, it needs its name.
    fn read_apart(&self, part: &Part) -> Reading {
        let is_alike = |it: &&Part| it.wanted.is_like(&part.wanted);
        let whole = self.read(part);
        if self.parts.iter().filter(is_alike).count() == 1 {
            return whole;
        }
        let section = labels::section(self.parts, part, self.said);
        let output = self.reader.output(self.parts, &section);
        let in_section = Case { said: &section, output: &output, ..*self };
        match whole {
            _ if !section.lines.is_empty() && in_section.read(part) == Reading::Right => {
                Reading::Right
            }
            Reading::Right if !self.reader.is_trusting => self.in_other_words(part).into(),
            // Without its name, one part's answer may be taken for another's.
            Reading::Wrong(_) if section.lines.is_empty() && self.is_choice(part) => {
                self.in_other_words(part).into()
            }
            whole => whole,
        }
    }

    fn read(&self, part: &Part) -> Reading {
        match &part.wanted {
            Wanted::Number(_) | Wanted::List(_) => lists::read(self, part.numbers()),
            Wanted::Words(words) if self.is_choice(part) => words::read(self, part, words),
            Wanted::Words(words) => texts::read(self, part, words),
        }
    }

    /// Whether a part is words that the model picks among its texts.
    fn is_choice(&self, part: &Part) -> bool {
        let is_computed = |word| self.answer.computed.contains(word);
        matches!(&part.wanted, Wanted::Words(words) if !words.iter().any(is_computed))
    }

    /// Asks whether what the program says, less what it always says, means that part.
    fn in_other_words(&self, part: &Part) -> Doubt {
        let Self { said, reader, .. } = self;
        // A « oui » only has a sense with the question that it answers.
        let known = reader.known.iter().filter_map(|it| {
            if let Wanted::Words(words) = &it.wanted { words.last() } else { None }
        });
        let known = Vec::from_iter(known.filter(|word| !is_yes_or_no(word)));
        let names_one =
            |line: &&str| words_in(line).iter().any(|word| known.iter().any(|it| agree(it, word)));
        let question =
            said.earlier.iter().map(String::as_str).rfind(|it| it.contains('?') && names_one(it));
        let news = HashSet::<_>::from_iter(reader.news(said));
        let told =
            said.lines.iter().map(String::as_str).filter(|it| news.contains(it) || names_one(it));
        let mut lines = Vec::from_iter(question.into_iter().chain(told));
        lines.dedup_by_key(|line| said.gist(line));
        let gist = Vec::from_iter(lines.iter().map(|line| said.gist(line).join(" "))).join(" / ");
        let shown = excerpt(lines.into_iter());
        let reason = format!("il le dit peut-être autrement : {shown}");
        // The wording of one part says nothing of the others.
        let wording = Answer::joined([(part.given_name().join(" "), gist)]);
        let meaning = format!("« {} »", tokens::plain(&part.text));
        Doubt::of_words(&wording, &meaning, reason).shown_as(shown, quoted(&part.whole()))
    }
}

fn quoted(line: &str) -> String {
    quote(&printable(line))
}

/// The last few of some lines, in one quotation.
fn excerpt<'l>(lines: impl DoubleEndedIterator<Item = &'l str>) -> String {
    const WIDTH: usize = 150;
    let (mut last, mut width) = (Vec::new(), 0);
    for line in lines.rev() {
        let line = shorten(line, WIDTH / 2 + 20);
        width += line.chars().count() + " ⏎ ".chars().count();
        last.insert(0, if width > WIDTH { "…".into() } else { line });
        if width > WIDTH {
            break;
        }
    }
    format!("« {} »", printable(&last.join(" ⏎ ")))
}

fn shows<'l>(lines: impl DoubleEndedIterator<Item = &'l str>) -> Reading {
    Reading::Wrong(format!("il affiche {}", excerpt(lines)))
}
