//! The docs of types, fields and setters.

use std::rc::Rc;

use super::Emitter;
use crate::docs::{code, first_sentence, markdown};
use crate::facts;
use crate::field_type::Container;
use crate::sites::{Role, SiteId};

/// How many sharers are named over each text of a field.
const NAMED_SHARERS: usize = 3;

/// How many paths a type lists.
const LISTED_PATHS: usize = 8;

/// A description as Markdown.
pub(super) struct Description {
    whole: String,
    first_sentence: String,
}

/// The docs of one field.
pub(super) struct FieldDocs {
    pub whole: String,
    /// What its setter and a constructor say of it. It may be empty.
    pub first_sentence: String,
}

impl<'a> Emitter<'a> {
    /// Those of the struct or enum that a site declares.
    pub(super) fn declaration_docs(&self, id: SiteId, role: Role) -> String {
        let (mut docs, sharers) = (self.summary(id, role), self.shapes.sharers(id, role));
        if self.sites[id].is_root() {
            return docs;
        }
        docs.push_str(if sharers.len() == 1 {
            "\n\nIts path in JSON:\n"
        } else {
            "\n\nThe paths in JSON that share it:\n"
        });
        for &sharer in &sharers[..sharers.len().min(LISTED_PATHS)] {
            docs.extend(["\n- ", &self.json_path(sharer, id)]);
        }
        if sharers.len() > LISTED_PATHS {
            docs.push_str(&format!("\n- and {} more", sharers.len() - LISTED_PATHS));
        }
        docs
    }

    pub(super) fn alias_docs(&self, id: SiteId, role: Role) -> String {
        format!("{}\n\nIts path in JSON:\n\n- {}", self.summary(id, role), self.json_path(id, id))
    }

    fn summary(&self, id: SiteId, role: Role) -> String {
        let site = &self.sites[id];
        if role == Role::Patch {
            return format!("The part of a [`{}`] that a server-side apply sets.", self.names[id].ty);
        }
        match self.description(site.type_description).whole.clone() {
            docs if !docs.is_empty() => docs,
            _ if site.is_root() => {
                format!("The `{}` resource of `{}`.", site.root.crd.kind(), site.root.version.api_version())
            }
            _ => format!("The type of the {} field.", code(site.key)),
        }
    }

    /// Such as "`spec.rules[].name` in `HTTPRoute`", for the docs of a type in the module of site `from`.
    fn json_path(&self, id: SiteId, from: SiteId) -> String {
        let (mut steps, mut site) = (Vec::new(), &self.sites[id]);
        while let Some(parent) = site.parent {
            for container in site.containers.iter().rev() {
                steps.push(match container {
                    Container::List => "[]",
                    Container::Map => ".*",
                    Container::Nullable => "",
                });
            }
            steps.extend([site.key, "."]);
            site = &self.sites[parent];
        }
        steps.pop();
        steps.reverse();
        format!("{} in {}", code(&steps.concat()), self.qualified(site.root.version.kind, id, from))
    }

    /// The docs of the field at `index` of the struct that site `id` declares.
    pub(super) fn field_docs(&self, id: SiteId, role: Role, index: usize) -> FieldDocs {
        let field = |sharer: SiteId| &self.sites[self.sites[sharer].children.start + index];
        let mut texts = self.by_sharers(id, role, |sharer| field(sharer).description());
        texts.retain(|(text, _)| !text.trim_ascii().is_empty());
        let texts: Vec<_> = texts.into_iter().map(|(text, owners)| (self.description(text), owners)).collect();
        let mut whole = match &texts[..] {
            [] => format!("The {} field.", code(field(id).key)),
            [(description, _)] => description.whole.clone(),
            _ => {
                let section = |(description, owners): &(Rc<Description>, Vec<SiteId>)| {
                    format!("**In {}:**\n\n{}", self.owners(owners, role, id), description.whole)
                };
                texts.iter().map(section).collect::<Vec<_>>().join("\n\n")
            }
        };
        let facts = self.by_sharers(id, role, |sharer| facts::of(field(sharer).schema));
        for (list, owners) in facts.iter().filter(|(list, _)| !list.is_empty()) {
            match facts.len() {
                1 => whole.push_str("\n\nThe schema says:\n"),
                _ => whole.push_str(&format!("\n\nIn {}, the schema says:\n", self.owners(owners, role, id))),
            }
            whole.push_str(list);
        }
        let first_sentence = texts.first().map(|(description, _)| description.first_sentence.clone());
        FieldDocs { whole, first_sentence: first_sentence.unwrap_or_default() }
    }

    /// Each value that the sharers of a type have, with those that have it.
    fn by_sharers<T: PartialEq>(
        &self,
        id: SiteId,
        role: Role,
        value_of: impl Fn(SiteId) -> T,
    ) -> Vec<(T, Vec<SiteId>)> {
        let mut groups: Vec<(T, Vec<SiteId>)> = Vec::new();
        'sharers: for &sharer in self.shapes.sharers(id, role) {
            let value = value_of(sharer);
            for (known, owners) in &mut groups {
                if *known == value {
                    owners.push(sharer);
                    continue 'sharers;
                }
            }
            groups.push((value, vec![sharer]));
        }
        groups
    }

    fn owners(&self, owners: &[SiteId], role: Role, from: SiteId) -> String {
        let name = |&id: &SiteId| self.qualified(self.plan.type_name(id, role), id, from);
        let named = owners.iter().take(NAMED_SHARERS).map(name).collect::<Vec<_>>().join(", ");
        match owners.len().saturating_sub(NAMED_SHARERS) {
            0 => named,
            more => format!("{named} and {more} more"),
        }
    }

    /// A name of the module of site `id`, as code in the docs of site `from`.
    fn qualified(&self, name: &str, id: SiteId, from: SiteId) -> String {
        match self.sites[id].root.module {
            Some(version) if self.sites[from].root.module != Some(version) => format!("`{version}::{name}`"),
            _ => format!("`{name}`"),
        }
    }

    fn description(&self, text: &'a str) -> Rc<Description> {
        let new = || Rc::new(Description { whole: markdown(text), first_sentence: first_sentence(text) });
        self.descriptions.borrow_mut().entry(text).or_insert_with(new).clone()
    }
}
