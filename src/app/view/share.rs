//! Results leaving the page: a figure's downloads, and the foot of each tab.

use super::elements::button;
use super::notices;
use crate::app::page::{peek, report, send, watch, watch_form};
use crate::app::{address, host};
use crate::controller::{Event, Export};
use crate::figures::{Form, Spec};
use crate::report::{Report, VERSION};
use crate::settings::Tab;
use crate::settings::keys::{EMBED, TAB};
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;

const SANDBOX: &str = "allow-scripts allow-same-origin allow-downloads allow-popups allow-popups-to-escape-sandbox";
const SINGLE_FILE: &str = "eigencurve.html";
const NO_ADDRESS: &str = "This file has no address on the web, so add them to the address of any copy of Eigencurve.";
const HOST_IT: &str = "It expects a copy of this file, named eigencurve.html, beside the page that holds it.";
const OWN_FILES: &str = "It rests on files that only this browser has, so other readers will see an error and no \
    figure. To publish it, export the figure as a picture, or host Eigencurve with your yields as its bundled data.";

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
            {button("Copy embed code", move || copy_embed_code(spec))}
        </div>
    }
}

pub fn copy_link() {
    let query = peek(|page| page.query_to_share());
    match address::is_on_disk() {
        true => notices::copy("Settings", format!("#{query}"), Some(NO_ADDRESS)),
        false => notices::copy("Link", address::link(&query), None),
    }
}

fn copy_embed_code(spec: &Spec) {
    let caveat = match peek(|page| page.uses_own_files()) {
        true => Some(OWN_FILES),
        false => address::is_on_disk().then_some(HOST_IT),
    };
    notices::copy("Embed code", embed_code(spec), caveat);
}

/// A download of one of the site's own files, which says so if it fails.
fn asset_button(label: &str, name: &'static str) -> AnyView {
    let failure = move |error| host::notice(&format!("{name} could not be downloaded. Check the connection."), &error);
    button(label, move || spawn_local(async move { report(host::save_asset(name).await.map_err(failure)) }))
}

/// A frame for one figure at the current settings, and the listener that fits it to its content.
fn embed_code(spec: &Spec) -> String {
    let query = peek(|page| page.query_to_share()).with([TAB.cleared(), EMBED.to(spec.name.into())]);
    let link = if address::is_on_disk() { format!("{SINGLE_FILE}#{query}") } else { address::link(&query) };
    let source = link.replace('&', "&amp;");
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
    let json = |&kind: &Report| export_button(format!("JSON: {}", kind.command()), Export::Json(kind), None);
    let is_site = !host::is_single_file();
    let command_lines = watch(|page| {
        let lines =
            |form: Arc<Form>| Report::of(page.tab()).iter().map(|&kind| form.command_line(kind)).collect::<Vec<_>>();
        page.form().map_or_default(lines).join("\n")
    });
    view! {
        <footer>
            <h2 class="section">"Take it with you"</h2>
            <p class="actions">
                {export_button("Every table, in Excel", Export::Workbook, None)}
                {move || Report::of(tab.get()).iter().map(json).collect_view()}
                {button("Print", || send(Event::PrintAsked))}
                {is_site.then(|| asset_button("Eigencurve in one offline file", SINGLE_FILE))}
            </p>
            <p>
                "The command line gives the same numbers"
                {watch_form(|form| form.has_no_files.then_some(", on the clean table from the Data tab"))} ":"
            </p>
            <pre>{command_lines}</pre>
            <p class="credit">
                {watch_form(|form| format!("Eigencurve {VERSION}, on data {}. ", form.fingerprint))}
                "The factors, bootstrap and hedge follow section 14.4 of Stefan Jansen's "
                <cite>"Machine Learning for Trading"</cite>
                "; the latent model follows C. Paine's bayesianpca.com. Everything is computed in this browser. "
                {is_site.then(|| view! { <a href="companion.html">"A guided reading"</a> " · " })}
                {asset_button("Licences", "THIRD-PARTY.txt")}
            </p>
        </footer>
    }
}
