//! Writes a program that depends on all that an API offers, and logs the JSON that each use gives.

use std::collections::BTreeMap;

use crds_codegen::{
    Container, Contents, FieldType, RustApi, RustBody, RustField, RustKind, RustStruct, Scalar, ShapeId, Wrapper,
};

/// The text of a module beside `mod types`, with a function `run`.
pub fn using(api: &RustApi) -> String {
    let mut program = ProgramWriter { api, names: BTreeMap::new(), statements: Vec::new() };
    for kind in &api.kinds {
        program.name_types(kind);
    }
    for kind in &api.kinds {
        program.use_kind(kind);
    }
    for &shape in api.types.keys() {
        program.use_type(shape);
    }
    let statements = program.statements.join("\n");
    format!("use super::prelude::*;\ntrait Own {{}}\npub fn run(log: &mut Log) {{\n{statements}\n}}\n")
}

struct ProgramWriter<'a> {
    api: &'a RustApi,
    /// The first name of each type.
    names: BTreeMap<ShapeId, String>,
    statements: Vec<String>,
}

fn qualified(kind: &RustKind, name: &str) -> String {
    kind.module.as_ref().map_or_else(|| format!("types::{name}"), |module| format!("types::{module}::{name}"))
}

impl ProgramWriter<'_> {
    /// Each name of a type must stand for the same one as its first.
    fn name_types(&mut self, kind: &RustKind) {
        let mut pending = vec![kind.root];
        while let Some(path) = pending.pop().map(|index| &self.api.paths[index]) {
            pending.extend(path.children.clone());
            for ty in [&path.resource, &path.patch] {
                let (Some(name), Some(shape)) = (&ty.name, ty.shape) else { continue };
                let name = qualified(kind, name);
                let first = self.names.entry(shape).or_insert(name.clone());
                self.statements.push(format!("same::<{name}, {first}>();"));
            }
        }
    }

    fn use_kind(&mut self, kind: &RustKind) {
        let resource = &self.names[&self.api.paths[kind.root].resource.shape.unwrap()];
        let scope = if kind.is_namespaced { "NamespaceResourceScope" } else { "ClusterResourceScope" };
        self.statements.extend([
            format!("same::<<{resource} as crds::CustomResource>::List, {}>();", qualified(kind, &kind.list)),
            format!("same::<<{resource} as k8s_openapi::Resource>::Scope, k8s_openapi::{scope}>();"),
        ]);
        if kind.has_status_methods {
            self.statements.push(format!("let _ = {resource}::extract_status;"));
        }
    }

    fn use_type(&mut self, shape: ShapeId) {
        let (ty, name) = (&self.api.types[&shape], self.names[&shape].clone());
        self.statements.push(match ty.ready_made {
            Some(ready_made) => format!("same::<{name}, crds::{ready_made}>(); impl Own for {name} {{}}"),
            None => format!("impl {name} {{}} impl Own for {name} {{}}"),
        });
        match &ty.body {
            RustBody::Enum(variants) => {
                self.statements.extend(variants.iter().map(|variant| format!("log.add(&{name}::{});", variant.name)));
            }
            RustBody::Struct(body) => self.use_struct(shape, &name, body),
        }
    }

    fn use_struct(&mut self, shape: ShapeId, name: &str, body: &RustStruct) {
        let mut statements = vec![format!("log.add(&{name}::default());")];
        for (index, field @ RustField { ty, setter, null_setter, .. }) in body.fields.iter().enumerate() {
            let value = self.value(ty, index);
            let wrapped = match ty.wrapper {
                Wrapper::Bare => value.clone(),
                Wrapper::Option => format!("Some({value})"),
                Wrapper::OptionBox => format!("Some(Box::new({value}))"),
            };
            statements.push(format!("log.add(&{name} {{ {}: {wrapped}, ..Default::default() }});", field.name));
            statements.push(format!("log.add(&{name}::default().{setter}({value}));"));
            statements.extend(null_setter.iter().map(|setter| format!("log.add(&{name}::default().{setter}());")));
        }
        if let Some(keys) = &body.constructor {
            let roots = self.api.kinds.iter().map(|kind| &self.api.paths[kind.root]);
            let is_root = roots.flat_map(|root| [&root.resource, &root.patch]).any(|ty| ty.shape == Some(shape));
            let arguments = keys.iter().map(|key| {
                let index = body.fields.iter().position(|field| field.key == *key).unwrap();
                self.value(&body.fields[index].ty, index)
            });
            let arguments = Vec::from_iter(is_root.then(|| "\"name\"".to_owned()).into_iter().chain(arguments));
            statements.push(format!("log.add(&{name}::new({}));", arguments.join(", ")));
        }
        if body.methods.contains(&"condition") {
            statements.push(format!("log.add(&{name}::default().condition(\"Ready\").is_some());"));
        }
        if body.methods.contains(&"spec_or_default") {
            statements.push(format!("let _ = {name}::default().spec_or_default();"));
        }
        for core in &body.core_types {
            statements.push(format!("log.add(&{name}::from(k8s_openapi::api::core::v1::{core}::default()));"));
        }
        self.statements.extend(statements);
    }

    /// An expression of exactly this type without its wrapper. Each `index` gives another value, so that a mix-up shows.
    fn value(&self, ty: &FieldType, index: usize) -> String {
        let name = if let Contents::Shape(shape) = ty.contents { &self.names[&shape] } else { "" };
        let innermost = match ty.contents {
            Contents::Scalar(Scalar::Bool) => format!("{}", index.is_multiple_of(2)),
            Contents::Scalar(Scalar::I32 | Scalar::I64) => format!("{index}"),
            Contents::Scalar(Scalar::F64) => format!("{index}.5"),
            Contents::Scalar(Scalar::JsonMap) => format!("entry(\"{index}\".into())"),
            Contents::Shape(shape) if matches!(self.api.types[&shape].body, RustBody::Struct(_)) => {
                format!("{name} {{ unknown_fields: mark({index}), ..Default::default() }}")
            }
            _ => format!("\"{index}\".into()"),
        };
        let value = ty.containers.iter().rfold(innermost, |inner, container| match container {
            Container::List => format!("Vec::from([{inner}])"),
            Container::Map => format!("entry({inner})"),
            Container::Nullable => format!("Some({inner})"),
        });
        format!("identity::<{}>({value})", ty.unwrapped(name))
    }
}
