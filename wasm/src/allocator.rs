//! Other allocators than Rust's own, as features. `docs/performance.md` compares them.

/// Unmaintained, and it leaks (RUSTSEC-2022-0054), so it is never the default.
#[cfg(feature = "wee_alloc")]
#[global_allocator]
static ALLOCATOR: wee_alloc::WeeAlloc = wee_alloc::WeeAlloc::INIT;

#[cfg(all(feature = "talc", not(feature = "wee_alloc")))]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
