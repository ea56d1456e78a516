fn main() {
    #[cfg(target_arch = "wasm32")]
    eigencurve::app::start_engine();
}
