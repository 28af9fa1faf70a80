//! Chooses every name of a call in one pass, from the paths alone.

mod ident;
mod members;
mod overrides;
mod references;
mod words;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub use ident::field_name;
pub(crate) use ident::ident;
pub use members::text_number;
pub(crate) use members::variants;
pub(crate) use overrides::unknown;

use self::references::References;
use crate::sites::{SiteId, Sites};
use crate::{Error, Options};

/// The names that belong to one site. Those that it has no use for are empty.
#[derive(Clone, Default)]
pub(crate) struct SiteNames {
    /// In snake case, before keywords are escaped.
    pub field: String,
    pub ty: String,
    pub patch: String,
    /// Only a root has a List.
    pub list: String,
    /// The type's and the Patch's names by the path, where an OpenAPI document has given them others.
    pub by_path: Option<[String; 2]>,
    /// Whether the user or such a document chose its name, which then is that of the type and not an alias.
    pub is_renamed: bool,
    /// Whether it lies below a replaced type, and so is not generated.
    pub is_dropped: bool,
}

pub(crate) struct Names(Vec<SiteNames>);

impl std::ops::Index<SiteId> for Names {
    type Output = SiteNames;

    fn index(&self, id: SiteId) -> &SiteNames {
        &self.0[id]
    }
}

impl Names {
    /// Also applies `replace` to the sites, since that option goes by these names.
    pub fn choose(sites: &mut Sites<'_>, options: &Options) -> Result<Self, Error> {
        let mut names = Self(vec![SiteNames::default(); sites.all.len()]);
        names.name_fields(sites);
        let mut references = Vec::new();
        for module in &sites.modules {
            references.push(names.name_types(sites, module.clone())?);
        }
        overrides::replace(sites, &mut names, options)?;
        for (references, module) in references.iter().zip(&sites.modules) {
            references.bestow(sites, module.clone(), &mut names);
        }
        overrides::rename(sites, &mut names, options)?;
        Ok(names)
    }

    fn name_fields(&mut self, sites: &Sites<'_>) {
        // Large schemas repeat a few hundred keys thousands of times.
        let mut known: HashMap<Vec<&str>, Vec<String>> = HashMap::new();
        for site in sites.all.iter().filter(|site| !site.children.is_empty()) {
            let keys: Vec<_> = sites.all[site.children.clone()].iter().map(|child| child.key).collect();
            let name_all = |keys: &Vec<&str>| {
                let mut fields: Vec<_> = keys.iter().map(|key| words::snake_case(key)).collect();
                members::separate_fields(keys, &mut fields, site.is_root());
                fields
            };
            let fields =
                if site.is_root() { &name_all(&keys) } else { &*known.entry(keys).or_insert_with_key(name_all) };
            for (child, field) in site.children.clone().zip(fields) {
                self.0[child].field.clone_from(field);
            }
        }
    }

    /// Sites come in an order that their paths alone decide, and the first to want a name gets it.
    fn name_types<'a>(&mut self, sites: &Sites<'a>, module: Range<SiteId>) -> Result<References<'a>, Error> {
        let mut taken = HashSet::new();
        for id in module.clone().take_while(|&id| sites[id].is_root()) {
            self.name_root(sites, id, &mut taken)?;
        }
        let references = References::choose(sites, module.clone(), &mut taken);
        let mut unclaimed: HashSet<_> = module.clone().filter_map(|id| references.name_of(sites, id)).collect();
        for id in module.filter(|&id| sites[id].is_named() && !sites[id].is_root()) {
            let natural = self.natural_name(sites, id);
            let mut name = natural.clone();
            let is_own = references.name_of(sites, id).is_some_and(|own| own == name && unclaimed.remove(own));
            while !is_own
                && (taken.contains(&name) || (sites[id].is_patchable && taken.contains(&format!("{name}Patch"))))
            {
                let path = [&sites.path(id)[..], &[&name]].concat();
                let suffix =
                    if name == natural { "Field".to_owned() } else { words::pascal_case(&members::digest(&path)) };
                name = format!("{natural}{suffix}");
            }
            if sites[id].is_patchable {
                self.0[id].patch = format!("{name}Patch");
                taken.insert(self[id].patch.clone());
            }
            taken.insert(name.clone());
            self.0[id].ty = name;
        }
        Ok(references)
    }

    fn name_root(&mut self, sites: &Sites<'_>, id: SiteId, taken: &mut HashSet<String>) -> Result<(), Error> {
        let root = sites[id].root;
        let names = &mut self.0[id];
        names.ty = root.crd.kind().replace('-', "_");
        names.list = format!("{}List", names.ty);
        names.patch = format!("{}Patch", names.ty);
        match [&names.ty, &names.list, &names.patch].into_iter().find(|&name| !taken.insert(name.clone())) {
            None => Ok(()),
            Some(name) => {
                let message = format!("two kinds need the name `{name}`; give each a call in a module of its own");
                Err(Error::new([root.crd_index], message))
            }
        }
    }

    /// The parent's name and the field's.
    fn natural_name(&self, sites: &Sites<'_>, id: SiteId) -> String {
        let parent = sites[id].parent.map_or("", |parent| &self[parent].ty);
        [parent, &words::pascal_case(&self[id].field)].concat()
    }
}

/// The module for a version.
pub(crate) fn module_name(version: &str) -> String {
    version.replace('-', "_")
}
