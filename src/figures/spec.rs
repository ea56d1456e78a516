//! What is known of a figure before it is computed.

use super::Figure;
use crate::first_screen;
use crate::report::{Analysis, Report};
use crate::settings::{Key, Outcome};
use futures::future::LocalBoxFuture;

type Build = for<'a> fn(&'a Analysis<'a>) -> LocalBoxFuture<'a, Outcome<Figure>>;

pub struct Spec {
    pub name: &'static str,
    /// Stands in for the title until there is one.
    pub label: &'static str,
    /// The heading of the section that this figure opens.
    pub section: Option<&'static str>,
    /// A panel is words and tables alone.
    pub is_panel: bool,
    /// It is for checking the others, so on its tab only its title shows until it is unfolded.
    pub is_diagnostic: bool,
    /// The tab's controls that move it, which an embed shows.
    pub moved_by: &'static [Key],
    /// Controls that move only this figure, and so stand inside it.
    pub own_controls: &'static [Key],
    /// The command that prints it, and how many of its tables: the later ones are long series.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub printed_by: Option<(Report, usize)>,
    pub build: Build,
}

impl Spec {
    pub(super) const fn new(name: &'static str, label: &'static str, mut build: Build) -> Self {
        if first_screen::IS_ALL_THAT_IS_BUILT && !first_screen::has_figure(name) {
            build = |_| unreachable!("the controller asks the whole engine for this figure");
        }
        Self {
            name,
            label,
            section: None,
            is_panel: false,
            is_diagnostic: false,
            moved_by: &[],
            own_controls: &[],
            printed_by: None,
            build,
        }
    }

    pub(super) const fn opens(self, section: &'static str) -> Self {
        Self { section: Some(section), ..self }
    }

    pub(super) const fn panel(self) -> Self {
        Self { is_panel: true, ..self }
    }

    pub(super) const fn diagnostic(self) -> Self {
        Self { is_diagnostic: true, ..self }
    }

    pub(super) const fn moved_by(self, moved_by: &'static [Key]) -> Self {
        Self { moved_by, ..self }
    }

    pub(super) const fn own_controls(self, own_controls: &'static [Key]) -> Self {
        Self { own_controls, ..self }
    }

    pub(super) const fn printed_by(self, report: Report, tables: usize) -> Self {
        Self { printed_by: Some((report, tables)), ..self }
    }
}
