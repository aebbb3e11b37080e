//! A game's own moves: code that runs at events, at their true instants.

mod controller;

pub use self::controller::Controller;
use crate::error::Error;
use crate::mover::{Event, Mover};
use crate::world::World;

/// A rule of a game's own, with its settings and its memory.
///
/// A move runs only at events, with the mover standing at the event's instant, so it is the same at
/// any frame rate. A [`Controller`] keeps it with its mover. A tuple of moves is a move, and each
/// hears an event in turn.
///
/// ```
/// use anyhz::{Controller, Error, Event, EventKind, Floor, Move, Mover, Tuning, World};
///
/// /// Bounces this many more times.
/// #[derive(Clone, Copy)]
/// struct Bounce(u32);
///
/// impl Move for Bounce {
///     fn react(&mut self, event: &Event, mover: &mut Mover, _: &dyn World) -> Result<(), Error> {
///         match event.kind {
///             EventKind::Landed { impact_speed, .. } if self.0 > 0 => {
///                 self.0 -= 1;
///                 mover.add_impulse([0.0, impact_speed / 2.0, 0.0])
///             }
///             _ => Ok(()),
///         }
///     }
/// }
///
/// let world = Floor::default();
/// let mut ball = Controller::new(Mover::new(Tuning::default(), [0.0, 10.0, 0.0], &world)?, Bounce(3));
/// ball.advance(1.5, &world, |_| {})?;
/// assert!((ball.mover.position().y - 2.5).abs() < 1e-6);
/// # Ok::<(), Error>(())
/// ```
pub trait Move {
    /// Hears one event, and may change the mover in any way but its time.
    fn react(&mut self, event: &Event, mover: &mut Mover, world: &dyn World) -> Result<(), Error>;
}

/// A move that may be locked away.
impl<M: Move> Move for Option<M> {
    fn react(&mut self, event: &Event, mover: &mut Mover, world: &dyn World) -> Result<(), Error> {
        self.as_mut().map_or(Ok(()), |only| only.react(event, mover, world))
    }
}

macro_rules! tuples {
    ($(($($type:ident.$index:tt)+))*) => {$(
        impl<$($type: Move),+> Move for ($($type,)+) {
            fn react(
                &mut self,
                event: &Event,
                mover: &mut Mover,
                world: &dyn World,
            ) -> Result<(), Error> {
                $(self.$index.react(event, mover, world)?;)+
                Ok(())
            }
        }
    )*};
}

tuples! {
    (A.0 B.1)
    (A.0 B.1 C.2)
    (A.0 B.1 C.2 D.3)
    (A.0 B.1 C.2 D.3 E.4)
    (A.0 B.1 C.2 D.3 E.4 F.5)
}
