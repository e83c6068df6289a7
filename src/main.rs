//! The `tickbook` command.

/// Both engines spend much of their time allocating.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tickbook::cli::main()
}
