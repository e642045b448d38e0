//! Fills in the grades of the worksheet that a teacher downloaded. Moodle only takes back its own
//! columns, so nothing else changes.

use csv::{ReaderBuilder, StringRecord, Terminator, WriterBuilder};

use crate::base::french::{fold, list, printable, quote, shorten};
use crate::base::source::Decoded;
use crate::teach::marking::Mark;

/// The headings of the three columns that matter, in French and in English.
const COLUMNS: [(&str, [&str; 2]); 3] = [
    ("Identifiant", ["identifiant", "identifier"]),
    ("Note", ["note", "grade"]),
    ("Note maximale", ["note maximale", "maximum grade"]),
];

pub struct Worksheet<'w> {
    decoded: Decoded<'w>,
    delimiter: u8,
    rows: Vec<StringRecord>,
    columns: [usize; 3],
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub grades: usize,
    /// A sentence for each sort of student who got none.
    pub remarks: Vec<String>,
}

impl<'w> Worksheet<'w> {
    /// The error is in French, and follows the name of the file.
    pub fn read(bytes: &'w [u8]) -> Result<Self, String> {
        let decoded = Decoded::new(bytes);
        // A spreadsheet may have saved it again, with its own delimiter.
        let heading = decoded.text.lines().next().unwrap_or_default();
        let times = |delimiter: &u8| heading.bytes().filter(|byte| byte == delimiter).count();
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(times).unwrap_or(b',');
        let mut reader = ReaderBuilder::new();
        let reader = reader.delimiter(delimiter).has_headers(false).flexible(true);
        let rows: Vec<StringRecord> =
            reader.from_reader(decoded.text.as_bytes()).into_records().flatten().collect();
        let mut columns = [0; 3];
        for (column, (name, spellings)) in columns.iter_mut().zip(COLUMNS) {
            let is_it = |cell: &str| {
                spellings.contains(&&*fold(&Vec::from_iter(cell.split_whitespace()).join(" ")))
            };
            *column = rows.first().and_then(|heading| heading.iter().position(is_it)).ok_or_else(
                || {
                    format!(
                        "n'a pas de colonne « {name} » : il faut le formulaire d'évaluation d'un \
                     devoir noté en points, téléchargé de Moodle en français ou en anglais."
                    )
                },
            )?;
        }
        Ok(Self { decoded, delimiter, rows, columns })
    }

    /// A grade that is already there stays. The error is as for [`Self::read`].
    pub fn fill(&self, marks: &[Mark]) -> Result<Filled, String> {
        let [identifier, grade, top] = self.columns;
        let mut unmatched = Vec::from_iter(marks.iter().filter(|mark| mark.is_given()));
        let (mut waiting, mut kept, mut grades) = (Vec::new(), Vec::new(), 0);
        let terminator = if self.decoded.text.contains("\r\n") {
            Terminator::CRLF
        } else {
            Terminator::Any(b'\n')
        };
        let mut writer = WriterBuilder::new();
        let mut writer = writer
            .delimiter(self.delimiter)
            .terminator(terminator)
            .flexible(true)
            .from_writer(Vec::new());
        for row in &self.rows {
            let mut cells = Vec::from_iter(row.iter().map(String::from));
            let cell = |at: usize| row.get(at).unwrap_or_default().trim();
            let id = cell(identifier).trim_start_matches(|c: char| !c.is_ascii_digit());
            let is_theirs = |mark: &&Mark| mark.id.as_ref().is_some_and(|it| it.id == id);
            if let Some(mark) = unmatched.iter().position(is_theirs).map(|at| unmatched.remove(at))
            {
                let number = |text: &str| text.replace(',', ".").parse::<f64>().ok();
                let scale = number(cell(top)).filter(|scale| scale.is_finite() && *scale > 0.0);
                let scale = scale.ok_or_else(|| {
                    format!(
                        "a pour note maximale {}, qui n'est pas un nombre.",
                        quote(&printable(cell(top)))
                    )
                })?;
                match mark.out_of(scale) {
                    None => waiting.push(&mark.student),
                    Some(own) if !cell(grade).is_empty() => {
                        kept.extend((number(cell(grade)) != Some(own)).then_some(&mark.student))
                    }
                    Some(own) => {
                        let point = if cell(top).contains(',') { "," } else { "." };
                        cells.resize(cells.len().max(grade + 1), String::new());
                        cells[grade] = format!("{own:.2}").replace('.', point);
                        grades += 1;
                    }
                }
            }
            writer.write_record(cells).map_err(|error| error.to_string())?;
        }
        let text = writer.into_inner().map_err(|error| error.to_string())?;
        let bytes = self.decoded.with_text(&String::from_utf8_lossy(&text));
        let bytes = bytes.ok_or("mêle plusieurs encodages : téléchargez-le de nouveau.")?;
        let left = [
            ("Sans note, tant qu'il reste des cas à relire", waiting),
            ("Avec une autre note, déjà dans le formulaire, qui reste", kept),
            ("Sans ligne dans le formulaire", unmatched.iter().map(|mark| &mark.student).collect()),
        ];
        let remarks = left.into_iter().filter(|(_, students)| !students.is_empty());
        let remarks =
            remarks.map(|(what, students)| format!("{what} : {}.", shorten(&list(students), 600)));
        Ok(Filled { bytes, grades, remarks: remarks.collect() })
    }
}
