//! The `replace` and `rename` options.

use std::collections::HashSet;

use super::{Names, SiteNames};
use crate::error::listed;
use crate::sites::{Leaf, Sites};
use crate::{Error, Options};

/// A string or a free-form field has no generated type, and goes by the name that one would have.
pub(super) fn replace(sites: &mut Sites<'_>, names: &mut Names, options: &Options) -> Result<(), Error> {
    for (index, (wanted, _)) in options.replacements.iter().enumerate() {
        let mut is_found = false;
        for module in sites.modules.clone() {
            let named = module.clone().find(|&id| names[id].ty == *wanted);
            let is_free = module.clone().all(|id| names[id].patch != *wanted && names[id].list != *wanted);
            let unnamed =
                || module.clone().find(|&id| !sites[id].is_named() && names.natural_name(sites, id) == *wanted);
            if !is_free || named.is_some_and(|id| sites[id].is_root()) {
                let message = format!("`{wanted}` is a Resource, List or Patch; `replace` takes the type of a field");
                return Err(Error::new([], message));
            }
            if let Some(id) = named.or_else(unnamed) {
                sites.all[id].leaf = Leaf::Replaced(index);
                names.0[id].ty.clone_from(wanted);
                is_found = true;
            }
        }
        if !is_found {
            return Err(unknown("replace", wanted, names));
        }
    }
    for (id, site) in sites.all.iter().enumerate() {
        let Some(parent) = site.parent else { continue };
        names.0[id].is_dropped = names[parent].is_dropped || matches!(sites[parent].leaf, Leaf::Replaced(_));
        if let (true, Leaf::Replaced(_)) = (names[id].is_dropped, site.leaf) {
            let message =
                format!("`{}` lies inside another type that is replaced; remove one of the two", names[id].ty);
            return Err(Error::new([], message));
        }
    }
    Ok(())
}

pub(super) fn rename(sites: &Sites<'_>, names: &mut Names, options: &Options) -> Result<(), Error> {
    if options.renames.is_empty() {
        return Ok(());
    }
    if let Some((old, _)) = options.renames.iter().find(|(old, _)| !type_names(&names.0).any(|name| name == old)) {
        return Err(unknown("rename", old, names));
    }
    for site in &mut names.0 {
        for name in [&mut site.ty, &mut site.patch, &mut site.list].into_iter().chain(site.by_path.iter_mut().flatten())
        {
            if let Some((_, new)) = options.renames.iter().find(|(old, _)| old == name) {
                *name = new.to_string().trim_start_matches("r#").to_owned();
                site.is_renamed = true;
            }
        }
    }
    for module in &sites.modules {
        let mut taken = HashSet::new();
        if let Some(name) = type_names(&names.0[module.clone()]).find(|&name| !taken.insert(name)) {
            return Err(Error::new([], format!("`rename` gives two types the name `{name}`; choose another")));
        }
    }
    Ok(())
}

fn type_names(names: &[SiteNames]) -> impl Iterator<Item = &str> {
    let generated = names.iter().filter(|site| !site.is_dropped);
    generated
        .flat_map(|site| [&site.ty, &site.patch, &site.list].into_iter().chain(site.by_path.iter().flatten()))
        .map(String::as_str)
        .filter(|name| !name.is_empty())
}

pub(crate) fn unknown(option: &str, wanted: &str, names: &Names) -> Error {
    const SHOWN: usize = 6;
    let mut known: Vec<_> = type_names(&names.0).collect();
    known.sort_by_cached_key(|name| (crds_schema::slips(wanted, name), *name));
    known.dedup();
    let nearest = listed(known.into_iter().take(SHOWN));
    Error::new([], format!("there is no type `{wanted}` to {option}; the nearest names are {nearest}"))
}
