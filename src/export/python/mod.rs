//! Python that prints what the program prints, and reads as a teacher would write it.
//!
//! Three passes come first: [`inference`] finds types, [`sharing`] the copies, and
//! [`var_arguments`] the `var` parameters to return. The others write one family of constructs
//! each. Where types leave a doubt, they call a function of [`support`], or refuse.

mod bounds;
mod built_ins;
mod calls;
mod code;
mod comparisons;
mod declarations;
mod drawing;
mod expressions;
mod inference;
mod inputs;
mod loops;
mod names;
mod page;
mod program;
mod reading;
mod results;
mod shared;
mod sharing;
mod statements;
mod stores;
mod support;
mod texts;
mod types;
mod var_arguments;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use self::bounds::Facts;
use self::code::Code;
use self::inference::Types;
use self::names::Names;
use self::page::Page;
use self::sharing::Copies;
use self::support::Support;
use crate::base::diagnostic::{Diagnostic, Untranslatable, Wording};
use crate::base::source::Span;
use crate::compile::ir::{Body, Constant, ExprKind, Program, Slot, Variable};
use crate::run::Written;
use crate::value::Value;
use crate::value::builtins::Builtin;

pub fn translate(written: Written) -> Result<String, Box<Diagnostic>> {
    let Written { program, figure, .. } = written;
    let routines = program.routines_in_use(&figure.sources);
    let bodies = Vec::from_iter([None].into_iter().chain(routines.into_iter().map(Some)));
    let mut types = Types::infer(program, &bodies);
    let mut has_null = false;
    program
        .visit_exprs(&mut |expr| has_null |= matches!(expr.kind, ExprKind::Literal(Value::Null)));
    let mut names = Names::default();
    let mut translator = Translator {
        written,
        program,
        copies: sharing::copies(&types, &bodies),
        returned: var_arguments::returned(&mut types, &bodies),
        types,
        bodies,
        unset: if has_null { "..." } else { "None" },
        outgrows_reals: false,
        allocates: program.calls(|builtin| builtin == Builtin::Allocate),
        early: HashSet::new(),
        nesting: 0,
        globals: Globals::new(program, &mut names),
        names,
        variables: Vec::new(),
        facts: Facts::default(),
        passes_var_here: false,
        annotated: None,
        loops: 0,
        support: Support::default(),
        page: Page::new(written),
        refusal: None,
    };
    let text = translator.file();
    translator.refusal.map_or(Ok(text), |refusal| Err(refusal.into()))
}

struct Translator<'p> {
    written: Written<'p>,
    program: &'p Program,
    bodies: Vec<Body>,
    types: Types<'p>,
    copies: Copies,
    /// For each routine, the `var` parameters that it gives back after its result.
    returned: Vec<Vec<Slot>>,
    /// What stands for no value. `None` is `Vide`, in a program that has it.
    unset: &'static str,
    /// Whether an integer may be too large for a real to be exact.
    outgrows_reals: bool,
    allocates: bool,
    globals: Globals,
    /// The constants that are set above the routines.
    early: HashSet<usize>,
    /// The names taken in the current body, and the name of each slot once it is needed.
    names: Names,
    variables: Vec<Option<String>>,
    facts: Facts,
    /// Whether the current statement changes a variable while it is evaluated.
    passes_var_here: bool,
    /// The variable that is about to be stored into, with its hint.
    annotated: Option<String>,
    /// How many loops stand around the current statement.
    loops: usize,
    /// How deep the current expression is, by Python's measure.
    nesting: usize,
    support: Support,
    page: Page,
    refusal: Option<Diagnostic>,
}

struct Globals {
    variables: HashMap<Slot, String>,
    routines: Vec<String>,
    records: Vec<String>,
    constants: Vec<String>,
}

impl Globals {
    fn new(program: &Program, names: &mut Names) -> Self {
        let routines = program.routines.iter().map(|it| names.take(&it.name)).collect();
        let records = program.records.iter().map(|it| names.take(&it.layout.name)).collect();
        let constant = |it: &Rc<Constant>| match &it.name {
            Some(name) => names.take(name),
            None => names.invent("TAILLE"),
        };
        let constants = program.constants.iter().map(constant).collect();
        let globals = program.variables.iter().enumerate().filter(|(_, it)| it.is_global);
        let variables = globals.map(|(slot, it)| (slot, names.take(it.label()))).collect();
        names.seal();
        Self { variables, routines, records, constants }
    }
}

impl Translator<'_> {
    fn enter(&mut self, body: Body) {
        (self.types.body, self.facts) = (body, Facts::default());
        self.names.enter_body();
        let name = |(slot, variable): (Slot, &Variable)| match variable.is_global {
            true => self.globals.variables.get(&slot).cloned(),
            false => Some(self.names.take(variable.name.as_deref()?)),
        };
        self.variables = self.program.variables_of(body).iter().enumerate().map(name).collect();
    }

    fn variable(&mut self, slot: Slot) -> Code {
        Code::atom(&*self.variables[slot].get_or_insert_with(|| self.names.invent("n")))
    }

    /// Evaluates something now, to use it later.
    fn kept(&mut self, stem: &str, value: &Code) -> Code {
        let name = self.names.invent(stem);
        self.page.line(format!("{name} = {value}"));
        Code::atom(name)
    }

    /// A call of a support function, or of a module's as `math.sqrt`.
    fn helper(&mut self, name: &'static str, arguments: impl IntoIterator<Item = Code>) -> Code {
        Code::call(self.support.need(name), arguments)
    }

    /// Only the first refusal is told. The translation goes on, and is thrown away.
    fn refuse(&mut self, reason: Untranslatable, span: Span) -> Code {
        self.refusal.get_or_insert_with(|| reason.at(span));
        Code::atom("None")
    }
}
