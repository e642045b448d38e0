//! What seems to be the answer in a solution's output. Its teacher sees it, and may change it.

use super::output::{Output, Printed};
use super::said::{Said, Wording};

/// `None` for a drawing or a text of several lines, of which no part is the answer.
pub fn proposal(wording: &Wording, said: &Said) -> Option<String> {
    let output = Output::new(wording, &[], said);
    let ends_its_line =
        |it: &Printed| !said.lines[it.line][it.number.range.end..].contains(char::is_alphanumeric);
    let is_result = |series: &&[Printed]| match series {
        [only] => {
            !only.is_written && !only.is_operand && (only.input_ranks == 0 || ends_its_line(only))
        }
        _ => !series[0].is_written && !series[0].is_in_input,
    };
    let series = output.numbers.chunk_by(|a, b| a.series == b.series).filter(is_result);
    let numbers = Vec::from_iter(series.flatten().map(|it| output.written(it)));
    if !numbers.is_empty() {
        return Some(numbers.join(" "));
    }
    let [line] = &said.lines[..] else { return None };
    // What names the input is not the answer: « 7 n'est pas premier » answers « pas premier ».
    let after = |text: &str| Some(line.rsplit_once(text)?.1.trim()).filter(|it| !it.is_empty());
    let rest = [":", "=", "est "].into_iter().find_map(after).unwrap_or(line);
    Some(rest.trim_end_matches([' ', '.', '!']).into())
}
