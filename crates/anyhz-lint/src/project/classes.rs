//! Which class derives from which.

use std::iter::successors;

use super::Project;
use crate::form::Function;
use crate::names::has_word;

/// No game's classes go deeper, and a cycle stops here.
const MAX_LINEAGE: usize = 16;

/// Words in the names of Godot's nodes, and not of its other classes.
#[rustfmt::skip]
const NODES: [&str; 22] = [
    "node", "spatial", "body", "area", "sprite", "camera", "light", "instance", "marker", "follow",
    "cast", "particles", "line", "layer", "background", "control", "container", "panel", "label",
    "button", "rect", "bar",
];

impl<'a> Project<'a> {
    /// What a function's class derives from as written, then what that does, and so on.
    fn lineage(&self, function: &'a Function) -> impl Iterator<Item = &'a str> {
        let further = |bases: &&'a str| match bases.split_once("res://") {
            Some((_, path)) => {
                let path = path.trim_end_matches(['"', '\'']);
                let script = self.files.iter().find(|file| file.path.ends_with(path))?;
                Some(script.module.functions.get(1)?.bases.as_str())
            }
            None => class_names(bases).find_map(|class| self.bases.get(class).copied()),
        };
        successors(Some(function.bases.as_str()), further).take(MAX_LINEAGE)
    }

    pub fn derives(&self, function: &'a Function, class: &str) -> bool {
        !class.is_empty() && self.lineage(function).flat_map(class_names).any(|base| base == class)
    }

    /// It is a method of one of Godot's nodes.
    pub fn is_of_node(&self, function: &'a Function) -> bool {
        let root = self.lineage(function).last().filter(|root| !root.contains("res://"));
        let root = root.and_then(|root| class_names(root).find(|&name| name != "Godot"));
        root.is_some_and(|root| has_word(root, &NODES) && !has_word(root, &["animation", "shader"]))
    }
}

fn class_names(bases: &str) -> impl Iterator<Item = &str> {
    let names = bases.split(|c: char| !c.is_alphanumeric() && c != '_');
    names.filter(|name| !matches!(*name, "" | "extends" | "public"))
}
