# What Rust's standard library needs to unwind in a browser. Godot's web templates are built without
# exceptions, so they have none of it. With it a panic is logged and the game goes on, as on a desktop.

	.tagtype __cpp_exception i32
	.globl __cpp_exception
	.hidden __cpp_exception
__cpp_exception:

	.globl _Unwind_RaiseException
	.hidden _Unwind_RaiseException
_Unwind_RaiseException:
	.functype _Unwind_RaiseException (i32) -> (i32)
	local.get 0
	throw __cpp_exception
	end_function

# Rust calls this only for another language's exception, and nothing else can throw with the tag above.
	.globl _Unwind_DeleteException
	.hidden _Unwind_DeleteException
_Unwind_DeleteException:
	.functype _Unwind_DeleteException (i32) -> ()
	unreachable
	end_function
