//! The errors met while running, as data. [`super::runtime`] puts them into words.

use std::rc::Rc;

use super::{Sample, Sort, TypeName, Wanted};

/// Boxed, to keep the successful path small.
pub type Fallible<T> = Result<T, Box<Fault>>;

#[derive(Debug)]
pub enum Fault {
    UnsetVariable {
        name: Rc<str>,
    },
    UnsetCell {
        name: String,
    },
    UnsetConstant {
        name: Rc<str>,
    },
    UnknownSize,
    MainVariable {
        name: Rc<str>,
        routine: Rc<str>,
    },
    NoResult {
        name: Rc<str>,
        namesake: Option<Rc<str>>,
    },
    OutOfRange {
        name: String,
        index: i64,
        low: i64,
        length: usize,
        is_text: bool,
        may_append: bool,
    },
    PartOutOfRange {
        function: &'static str,
        start: i64,
        length: i64,
        low: i64,
        total: usize,
    },
    SliceOutOfRange {
        first: i64,
        last: i64,
        low: i64,
        total: usize,
    },
    /// With the first few of the dictionary's keys.
    MissingKey {
        name: Option<String>,
        key: Sample,
        keys: Vec<String>,
        total: usize,
    },
    /// `d[i][j] ← x`, without a `d[i]`.
    MissingRow {
        name: String,
        key: Sample,
    },
    RepeatedKey(Sample),
    DictionaryAsKey,
    NothingToTake {
        function: &'static str,
    },
    FixedLength {
        function: &'static str,
        length: usize,
    },
    FieldOfNull {
        name: String,
        field: Rc<str>,
    },
    /// A call gives `found` values where `wanted` are awaited.
    ValueCount {
        call: String,
        found: usize,
        wanted: usize,
    },
    /// With what each of the condition's terms stood for.
    Assertion {
        text: String,
        values: Vec<(String, String)>,
    },
    Undetermined {
        sign: &'static str,
        left: Sample,
        right: Sample,
    },
    NotIndexable {
        name: String,
        found: Sample,
    },
    NotARecord {
        name: String,
        field: Rc<str>,
        found: Sample,
    },
    NoSuchField {
        name: String,
        field: Rc<str>,
        fields: Vec<Rc<str>>,
    },
    NotASequence(Sample),
    NotBoolean {
        text: String,
        found: Sample,
    },
    WholeIndex(Sample),
    WholeBound(Sample),
    WholeSize(Sample),
    WholeOperand {
        sign: &'static str,
        found: Sample,
    },
    Operands {
        sign: &'static str,
        left: Sample,
        right: Sample,
    },
    Negation(Sample),
    Repetition(Sample),
    DivisionByZero,
    NotANumber,
    RealTooLarge,
    ZeroStep,
    NegativeSize {
        low: Option<i64>,
        last: i64,
    },
    WrongType {
        name: String,
        expected: TypeName,
        found: Sample,
    },
    WrongLength {
        name: String,
        expected: usize,
        found: usize,
    },
    Argument {
        signature: &'static str,
        wanted: Wanted,
        found: Sample,
    },
    EmptyRange {
        low: Sample,
        high: Sample,
    },
    BadInput {
        name: String,
        text: String,
        expected: TypeName,
    },
    NoMoreInput {
        name: String,
    },
    LineTooLong,
    InputNotText,
    DataFile {
        name: String,
        error: DataError,
    },
    TooManyCalls {
        name: Rc<str>,
        depth: usize,
    },
    /// With the calls in progress, unless it overflowed before they could be counted.
    BrowserStack {
        depth: Option<usize>,
    },
    BrowserMemory,
    ArrayTooLarge,
    TextTooLong,
    IntegerTooLarge,
    TooManyCellsVisited,
    ValueTooDeep,
    OutOfMemory,
    TooLong,
    Interrupted {
        steps: u64,
    },
}

impl Fault {
    /// What tells two errors of one code apart. Snapshots hold it, so it never changes.
    pub(super) fn culprits(&self) -> String {
        let plain = |sample: &Sample| match sample.sort {
            Sort::Array | Sort::Record | Sort::Dictionary | Sort::Several | Sort::Unset => {
                "…".into()
            }
            _ => sample.text.clone(),
        };
        match self {
            Self::UnsetVariable { name } | Self::UnsetConstant { name } => name.to_string(),
            // The rest of the name may be spelt as in the source.
            Self::UnsetCell { name } => (name.strip_suffix(']'))
                .and_then(|name| name.rsplit_once('[')?.1.parse::<i64>().ok())
                .map_or(String::new(), |index| format!("indice {index}")),
            Self::OutOfRange { index, length, .. } => format!("indice {index}, longueur {length}"),
            Self::PartOutOfRange { start, length, total, .. } => {
                format!("début {start}, longueur {length} sur {total}")
            }
            Self::SliceOutOfRange { first, last, total, .. } => {
                format!("de {first} à {last} sur {total}")
            }
            Self::NegativeSize { last, .. } => last.to_string(),
            Self::WrongLength { expected, found, .. } => {
                format!("longueur {found} pour {expected}")
            }
            Self::NotIndexable { found, .. }
            | Self::NotARecord { found, .. }
            | Self::NotASequence(found)
            | Self::MissingKey { key: found, .. }
            | Self::MissingRow { key: found, .. }
            | Self::RepeatedKey(found)
            | Self::NotBoolean { found, .. }
            | Self::WholeIndex(found)
            | Self::WholeBound(found)
            | Self::WholeSize(found)
            | Self::WholeOperand { found, .. }
            | Self::Negation(found)
            | Self::Repetition(found)
            | Self::WrongType { found, .. }
            | Self::Argument { found, .. } => plain(found),
            Self::Operands { left, right, .. }
            | Self::Undetermined { left, right, .. }
            | Self::EmptyRange { low: left, high: right } => {
                format!("{}, {}", plain(left), plain(right))
            }
            _ => String::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum DataError {
    OutsideFolder,
    NotInPage,
    /// From a copy that is being marked.
    Withheld,
    NotAFile,
    NotText,
    TooLarge,
    /// The system's reason, already in French.
    CannotRead(String),
}
