//! Results leaving the page: a figure's downloads, and the foot of each tab.

use super::elements::button;
use super::notices;
use crate::app::page::{peek, send, watch_form};
use crate::app::{address, host};
use crate::controller::{Event, Export};
use crate::figures::Spec;
use crate::report::{Report, VERSION};
use crate::settings::Tab;
use crate::settings::keys::{EMBED, TAB};
use leptos::prelude::*;

const SANDBOX: &str = "allow-scripts allow-same-origin allow-downloads allow-popups allow-popups-to-escape-sandbox";

pub fn export_button(label: impl Into<String>, what: Export, figure: Option<&'static str>) -> AnyView {
    button(label, move || send(Event::ExportAsked { what: what.clone(), figure }))
}

pub fn figure_exports(spec: &'static Spec) -> impl IntoView {
    let name = spec.name;
    view! {
        <div class="exports" role="group" aria-label=format!("Export: {}", spec.label)>
            {export_button("SVG", Export::Svg(name.into()), Some(name))}
            {export_button("PNG", Export::Png(name.into()), Some(name))}
            {export_button("CSV", Export::Csv(name.into()), Some(name))}
            {button("Copy embed code", move || notices::copy("Embed code", embed_code(spec)))}
        </div>
    }
}

/// A frame for one figure at the current settings, and the listener that fits it to its content.
fn embed_code(spec: &Spec) -> String {
    let query = peek(|page| page.query_to_share()).with([TAB.cleared(), EMBED.to(spec.name.into())]);
    let source = address::link(&query).replace('&', "&amp;");
    let title = spec.label;
    format!(
        r#"<iframe src="{source}" title="{title}"
  style="width:100%;height:720px;border:0" loading="lazy" sandbox="{SANDBOX}"></iframe>
<script>
addEventListener("message", ({{ data, source }}) => {{
  if (data?.type !== "eigencurve:height") return;
  for (const frame of document.querySelectorAll("iframe"))
    if (frame.contentWindow === source) frame.style.height = Number(data.height) + "px";
}});
</script>"#
    )
}

pub fn footer(tab: Memo<Tab>) -> impl IntoView {
    let json = |&report: &Report| export_button(format!("JSON: {}", report.command()), Export::Json(report), None);
    let is_site = !host::is_single_file();
    let single_file = view! { <a class="button" href="eigencurve.html" download>"Eigencurve in one offline file"</a> };
    view! {
        <footer>
            <h2 class="section">"Take it with you"</h2>
            <p class="actions">
                {export_button("Every table, in Excel", Export::Workbook, None)}
                {move || Report::of(tab.get()).iter().map(json).collect_view()}
                {button("Print", || send(Event::PrintAsked))}
                {is_site.then_some(single_file)}
            </p>
            <p>
                "The command line gives the same numbers"
                {watch_form(|form| form.has_no_files.then_some(", on the clean table from the Data tab"))} ":"
            </p>
            <pre>{watch_form(|form| form.command_lines.join("\n"))}</pre>
            <p class="credit">
                {watch_form(|form| format!("Eigencurve {VERSION}, on data {}. ", form.fingerprint))}
                "The factors, bootstrap and hedge follow section 14.4 of Stefan Jansen's "
                <cite>"Machine Learning for Trading"</cite>
                "; the latent model follows C. Paine's bayesianpca.com. Everything is computed in this browser. "
                {is_site.then(|| view! { <a href="companion.html">"A guided reading"</a> " · " })}
                {button("Licences", host::save_licences)}
            </p>
        </footer>
    }
}
