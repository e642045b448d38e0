//! Finds the type of each variable, field and result, by going over the program until none grows.

use std::collections::HashMap;
use std::rc::Rc;

use super::inputs;
use super::results::{any_of, arithmetic, built_in};
use super::shared::mode;
use super::types::*;
use crate::compile::ir::{
    self, Body, Bounds, Call, Expr, ExprKind, Place, Program, Select, Stmt, StmtKind, Turns, walk,
};
use crate::value::builtins::{Builtin, Change};
use crate::value::{Kind, Leaf};

/// The first index of an array whose bounds are only known as it runs.
pub const UNKNOWN_LOW: i64 = i64::MIN;

pub struct Types<'p> {
    pub program: &'p Program,
    pub body: Body,
    variables: HashMap<(Body, ir::Slot), Type>,
    pub constants: Vec<Type>,
    pub fields: Vec<Vec<Type>>,
    /// What the cells of each target hold.
    cells: Vec<Type>,
    /// For each routine, the type of each of its results.
    pub results: Vec<Vec<Type>>,
    /// The bounds that each hidden slot of a declaration holds.
    extents: HashMap<(Body, ir::Slot), &'p Expr>,
    /// The type of each expression, by its address.
    exprs: HashMap<*const Expr, Type>,
    has_grown: bool,
}

fn grow(known: &mut Type, more: &Type) -> bool {
    let grown = known.clone().or(more);
    std::mem::replace(known, grown) != *known
}

impl<'p> Types<'p> {
    pub fn infer(program: &'p Program, bodies: &[Body]) -> Self {
        let fields = program.records.iter().map(|it| vec![Type::default(); it.types.len()]);
        let mut types = Self {
            program,
            body: None,
            variables: HashMap::new(),
            constants: vec![Type::default(); program.constants.len()],
            fields: fields.collect(),
            cells: vec![Type::default(); program.targets.len()],
            results: vec![Vec::new(); program.routines.len()],
            extents: HashMap::new(),
            exprs: HashMap::new(),
            has_grown: true,
        };
        while std::mem::take(&mut types.has_grown) {
            types.body = None;
            for (id, constant) in program.constants.iter().enumerate() {
                let value = types.visit(&constant.value);
                let value = types.stored(value, constant.ty.as_ref());
                types.has_grown |= grow(&mut types.constants[id], &value);
            }
            // Both ways, as types go down to parameters and up from results.
            for &body in bodies.iter().chain(bodies.iter().rev()) {
                types.body = body;
                walk::visit(program.block_of(body), &mut |stmt| types.statement(stmt));
            }
        }
        types
    }

    pub fn of(&self, expr: &Expr) -> Type {
        self.exprs.get(&std::ptr::from_ref(expr)).cloned().unwrap_or_default()
    }

    pub fn variable(&self, body: Body, slot: ir::Slot) -> Type {
        self.variables.get(&(body, slot)).cloned().unwrap_or_default()
    }

    pub fn extent(&self, bounds: Bounds) -> Option<&'p Expr> {
        match bounds {
            Bounds::InSlot(slot) => self.extents.get(&(self.body, slot)).copied(),
            Bounds::InConstant(id) => Some(&self.program.constants[id].value),
            Bounds::Open | Bounds::From(_) => None,
        }
    }

    /// `None` if the declaration leaves it to the value.
    pub fn low(&self, bounds: Bounds) -> Option<i64> {
        match (bounds, self.extent(bounds).map(|extent| &extent.kind)) {
            (Bounds::From(low), _) => Some(low),
            (_, Some(ExprKind::Extent(Some(low), _))) => {
                Some(self.number(low).unwrap_or(UNKNOWN_LOW))
            }
            (_, extent) => extent.map(|_| self.program.first_index),
        }
    }

    /// The value of an integer, or of a constant that is written as one.
    fn number(&self, mut expr: &'p Expr) -> Option<i64> {
        if let ExprKind::Constant(id) = expr.kind {
            expr = &self.program.constants[id].value;
        }
        if let ExprKind::Int(number) = expr.kind { Some(number) } else { None }
    }

    /// The type of a place, and the one declared for it.
    pub fn of_place(&self, place: &Place) -> (Type, Option<ir::Type>) {
        self.at(place, place.path.len())
    }

    pub fn declared(&self, place: &Place) -> Kind {
        self.of_place(place).1.map_or(Kind::ANY, |ty| ty.kind)
    }

    /// The type of a place after that many of its selectors, and the one declared for it.
    pub fn at(&self, place: &Place, level: usize) -> (Type, Option<ir::Type>) {
        let whole = (self.variable(self.body, place.slot), place.ty.clone());
        place.path[..level].iter().fold(whole, |(ty, declared), selector| match &selector.by {
            Select::Index(_) => (ty.item().or(&ty.cells()), declared.and_then(|it| of_cells(&it))),
            Select::Global(slot) => (self.variable(None, *slot), declared),
            Select::Cell(pointer) => {
                let pointer = self.of(pointer);
                let declared = pointer.targets.first().map(|&id| self.target(id).clone());
                (self.cell(&pointer), declared)
            }
            Select::Field(name) => {
                let mut fields = self.fields_named(&ty, name).into_iter();
                let declared =
                    fields.find_map(|(id, rank)| self.program.records[id].types[rank].clone());
                (self.field(&ty, name), declared)
            }
        })
    }

    pub fn target(&self, id: u32) -> &'p ir::Type {
        &self.program.targets[id as usize].ty
    }

    fn cell(&self, pointer: &Type) -> Type {
        let cells = pointer.targets.iter().map(|&id| &self.cells[id as usize]);
        cells.fold(Type::default(), Type::or)
    }

    /// Each record that it may be and that has this field, with the field's rank.
    pub fn fields_named(&self, ty: &Type, name: &Rc<str>) -> Vec<(usize, usize)> {
        let rank = |&id: &usize| Some((id, self.program.records[id].layout.position(name)?));
        ty.records.iter().filter_map(rank).collect()
    }

    fn field(&self, ty: &Type, name: &Rc<str>) -> Type {
        let fields = self.fields_named(ty, name).into_iter();
        fields.fold(Type::default(), |all, (id, rank)| all.or(&self.fields[id][rank]))
    }

    /// What a value becomes where a type is declared.
    pub fn stored(&self, value: Type, declared: Option<&ir::Type>) -> Type {
        self.converted(value, declared, false)
    }

    fn converted(&self, value: Type, declared: Option<&ir::Type>, is_cell: bool) -> Type {
        let Some(declared) = declared else { return value };
        let kept = |sorts: Sorts| value.clone().but(!(sorts | UNSET));
        let as_number = |sort| kept(INFINITE).or(&when(value.may_be(INTEGER | REAL), sort).into());
        match (declared.bounds.first(), declared.kind.leaf) {
            (Some(_), _) if !value.may_be(ARRAY) => kept(0),
            (Some(&bounds), _) => {
                let cells = self.converted(value.cells(), of_cells(declared).as_ref(), true);
                let grows = value.may_be(GROWS) && self.extent(bounds).is_none();
                let mut array = Type::array(cells, 0, grows);
                array.lows = self.low(bounds).map_or(value.lows.clone(), |low| [low].into());
                array
            }
            (None, Leaf::Any) => value,
            (None, Leaf::Integer) => as_number(INTEGER),
            (None, Leaf::Real) if is_cell => kept(NUMBER),
            (None, Leaf::Real) => as_number(REAL),
            (None, Leaf::Boolean) => kept(BOOLEAN),
            (None, Leaf::Text | Leaf::Character) => kept(ANY_TEXT),
            (None, Leaf::Dictionary) => kept(DICTIONARY),
            (None, Leaf::Record(id)) => kept(NULL).or(&Type::record(id as usize)),
            (None, Leaf::Pointer(id)) => kept(NULL).or(&Type::leading_to(POINTER, id)),
            (None, Leaf::File | Leaf::TextFile | Leaf::FileOf(_)) => kept(FILE),
        }
    }

    /// What a declaration starts with.
    fn blank(&mut self, declared: Option<&ir::Type>, open: &mut Vec<usize>) -> Type {
        let Some(declared) = declared else { return UNSET.into() };
        match (declared.bounds.first(), declared.kind.leaf) {
            (Some(&bounds), _) => {
                let is_sized = self.extent(bounds).is_some();
                let cells = if is_sized {
                    self.blank(of_cells(declared).as_ref(), open)
                } else {
                    Type::default()
                };
                Type::array(cells, self.low(bounds).unwrap_or(self.program.first_index), !is_sized)
            }
            (None, Leaf::Dictionary) => DICTIONARY.into(),
            (None, Leaf::Record(id)) if !open.contains(&(id as usize)) => {
                let id = id as usize;
                open.push(id);
                for (rank, ty) in self.program.records[id].types.iter().enumerate() {
                    let blank = self.blank(ty.as_ref(), open);
                    self.has_grown |= grow(&mut self.fields[id][rank], &blank);
                }
                open.pop();
                Type::record(id)
            }
            _ => UNSET.into(),
        }
    }

    /// Any value of a declared type, as another program may have left in a file.
    fn any_of_type(&mut self, declared: &ir::Type, open: &mut Vec<u32>) -> Type {
        match (of_cells(declared), declared.kind.leaf) {
            (Some(cells), _) => {
                let cells = self.any_of_type(&cells, open).or(&UNSET.into());
                let array = Type::array(cells, self.program.first_index, true);
                self.stored(array, Some(declared))
            }
            (_, Leaf::Record(id)) => {
                let is_new = !open.contains(&id);
                open.push(id);
                let types = self.program.records[id as usize].types.iter().enumerate();
                for (rank, ty) in
                    types.filter_map(|(rank, ty)| Some((rank, ty.as_ref()?))).filter(|_| is_new)
                {
                    let field = self.any_of_type(ty, open);
                    self.has_grown |= grow(&mut self.fields[id as usize][rank], &field);
                }
                Type::record(id as usize)
            }
            _ => self.stored((INTEGER | REAL | BOOLEAN | ANY_TEXT).into(), Some(declared)),
        }
    }

    /// What a built-in on a cell or on a file gives. `kind` is declared for what takes it.
    fn shared(&mut self, builtin: Builtin, kind: Kind, arguments: &[Expr], first: Type) -> Type {
        match (builtin, kind.leaf) {
            (Builtin::Allocate, Leaf::Pointer(id)) => {
                let blank = self.blank(Some(self.target(id)), &mut Vec::new());
                self.has_grown |= grow(&mut self.cells[id as usize], &blank);
                Type::leading_to(POINTER, id)
            }
            (Builtin::Open, Leaf::FileOf(id)) => Type::leading_to(VALUE_FILE, id),
            (Builtin::Open, _) if mode(&arguments[1]).is_some_and(|it| it.1) => VALUE_FILE.into(),
            (Builtin::Open, _) => TEXT_FILE.into(),
            (Builtin::AtEnd, _) => BOOLEAN.into(),
            (Builtin::ReadFile, _) if let Some(&id) = first.targets.first() => {
                self.any_of_type(self.target(id), &mut Vec::new())
            }
            (Builtin::ReadFile | Builtin::ReadLine, _) if first.may_be(TEXT_FILE) => match kind {
                Kind::ANY => ANY_TEXT.into(),
                _ => self.parsed(kind, kind),
            },
            _ => Type::default(),
        }
    }

    /// What `Lire` gives.
    pub fn input(&self, place: &Place, asked: Kind, stmt: &Stmt) -> Type {
        let declared = self.declared(place);
        let kind = if asked == Kind::ANY { declared } else { asked };
        let guess =
            (kind == Kind::ANY).then(|| inputs::guess(self.program, self.body, place, stmt));
        guess.flatten().map_or_else(|| self.parsed(kind, declared), Type::from)
    }

    /// What a line gives when it is read as that kind, for a place that is `declared` so.
    fn parsed(&self, kind: Kind, declared: Kind) -> Type {
        let low = self.program.first_index;
        let leaf = match kind.leaf {
            Leaf::Integer => INTEGER.into(),
            Leaf::Real if kind.depth == 0 && declared.leaf == Leaf::Real => REAL.into(),
            Leaf::Real => (INTEGER | REAL).into(),
            Leaf::Boolean => BOOLEAN.into(),
            Leaf::Text | Leaf::Character => ANY_TEXT.into(),
            _ => Type::typed_in(low),
        };
        (0..kind.depth).fold(leaf, |cells, _| Type::array(cells, low, true))
    }

    fn assign(&mut self, body: Body, slot: ir::Slot, value: &Type) {
        self.has_grown |= grow(self.variables.entry((body, slot)).or_default(), value);
    }

    fn store(&mut self, place: &'p Place, value: Type) {
        let value = self.stored(value, self.of_place(place).1.as_ref());
        self.store_at(place, place.path.len(), value);
    }

    /// Makes room for a value in what holds it, up to the variable or to a field.
    fn store_at(&mut self, place: &'p Place, level: usize, value: Type) {
        let Some(outer) = level.checked_sub(1) else {
            return self.assign(self.body, place.slot, &value);
        };
        let container = self.at(place, outer).0;
        match &place.path[outer].by {
            Select::Global(slot) => self.assign(None, *slot, &value),
            Select::Cell(pointer) => {
                for id in self.of(pointer).targets {
                    self.has_grown |= grow(&mut self.cells[id as usize], &value);
                }
            }
            Select::Field(name) => {
                for (id, rank) in self.fields_named(&container, name) {
                    self.has_grown |= grow(&mut self.fields[id][rank], &value);
                }
            }
            Select::Index(index) => {
                let letters = when(container.may_be(TEXT), ANY_TEXT);
                let mut grown = container.or(&letters.into());
                if grown.may_be(ARRAY | DICTIONARY) {
                    grown = grown.holding(value, self.of(index));
                }
                self.store_at(place, outer, grown);
            }
        }
    }

    fn statement(&mut self, stmt: &'p Stmt) {
        stmt.exprs().into_iter().for_each(|expr| _ = self.visit(expr));
        match &stmt.kind {
            StmtKind::Define(place, extent @ Expr { kind: ExprKind::Extent(..), .. }) => {
                self.has_grown |= self.extents.insert((self.body, place.slot), extent).is_none()
            }
            StmtKind::Set(place, value)
            | StmtKind::Assign(place, value)
            | StmtKind::Define(place, value) => self.store(place, self.of(value)),
            StmtKind::AssignSeveral(places, values) => {
                let values = self.assigned(values);
                places.iter().zip(values).for_each(|(place, value)| self.store(place, value));
            }
            StmtKind::Read(places, asked) => {
                places.iter().for_each(|place| self.store(place, self.input(place, *asked, stmt)))
            }
            StmtKind::Call(call) => self.call(call),
            StmtKind::Return(Some(value)) | StmtKind::Yield(value) => {
                let (id, values) = (self.body.unwrap_or_default(), self.several(value));
                for (rank, value) in values.into_iter().enumerate() {
                    let value = self.stored(value, self.program.routines[id].results.get(rank));
                    if rank == self.results[id].len() {
                        self.results[id].push(Type::default());
                        self.has_grown = true;
                    }
                    self.has_grown |= grow(&mut self.results[id][rank], &value);
                }
            }
            StmtKind::Declare(slot, declared) => {
                let blank = self.blank(declared.as_ref(), &mut Vec::new());
                self.assign(self.body, *slot, &blank);
            }
            StmtKind::Loop(repeated) => match &repeated.turns {
                Turns::Count { counter, .. } => self.store(counter, INTEGER.into()),
                Turns::Each { element, over } => self.store(element, elements(&self.of(over))),
                Turns::While(_) | Turns::Repeat { .. } => {}
            },
            _ => {}
        }
    }

    /// The values that `a, b ←` stores: one for each expression, or all those of a call.
    pub fn assigned(&self, values: &[Expr]) -> Vec<Type> {
        match values {
            [call] => self.several(call),
            _ => values.iter().map(|value| self.of(value)).collect(),
        }
    }

    /// The values of what follows `Retourner`, or of a call.
    pub fn several(&self, expr: &Expr) -> Vec<Type> {
        match (&expr.kind, expr.calls(Builtin::Several)) {
            (ExprKind::Call(call), _) => self.results[call.routine].clone(),
            (_, Some(values)) => values.iter().map(|value| self.of(value)).collect(),
            _ => vec![self.of(expr)],
        }
    }

    fn call(&mut self, call: &'p Call) {
        let (callee, routine) = (Some(call.routine), &self.program.routines[call.routine]);
        for (slot, argument) in call.arguments.iter().enumerate() {
            let value = self.stored(self.of(argument), routine.parameters[slot].ty.as_ref());
            self.assign(callee, slot, &value);
            if let Some(place) = argument.var_place() {
                self.store(place, self.variable(callee, slot));
            }
        }
    }

    fn visit(&mut self, expr: &'p Expr) -> Type {
        let operands =
            Vec::from_iter(expr.operands().into_iter().map(|operand| self.visit(operand)));
        let low = self.program.first_index;
        let ty = match &expr.kind {
            ExprKind::Int(_) | ExprKind::Extent(..) => INTEGER.into(),
            ExprKind::Local(slot) => self.variable(self.body, *slot).but(UNSET),
            ExprKind::Global(slot) => self.variable(None, *slot).but(UNSET),
            ExprKind::Follow(_) => self.cell(&operands[0]).but(UNSET),
            ExprKind::Shared(builtin, kind, arguments) => {
                let first = operands.into_iter().next().unwrap_or_default();
                self.shared(*builtin, *kind, arguments, first)
            }
            ExprKind::Literal(value) => Type::of_literal(value),
            ExprKind::Constant(id) => self.constants[*id].clone(),
            ExprKind::Array(_) => Type::array(any_of(&operands), low, true),
            ExprKind::Index(_) => operands[0].item(),
            ExprKind::Reuse(_) => operands[0].clone(),
            ExprKind::Field(_, name) => self.field(&operands[0], name).but(UNSET),
            ExprKind::Negate(_) => operands[0].clone().but(!NUMBER),
            ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_) => {
                BOOLEAN.into()
            }
            ExprKind::VarArgument(argument) => self.of_place(&argument.place).0,
            ExprKind::Keep(slot, _) => {
                self.assign(self.body, *slot, &operands[0]);
                operands[0].clone()
            }
            ExprKind::Call(call) => {
                self.call(call);
                self.results[call.routine].first().cloned().unwrap_or_default()
            }
            ExprKind::Construct(id, _) => {
                for (rank, value) in operands.into_iter().enumerate() {
                    let value = self.stored(value, self.program.records[*id].types[rank].as_ref());
                    self.has_grown |= grow(&mut self.fields[*id][rank], &value);
                }
                Type::record(*id)
            }
            ExprKind::Change(change, _, arguments) => self.change(*change, arguments, &operands),
            ExprKind::Builtin(builtin, arguments) => built_in(*builtin, arguments, &operands, low),
            ExprKind::Add(it)
            | ExprKind::Subtract(it)
            | ExprKind::Multiply(it)
            | ExprKind::Divide(it)
            | ExprKind::Quotient(it)
            | ExprKind::Remainder(it)
            | ExprKind::Power(it)
            | ExprKind::Join(it) => {
                arithmetic(it.operator, [&operands[0], &operands[1]], &it.right, low)
            }
        };
        self.exprs.insert(expr, ty.clone());
        ty
    }

    fn change(&mut self, change: Change, arguments: &'p [Expr], operands: &[Type]) -> Type {
        let places = Vec::from_iter(arguments.iter().filter_map(Expr::var_place));
        match (change, &places[..]) {
            (Change::Swap, [first, second]) => {
                self.store(first, operands[1].clone().but(UNSET));
                self.store(second, operands[0].clone().but(UNSET));
            }
            (Change::Push, [place]) => {
                let (array, declared) = self.of_place(place);
                let cell = self
                    .stored(operands[1].clone(), declared.and_then(|it| of_cells(&it)).as_ref());
                if array.may_be(ARRAY) {
                    self.store_at(place, place.path.len(), array.holding(cell, Type::default()));
                }
            }
            _ => {}
        }
        if change.gives_result() { operands[0].cells().but(UNSET) } else { Type::default() }
    }
}

pub fn of_cells(array: &ir::Type) -> Option<ir::Type> {
    Some(ir::Type { kind: array.kind.below(1), bounds: array.bounds.get(1..)?.into() })
}

/// What `Pour chaque` finds.
pub fn elements(over: &Type) -> Type {
    over.clone().but(DICTIONARY).item().or(&over.keys())
}
