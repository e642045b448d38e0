//! The tokens that the grammar reads. Their text stays in the source.

use super::command::Command;
use crate::base::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Tok,
    pub span: Span,
}

impl Token {
    /// Gives the token another role.
    pub fn tagged(self, kind: Tok) -> Self {
        Self { kind, ..self }
    }

    /// Whether the tagger added it for something that the author left out. It then has no text.
    pub fn is_implied(self) -> bool {
        self.span.start == self.span.end
    }

    pub fn touches(self, next: Token) -> bool {
        self.span.end == next.span.start
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tok {
    // Out of the lexer. A `Word` gets its role, name or keyword, from its place in the line.
    Word,
    Integer,
    Real,
    Infinity,
    Text,
    Arrow,
    Equal,
    DoubleEqual,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Plus,
    Minus,
    Star,
    Slash,
    Caret,
    /// The `^` of `p^`.
    Follow,
    Ampersand,
    PlusEqual,
    MinusEqual,
    StarEqual,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    OpenFloor,
    CloseFloor,
    OpenCeiling,
    CloseCeiling,
    /// A `|`, until its place says which side of an absolute value it is.
    Bar,
    OpenBar,
    CloseBar,
    Root,
    /// The `²` of `x²`.
    Superscript,
    Comma,
    Colon,
    Semicolon,
    Dot,
    Range,
    At,
    Apostrophe,
    RightArrow,
    Newline,
    UnclosedText,
    /// A `{` that starts neither an array nor a one-line comment.
    BlockBrace,
    Unknown,

    // Words, once tagged.
    Name,
    TypeName,
    True,
    False,
    And,
    Or,
    Xor,
    Not,
    Div,
    Mod,
    Divisible,
    NotDivisible,
    Even,
    Odd,
    Empty,
    NotEmpty,
    Increment,
    Decrement,
    If,
    Then,
    ElseIf,
    Else,
    Switch,
    Case,
    Default,
    For,
    Each,
    From,
    To,
    Step,
    Down,
    In,
    NotIn,
    While,
    Do,
    Repeat,
    Until,
    Break,
    Return,
    Command(Command),
    Call,
    Read,
    Write,
    /// `Ecrireln`, which the grammar sees as `Write`.
    WriteLine,
    /// `Affecter`.
    Assign,
    /// `Redim`.
    Resize,
    NoNewline,
    /// The `:` between the values that fill a list of AlgoBox.
    Fill,
    Function,
    Procedure,
    Variables,
    Constants,
    Types,
    Record,
    Array,
    File,
    /// The `:` of `Écrire x:5`.
    Width,
    Of,
    ByCopy,
    ByCopyBack,
    Program,
    Begin,
    End(Closer),
    /// `Traitement :` and the like.
    Heading,
}

/// What a closer says that it closes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closer {
    /// A bare `Fin`.
    Any,
    If,
    /// `FinSinon`.
    Else,
    Switch,
    For,
    While,
    /// `FinFaire`.
    Loop,
    Routine,
    Record,
    Program,
}

impl Closer {
    /// Whether it names a test or a loop.
    pub fn is_for_statements(self) -> bool {
        !matches!(self, Self::Any | Self::Routine | Self::Record | Self::Program)
    }
}

impl Tok {
    pub fn opens(self) -> bool {
        use Tok::*;
        matches!(self, OpenParen | OpenBracket | OpenBrace | OpenFloor | OpenCeiling | OpenBar)
    }

    pub fn closes(self) -> bool {
        use Tok::*;
        matches!(
            self,
            CloseParen | CloseBracket | CloseBrace | CloseFloor | CloseCeiling | CloseBar
        )
    }

    pub fn compares(self) -> bool {
        use Tok::*;
        matches!(
            self,
            Equal | DoubleEqual | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual
        )
    }

    pub fn is_binary_operator(self) -> bool {
        use Tok::*;
        self.compares()
            || matches!(
                self,
                Plus | Minus | Star | Slash | Caret | Ampersand | And | Or | Div | Mod
            )
    }

    pub fn assigns(self) -> bool {
        matches!(
            self,
            Self::Arrow | Self::Equal | Self::PlusEqual | Self::MinusEqual | Self::StarEqual
        )
    }

    /// Whether statements may follow a clause that this keyword leads, on the same line.
    pub fn leads_block(self) -> bool {
        use Tok::*;
        matches!(
            self,
            If | Then | ElseIf | Else | Switch | Case | Default | For | While | Do | Repeat
        ) || matches!(self, Begin | Function | Procedure | Record)
    }

    pub fn is_literal(self) -> bool {
        matches!(
            self,
            Self::Integer | Self::Real | Self::Infinity | Self::Text | Self::True | Self::False
        )
    }

    pub fn ends_value(self) -> bool {
        self.is_literal()
            || self.closes()
            || matches!(self, Self::Word | Self::Name | Self::Superscript | Self::Even | Self::Odd)
            || matches!(self, Self::Empty | Self::NotEmpty | Self::Follow)
    }

    pub fn ends_statement(self) -> bool {
        matches!(self, Self::Newline | Self::Semicolon)
    }

    /// Whether it leads a declaration.
    pub fn declares(self) -> bool {
        matches!(self, Self::Variables | Self::Constants | Self::Types | Self::Record)
    }

    pub fn starts_routine(self) -> bool {
        matches!(self, Self::Function | Self::Procedure)
    }
}

/// The kind of the token at `index`; past the end, that of a line's end.
pub fn kind_at(tokens: &[Token], index: usize) -> Tok {
    tokens.get(index).map_or(Tok::Newline, |token| token.kind)
}

/// The index just past the bracket that closes the one at `open`.
pub fn past_brackets(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate().skip(open) {
        if token.kind.opens() {
            depth += 1;
        } else if token.kind.closes() {
            depth = depth.checked_sub(1)?;
        }
        if depth == 0 {
            return Some(index + 1);
        }
    }
    None
}

/// The first bracket on the way that is `wanted`, and answers none of the `opposite` ones.
pub fn unmatched(
    tokens: &[Token],
    mut way: impl Iterator<Item = usize>,
    wanted: fn(Tok) -> bool,
    opposite: fn(Tok) -> bool,
) -> Option<usize> {
    let mut depth = 0;
    way.find(|&at| {
        depth += i32::from(opposite(tokens[at].kind)) - i32::from(wanted(tokens[at].kind));
        depth < 0
    })
}

/// The index of each token that no bracket encloses, brackets apart.
pub fn outside_brackets(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let mut depth = 0_usize;
    (0..tokens.len()).filter(move |&index| {
        let kind = tokens[index].kind;
        depth = (depth + usize::from(kind.opens())).saturating_sub(kind.closes().into());
        depth == 0 && !kind.closes()
    })
}

/// The `++` or `--` that starts `tokens`.
pub fn increment(tokens: &[Token]) -> Option<Tok> {
    match tokens {
        [first, second, ..] if first.kind == second.kind && first.touches(*second) => {
            match first.kind {
                Tok::Plus => Some(Tok::Increment),
                Tok::Minus => Some(Tok::Decrement),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Whether the token at `index` is the comma of `3,5`, rather than one of `1,2,3`.
pub fn splits_decimal(tokens: &[Token], index: usize) -> bool {
    let around = |index: usize| tokens.get(index.checked_sub(1)?..=index + 1);
    let is_tight = |index| match around(index) {
        Some(&[whole, comma, fraction]) => {
            [whole.kind, comma.kind, fraction.kind] == [Tok::Integer, Tok::Comma, Tok::Integer]
                && whole.touches(comma)
                && comma.touches(fraction)
        }
        _ => false,
    };
    is_tight(index) && !is_tight(index + 2) && !is_tight(index.saturating_sub(2))
}

/// How many tokens form the place, such as `m[i][j].x`, that starts at the first one.
pub fn place_length(tokens: &[Token]) -> usize {
    let mut length = 1;
    loop {
        match (kind_at(tokens, length), kind_at(tokens, length + 1)) {
            (Tok::Dot, Tok::Word | Tok::Name) => length += 2,
            (Tok::Follow, _) => length += 1,
            (Tok::OpenBracket | Tok::OpenParen, _) => match past_brackets(tokens, length) {
                Some(past) => length = past,
                None => return length,
            },
            _ => return length,
        }
    }
}

/// How many tokens form `a, t[i]` or `(a, t[i])`, if there are several places.
pub fn places_length(tokens: &[Token]) -> Option<usize> {
    let is_wrapped = kind_at(tokens, 0) == Tok::OpenParen;
    let (mut end, mut places) = (usize::from(is_wrapped), 0);
    while matches!(kind_at(tokens, end), Tok::Word | Tok::Name) {
        (end, places) = (end + place_length(&tokens[end..]), places + 1);
        match kind_at(tokens, end) {
            Tok::Comma => end += 1,
            next if places > 1 && is_wrapped == (next == Tok::CloseParen) => {
                return Some(end + usize::from(is_wrapped));
            }
            _ => break,
        }
    }
    None
}

/// From the first token to the last.
pub fn span_of(tokens: &[Token]) -> Span {
    tokens
        .first()
        .zip(tokens.last())
        .map_or_else(Span::default, |(first, last)| first.span.to(last.span))
}
