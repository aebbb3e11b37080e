//! Where Godot loads the library.
//!
//! godot-rust looks up every method of the engine's as it starts, and panics at one that is missing,
//! as thousands are from a template that was built without 3D. Its lazy tables would avoid that, but
//! they are not safe across threads, and Godot loads resources on any. So it is given a stand-in for
//! each missing method. None is ever called: the classes that need them cannot be made.

#![expect(unsafe_code, reason = "this is the library's C interface")]

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::sync::OnceLock;

use godot::init::{ExtensionLibrary, InitStage, gdextension};
use godot::sys::*;

struct Extension;

#[gdextension(entry_symbol = anyhz_start)]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_deinit(_: InitStage) {
        crate::controls::close();
        crate::physics::forget_all();
    }
}

static ENGINE: OnceLock<GDExtensionInterfaceGetProcAddress> = OnceLock::new();

#[unsafe(no_mangle)]
unsafe extern "C" fn anyhz_init(
    engine: GDExtensionInterfaceGetProcAddress,
    library: GDExtensionClassLibraryPtr,
    initialization: *mut GDExtensionInitialization,
) -> GDExtensionBool {
    ENGINE.get_or_init(|| engine);
    // SAFETY: these are Godot's own arguments, but for a lookup that answers as Godot's does.
    unsafe { anyhz_start(Some(find_function), library, initialization) }
}

fn engine_function(name: &CStr) -> GDExtensionInterfaceFunctionPtr {
    // SAFETY: Godot's lookup takes any C string.
    unsafe { (*ENGINE.get()?)?(name.as_ptr()) }
}

unsafe extern "C" fn find_function(name: *const c_char) -> GDExtensionInterfaceFunctionPtr {
    // SAFETY: godot-rust passes a C string, and casts the answer back to the type of that name.
    unsafe {
        match CStr::from_ptr(name) {
            name if name != c"classdb_get_method_bind" => engine_function(name),
            _ => transmute::<
                GDExtensionInterfaceClassdbGetMethodBind,
                GDExtensionInterfaceFunctionPtr,
            >(find_method),
        }
    }
}

unsafe extern "C" fn find_method(
    class: GDExtensionConstStringNamePtr,
    method: GDExtensionConstStringNamePtr,
    hash: GDExtensionInt,
) -> GDExtensionMethodBindPtr {
    // SAFETY: each function is cast to the type of its name, and gets godot-rust's own arguments.
    let find = || unsafe {
        let tag: GDExtensionInterfaceClassdbGetClassTag =
            transmute(engine_function(c"classdb_get_class_tag")?);
        let bind: GDExtensionInterfaceClassdbGetMethodBind =
            transmute(engine_function(c"classdb_get_method_bind")?);
        // Godot would log an error for each method of a class that it lacks.
        (!tag(class).is_null()).then_some(())?;
        Some(bind(class, method, hash)).filter(|found| !found.is_null())
    };
    find().unwrap_or(std::ptr::dangling())
}
