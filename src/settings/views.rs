//! What becomes of an expert's views when the settings that gave them their meaning change.

use super::{Query, Settings};
use crate::Notice;
use crate::bayes::{Transform, View};

/// Converts the views in `after` so that they say what they said in `before`. Those that cannot be converted are
/// removed, and the notice says why. `in_force` holds the settings of `before`, defaults included.
pub fn carry_views(before: &Query, in_force: &Settings, after: &mut Query) -> Option<Notice> {
    let changed = |key: &str| before.get(key) != after.get(key);
    let views = in_force.views.as_ref().filter(|views| !views.is_empty() && !changed("views"))?;
    if changed("data") {
        after.set("views", "");
        let notice = Notice::new("The expert views were about other data, so they are set aside.");
        return Some(notice.fix("Use them here too", "views", joined(views)));
    }
    let changes_scale = changed("transform") || changed("shift");
    if !changes_scale && !changed("months") {
        return None;
    }
    let months = in_force.months?;
    let carried = |view: &View| match in_force.transform {
        Some(Transform::Absolute) if !view.in_bp => Some(view.points_as_bp(months)),
        _ if view.in_bp || !changes_scale => Some(View { months: view.months.or(Some(months)), ..view.clone() }),
        _ => None,
    };
    let kept: Vec<View> = views.iter().filter_map(carried).collect();
    after.set("views", &joined(&kept));
    let text = "A view in log changes means something else on another scale, so it was removed. Give it again in basis points.";
    (kept.len() < views.len()).then(|| Notice::new(text))
}

/// As the value of the `views` setting.
pub fn joined(views: &[View]) -> String {
    views.iter().map(View::to_string).collect::<Vec<_>>().join(";")
}
