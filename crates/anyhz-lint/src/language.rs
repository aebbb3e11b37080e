//! The languages that can be read.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Language {
    GdScript,
    CSharp,
    Rust,
    JavaScript,
    TypeScript,
    Tsx,
    /// The JavaScript in a page.
    Html,
    Lua,
    C,
    Cpp,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gd" => Self::GdScript,
            "cs" => Self::CSharp,
            "rs" => Self::Rust,
            "js" | "mjs" | "cjs" | "jsx" => Self::JavaScript,
            "ts" | "mts" | "cts" => Self::TypeScript,
            "tsx" => Self::Tsx,
            "html" | "htm" => Self::Html,
            "lua" => Self::Lua,
            "c" | "h" => Self::C,
            "cc" | "cpp" | "cxx" | "hh" | "hpp" | "hxx" | "inl" => Self::Cpp,
            _ => return None,
        })
    }

    /// The one language that stands for all those whose files call each other.
    pub fn family(self) -> Self {
        match self {
            Self::TypeScript | Self::Tsx | Self::Html => Self::JavaScript,
            Self::C => Self::Cpp,
            other => other,
        }
    }

    /// A method can name its object's members with no `this`.
    pub fn has_implicit_this(self) -> bool {
        matches!(self.family(), Self::GdScript | Self::CSharp | Self::Cpp)
    }

    /// Every number can hold a fraction.
    pub fn has_only_floats(self) -> bool {
        matches!(self.family(), Self::JavaScript | Self::Lua)
    }

    pub fn grammar(self) -> tree_sitter::Language {
        match self {
            Self::GdScript => tree_sitter_gdscript::LANGUAGE,
            Self::CSharp => tree_sitter_c_sharp::LANGUAGE,
            Self::Rust => tree_sitter_rust::LANGUAGE,
            Self::JavaScript | Self::Html => tree_sitter_javascript::LANGUAGE,
            Self::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
            Self::Tsx => tree_sitter_typescript::LANGUAGE_TSX,
            Self::Lua => tree_sitter_lua::LANGUAGE,
            Self::C | Self::Cpp => tree_sitter_cpp::LANGUAGE,
        }
        .into()
    }
}
