//! A system whose windows cannot be listened to.

use crate::ledger::Ledger;
use crate::{Key, Window};

pub enum Listener {}

impl Listener {
    pub fn open(_: Window) -> Option<Self> {
        None
    }

    pub fn watch(&self, _: &[Key]) {}

    pub fn catch_up(&self) {}

    pub fn read(&mut self, _: &mut Ledger) -> Option<()> {
        None
    }
}
