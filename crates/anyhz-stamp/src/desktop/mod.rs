//! The keys and the mouse of one window. Each system has a `Listener` with the same four methods.

cfg_select! {
    target_os = "linux" => {
        mod x11;
        pub use self::x11::Listener;
    }
    windows => {
        mod windows;
        pub use self::windows::Listener;
    }
    _ => {
        mod deaf;
        pub use self::deaf::Listener;
    }
}
