//! The moves, one to a file.

mod air_jump;
mod dash;
mod fly;
mod grapple;
mod held_jump;
mod hop;
mod ladder;
mod mantle;
mod slide;
mod sprint;
mod swim;
mod wall_jump;
mod wall_run;
mod wall_slide;

/// Calls a macro with `field: Type,` for each move. An earlier state takes over from a later.
#[doc(hidden)]
#[macro_export]
macro_rules! each_move {
    ($then:ident) => {
        $then! {
            fly: Fly,
            mantle: Mantle,
            grapple: Grapple,
            dash: Dash,
            ladder: Ladder,
            swim: Swim,
            wall_jump: WallJump,
            wall_run: WallRun,
            slide: Slide,
            wall_slide: WallSlide,
            air_jump: AirJump,
            hop: Hop,
            held_jump: HeldJump,
            sprint: Sprint,
        }
    };
}

macro_rules! export {
    ($($module:ident: $type:ident,)+) => { $(pub use self::$module::$type;)+ };
}

each_move!(export);
