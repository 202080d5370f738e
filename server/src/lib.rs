//! The site's files, as `build.rs` has embedded them.
//!
//! The rest of the server is in the binary. So `cargo build --lib` compiles all that the server depends
//! on and little else, which `scripts/play` does while the site is still being built.

pub fn embedded_site() -> memory_serve::MemoryServe {
    memory_serve::load!()
}
