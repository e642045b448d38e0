//! The errors met while running, as data. [`super::runtime`] puts them into words.

use std::rc::Rc;

use super::{Sample, TypeName, Wanted};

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

#[derive(Clone, Debug)]
pub enum DataError {
    OutsideFolder,
    NotInPage,
    NotAFile,
    NotText,
    TooLarge,
    /// The system's reason, already in French.
    CannotRead(String),
}
