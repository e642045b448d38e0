//! The places that the analysis of [last uses](super::liveness) follows, and which of them an
//! access may touch.

use std::collections::{HashMap, HashSet};

use super::simple_place::{PlainSelect, SimplePlace};
use crate::base::french::fold;
use crate::base::limits;
use crate::compile::ir::shortcut::Root;
use crate::compile::ir::{Expr, ExprKind, Place, Select, Stmt, walk};

/// What a read or a store names.
pub struct Access {
    /// As far as its selectors are plain.
    pub simple: SimplePlace,
    /// Whether that is all the way.
    pub is_exact: bool,
}

impl Access {
    pub fn of_variable(root: Root) -> Self {
        Self { simple: SimplePlace { root, path: Vec::new() }, is_exact: true }
    }

    pub fn of_place(place: &Place) -> Self {
        let select = |by: &Select| match by {
            Select::Field(field) => Some(PlainSelect::Field(field.clone())),
            Select::Index(index) => PlainSelect::of(index),
            Select::Global(_) | Select::Cell(_) => None,
        };
        let path = place.path[place.global().is_some().into()..].iter();
        path.fold(Self::of_variable(place.root()), |it, next| it.then(select(&next.by)))
    }

    /// `None` unless it is a variable, or a cell or a field of one.
    pub fn of_read(expr: &Expr) -> Option<Self> {
        Some(match &expr.kind {
            ExprKind::Index(cell) => Self::of_read(&cell.base)?.then(PlainSelect::of(&cell.index)),
            ExprKind::Field(base, field) => {
                Self::of_read(base)?.then(Some(PlainSelect::Field(field.clone())))
            }
            _ => Self::of_variable(expr.root()?),
        })
    }

    /// Its simple place, if that is a part of a variable and all that it names.
    pub fn into_part(self) -> Option<SimplePlace> {
        (self.is_exact && !self.simple.path.is_empty()).then_some(self.simple)
    }

    fn then(mut self, select: Option<PlainSelect>) -> Self {
        self.is_exact &=
            select.is_some() && self.simple.path.len() < limits::SIMPLE_PLACE_SELECTORS;
        if self.is_exact {
            self.simple.path.extend(select);
        }
        self
    }

    /// Whether it may be that simple place, hold it, or lie in it.
    pub fn may_meet(&self, place: &SimplePlace) -> bool {
        use PlainSelect::{Field, Literal};
        for pair in self.simple.path.iter().zip(&place.path) {
            match pair {
                (Field(own), Field(other)) if own != other && fold(own) != fold(other) => {
                    return false;
                }
                (Literal(_), Literal(_)) if pair.0 != pair.1 => return false,
                (Field(..), Field(..)) => {}
                // One of the two is a mistake, whose message shows the whole container.
                (Field(..), _) | (_, Field(..)) => break,
                _ => {}
            }
        }
        self.simple.root == place.root
    }
}

/// Some of the [`TrackedPlaces`], with a bit for each.
pub type PlaceSet = u128;

pub fn members(mut set: PlaceSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let rank = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(rank)
    })
}

/// The tracked places of some statements.
pub struct TrackedPlaces {
    pub list: Vec<SimplePlace>,
    /// The places that lie in each variable, and the places that each variable is an index of.
    inside: HashMap<Root, PlaceSet>,
    indexed_by: HashMap<Root, PlaceSet>,
}

impl TrackedPlaces {
    pub fn of(block: &[Stmt], followed: &HashSet<Root>) -> Self {
        let (mut read, mut stored) = (Vec::new(), Vec::new());
        walk::visit(block, &mut |stmt| {
            read.extend(reads_of(stmt));
            stored.extend(stmt.targets().iter().map(Access::of_place));
        });
        // Should there be too many, variables matter most, and parts that are never read least.
        let variables =
            stored.iter().chain(&read).map(|it| Access::of_variable(it.simple.root).simple);
        let variables = Vec::from_iter(variables);
        let parts = read.into_iter().chain(stored).filter_map(Access::into_part);
        let mut list: Vec<SimplePlace> = Vec::new();
        for place in
            variables.into_iter().chain(parts).filter(|place| followed.contains(&place.root))
        {
            if list.len() < PlaceSet::BITS as usize && !list.contains(&place) {
                list.push(place);
            }
        }
        // A part can only be emptied once no other variable holds the whole.
        list.sort_by_key(|place| place.path.len());

        let (mut inside, mut indexed_by) = (HashMap::new(), HashMap::new());
        for (rank, place) in list.iter().enumerate() {
            *inside.entry(place.root).or_default() |= 1 << rank;
            for index in place.path.iter().filter_map(PlainSelect::variable) {
                *indexed_by.entry(index).or_default() |= 1 << rank;
            }
        }
        Self { list, inside, indexed_by }
    }

    pub fn all(&self) -> PlaceSet {
        PlaceSet::MAX.unbounded_shr(PlaceSet::BITS - self.list.len() as u32)
    }

    pub fn inside(&self, root: Root) -> PlaceSet {
        self.inside.get(&root).copied().unwrap_or_default()
    }

    /// The places that lie in the global variables that are wanted.
    pub fn in_globals(&self, is_wanted: impl Fn(Root) -> bool) -> PlaceSet {
        let wanted = self.inside.iter().filter(|(root, _)| root.is_global() && is_wanted(**root));
        wanted.fold(0, |set, (_, places)| set | places)
    }

    /// The places that lead elsewhere once that variable has changed.
    pub fn indexed_by(&self, root: Root) -> PlaceSet {
        self.indexed_by.get(&root).copied().unwrap_or_default()
    }

    pub fn met_by(&self, access: &Access) -> PlaceSet {
        self.matching(access.simple.root, |place| access.may_meet(place))
    }

    /// The places that surely are what the access names, or lie in it.
    pub fn covered_by(&self, access: &Access) -> PlaceSet {
        let covers =
            |place: &SimplePlace| access.is_exact && place.path.starts_with(&access.simple.path);
        self.matching(access.simple.root, covers)
    }

    /// The places that can only be reached through a cell of what the access names.
    pub fn in_cells_of(&self, access: &Access) -> PlaceSet {
        self.matching(access.simple.root, |place| {
            let rest = place.path.strip_prefix(&access.simple.path[..]);
            access.is_exact
                && matches!(rest, Some([PlainSelect::Literal(_) | PlainSelect::Variable(..), ..]))
        })
    }

    /// A set without the parts of the variables that it holds whole.
    pub fn outermost(&self, set: PlaceSet) -> PlaceSet {
        let wholes = members(set).take_while(|&rank| self.list[rank].path.is_empty());
        wholes.fold(set, |set, rank| set & !self.inside(self.list[rank].root) | 1 << rank)
    }

    fn matching(&self, root: Root, is_wanted: impl Fn(&SimplePlace) -> bool) -> PlaceSet {
        let ranks = members(self.inside(root)).filter(|&rank| is_wanted(&self.list[rank]));
        ranks.fold(0, |set, rank| set | 1 << rank)
    }
}

/// What a statement's own expressions read, the blocks that it holds apart.
pub fn reads_of(stmt: &Stmt) -> Vec<Access> {
    let mut reads = Vec::new();
    stmt.exprs().into_iter().for_each(|expr| gather_reads(expr, &mut reads));
    reads
}

fn gather_reads(expr: &Expr, reads: &mut Vec<Access>) {
    let (root, indices) = expr.selection();
    reads.extend(Access::of_read(expr).or_else(|| expr.var_place().map(Access::of_place)));
    indices.into_iter().chain(root.operands()).for_each(|inner| gather_reads(inner, reads));
}
