//! JSON and XML that hold a list of flat records: each becomes a row, and each of its fields a column.

use crate::curve::MAX_COLUMNS;
use crate::read::grid::Grid;
use crate::read::limits::{MEGABYTE, damaged};
use crate::{Error, Result};
use quick_xml::events::{BytesRef, BytesStart, Event};
use serde_json::{Map, Value};

/// The whole tree is held, at some ten times the size of its text.
const MAX_BYTES: usize = 20 * MEGABYTE;
/// That of `serde_json` is 128.
const MAX_DEPTH: usize = 64;

/// A field's path, and its text.
type Field = (String, String);

pub fn are_in(text: &str) -> bool {
    text.trim_start().starts_with(['<', '{', '[']) && text.trim_end().ends_with(['>', '}', ']'])
}

pub fn grid(text: &str) -> Result<Grid<'static>> {
    if text.len() > MAX_BYTES {
        return Err(Error::TooLarge { what: "bytes of XML or JSON", limit: MAX_BYTES });
    }
    let is_xml = text.trim_start().starts_with('<');
    let start = text[..text.floor_char_boundary(1000)].to_lowercase();
    if is_xml && ["<html", "<!doctype html", "<table"].iter().any(|tag| start.contains(tag)) {
        return Err(Error::NotATable("a web page"));
    }
    let tree = if is_xml { xml_tree(text)? } else { serde_json::from_str(text).map_err(damaged)? };

    // The labels come first in a grid, and are known only once every record has been seen.
    let mut labels: Vec<String> = Vec::new();
    each_record(&tree, &[], &mut |fields| {
        for (label, _) in fields {
            if !labels.contains(label) {
                labels.push(label.clone());
            }
        }
        (labels.len() <= MAX_COLUMNS).ok_or(Error::TooLarge { what: "fields", limit: MAX_COLUMNS })
    })?;
    let mut grid = Grid::default();
    grid.start_line()?;
    labels.iter().enumerate().try_for_each(|(column, label)| grid.put(column, label))?;
    each_record(&tree, &[], &mut |fields| {
        grid.start_line()?;
        let text = |label: &String| fields.iter().rfind(|(own, _)| own == label).map_or("", |(_, text)| text);
        labels.iter().enumerate().try_for_each(|(column, label)| grid.put(column, text(label)))
    })?;
    if grid.lines() < 3 { Err(Error::NotATable("XML or JSON with no list of records")) } else { Ok(grid) }
}

/// The records are the items of the longest list. They inherit the words around it, such as a series' name.
fn each_record(node: &Value, inherited: &[Field], take: &mut dyn FnMut(&[Field]) -> Result<()>) -> Result<()> {
    let mut fields = inherited.to_vec();
    let mut longest: &[Value] = &[];
    gather(node, "", &mut fields, &mut longest);
    if longest.is_empty() || fields.len() > MAX_COLUMNS {
        return take(&fields);
    }
    fields.retain(|(_, text)| text.parse::<f64>().is_err());
    longest.iter().try_for_each(|item| each_record(item, &fields, take))
}

fn gather<'a>(node: &'a Value, path: &str, fields: &mut Vec<Field>, longest: &mut &'a [Value]) {
    match node {
        Value::Object(members) => {
            members.iter().for_each(|(name, inner)| gather(inner, format!("{path} {name}").trim(), fields, longest));
        }
        Value::Array(items) if items.len() > longest.len() && items[0].is_object() => *longest = items,
        Value::String(text) => fields.push((path.into(), text.clone())),
        Value::Number(number) => fields.push((path.into(), number.to_string())),
        _ => {}
    }
}

/// An element that is being read.
#[derive(Default)]
struct Element {
    members: Map<String, Value>,
    text: String,
}

/// An element is its text if it has some, and else its attributes and children. Children of one name are a list.
fn xml_tree(text: &str) -> Result<Value> {
    let mut xml = quick_xml::Reader::from_str(text);
    xml.config_mut().expand_empty_elements = true;
    let mut element = Element::default();
    let mut parents = Vec::new();
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(_) if parents.len() == MAX_DEPTH => return Err(damaged("it nests too deeply")),
            Event::Start(tag) => {
                let members = attributes(&tag).map(|(name, value)| (name, value.into())).collect();
                parents.push(std::mem::replace(&mut element, Element { members, text: String::new() }));
            }
            Event::Text(piece) => element.text.push_str(&piece),
            Event::CData(piece) => element.text.push_str(&piece),
            Event::GeneralRef(name) => element.text.push_str(&entity(&name)),
            Event::End(tag) => {
                let Element { members, text } = std::mem::replace(&mut element, parents.pop().unwrap_or_default());
                let child = if text.trim().is_empty() { members.into() } else { text.trim().into() };
                add_child(&mut element.members, tag.local_name().as_ref(), child);
            }
            Event::Eof if parents.is_empty() => return Ok(element.members.into()),
            Event::Eof => return Err(damaged("an element is not closed")),
            _ => {}
        }
    }
}

fn add_child(members: &mut Map<String, Value>, name: &str, child: Value) {
    match members.get_mut(name) {
        Some(Value::Array(siblings)) => siblings.push(child),
        Some(sibling) => *sibling = vec![sibling.take(), child].into(),
        None => drop(members.insert(name.into(), child)),
    }
}

fn attributes(tag: &BytesStart) -> impl Iterator<Item = Field> {
    let mut all = tag.attributes();
    // The check for repeated names is quadratic.
    all.with_checks(false);
    all.map_while(|found| found.ok()).filter(|found| found.key.as_namespace_binding().is_none()).map(|found| {
        let value = quick_xml::escape::unescape(&found.value).map_or(found.value.to_string(), String::from);
        (found.key.local_name().as_ref().to_owned(), value)
    })
}

pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    attributes(tag).find(|(own, _)| own == name).map(|(_, value)| value)
}

/// The text that `&amp;` or `&#37;` stands for.
pub fn entity(name: &BytesRef) -> String {
    quick_xml::escape::unescape(&format!("&{};", &**name)).map_or_default(String::from)
}
