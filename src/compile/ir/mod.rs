//! The tree that the evaluator walks: names are slots, and every form has one meaning.
//!
//! Only the optimiser makes `Reuse` nodes and [shortcuts](shortcut).

mod expected;
mod meaning;
mod share;
pub mod shortcut;
pub mod walk;

use std::rc::Rc;

pub use self::expected::Expected;
pub use self::share::Shared;
use self::shortcut::{Dead, Part, Read, Root};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::syntax::command::Command;
use crate::value::builtins::{Builtin, Change};
use crate::value::heap::Address;
use crate::value::{Arithmetic, Check, Comparison, Kind, Layout, Value};

/// A variable's position in its frame. Parameters come first.
pub type Slot = usize;
pub type Block = Box<[Stmt]>;
/// A routine, or with `None` the main program.
pub type Body = Option<usize>;

#[derive(Debug, Default)]
pub struct Program {
    pub routines: Vec<Routine>,
    pub constants: Vec<Rc<Constant>>,
    pub records: Vec<Rc<RecordType>>,
    /// The types that pointers lead to, and that files hold.
    pub targets: Vec<Rc<Target>>,
    /// The variables of the main program, the global ones among them.
    pub variables: Vec<Variable>,
    pub main: Block,
    pub first_index: i64,
}

impl Program {
    /// The main program, then each routine's.
    pub fn bodies(&self) -> impl Iterator<Item = &Block> {
        std::iter::once(&self.main).chain(self.routines.iter().map(|routine| &routine.body))
    }

    pub fn block_of(&self, body: Body) -> &[Stmt] {
        body.map_or(&self.main, |routine| &self.routines[routine].body)
    }

    /// The declared type of a cell.
    #[inline(always)]
    pub fn target_of(&self, address: Address) -> Expected<'_> {
        (&self.targets[address.target() as usize].ty).into()
    }

    pub fn variables_of(&self, routine: Body) -> &[Variable] {
        routine.map_or(&self.variables, |routine| &self.routines[routine].variables)
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// `None` for a hidden slot, which the compiler adds for its own needs.
    pub name: Option<Rc<str>>,
    /// Whether the main program has a variable of this name, which the author may have meant.
    pub is_also_in_main: bool,
    /// Whether the routines share it. No [`ExprKind::Local`] then names it, even in its own body.
    pub is_global: bool,
}

impl Variable {
    pub const HIDDEN: Self = Self { name: None, is_also_in_main: false, is_global: false };

    /// Its name, where only a variable of the program is expected.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or("(interne)")
    }
}

#[derive(Debug, Default)]
pub struct Routine {
    pub name: Rc<str>,
    pub header: Span,
    pub is_function: bool,
    pub parameters: Vec<Parameter>,
    pub variables: Vec<Variable>,
    /// The type of each result, if it declares them.
    pub results: Box<[Type]>,
    /// The quick test for a result, which several never pass if they have types.
    pub result_check: Check,
    pub body: Block,
    /// The declarations that it starts with, as far as they only matter to an observer.
    pub idle_declarations: usize,
    /// Each parameter that the body assigns, and where its argument is kept for backtraces.
    pub saved: Box<[(Slot, Slot)]>,
    /// The slots of its `var` parameters.
    pub copied_back: Box<[Slot]>,
    /// Whether its own lines read or change a global variable, a cell or a file.
    pub touches_shared: bool,
}

impl Routine {
    /// Makes every call of it end on that error.
    pub fn fail_with(&mut self, error: &Diagnostic) {
        let kind = StmtKind::Fail(Box::new(error.clone()));
        (self.body, self.idle_declarations) = (Box::new([Stmt { kind, span: self.header }]), 0);
    }
}

#[derive(Debug)]
pub struct Parameter {
    pub ty: Option<Type>,
    pub check: Check,
}

#[derive(Debug)]
pub struct Constant {
    /// `None` for the bounds of a named type.
    pub name: Option<Rc<str>>,
    pub ty: Option<Type>,
    pub value: Expr,
    /// Whether it reads no variable, and so can be evaluated before its line is reached.
    pub is_closed: bool,
    /// Where it is named.
    pub span: Span,
}

#[derive(Debug)]
pub struct RecordType {
    pub layout: Rc<Layout>,
    /// One for each field.
    pub types: Vec<Option<Type>>,
}

#[derive(Debug)]
pub struct Target {
    pub ty: Type,
    /// As it is first written.
    pub name: Rc<str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    pub kind: Kind,
    /// One for each level of array, outermost first.
    pub bounds: Rc<[Bounds]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bounds {
    Open,
    /// Any length, from this index: the bounds of a parameter.
    From(i64),
    /// Evaluated where the declaration stands, and kept as `[low, length]` in a hidden slot.
    InSlot(Slot),
    /// Kept as `[low, length]` in a hidden constant, for a type that every routine sees.
    InConstant(usize),
}

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
#[repr(u8)]
pub enum StmtKind {
    /// An assignment to a whole variable.
    Set(Place, Expr),
    /// An assignment to a cell or a field.
    Assign(Place, Expr),
    /// As many values as places, or one call that gives them all.
    AssignSeveral(Box<[Place]>, Box<[Expr]>),
    Call(Box<Call>),
    /// An [`ExprKind::Change`] or an [`ExprKind::Shared`], alone on its line.
    Change(Expr),
    Command(Command, Box<[Expr]>),
    /// A call of a built-in that draws.
    Draw(Builtin, Box<[Expr]>),
    /// With the type to read; [`Kind::ANY`] leaves it to each place.
    Read(Box<[Place]>, Kind),
    Write {
        items: Box<[Expr]>,
        newline: bool,
    },
    Return(Option<Expr>),
    /// Makes the variable named as the function its result, if it has a value. That takes no step.
    Yield(Expr),
    Break,
    If {
        branches: Box<[(Condition, Block)]>,
        otherwise: Block,
    },
    Switch(Box<Switch>),
    Loop(Box<Loop>),
    /// Gives a variable the blank value of its type.
    Declare(Slot, Option<Type>),
    /// Sets a routine's constant, or the bounds of a declaration, without taking a step.
    Define(Place, Expr),
    Constant(usize),
    /// An expression typed in the REPL.
    Show(Expr),
    /// An error that is sure once it is reached, such as the body of a routine of the REPL that
    /// uses something not defined yet.
    Fail(Box<Diagnostic>),
}

#[derive(Debug)]
pub struct Condition {
    pub expr: Expr,
    pub span: Span,
}

#[derive(Debug)]
pub struct Switch {
    pub subject: Expr,
    pub cases: Vec<(Vec<Label>, Block)>,
    pub otherwise: Block,
}

#[derive(Debug)]
pub struct Label {
    /// How the subject compares with the value. `None` if the value is a condition of its own.
    pub comparison: Option<Comparison>,
    pub value: Expr,
    pub up_to: Option<Expr>,
}

#[derive(Debug)]
pub struct Loop {
    pub turns: Turns,
    pub body: Block,
    /// The header's, or that of the test which ends a `Répéter`.
    pub span: Span,
    pub closer: Span,
}

#[derive(Debug)]
pub enum Turns {
    Count {
        counter: Place,
        from: Expr,
        to: Expr,
        step: Option<Expr>,
        /// Whether it reads as a countdown that lacks its step, as `de n à 1` does.
        seems_to_descend: bool,
    },
    Each {
        element: Place,
        over: Expr,
    },
    While(Expr),
    Repeat {
        condition: Expr,
        goes_on_if: bool,
    },
}

/// A variable, or a cell or a field inside it.
///
/// A global variable or an allocated cell is the first selector of the path. The slot is then a
/// hidden one that stays empty, so no analysis of a body's variables needs to know of them.
#[derive(Debug)]
pub struct Place {
    pub slot: Slot,
    pub path: Box<[Selector]>,
    /// The declared type of the whole variable.
    pub ty: Option<Type>,
    /// The quick test for that type.
    pub check: Check,
    pub shortcut: Option<Box<dyn Part>>,
    pub dead: Dead,
    pub span: Span,
}

impl Place {
    pub fn new(slot: Slot, path: Vec<Selector>, ty: Option<Type>, span: Span) -> Self {
        let check = Expected::from(ty.as_ref()).kind.check();
        Self { slot, path: path.into(), ty, check, shortcut: None, dead: Dead::default(), span }
    }

    pub fn is_shared(&self) -> bool {
        matches!(self.path.first().map(|it| &it.by), Some(Select::Global(_) | Select::Cell(_)))
    }

    pub fn is_in_cell(&self) -> bool {
        matches!(self.path.first().map(|it| &it.by), Some(Select::Cell(_)))
    }

    /// The variable that it is or lies in, which for a cell is the hidden one.
    pub fn root(&self) -> Root {
        self.global().map_or(Root::local(self.slot), Root::global)
    }

    /// The global variable that it is, or lies in.
    pub fn global(&self) -> Option<Slot> {
        if let Select::Global(slot) = self.path.first()?.by { Some(slot) } else { None }
    }

    /// What tells it from any other, if it is a whole variable.
    pub fn whole_variable(&self) -> Option<(Slot, Option<Slot>)> {
        (self.path.len() == usize::from(self.global().is_some()))
            .then(|| (self.slot, self.global()))
    }

    pub fn assigned(self, value: Expr) -> StmtKind {
        if self.path.is_empty() {
            StmtKind::Set(self, value)
        } else {
            StmtKind::Assign(self, value)
        }
    }
}

#[derive(Debug)]
pub struct Selector {
    pub by: Select,
    /// The span of what it selects from.
    pub base: Span,
}

#[derive(Debug)]
pub enum Select {
    Index(Expr),
    Field(Rc<str>),
    Global(Slot),
    /// The cell that this pointer leads to.
    Cell(Expr),
}

impl Select {
    pub fn field(&self) -> Option<&str> {
        if let Self::Field(name) = self { Some(name) } else { None }
    }
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    pub shortcut: Option<Box<dyn Read>>,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        Self { kind, span, shortcut: None }
    }
}

/// Each operator has a node of its own, which spares the evaluator a second dispatch.
#[derive(Debug)]
#[repr(u8)]
pub enum ExprKind {
    Local(Slot),
    Literal(Value),
    /// A variable of the main program that the routines share.
    Global(Slot),
    /// The optimiser ends by making it a literal like any other.
    Int(i64),
    Constant(usize),
    /// The cell that a pointer leads to.
    Follow(Box<Expr>),
    /// A built-in that acts on a cell or a file, with the declared type of what takes its result.
    Shared(Builtin, Kind, Box<[Expr]>),
    Array(Box<[Expr]>),
    Index(Box<Index>),
    Field(Box<Expr>, Rc<str>),
    Negate(Box<Expr>),
    Add(Box<Operation>),
    Subtract(Box<Operation>),
    Multiply(Box<Operation>),
    Divide(Box<Operation>),
    Quotient(Box<Operation>),
    Remainder(Box<Operation>),
    Power(Box<Operation>),
    Join(Box<Operation>),
    Compare(Comparison, Box<[Expr; 2]>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    Not(Box<Expr>),
    Call(Box<Call>),
    Builtin(Builtin, Box<[Expr]>),
    /// A built-in that changes its first arguments, which are [`Self::VarArgument`]s.
    Change(Change, Builtin, Box<[Expr]>),
    /// A record of the type that has this index, from its fields.
    Construct(usize, Box<[Expr]>),
    Reuse(Box<Reuse>),
    /// An index whose value also goes to a hidden slot, for the target of the assignment to use.
    /// In the target itself, one that is known to give that value again.
    Keep(Slot, Box<Expr>),
    /// The argument of a `var` parameter.
    VarArgument(Box<VarArgument>),
    /// `[low, length]` from the bounds of a declaration; without a first bound, from its length.
    Extent(Option<Box<Expr>>, Box<Expr>),
}

#[derive(Debug)]
pub struct Index {
    pub base: Expr,
    pub index: Expr,
}

#[derive(Debug)]
pub struct Operation {
    pub operator: Arithmetic,
    pub left: Expr,
    pub right: Expr,
    pub dead: Dead,
    /// The operands that are dead variables, and no parameters. Only they let a short text go.
    pub spent: [Option<Root>; 2],
    /// Whether the first is spent, and the second cannot read it, so that it is taken at once.
    pub takes_left: bool,
}

impl Operation {
    pub fn span(&self) -> Span {
        self.left.span.to(self.right.span)
    }
}

#[derive(Debug)]
pub struct Call {
    pub routine: usize,
    pub arguments: Box<[Expr]>,
    /// Whether it stands alone after `Retourner` or `a, b ←`.
    pub may_give_several: bool,
    /// Whether one of its `var` arguments is [`Emptied::OnceCalled`].
    pub empties_places: bool,
    /// Whether each of its `var` arguments is known to be a whole local variable.
    pub passes_locals_only: bool,
    pub dead: Dead,
    pub span: Span,
}

#[derive(Debug)]
pub struct VarArgument {
    pub place: Place,
    pub emptied: Emptied,
    /// Whether its indices are sure to give the same when the call returns, and need not be kept.
    pub is_settled: bool,
    /// Whether it is shared, and the call may also reach it under another name.
    pub has_two_names: bool,
}

/// When the place of a `var` argument can be left empty, so that the callee writes without copying.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Emptied {
    #[default]
    Never,
    /// As soon as it is read: it is a variable, and no other argument looks at it.
    AtOnce,
    OnceCalled,
}

/// A call of a built-in that makes its result out of its first argument, if it alone holds that.
#[derive(Debug)]
pub struct Reuse {
    pub call: Expr,
    pub dead: Dead,
}
