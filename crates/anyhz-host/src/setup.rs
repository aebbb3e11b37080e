use anyhz::describe::{Described, Kind, Setting};
use anyhz::{Error, Push, Tuning};
use anyhz_moves::Moves;

anyhz::settings! {
    /// Every setting of a character. Where two clash, the earlier gives way.
    pub struct Setup {
        /// Its ready-made moves, whose memory is not read.
        moves: Option<Moves> = None;
        /// Its own tuning, which the moves adjust.
        tuning: Tuning = Tuning::default();
        /// How it pushes.
        push: Option<Push> = None;
    }
}

/// Each setting of a table, however deep, with its dotted path. A table follows its members.
pub fn paths(table: Kind) -> Vec<(String, &'static Setting)> {
    let mut all = Vec::new();
    for setting in table.members() {
        let members = paths(setting.kind).into_iter();
        all.extend(members.map(|(path, member)| (format!("{}.{path}", setting.name), member)));
        all.push((setting.name.into(), setting));
    }
    all
}

impl Setup {
    /// Checks every setting, and that they suit each other.
    pub fn validate(&self) -> Result<(), Error> {
        self.tuning.validate()?;
        self.push.iter().try_for_each(Push::validate)?;
        self.moves.iter().try_for_each(|moves| moves.validate(self.tuning.mode))
    }

    /// Takes one `good` setting for each error until there is none, and gives the errors.
    pub(crate) fn mend(&mut self, good: impl Fn() -> Self) -> Vec<Error> {
        let mut errors = Vec::new();
        while let Err(error) = self.validate() {
            // What was restored may be at fault too, so the last resort is the defaults.
            let fallback = || Some(good()).filter(|it| it.validate().is_ok()).unwrap_or_default();
            *self = self.without(&error, good(), &errors).unwrap_or_else(fallback);
            errors.push(error);
        }
        errors
    }

    /// The same but for the one `good` setting that ends an error and brings none of `past` back.
    /// That is the one that the error names, unless it was another that changed.
    fn without(&self, error: &Error, good: Self, past: &[Error]) -> Option<Self> {
        let mut suspects = paths(Self::KIND);
        suspects.sort_by_key(|(path, _)| path.split_once('.').unzip().1 != Some(error.name()));
        let is_new = |left: Error| past.iter().chain([error]).all(|it| it.name() != left.name());
        suspects.iter().find_map(|(path, _)| {
            // Reading through a move that is absent would add it.
            let (mut tried, value) = (*self, { good }.at(path)?.value());
            tried.at(path)?.assign(value).ok()?;
            tried.validate().err().is_none_or(is_new).then_some(tried)
        })
    }
}
