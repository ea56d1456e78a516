//! The page's side of a download.

use super::engine::file_job;
use super::host;
use super::messages::FileOrder;
use crate::controller::Export;
use crate::settings::Outcome;
use js_sys::{Array, futures::JsFuture};
use wasm_bindgen::JsValue;
use web_sys::Blob;

/// `contents` are the pieces of a file, or for a picture plotly's data and layout.
pub async fn save(what: Export, name: &str, contents: JsValue) -> Outcome<()> {
    let failed = |error| host::notice("The file could not be made.", &error);
    let file = || Blob::new_with_blob_sequence(&contents).map_err(failed);
    match what {
        Export::Svg(_) | Export::Png(_) => {
            let part = |index| Array::from(&contents).get(index).as_string().unwrap_or_default();
            host::save_picture(name, &part(0), &part(1)).await.map_err(failed)?;
        }
        Export::Workbook => {
            let sheets = JsFuture::from(file()?.array_buffer()).await.map_err(failed)?;
            let (written, workbook) = file_job(&FileOrder::Workbook, &sheets, &host::array(&[&sheets])).await?;
            written.outcome?;
            host::save(name, &workbook);
        }
        _ => host::save(name, &file()?.into()),
    }
    Ok(())
}
