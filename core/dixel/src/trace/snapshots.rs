//! The modules and listings of a trace, held within a budget and made again when they were dropped.

use std::cell::RefCell;
use std::rc::Rc;

use dixel_ir::Module;
use dixel_ir::print::{Listing, list};
use dixel_passes::{Context, Step};

use crate::Options;
use crate::session::{Reports, Session};

/// Roughly how many bytes of modules and listings a trace holds. Real shaders stay far below it.
const BUDGET: usize = 256 << 20;
/// A diff needs two stages at once, whatever their size.
const ALWAYS_HELD: usize = 2;
const BYTES_PER_INSTRUCTION: usize = 140;

/// How to make a snapshot again.
pub(super) enum Recipe {
    /// Run this many passes on the first IR.
    Replay(usize),
    /// IR that is shown as it is.
    Verbatim(String),
    /// Text that is not IR.
    Text(String),
}

pub(super) struct Replay {
    pub first: Rc<Module>,
    pub context: Context,
    pub steps: Vec<Step>,
}

struct Held {
    snapshot: usize,
    module: Option<Rc<Module>>,
    listing: Option<Rc<Listing>>,
}

impl Held {
    fn size(&self) -> usize {
        let of_module = self.module.as_ref().map_or(0, |module| module.inst_capacity() * BYTES_PER_INSTRUCTION);
        of_module + self.listing.as_ref().map_or(0, |listing| listing.text().len() * 2)
    }
}

pub(super) struct Snapshots {
    pub replay: Option<Replay>,
    options: Options,
    recipes: Vec<Recipe>,
    /// The one that was used last comes last.
    held: RefCell<Vec<Held>>,
    has_dropped: std::cell::Cell<bool>,
}

impl Snapshots {
    pub fn new(options: &Options) -> Self {
        Self {
            replay: None,
            options: options.clone(),
            recipes: Vec::new(),
            held: RefCell::default(),
            has_dropped: false.into(),
        }
    }

    pub fn add(&mut self, recipe: Recipe, module: Option<Rc<Module>>) -> usize {
        let snapshot = self.recipes.len();
        self.recipes.push(recipe);
        if module.is_some() {
            self.hold(Held { snapshot, module, listing: None });
        }
        snapshot
    }

    pub fn forget(&mut self, snapshot: usize) {
        self.held.get_mut().retain(|held| held.snapshot != snapshot);
    }

    /// Whether printing what is held, or a few more snapshots, could take it past the budget.
    pub fn is_filling_up(&self) -> bool {
        self.has_dropped.get() || self.held.borrow().iter().map(Held::size).sum::<usize>() > BUDGET / 4
    }

    pub fn module(&self, snapshot: usize) -> Option<Rc<Module>> {
        let held = self.take(snapshot);
        let module = held.module.clone();
        self.hold(held);
        module
    }

    pub fn listing(&self, snapshot: usize) -> Rc<Listing> {
        let mut held = self.take(snapshot);
        let make = || match (&self.recipes[snapshot], &held.module) {
            (Recipe::Verbatim(text) | Recipe::Text(text), _) => Listing::plain(text),
            (Recipe::Replay(_), module) => module.as_deref().map(list).unwrap_or_default(),
        };
        let listing = held.listing.take().unwrap_or_else(|| make().into());
        self.hold(Held { listing: Some(listing.clone()), ..held });
        listing
    }

    /// Whether asking for the listing is quick. In a trace too large to hold, only the last ones used are.
    pub fn is_at_hand(&self, snapshot: usize) -> bool {
        !self.has_dropped.get()
            || self.held.borrow().iter().any(|held| held.snapshot == snapshot && held.listing.is_some())
    }

    fn take(&self, snapshot: usize) -> Held {
        let mut held = self.held.borrow_mut();
        match held.iter().position(|held| held.snapshot == snapshot) {
            Some(place) => held.remove(place),
            None => Held { snapshot, module: self.remake(&self.recipes[snapshot]).map(Rc::new), listing: None },
        }
    }

    fn hold(&self, newest: Held) {
        let mut held = self.held.borrow_mut();
        held.push(newest);
        while held.len() > ALWAYS_HELD && held.iter().map(Held::size).sum::<usize>() > BUDGET {
            held.remove(0);
            self.has_dropped.set(true);
        }
    }

    fn remake(&self, recipe: &Recipe) -> Option<Module> {
        match recipe {
            Recipe::Replay(passes) => {
                let Replay { first, context, steps } = self.replay.as_ref()?;
                let (mut module, mut context) = (Module::clone(first), context.clone());
                steps.iter().take(*passes).all(|step| step.run(&mut module, &mut context)).then_some(module)
            }
            Recipe::Verbatim(text) => Some(Session::start(text, &self.options, &mut Reports::default())?.module),
            Recipe::Text(_) => None,
        }
    }
}
