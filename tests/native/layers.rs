//! Data flow one way: a folder uses only those before it, and no files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::visit::{self, Visit};

/// As in `docs/architecture.md`.
const LAYERS: &str = "first_screen number words tenor error math job curve read pca portfolio risk bayes settings \
    report figures export controller cli python app";

/// A module's path from the crate's root, or that of something in it.
type Name = Vec<String>;

/// What one file names of this crate.
#[derive(Default)]
struct Imports {
    module: Name,
    children: BTreeSet<String>,
    used: Vec<Name>,
    /// Each name that it passes on with `pub use`, and where that comes from.
    passed_on: BTreeMap<String, Name>,
}

impl Imports {
    fn absolute(&self, path: &[String]) -> Option<Name> {
        let supers = path.iter().take_while(|segment| *segment == "super").count();
        match path[0].as_str() {
            "crate" => Some(path[1..].to_vec()),
            "self" => Some([&self.module, &path[1..]].concat()),
            "super" => Some([&self.module[..self.module.len() - supers], &path[supers..]].concat()),
            child if self.children.contains(child) => Some([&self.module, path].concat()),
            _ => None,
        }
    }
}

fn leaves(tree: &syn::UseTree, prefix: Name) -> Vec<Name> {
    let with = |ident: &syn::Ident| [prefix.clone(), vec![ident.to_string()]].concat();
    match tree {
        syn::UseTree::Path(path) => leaves(&path.tree, with(&path.ident)),
        syn::UseTree::Name(name) if name.ident != "self" => vec![with(&name.ident)],
        syn::UseTree::Rename(rename) => vec![with(&rename.ident)],
        syn::UseTree::Group(group) => group.items.iter().flat_map(|item| leaves(item, prefix.clone())).collect(),
        _ => vec![prefix],
    }
}

impl Visit<'_> for Imports {
    /// Inline modules are tests, which are left out.
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.children.insert(item.ident.to_string());
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for name in leaves(&item.tree, Vec::new()).iter().filter_map(|path| self.absolute(path)).collect::<Vec<_>>() {
            match item.vis {
                syn::Visibility::Inherited => self.used.push(name),
                _ => drop(self.passed_on.insert(name[name.len() - 1].clone(), name)),
            }
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments: Name = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        if segments.len() > 1 {
            self.used.extend(self.absolute(&segments));
        }
        visit::visit_path(self, path);
    }
}

fn read_modules(path: &Path, module: Name, modules: &mut BTreeMap<Name, Imports>) {
    let mut imports = Imports { module: module.clone(), ..Imports::default() };
    imports.visit_file(&syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap());
    for child in imports.children.iter().filter(|child| *child != "tests") {
        let files = [format!("{child}.rs"), format!("{child}/mod.rs")].map(|file| path.with_file_name(file));
        if let Some(file) = files.iter().find(|file| file.is_file()) {
            read_modules(file, [module.clone(), vec![child.clone()]].concat(), modules);
        }
    }
    modules.insert(module, imports);
}

/// The file that defines a name, through any that pass it on.
fn home(name: &[String], modules: &BTreeMap<Name, Imports>) -> Name {
    let depth = (0..=name.len()).rev().find(|&depth| modules.contains_key(&name[..depth])).unwrap();
    match name.get(depth).and_then(|item| modules[&name[..depth]].passed_on.get(item)) {
        Some(origin) => home(origin, modules),
        None => name[..depth].to_vec(),
    }
}

/// The files that each file imports from.
fn graph() -> BTreeMap<Name, BTreeSet<Name>> {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lib.rs"), Vec::new(), &mut modules);
    let homes = |imports: &Imports| {
        imports.used.iter().map(|name| home(name, &modules)).filter(|home| *home != imports.module).collect()
    };
    modules.iter().map(|(module, imports)| (module.clone(), homes(imports))).collect()
}

#[test]
fn a_folder_uses_only_those_before_it() {
    let layer = |module: &Name| LAYERS.split_whitespace().position(|layer| layer == module[0]).expect(&module[0]);
    let mut backward = Vec::new();
    for (module, used) in graph() {
        backward
            .extend(used.into_iter().filter(|used| layer(used) > layer(&module)).map(|used| (module.clone(), used)));
    }
    assert_eq!(backward, []);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let graph = graph();
    assert!(graph.values().flatten().count() > 500, "the imports were not found");
    let files: Vec<&Name> = graph.keys().collect();
    let mut circles = pathfinding::prelude::strongly_connected_components(&files, |file| &graph[*file]);
    circles.retain(|circle| circle.len() > 1);
    assert!(circles.is_empty(), "{circles:?}");
}
