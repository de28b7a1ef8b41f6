//! Every backend and plug-in by name: the one table behind the command line, experiments and tests.

use std::sync::Arc;

use super::{
    Backend, Method, Spec, SpecError, anneal, ants, backtrack, cdcl, coloring, cp, dlx, groebner, ilp, rules, sat, simd,
};
use crate::cp::{Brancher, Observer, Plugins, Propagator, Scheme};
use crate::puzzle::Rules;

/// The name that stands for a choice among backends, made for each puzzle.
pub(crate) const AUTO: &str = "auto";

/// The backends that specs can name, and the propagators, branchers and observers of your own that `cp` can use.
#[derive(Clone)]
pub struct Registry {
    methods: Vec<Method>,
    plugins: Plugins,
}

/// A backend built from a spec.
#[derive(Clone)]
pub(crate) struct Configured {
    /// The spec, with any alias or named configuration spelled out.
    pub spec: String,
    pub method: Method,
    pub backend: Arc<dyn Backend>,
}

impl Registry {
    /// The backends that come with the library.
    pub fn builtin() -> Self {
        let plugins = Plugins::default();
        Self {
            methods: vec![
                backtrack::method(),
                cp::method(&plugins),
                sat::method(),
                ilp::method(),
                coloring::method(),
                simd::method(),
                dlx::method(),
                groebner::method(),
                rules::method(),
                anneal::method(),
                ants::method(),
                cdcl::method(),
            ],
            plugins,
        }
    }

    /// Adds a backend of your own. Its names must be new, and free of `:`, `,` and `=`.
    pub fn add(&mut self, method: Method) -> Result<(), SpecError> {
        for name in method.aliases().iter().map(String::as_str).chain([method.name()]) {
            if name.is_empty() || name.trim() != name || name.contains([':', ',', '=']) {
                return Err(SpecError::new(format!("`{name}` cannot be a backend's name")));
            }
            if name == AUTO || self.find(name).is_some() {
                return Err(SpecError::new(format!("there is already a backend named `{name}`")));
            }
        }
        self.methods.push(method);
        Ok(())
    }

    /// Adds a propagator of your own, as a switch for schemes: `cp:scheme=fci+NAME`. `make` builds it once for each
    /// set of rules.
    ///
    /// A plug-in's name must be new among its kind, and made of small letters, digits, `-` and `_`.
    pub fn add_propagator<P: Propagator + 'static>(
        &mut self,
        name: &str,
        make: impl Fn(&Rules) -> P + Send + Sync + 'static,
    ) -> Result<(), SpecError> {
        self.plug_in(|plugins| plugins.add_propagator(name, Box::new(move |rules| Box::new(make(rules)))))
    }

    /// Adds a branching heuristic of your own, as `cp:branch=NAME`. `make` builds it afresh for each search.
    pub fn add_brancher<B: Brancher + 'static>(
        &mut self,
        name: &str,
        make: impl Fn(&Rules) -> B + Send + Sync + 'static,
    ) -> Result<(), SpecError> {
        self.plug_in(|plugins| plugins.add_brancher(name, Box::new(move |rules| Box::new(make(rules)))))
    }

    /// Adds an observer of your own, as `cp:observe=NAME`. `make` builds it afresh for each search.
    pub fn add_observer<O: Observer + 'static>(
        &mut self,
        name: &str,
        make: impl Fn(&Rules) -> O + Send + Sync + 'static,
    ) -> Result<(), SpecError> {
        self.plug_in(|plugins| plugins.add_observer(name, Box::new(move |rules| Box::new(make(rules)))))
    }

    /// Changes the plug-ins, and with them the values of `cp`'s options.
    fn plug_in(&mut self, add: impl FnOnce(&mut Plugins) -> Result<(), String>) -> Result<(), SpecError> {
        add(&mut self.plugins).map_err(SpecError::new)?;
        for method in self.methods.iter_mut().filter(|method| method.name() == cp::NAME) {
            *method = cp::method(&self.plugins);
        }
        Ok(())
    }

    /// Reads a scheme, which may name the propagators that have been added.
    pub fn scheme(&self, text: &str) -> Result<Scheme, SpecError> {
        Scheme::parse(text, &self.plugins.propagators).map_err(SpecError::new)
    }

    /// Every backend, in the order added.
    pub fn methods(&self) -> &[Method] {
        &self.methods
    }

    fn find(&self, name: &str) -> Option<&Method> {
        self.methods.iter().find(|method| method.answers_to(name))
    }

    pub(crate) fn configure(&self, text: &str) -> Result<Configured, SpecError> {
        let mut spec: Spec = text.parse()?;
        if self.find(&spec.name).is_none()
            && let Some(named) = super::configurations().iter().find(|named| named.name == spec.name)
        {
            let mut base: Spec = named.spec.parse()?;
            base.options.retain(|(key, _)| spec.options.iter().all(|(given, _)| given != key));
            base.options.append(&mut spec.options);
            spec = base;
        }
        let mut method = self.find(&spec.name).ok_or_else(|| self.unknown(&spec.name))?.clone();
        spec.name = method.name().to_owned();
        // A user's code may never return, and then only a worker process can hold the time limit.
        if spec.name == cp::NAME && spec.options.iter().any(|(_, value)| self.plugins.are_named_in(value)) {
            method.polls_meter = false;
        }
        Ok(Configured { spec: spec.to_string(), backend: method.build(&spec)?, method })
    }

    fn unknown(&self, name: &str) -> SpecError {
        if name == AUTO {
            return SpecError::new("`auto` takes no options");
        }
        let names: Vec<_> = self.methods.iter().map(Method::name).collect();
        SpecError::new(format!(
            "unknown backend `{name}`: use {AUTO}, {}, or a named configuration (see `ninefold backends`)",
            names.join(", ")
        ))
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::builtin()
    }
}
