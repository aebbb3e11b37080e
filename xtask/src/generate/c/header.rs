//! Reads a header back, in the few forms that cbindgen gives ours.

use std::fmt::{self, Display};

pub enum Item {
    Constant {
        name: String,
        value: String,
    },
    Struct {
        name: String,
        help: String,
        fields: Vec<(String, Variable)>,
    },
    Alias(String),
    /// The variable is its name and what it returns.
    Function(Variable, Vec<Variable>),
}

pub struct Variable {
    pub kind: String,
    /// With the length of an array.
    pub name: String,
}

pub fn parse(header: &str) -> Vec<Item> {
    let (mut items, mut help, mut code) = (Vec::new(), Vec::new(), String::new());
    let mut is_in_struct = false;
    for line in header.lines().map(str::trim) {
        if line.starts_with("/*") {
            help.clear();
        } else if let Some(text) = line.strip_prefix('*') {
            help.extend(text.strip_prefix(' '));
        } else if let Some(definition) = line.strip_prefix("#define ") {
            let constant = |(name, value): (&str, &str)| Item::Constant {
                name: name.into(),
                value: value.into(),
            };
            items.extend(definition.split_once(' ').map(constant));
        } else if let Some(name) = line.strip_prefix("typedef struct ") {
            let name = name.trim_end_matches(" {").into();
            items.push(Item::Struct { name, help: help.join(" "), fields: Vec::new() });
            is_in_struct = true;
        } else if line.starts_with(['}', '#']) || line.starts_with("extern ") {
            is_in_struct = false;
        } else {
            code = format!("{code} {line}").replace("struct ", "");
            let Some(whole) = code.trim().strip_suffix(';') else { continue };
            match (items.last_mut(), whole.trim_end_matches(')').split_once('(')) {
                (Some(Item::Struct { fields, .. }), _) if is_in_struct => {
                    fields.push((help.join(" "), Variable::new(whole)));
                }
                (_, Some((start, rest))) if !whole.starts_with("typedef") => {
                    let parameters = rest.split(',').filter(|it| *it != "void").map(Variable::new);
                    items.push(Item::Function(Variable::new(start), parameters.collect()));
                }
                _ => items.push(Item::Alias(whole.into())),
            }
            code.clear();
        }
    }
    items
}

impl Variable {
    fn new(code: &str) -> Self {
        let (kind, name) = code.split_at(code.rfind([' ', '*']).map_or(0, |end| end + 1));
        Self { kind: kind.trim().into(), name: name.into() }
    }
}

impl Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.name)
    }
}

/// As C, on one line.
impl Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Constant { name, value } => write!(f, "#define {name} {value}"),
            Self::Struct { name, fields, .. } => {
                let fields: String = fields.iter().map(|(_, field)| format!(" {field};")).collect();
                write!(f, "typedef struct {{{fields} }} {name};")
            }
            Self::Alias(code) => write!(f, "{code};"),
            Self::Function(start, parameters) if parameters.is_empty() => {
                write!(f, "{start}(void);")
            }
            Self::Function(start, parameters) => {
                let parameters: Vec<_> = parameters.iter().map(ToString::to_string).collect();
                write!(f, "{start}({});", parameters.join(", "))
            }
        }
    }
}
