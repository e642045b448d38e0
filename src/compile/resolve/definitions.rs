//! What each entry of a session starts from.

use std::collections::HashMap;
use std::rc::Rc;

use super::scope::{self, Scope};
use crate::base::french::fold;
use crate::base::source::Span;
use crate::compile::ir;
use crate::syntax::{Earlier, Synonyms, Vocabulary, ast};

/// What a session has defined. Slots and indices never change, as the run's state relies on them.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    pub synonyms: Synonyms,
    pub(super) main: Scope,
    pub(super) routines: Vec<Rc<ast::Routine>>,
    /// Routines and types go by their name without case or accents.
    pub(super) routine_ids: HashMap<Rc<str>, usize>,
    pub(super) types: HashMap<String, NamedType>,
    pub(super) constants: Vec<Rc<ir::Constant>>,
    pub(super) constant_ids: HashMap<Rc<str>, usize>,
    pub(super) records: Vec<Rc<ir::RecordType>>,
    pub(super) targets: Vec<Rc<ir::Target>>,
    /// The targets that a pointer leads to.
    pub(super) pointers: Vec<u32>,
    /// Where each field is first declared.
    pub(super) fields: HashMap<Rc<str>, Span>,
    pub(super) earlier: Rc<Earlier>,
    /// How many routines and constants it holds.
    noted: (usize, usize),
    pub(super) sealed: Sealed,
}

/// The names that the first routines go on using, when later texts have names of their own.
#[derive(Clone, Debug, Default)]
pub(super) struct Sealed {
    /// How many routines use them.
    pub routines: usize,
    pub synonyms: Synonyms,
    pub routine_ids: HashMap<Rc<str>, usize>,
    constant_ids: HashMap<Rc<str>, usize>,
}

#[derive(Clone, Debug)]
pub struct NamedType {
    pub ty: ir::Type,
    /// Its name where it is defined.
    pub name: ast::Name,
}

impl Definitions {
    pub fn vocabulary(&self) -> Vocabulary {
        let types = self.types.values().map(|own| own.name.text.clone());
        Vocabulary::after(self.synonyms.clone(), self.earlier.clone(), types)
    }

    /// Adds the last source's names to the vocabulary. It copies nothing once no clone is left.
    pub fn note_words(&mut self) {
        let earlier = Rc::make_mut(&mut self.earlier);
        let (routines, constants) =
            std::mem::replace(&mut self.noted, (self.routines.len(), self.constants.len()));
        let routines = self.routines[routines..].iter();
        earlier.routines.extend(routines.map(|routine| fold(&routine.header.name.text)));
        let constants = self.constants[constants..].iter().filter_map(|it| it.name.clone());
        for name in self.main.newly_known().chain(constants) {
            earlier.variables.entry(fold(&name)).or_default().push(name);
        }
    }

    /// Hides its routines, constants and synonyms from the texts that follow. Those only see the
    /// types, and each routine of `shown`, under the first name of its pair.
    pub fn seal(&mut self, shown: &[(String, String)]) {
        self.sealed = Sealed { routines: self.routines.len(), ..Sealed::default() };
        self.swap_sealed();
        for (name, own) in shown {
            let id = self.sealed.routine_ids.get(&**own);
            self.routine_ids.extend(id.map(|&id| (Rc::from(&**name), id)));
        }
        let routines = shown.iter().map(|(name, _)| name.clone()).collect();
        self.earlier = Rc::new(Earlier { routines, ..Earlier::default() });
    }

    pub(super) fn swap_sealed(&mut self) {
        std::mem::swap(&mut self.synonyms, &mut self.sealed.synonyms);
        std::mem::swap(&mut self.routine_ids, &mut self.sealed.routine_ids);
        std::mem::swap(&mut self.constant_ids, &mut self.sealed.constant_ids);
    }

    /// Whether it has a type of that name, without case or accents.
    pub fn has_type(&self, name: &str) -> bool {
        self.types.contains_key(name)
    }

    pub fn declares(&self, name: &str) -> bool {
        let origin = self.main.exactly(name).map(|slot| self.main.locals[slot].origin);
        origin == Some(scope::Origin::Declared)
    }

    /// The names of variables, constants and routines, as they were written.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let routines = self.routines.iter().map(|routine| &*routine.header.name.text);
        self.main.names().chain(self.constant_ids.keys().map(|name| &**name)).chain(routines)
    }

    /// `name` has no case or accents.
    pub fn routine(&self, name: &str) -> Option<&ast::Routine> {
        Some(&self.routines[*self.routine_ids.get(name)?])
    }

    pub fn routines(&self) -> &[Rc<ast::Routine>] {
        &self.routines
    }

    /// The name of each of the main program's slots, unless it is hidden.
    pub fn variables(&self) -> impl Iterator<Item = Option<&str>> {
        self.main.locals.iter().map(|local| Some(&**local.own_name()?))
    }

    pub fn constants(&self) -> impl Iterator<Item = Option<&str>> {
        self.constants.iter().map(|constant| constant.name.as_deref())
    }

    /// Gives the main program a variable which is taken to have a value, and returns its slot.
    pub fn assume(&mut self, name: &Rc<str>) -> ir::Slot {
        let name = ast::Name { text: name.clone(), span: Span::default() };
        let known = self.main.exactly(&name.text);
        let slot = known.unwrap_or_else(|| self.main.add(&name, scope::Origin::Declared));
        self.main.locals[slot].has_value = true;
        slot
    }

    pub fn has_variable(&self, name: &str) -> bool {
        self.main.find(name).is_some() || self.constant_ids.contains_key(name)
    }
}
