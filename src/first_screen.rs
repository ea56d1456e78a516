//! The `page` module is what a reader waits for, so it can compute only the first screen. The `engine` module, which
//! can compute everything, takes over once it has been fetched.

/// Where this is true, the compiler leaves out the code that it guards.
pub const IS_ALL_THAT_IS_BUILT: bool = cfg!(feature = "page");

pub const fn has_figure(name: &str) -> bool {
    matches!(name.as_bytes(), b"loadings" | b"history")
}
