//! The forms that have been built, shared by all bodies and kept while the engine uses their shapes.

use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;

use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::form::Form;
use crate::convert::name_of;

/// The weight of shapes that can be read before the first look for unused ones.
const FIRST_TIDY: usize = 10_000;

/// Reads a shape, and can tell cheaply whether it has changed since.
pub trait Source {
    /// Reads it again, and says whether it differs.
    fn has_changed(&mut self) -> bool;
    fn build(&self) -> Result<Form, Box<dyn Error>>;
    /// About how many triangles' worth of memory it takes.
    fn weight(&self) -> usize;
}

/// One use of a shape.
#[derive(Clone, Copy)]
pub struct Usage {
    pub body: Rid,
    pub index: i32,
    /// The body's node, for messages.
    pub owner: u64,
    /// The shape at an index of a body, if both are still there. Godot has no other way to ask
    /// whether a shape has been freed.
    pub shape_at: fn(Rid, i32) -> Option<Rid>,
}

struct Entry {
    form: Rc<Form>,
    source: Box<dyn Source>,
    usage: Usage,
    has_warned: bool,
}

#[derive(Default)]
struct Library {
    entries: FxHashMap<Rid, Entry>,
    /// The weight that was left by the last look for unused shapes, and that has been read since.
    kept: usize,
    added: usize,
}

thread_local! {
    static LIBRARY: RefCell<Library> = RefCell::default();
}

/// Entries hold the engine's arrays, so this must come before the engine stops.
pub fn forget_forms() {
    LIBRARY.take();
}

/// The form of a shape as it is now.
pub fn form(shape: Rid, usage: Usage, open: impl FnOnce() -> Box<dyn Source>) -> Rc<Form> {
    LIBRARY.with_borrow_mut(|library| {
        if let Some(entry) = library.entries.get_mut(&shape) {
            entry.usage = usage;
            if entry.source.has_changed() {
                entry.build();
            }
            return entry.form.clone();
        }
        let form = Rc::new(Form::empty());
        let mut entry = Entry { form, source: open(), usage, has_warned: false };
        library.make_room(entry.source.weight());
        entry.build();
        library.entries.entry(shape).insert_entry(entry).get().form.clone()
    })
}

impl Library {
    /// Looks for unused shapes each time that the weight has grown by half, so that the look costs
    /// no more than the reading did.
    fn make_room(&mut self, weight: usize) {
        self.added += weight;
        if self.added > FIRST_TIDY.max(self.kept / 2) {
            self.entries.retain(|&shape, Entry { form, usage, .. }| {
                Rc::strong_count(form) > 1
                    || (usage.shape_at)(usage.body, usage.index) == Some(shape)
            });
            let kept = self.entries.values().map(|entry| entry.source.weight()).sum();
            (self.kept, self.added) = (kept, weight);
        }
    }
}

impl Entry {
    fn build(&mut self) {
        self.form = Rc::new(self.source.build().unwrap_or_else(|cause| {
            if !std::mem::replace(&mut self.has_warned, true) {
                let node = name_of(self.usage.owner);
                godot_warn!("anyhz bodies pass through a shape of {node}, because {cause}.");
            }
            Form::empty()
        }));
    }
}

/// A shape whose data is so small that it can be read whole each time.
pub struct Small<R, B> {
    data: Variant,
    read: R,
    build: B,
}

impl<R: Fn() -> Variant, B: Fn(&Variant) -> Result<Form, Box<dyn Error>>> Small<R, B> {
    pub fn new(read: R, build: B) -> Self {
        Self { data: read(), read, build }
    }
}

impl<R: Fn() -> Variant, B: Fn(&Variant) -> Result<Form, Box<dyn Error>>> Source for Small<R, B> {
    fn has_changed(&mut self) -> bool {
        std::mem::replace(&mut self.data, (self.read)()) != self.data
    }

    fn build(&self) -> Result<Form, Box<dyn Error>> {
        (self.build)(&self.data)
    }

    fn weight(&self) -> usize {
        10
    }
}

/// A part of a shape's data.
pub fn part<T: FromGodot>(data: &Variant) -> Result<T, Box<dyn Error>> {
    data.try_to().map_err(|_| format!("its data, {data}, is not of a known form").into())
}
