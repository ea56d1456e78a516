//! How wide the figures are, and which are in view.

use super::host;
use crate::controller::Viewport;
use crate::figures::Spec;
use leptos::prelude::{document, window};

/// In pixels, for a page that is hidden and so has no width.
const NARROWEST: i32 = 280;

pub fn measure() -> Viewport {
    let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
    let is_in_view = |name: &&str| {
        let Some(figure) = document().get_element_by_id(&format!("figure-{name}")) else { return false };
        let area = figure.get_bounding_client_rect();
        area.bottom() > 0.0 && area.top() < height
    };
    let width = document().get_element_by_id("figures").map_or(0, |figures| figures.client_width());
    Viewport {
        width: width.max(NARROWEST).into(),
        in_view: Spec::all().map(|spec| spec.name).filter(is_in_view).collect(),
        prefers_dark: host::prefers_dark(),
    }
}
