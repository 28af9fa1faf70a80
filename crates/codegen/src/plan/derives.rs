//! Which types get the user's own derives.

use super::Plan;
use crate::field_type::ShapeId;
use crate::names::unknown;
use crate::options::JSON_SCHEMA;
use crate::sites::{Role, SiteId};
use crate::{Error, Options};

impl Plan<'_> {
    /// A name may be an alias, so a derive goes on the shape behind it. A List goes with its Resource.
    pub(super) fn resolve_derives(&self, options: &Options) -> Result<Vec<(ShapeId, usize)>, Error> {
        let mut derives = Vec::new();
        for (index, wanted) in options.derives.iter().enumerate().filter_map(|(at, it)| Some((at, it.on.as_ref()?))) {
            let sites = (0..self.sites.all.len()).flat_map(|id| [(id, Role::Resource), (id, Role::Patch)]);
            let is_named = |&(id, role): &(SiteId, Role)| {
                let by_path = self.names[id].by_path.as_ref().map(|names| &names[role as usize]);
                self.has_name(id, role) && (self.type_name(id, role) == wanted || by_path == Some(wanted))
            };
            let named: Vec<_> = sites.filter(is_named).collect();
            if named.is_empty() {
                return Err(match (0..self.sites.all.len()).find(|&id| self.names[id].list == *wanted) {
                    Some(id) => {
                        Error::new([], format!("`{wanted}` gets the derives of `{}`; name that", self.names[id].ty))
                    }
                    None => unknown("derive on", wanted, &self.names),
                });
            }
            // The ready-made types have these already.
            let is_given = options.derives[index].own_trait().is_some_and(|name| name != JSON_SCHEMA);
            let is_ready_made = |&(id, role): &_| self.shapes.of(id, role).is_some_and(|it| it.ready_made.is_some());
            for (id, role) in named.into_iter().filter(|site| !(is_given && is_ready_made(site))) {
                let shape = self
                    .shapes
                    .id_of(id, role)
                    .filter(|_| self.shapes.of(id, role).is_some_and(|it| it.ready_made.is_none()));
                let message =
                    || format!("`{wanted}` stands for a type that this call doesn't declare, so it takes no derive");
                derives.push((shape.ok_or_else(|| Error::new([], message()))?, index));
            }
        }
        Ok(derives)
    }

    /// The indexes of the derives for the type that the site declares, each macro once.
    pub fn derives(&self, id: SiteId, role: Role, options: &Options) -> Vec<usize> {
        let (shape, mut found) = (self.shapes.id_of(id, role), Vec::<usize>::new());
        for (index, derive) in options.derives.iter().enumerate() {
            let applies =
                derive.on.is_none() || shape.is_some_and(|shape| self.named_derives.contains(&(shape, index)));
            if applies
                && found.iter().all(|&earlier| options.derives[earlier].path.to_string() != derive.path.to_string())
            {
                found.push(index);
            }
        }
        found
    }

    /// Those of them that `crds` implements itself, with the traits that they need.
    pub fn own_traits(&self, id: SiteId, role: Role, options: &Options) -> Vec<&'static str> {
        let named = self.derives(id, role, options).into_iter().filter_map(|index| options.derives[index].own_trait());
        let mut traits = Vec::from_iter(named);
        if traits.contains(&"PartialOrd") || traits.contains(&"Ord") {
            traits.extend(["Eq", "PartialOrd", "Ord"]);
        }
        traits.sort_unstable();
        traits.dedup();
        traits
    }
}
