//! Names the shared library, so that a program finds it by its run path and not by where it was linked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let naming = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("macos") => "-install_name,@rpath/libanyhz_c.dylib",
        Ok("linux" | "android") => "-soname,libanyhz_c.so",
        _ => return,
    };
    println!("cargo::rustc-cdylib-link-arg=-Wl,{naming}");
}
