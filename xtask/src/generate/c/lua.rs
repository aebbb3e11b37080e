//! The header as LuaJIT's FFI takes it, and the names that its preprocessor would have given.

use super::header::Item;
use super::names::{Holds, Names};

pub fn module(items: &[Item], Names { settings, choices, events }: &Names) -> String {
    let (mut declarations, mut constants) = (String::new(), String::new());
    for item in items {
        match item {
            Item::Constant { name, value } => {
                constants += &format!("    {} = {value},\n", name.trim_start_matches("ANYHZ_"));
            }
            _ => declarations += &format!("{item}\n"),
        }
    }
    let events: String =
        events.iter().map(|it| format!("    [{}] = {:?},\n", it.code, it.name)).collect();
    let mut options = String::new();
    for setting in settings {
        if let Holds::Choice(name) = setting.holds {
            let each: String =
                (0..).zip(&choices[name]).map(|(place, it)| format!(" {it} = {place},")).collect();
            options += &format!("    [{:?}] = {{{each} }},\n", setting.path);
        }
    }
    format!(
        "return {{
  declarations = [[\n{declarations}]],
  constants = {{\n{constants}  }},
  events = {{\n{events}  }},
  choices = {{\n{options}  }},
}}\n"
    )
}
