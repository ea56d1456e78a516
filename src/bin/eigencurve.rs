// The system allocator returns each large buffer to the kernel, and faulting it in again costs a third of a short run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    eigencurve::cli::main()
}
