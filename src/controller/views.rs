//! What becomes of an expert's views when the settings that gave them their meaning change.

use crate::bayes::{ExpertView, Transform};
use crate::settings::keys::{MONTHS, SHIFT, TRANSFORM, VIEWS};
use crate::settings::{Key, Notice, Query};

/// The views in force, and the settings that give them their meaning. A mistyped setting is `None`.
#[derive(Clone, Debug, PartialEq)]
pub struct ViewContext {
    pub views: Vec<ExpertView>,
    pub transform: Option<Transform>,
    pub months: Option<usize>,
}

impl ViewContext {
    /// `value` gives a setting as it is in force, defaults included.
    pub fn new(value: impl Fn(Key) -> String) -> Self {
        Self {
            views: VIEWS.read(&value(VIEWS.key)).unwrap_or_default(),
            transform: TRANSFORM.read(&value(TRANSFORM.key)),
            months: MONTHS.read(&value(MONTHS.key)),
        }
    }

    /// The views, in basis points where they can be.
    pub fn in_bp(&self) -> Vec<ExpertView> {
        let in_bp = |view: &ExpertView| match (self.transform, self.months) {
            (Some(Transform::Absolute), Some(months)) if !view.in_bp => view.points_as_bp(months),
            _ => view.clone(),
        };
        self.views.iter().map(in_bp).collect()
    }

    /// Converts the views in `after` so that they say what they said in `before`, whose context this is. Those that
    /// cannot be converted are removed, and the notice says why.
    pub fn carry(&self, before: &Query, after: &mut Query) -> Option<Notice> {
        let changed = |key: Key| before.text(key) != after.text(key);
        if self.views.is_empty() || changed(VIEWS.key) {
            return None;
        }
        let changes_scale = changed(TRANSFORM.key) || changed(SHIFT.key);
        if !changes_scale && !changed(MONTHS.key) {
            return None;
        }
        let mut kept = self.in_bp();
        kept.retain(|view| view.in_bp || !changes_scale);
        for view in &mut kept {
            view.months = view.months.or(self.months);
        }
        let lost_some = kept.len() < self.views.len();
        after.set(VIEWS.to(kept));
        lost_some.then(|| {
            Notice::new(
                "A view in log changes means something else on another scale, so it was removed. Give it again in \
                 basis points.",
            )
        })
    }
}
