//! The files of one game in one language, and which function a call reaches.

mod classes;
mod engine;
mod facts;
mod guesses;
mod holders;
mod loops;
mod rates;

use std::path::{Path, PathBuf, is_separator};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use self::engine::{BEVY_WITH_SECS, Engine};
use self::facts::FactsByName;
pub use self::facts::{Facts, Uses, constructed, literal};
pub use self::guesses::guessed_entries;
use self::holders::Holders;
pub use self::loops::{Entry, entries};
use self::rates::Rates;
use crate::form::{Call, Expr, ExprKind, Function, Module};
use crate::language::Language;
use crate::names::{Meaning, fold};

/// More classes than this with a method of one name, and a call could mean any of them.
const MAX_GUESSES: usize = 3;

/// How many classes may override one method.
pub const MAX_OVERRIDES: usize = 64;

/// How many functions of one name are looked at on each side of a caller.
const MAX_NEIGHBOURS: usize = 16;

pub struct File {
    pub path: PathBuf,
    pub language: Language,
    pub text: String,
    pub module: Module,
    facts: FactsByName,
    mentioned: Mutex<FxHashMap<&'static str, bool>>,
}

impl File {
    pub fn new(path: PathBuf, language: Language, text: String, mut module: Module) -> Self {
        let facts = facts::gather(&module, language);
        // The top level runs once. With its facts taken, what is only data need not be kept.
        module.functions[0].body.retain(|statement| !statement.is_data());
        module.functions[0].body.shrink_to_fit();
        let has_code = module.functions.len() > 1 || !module.functions[0].body.is_empty();
        let text = if has_code { text } else { String::new() };
        Self { path, language, text, module, facts, mentioned: Mutex::default() }
    }

    /// Whether it has this text, such as the import of an engine.
    pub fn mentions(&self, text: &'static str) -> bool {
        let mut known = self.mentioned.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry(text).or_insert_with(|| self.text.contains(text))
    }

    pub fn is_unity(&self) -> bool {
        self.mentions("using UnityEngine") || self.mentions("MonoBehaviour")
    }

    pub fn declares(&self, name: &str) -> bool {
        self.facts.get(name).is_some_and(|facts| facts.uses.contains(Uses::DECLARED))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FunctionId {
    pub file: usize,
    pub index: usize,
}

pub struct Project<'a> {
    pub files: Vec<&'a File>,
    pub language: Language,
    /// Each list is in the order of `files`.
    functions: FxHashMap<&'a str, Vec<FunctionId>>,
    facts: FxHashMap<&'a str, Facts>,
    /// What each of the game's classes derives from.
    bases: FxHashMap<&'a str, &'a str>,
    pub holders: Holders<'a>,
    pub engine: Engine,
    pub rates: Rates,
}

impl<'a> Project<'a> {
    /// `top` is the folder with its settings, and `tuned_at` the rate that the user gave.
    pub fn new(
        files: Vec<&'a File>,
        language: Language,
        top: &Path,
        tuned_at: Option<f64>,
    ) -> Self {
        let engine = Engine::of(language, &files, top);
        let (functions, facts, bases, holders, rates) = Default::default();
        let mut project = Self { files, language, functions, facts, bases, holders, engine, rates };
        for (file, contents) in project.files.iter().enumerate() {
            for (index, function) in contents.module.functions.iter().enumerate() {
                let namesakes = project.functions.entry(&function.name).or_default();
                namesakes.push(FunctionId { file, index });
                if !function.owner.is_empty() && !function.bases.is_empty() {
                    project.bases.insert(&function.owner, &function.bases);
                }
            }
            for (name, facts) in &contents.facts {
                project.facts.entry(name).or_default().merge(facts);
            }
        }
        project.functions.remove("");
        project.holders = Holders::of(&project);
        project.rates = Rates::of(&project, top, tuned_at);
        project
    }

    pub fn function(&self, id: FunctionId) -> &'a Function {
        &self.files[id.file].module.functions[id.index]
    }

    pub fn all_functions(&self) -> impl ParallelIterator<Item = (FunctionId, &'a Function)> {
        self.files.par_iter().enumerate().flat_map_iter(|(file, contents)| {
            let functions = contents.module.functions.iter().enumerate();
            functions.map(move |(index, function)| (FunctionId { file, index }, function))
        })
    }

    /// What is known of a name as used in a file. A file's own variable hides its namesakes.
    pub fn facts(&self, file: usize, name: &str) -> Facts {
        let is_own = |facts: &&Facts| {
            // Every Godot body has a `velocity` of its own, and none declares it.
            let is_inherited =
                self.language == Language::GdScript && facts.uses.contains(Uses::STEPPED);
            facts.uses.intersects(Uses::DECLARED)
                || is_inherited
                || (self.language.has_only_floats() && facts.is_assigned())
        };
        let own = self.files[file].facts.get(name).filter(is_own);
        let mut facts = own.or_else(|| self.facts.get(name)).cloned().unwrap_or_default();
        // Any file may take down its flag.
        facts.uses |= self.facts.get(name).map_or(Uses::empty(), |all| all.uses & Uses::LOWERED);
        facts
    }

    /// The value of a product of plain numbers and of variables that are only ever given one.
    pub fn constant(&self, file: usize, expr: &Expr) -> Option<f64> {
        facts::constant(expr, &|name| self.facts(file, name).constant())
    }

    /// The function that a value such as `tick`, `this.tick.bind(this)` or a closure is.
    pub fn function_in(&self, caller: FunctionId, value: &Expr) -> Option<FunctionId> {
        match &value.kind {
            ExprKind::Function(index) => Some(FunctionId { index: *index, ..caller }),
            ExprKind::Call(call) if call.name == "bind" => {
                self.function_in(caller, call.receiver.as_ref()?)
            }
            ExprKind::Call(call) if call.name == "Callable" => {
                self.nearest(caller, call.arguments.last()?.as_key()?, None)
            }
            ExprKind::Name(name) | ExprKind::Member(_, name) => {
                let is_caller = self.function(caller).name == *name;
                is_caller.then_some(caller).or_else(|| self.nearest(caller, name, None))
            }
            _ => None,
        }
    }

    /// The functions of a file that `call("state_" + state)` may reach.
    pub fn named_in_text(&self, file: usize, name: &Expr) -> Vec<FunctionId> {
        let (start, is_whole) = match &name.kind {
            ExprKind::Binary(_, start, _) => (start.as_key(), false),
            _ => (name.as_key(), true),
        };
        let Some(start) = start.map(|start| start.trim_end_matches("%s")) else {
            return Vec::new();
        };
        let fits =
            |own: &str| own == start || !is_whole && start.len() > 1 && own.starts_with(start);
        let functions = self.files[file].module.functions.iter().enumerate();
        let found = functions.filter(|(_, function)| fits(&function.name));
        found.map(|(index, _)| FunctionId { file, index }).take(MAX_OVERRIDES).collect()
    }

    pub fn named(&self, name: &str) -> &[FunctionId] {
        self.functions.get(name).map_or(&[], Vec::as_slice)
    }

    /// The one function that a plain name or `this.name` stands for, as seen from `caller`.
    pub fn nearest(
        &self,
        caller: FunctionId,
        name: &str,
        arity: Option<usize>,
    ) -> Option<FunctionId> {
        let namesakes = self.named(name);
        // Files are in the order of their paths, so the nearest are next to the caller's.
        let middle = namesakes.partition_point(|id| id.file < caller.file);
        let own = &namesakes
            [middle..middle + namesakes[middle..].partition_point(|id| id.file == caller.file)];
        let nearby = if own.iter().any(|&id| id != caller) {
            &own[..own.len().min(2 * MAX_NEIGHBOURS)]
        } else {
            &namesakes[middle.saturating_sub(MAX_NEIGHBOURS)
                ..namesakes.len().min(middle + MAX_NEIGHBOURS)]
        };
        let (from, path) = (self.function(caller), &self.files[caller.file].path);
        let closeness = |id: &&FunctionId| {
            let function = self.function(**id);
            let is_own = function.owner == from.owner;
            let shared_folders = shared_depth(path, &self.files[id.file].path);
            let fits = arity == Some(function.parameters.len());
            (**id != caller, id.file == caller.file, is_own, shared_folders, fits)
        };
        let is_visible = |id: &&FunctionId| self.is_visible(caller, **id, namesakes.len() == 1);
        nearby.iter().filter(is_visible).max_by_key(closeness).copied()
    }

    fn is_visible(&self, caller: FunctionId, callee: FunctionId, is_unique: bool) -> bool {
        let (from, to) = (self.function(caller), self.function(callee));
        let is_inherited = || from.bases.contains(to.owner.as_str()) || is_unique;
        match self.language {
            _ if caller.file == callee.file => true,
            Language::GdScript => is_unique && to.parent == Some(0),
            _ => to.owner.is_empty() || to.owner == from.owner || is_inherited(),
        }
    }

    /// The functions that a call may reach. With no types to go by, a method that moves the game
    /// on is taken to be called on every class that has it.
    pub fn callees(&self, caller: FunctionId, call: &Call) -> Callees<'_> {
        let Some(receiver) = call.other_object() else {
            let callee = self.nearest(caller, &call.name, Some(call.arguments.len()));
            return Callees::These(callee.into_iter().collect());
        };
        let declared = self.facts(caller.file, receiver.last_name().map_or("", |name| name));
        // A class of the engine's has none of the game's methods.
        let namesakes =
            if declared.type_name.starts_with("sf::") { &[] } else { self.named(&call.name) };
        let is_delta = |argument: &Expr| argument.meaning() == Meaning::DELTA;
        let is_update = Meaning::of(&call.name).contains(Meaning::UPDATE)
            || is_draw(&call.name)
            || (call.arguments.iter().any(is_delta) && !is_everyday(&call.name));
        if is_update && namesakes.len() > MAX_GUESSES {
            return Callees::Every(namesakes);
        }
        let takes_arguments = |id: &FunctionId| {
            let (wanted, given) = (self.function(*id).parameters.len(), call.arguments.len());
            wanted == given || is_update || (wanted > given && !is_everyday(&call.name))
        };
        let mut found: Vec<_> =
            namesakes.iter().take(256).copied().filter(takes_arguments).collect();
        let is_class = self.class_test(caller, receiver);
        let is_heir = |id: &FunctionId| self.derives(self.function(*id), &declared.type_name);
        let is_placeholder = |id: &FunctionId| self.function(*id).is_placeholder();
        let has_class = found.iter().any(&is_class);
        let is_virtual = match has_class {
            true => found.iter().filter(|id| is_class(id)).all(is_placeholder),
            false => found.iter().any(is_placeholder) && !is_everyday(&call.name),
        };
        // With no argument to go by, a method does the same to whichever object it is called on.
        let is_bare = call.arguments.iter().all(|argument| matches!(argument.kind, ExprKind::This));
        let most = if is_virtual || is_bare { MAX_OVERRIDES } else { MAX_GUESSES };
        // An empty method with no known heirs may be overridden by any of its namesakes.
        if found.iter().any(is_heir) || (has_class && !is_virtual) {
            found.retain(|id| is_class(id) || is_heir(id));
        } else if found.len() > most || (is_everyday(&call.name) && !call.arguments.is_empty()) {
            found.clear();
        }
        // A call that passes no `dt` is not meant for a function that takes one.
        let lacks_delta = |id: &FunctionId| {
            let mut unfilled = self.function(*id).parameters.iter().skip(call.arguments.len());
            unfilled.any(|parameter| Meaning::of(&parameter.name) == Meaning::DELTA)
        };
        found.retain(|id| *id != caller && (has_class || !lacks_delta(id)));
        Callees::These(found)
    }

    /// The one function that a call most likely reaches.
    pub fn likeliest(&self, caller: FunctionId, call: &Call) -> Option<FunctionId> {
        match self.callees(caller, call) {
            Callees::These(callees) => {
                callees.into_iter().min_by_key(|&id| self.function(id).is_placeholder())
            }
            Callees::Every(callees) => {
                callees.iter().copied().find(self.class_test(caller, call.receiver.as_ref()?))
            }
        }
    }

    /// Tests for a method of the class that a variable is declared as, or is named after.
    fn class_test(&self, caller: FunctionId, receiver: &Expr) -> impl Fn(&FunctionId) -> bool {
        let name = receiver.last_name().map_or("", |name| name);
        let (declared, folded) = (self.facts(caller.file, name).type_name, fold(name));
        move |id| {
            let function = self.function(*id);
            !function.owner.is_empty()
                && (function.owner == declared || fold(&function.owner) == folded)
        }
    }
}

pub enum Callees<'p> {
    These(Vec<FunctionId>),
    /// Every function of the name.
    Every(&'p [FunctionId]),
}

pub fn is_draw(name: &str) -> bool {
    matches!(fold(name).as_str(), "draw" | "render" | "show" | "display")
}

/// A method that collections, vectors and canvases have too.
#[rustfmt::skip]
fn is_everyday(name: &str) -> bool {
    matches!(
        fold(name).as_str(),
        "add" | "sub" | "mul" | "mult" | "div" | "set" | "get" | "push" | "pop" | "insert"
        | "remove" | "append" | "scale" | "rotate" | "translate" | "play" | "start" | "stop"
        | "emit" | "call" | "apply" | "write" | "read" | "next" | "new" | "init" | "moveto"
    )
}

fn shared_depth(a: &Path, b: &Path) -> usize {
    let [a, b] = [a, b].map(|path| path.as_os_str().as_encoded_bytes());
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b);
    shared.filter(|&(&byte, _)| is_separator(byte.into())).count()
}

#[cfg(test)]
mod tests {
    use crate::discover::Candidate;
    use crate::language::Language;

    #[test]
    fn nothing_is_kept_of_a_file_of_data() {
        let rows: String =
            (0..3000).map(|n| format!("tile{n} = {{ {n}, Kind.ROCK }},\n")).collect();
        let data = format!("local map = {{ {rows} }}\nlevels[1] = {{ 1, 2 }}\nadd {{ 3, 4 }}");
        let draft = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&draft, data).unwrap();
        let (path, project) = (draft.path().into(), Default::default());
        let candidate = Candidate { path, language: Language::Lua, project, is_named: true };
        let file = crate::parse::read(&candidate).ok().unwrap().file;
        assert!(file.text.is_empty() && file.module.functions[0].body.is_empty());
        assert_eq!(file.facts.len(), 2);
    }
}
