//! Runs several programs on several inputs: how their cost grows, and where their results differ.

mod column;
mod fit;
mod growth;
mod result;
#[cfg(test)]
mod tests;

use self::column::Column;
pub use self::column::{Cell, Method};
use crate::base::french::{grouped, list, printable, quote, shorten};
use crate::base::limits;
use crate::run::{Runnable, Status};

const BAR_WIDTH: u64 = 10;
const LISTED_DISAGREEMENTS: usize = 10;

pub struct Comparison {
    pub names: Vec<String>,
    pub inputs: Vec<String>,
    /// For each input, a cell for each program.
    pub rows: Vec<Vec<Cell>>,
}

impl Comparison {
    /// `on_input` hears how many inputs are done. The error is in French.
    pub fn run(
        programs: &[Runnable],
        inputs: &[Vec<String>],
        method: &Method,
        mut on_input: impl FnMut(usize),
    ) -> Result<Self, String> {
        let columns = programs.iter().map(|&program| Column::new(program, method));
        let mut columns = columns.collect::<Result<Vec<_>, _>>()?;
        let row = |(done, input): (usize, &Vec<String>)| {
            on_input(done);
            columns.iter_mut().map(|column| column.run(input)).collect()
        };
        Ok(Self {
            names: programs.iter().map(|program| program.figure.name.clone()).collect(),
            inputs: inputs.iter().map(|input| printable(&input.join(" ; "))).collect(),
            rows: inputs.iter().enumerate().map(row).collect(),
        })
    }

    /// The inputs that are numbers, each with the steps of a program, where it finished.
    pub fn points(&self, column: usize) -> Vec<(f64, f64)> {
        let runs = self.inputs.iter().zip(&self.rows).map(|(input, row)| (input, &row[column]));
        let point = |(input, cell): (&String, &Cell)| {
            Some((input.parse::<f64>().ok().filter(|n| n.is_finite())?, cell.steps as f64))
        };
        runs.filter(|(_, cell)| cell.status == Status::Ok).filter_map(point).collect()
    }

    /// All that is said under the table: headings, each with its lines. `option` is how a user asks
    /// for a range.
    pub fn findings(&self, option: &str) -> impl Iterator<Item = (String, Vec<String>)> {
        let listed = [self.cuts(), self.growths(option)].into_iter();
        listed.filter(|(_, lines)| !lines.is_empty()).chain(self.disagreements())
    }

    fn cuts(&self) -> (String, Vec<String>) {
        let first_cut = |(column, name): (usize, &String)| {
            let at = self.rows.iter().position(|row| row[column].is_cut_short)?;
            Some(format!("{name}, à partir de l'entrée {}", shorten(&self.inputs[at], 40)))
        };
        let heading = format!(
            "Après {} budgets épuisés de suite, un programme n'a plus droit qu'à {} pas :",
            limits::COMPARE_EXHAUSTIONS,
            grouped(limits::COMPARE_SMALL_BUDGET)
        );
        (heading, self.names.iter().enumerate().filter_map(first_cut).collect())
    }

    pub fn heading(&self) -> Vec<String> {
        let last = if self.names.len() == 1 { "résultat" } else { "résultats" };
        [&["entrée".into()], &self.names[..], &[last.into()]].concat()
    }

    /// The rows under [`Self::heading`]. The bars share one scale, so that columns can be compared.
    pub fn table(&self) -> impl Iterator<Item = Vec<String>> {
        let steps = self.rows.iter().flat_map(|row| finished(row)).map(|cell| cell.steps);
        let most = steps.max().unwrap_or(0);
        let digits = most.to_string().len();
        self.inputs.iter().zip(&self.rows).map(move |(input, row)| {
            let steps = row.iter().map(|cell| match (cell.status, &cell.stop) {
                (Status::Ok, _) => format!("{:>digits$} {}", cell.steps, bar(cell.steps, most)),
                (Status::Error, Some((code, line))) => format!("✗ erreur ligne {line} ({code})"),
                _ => format!("✗ budget : plus de {} pas", cell.steps),
            });
            let result = match finished(row).next() {
                Some(_) if disagrees(row) => "≠ ils diffèrent".into(),
                Some(cell) if row.len() == 1 => shorten(&cell.result, 60),
                Some(_) if finished(row).count() > 1 => "=".into(),
                _ => String::new(),
            };
            [shorten(input, 40)].into_iter().chain(steps).chain([result]).collect()
        })
    }

    /// A heading, and a sentence for each program.
    fn growths(&self, option: &str) -> (String, Vec<String>) {
        let growth = |(column, name): (usize, &String)| {
            Some(format!("{name} : {}", growth::describe(self.points(column), option)?))
        };
        (
            "Croissance observée sur ces entrées (ce n'est pas une preuve) :".into(),
            self.names.iter().enumerate().filter_map(growth).collect(),
        )
    }

    /// A verdict, and what each program says where they differ.
    fn disagreements(&self) -> Option<(String, Vec<String>)> {
        let compared = self.rows.iter().filter(|row| finished(row).count() > 1).count();
        let differing: Vec<_> =
            self.inputs.iter().zip(&self.rows).filter(|(_, row)| disagrees(row)).collect();
        let verdict = match (differing.len(), compared) {
            _ if self.names.len() == 1 => return None,
            (_, 0) => "Aucun résultat à comparer : pour chaque entrée, un programme au plus \
                       arrive à sa fin."
                .into(),
            (0, _) if self.rows.iter().all(|row| finished(row).count() == row.len()) => {
                "Les résultats sont les mêmes pour toutes ces entrées.".into()
            }
            (0, _) => "Les résultats sont les mêmes partout où ils peuvent être comparés.".into(),
            _ => format!(
                "Les résultats diffèrent pour {} :",
                list(differing.iter().map(|(input, _)| shorten(input, 40)))
            ),
        };
        let details = differing
            .iter()
            .take(LISTED_DISAGREEMENTS)
            .map(|(input, row)| format!("{} : {}", shorten(input, 40), self.answers(row)));
        Some((verdict, details.collect()))
    }

    /// What each program prints on the first line where they are known to part, or else on its
    /// last.
    fn answers(&self, row: &[Cell]) -> String {
        let parting = (0..limits::COMPARE_QUOTABLE_LINES)
            .find(|&at| differs(row, |cell| cell.first_lines.get(at)));
        let answer = |(name, cell): (&String, &Cell)| {
            let (verb, line) = match parting {
                Some(at) => ("affiche", cell.first_lines.get(at)),
                None => ("finit sur", Some(&cell.result).filter(|line| !line.is_empty())),
            };
            line.map_or(format!("{name} n'affiche rien"), |line| {
                format!("{name} {verb} {}", quote(&printable(line)))
            })
        };
        let runs = self.names.iter().zip(row).filter(|(_, cell)| cell.status == Status::Ok);
        let answers = Vec::from_iter(runs.map(answer));
        parting.map_or(String::new(), |at| format!("à la ligne {}, ", at + 1)) + &answers.join(", ")
    }
}

fn finished(row: &[Cell]) -> impl Iterator<Item = &Cell> {
    row.iter().filter(|cell| cell.status == Status::Ok)
}

fn disagrees(row: &[Cell]) -> bool {
    differs(row, |cell| cell.answer)
}

/// Whether the runs that finished differ in some respect.
fn differs<'r, T: PartialEq>(row: &'r [Cell], respect: impl Fn(&'r Cell) -> T) -> bool {
    finished(row)
        .zip(finished(row).skip(1))
        .any(|(first, second)| respect(first) != respect(second))
}

fn bar(steps: u64, most: u64) -> String {
    let eighths = (steps.saturating_mul(BAR_WIDTH * 8) / most.max(1)).max(1) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
