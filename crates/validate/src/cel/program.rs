//! An expression of a schema, and the stages that compile it.

use std::sync::{LazyLock, OnceLock};
use std::thread;

use super::check::{self, Checked};
use super::dialect::Dialect;
use super::eval::Machine;
use super::expr::Expr;
use super::lower::{self, Lowered};
use super::types::{BOOL, STRING, Type};
use super::value::Value;
use super::{Amount, Bindings, Declared, Failure, Meter, Outcome, estimate, syntax};
use crate::release::Release;
use crate::schema::Node;

static NO_THREAD: LazyLock<Failure> = LazyLock::new(|| Failure::unsupported("no thread could be started for it"));

/// An expression, compiled on first use.
pub(crate) struct Program {
    pub source: String,
    result: Type<'static>,
    old_is_optional: bool,
    compiled: OnceLock<Outcome<Compiled>>,
}

pub(crate) struct Compiled {
    expr: Expr,
    pub uses_old_self: bool,
    pub dialect: Dialect,
}

/// What the server learns about an expression of a new CRD.
pub(crate) struct Review {
    pub uses_old_self: bool,
    /// The most that one evaluation can cost.
    pub estimate: Amount,
}

impl Program {
    pub fn condition(source: &str, old_is_optional: bool) -> Self {
        Self { source: source.to_owned(), result: BOOL, old_is_optional, compiled: OnceLock::new() }
    }

    pub fn message(source: &str, old_is_optional: bool) -> Self {
        Self { result: STRING, ..Self::condition(source, old_is_optional) }
    }

    /// `node` is the schema of `self`, and must be the same in every call.
    pub fn compiled(&self, node: &Node) -> Result<&Compiled, &Failure> {
        self.compiled_within(node, self.stack_bytes())
    }

    fn compiled_within(&self, node: &Node, stack_bytes: usize) -> Result<&Compiled, &Failure> {
        if let Some(kept) = self.compiled.get() {
            return kept.as_ref();
        }
        let compile = || Ok(self.compile(Declared::new(node))?.0);
        // The lack of a thread says nothing about the expression, so it is not kept.
        let fresh = on_own_stack(stack_bytes, compile).ok_or_else(|| &*NO_THREAD)?;
        self.compiled.get_or_init(|| fresh).as_ref()
    }

    /// Compiles as the server does for a new CRD. `field` is what to call `self` in an object.
    pub fn review(&self, scope: Declared, field: &str, release: &Release) -> Outcome<Review> {
        let review = || {
            let (Compiled { expr, uses_old_self, dialect }, checked) = self.compile(scope)?;
            if let Some(why) = dialect.refusal_when_new(release) {
                return Err(Failure::error(why));
            }
            Ok(Review { uses_old_self, estimate: estimate::of(&expr, &checked, scope, field, release) })
        };
        on_own_stack(self.stack_bytes(), review).unwrap_or_else(|| Err(NO_THREAD.clone()))
    }

    fn compile<'n>(&self, scope: Declared<'n>) -> Outcome<(Compiled, Checked<'n>)> {
        let Lowered { mut expr, uses_old_self } = lower::lower(&self.source)?;
        let checked = check::check(&mut expr, scope, self.old_is_optional)?;
        let dialect = Dialect::of(&expr, &checked, syntax::has_quoted_field(&self.source));
        match checked.type_of(&expr) {
            found if *found == self.result => Ok((Compiled { expr, uses_old_self, dialect }, checked)),
            found => Err(Failure::error(format!("the result must be a {}, but is of type {found}", self.result))),
        }
    }

    /// The parser doesn't limit chains such as `a.b.c`, and its trees recurse when they are copied.
    fn stack_bytes(&self) -> usize {
        (16 << 20) + 2048 * self.source.len().min(syntax::MAX_CHARACTERS)
    }
}

/// `None` if no thread can be started.
fn on_own_stack<T: Send>(bytes: usize, work: impl FnOnce() -> Outcome<T> + Send) -> Option<Outcome<T>> {
    thread::scope(|scope| {
        let working = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work).ok()?;
        Some(working.join().unwrap_or_else(|_| Err(Failure::unsupported("the parser failed"))))
    })
}

impl Compiled {
    pub fn holds(&self, bindings: Bindings, meter: &mut Meter) -> Outcome<bool> {
        let result = Machine::new(bindings, meter).condition(&self.expr);
        meter.fatal_failure.take().map_or(result, Err)
    }

    pub fn text(&self, bindings: Bindings, meter: &mut Meter) -> Option<String> {
        match (Machine::new(bindings, meter).eval(&self.expr), meter.fatal_failure.take()) {
            (Ok(Value::String(text)), None) => Some(text.to_string()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use crds_schema::Type;

    use super::*;

    #[test]
    fn compiling_is_tried_again_after_no_thread_could_be_started() {
        let (program, node) = (Program::condition("self", false), Node { ty: Type::Boolean, ..Node::default() });
        let failure = program.compiled_within(&node, usize::MAX / 4).err().map(Failure::as_str);
        assert_eq!(failure, Some("no thread could be started for it"));
        assert!(program.compiled(&node).is_ok());
    }
}
