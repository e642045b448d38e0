//! Runs several programs on several inputs: how their cost grows, and where their results differ.

mod column;
mod data;
mod fit;
mod growth;
mod result;
#[cfg(test)]
mod tests;

use self::column::Column;
pub use self::column::{Cell, Method};
use self::data::Feed;
pub use self::data::{Order, usual_range};
use crate::base::french::{grouped, list, printable, quote, shorten};
use crate::base::limits;
use crate::run::{Runnable, Status};

const BAR_WIDTH: u64 = 10;
const LISTED_DISAGREEMENTS: usize = 10;
const NO_ARRAY: &str = "« --data » demande « --range », et un programme qui lit un tableau.";

/// What the programs are run on.
#[derive(Clone)]
pub enum Given {
    /// One number of a range: the first value that is read, or the size of an array.
    Size(i64),
    Lines(Vec<String>),
}

pub struct Comparison {
    /// How the arrays were arranged, if some were made up.
    pub order: Option<Order>,
    pub names: Vec<String>,
    pub inputs: Vec<String>,
    /// For each input, a cell for each program.
    pub rows: Vec<Vec<Cell>>,
}

impl Comparison {
    /// One comparison, or one for each order if the sizes are those of arrays. `on_input` hears how
    /// many inputs are done, and out of how many. The error is in French.
    pub fn run(
        programs: &[Runnable],
        inputs: &[Given],
        method: &Method,
        mut on_input: impl FnMut(usize, usize),
    ) -> Result<Vec<Self>, String> {
        let sizes = inputs
            .iter()
            .filter_map(|it| if let Given::Size(size) = it { Some(*size) } else { None });
        let sizes = Vec::from_iter(sizes);
        let feeds = Vec::from_iter(
            programs.iter().filter(|_| !sizes.is_empty()).map(|&it| Feed::new(it, &sizes)),
        );
        feeds.iter().try_for_each(|feed| sizes.iter().try_for_each(|&size| feed.check(size)))?;
        let orders = match (feeds.iter().any(Feed::takes_an_array), &method.orders[..]) {
            (false, []) => vec![None],
            (false, _) => return Err(NO_ARRAY.into()),
            (true, []) => Order::ALL.iter().copied().map(Some).collect(),
            (true, orders) => orders.iter().copied().map(Some).collect(),
        };
        let (mut done, total) = (0.., orders.len() * inputs.len());
        let compare = |order: Option<Order>| {
            let columns = programs.iter().map(|&program| Column::new(program, method));
            let mut columns = columns.collect::<Result<Vec<_>, _>>()?;
            let row = |input: &Given| {
                on_input(done.next().unwrap_or(total), total);
                let cell = |(rank, column): (usize, &mut Column)| match input {
                    Given::Size(size) => {
                        column.run(&feeds[rank].lines(*size, order.unwrap_or(Order::Sorted)))
                    }
                    Given::Lines(lines) => column.run(lines),
                };
                columns.iter_mut().enumerate().map(cell).collect()
            };
            let label = |input: &Given| match input {
                Given::Size(size) => size.to_string(),
                Given::Lines(lines) => printable(&lines.join(" ; ")),
            };
            Ok(Self {
                order,
                names: programs.iter().map(|program| program.figure.name.clone()).collect(),
                inputs: inputs.iter().map(label).collect(),
                rows: inputs.iter().map(row).collect(),
            })
        };
        orders.into_iter().map(compare).collect()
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
        let listed = [self.failures(), self.cuts(), self.growths(option)].into_iter();
        listed.filter(|(_, lines)| !lines.is_empty()).chain(self.disagreements())
    }

    /// Why a program has no curve at all.
    fn failures(&self) -> (String, Vec<String>) {
        let failure = |(column, name): (usize, &String)| {
            let mut errors = self.rows.iter().map(|row| row[column].error.as_ref());
            let first = errors.next()?.filter(|_| errors.all(|error| error.is_some()))?;
            Some(format!("{name} : {first}"))
        };
        let heading = "Aucune de ces entrées ne convient :".into();
        (heading, self.names.iter().enumerate().filter_map(failure).collect())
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
        [
            &[if self.order.is_some() { "taille" } else { "entrée" }.into()],
            &self.names[..],
            &[last.into()],
        ]
        .concat()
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
