//! The engine's own distributed slices, and what a game makes of them.

#![allow(missing_docs, reason = "only the macros' expansions use these")]

use super::{Component, ComponentKind, Services, traits::ServicePlan};
use crate::base::sorting::sort_compactly;
use crate::{
    Error, ErrorKind, Result,
    base::registry::{AnyRegistry, Discovered, ENGINE, Place, Registration, Scope, slice, topological_sort},
    world::{services::ServiceKey, snapshots::copier::State},
};

use std::any::TypeId;

/// What `#[service]` and `#[startup]` register.
pub struct ServiceEntry {
    pub key: fn() -> ServiceKey,
    pub building: Building,
    pub order: i32,
    pub transient: bool,
    pub device: bool,
    pub before: &'static [fn() -> ServiceKey],
    pub after: &'static [fn() -> ServiceKey],
}

/// When the engine builds a service.
#[derive(Clone, Copy)]
pub enum Building {
    /// The game adds it in `configure`.
    Never,
    AtStartup(fn() -> ServicePlan),
    /// Its plan comes from the code that names it. The function gives it only for a snapshot file, which can name any.
    WhenNeeded(fn() -> ServicePlan),
}

impl ServiceEntry {
    /// Gives a plan the options of the attribute.
    pub(crate) fn complete(&self, mut plan: ServicePlan) -> ServicePlan {
        if self.transient {
            plan.hooks.snapshots.state = State::Transient;
        }
        plan.hooks.snapshots.is_device |= self.device && !self.transient;
        plan
    }
}

pub(crate) type Fill<'a> = &'a mut dyn FnMut(&mut [super::traits::Field<'_>]) -> Result;
/// The `manual` services that `configure` did not add, with where each is declared.
pub(crate) type MissingManualServices = Vec<(TypeId, Place)>;

/// What `#[component]` registers.
pub struct ComponentEntry {
    pub(crate) kind: ComponentKind,
    pub(crate) auto: bool,
}

impl ComponentEntry {
    pub const fn of<C: Component>(auto: bool) -> Self {
        Self { kind: ComponentKind::always_linked::<C>(), auto }
    }
}

/// The game that the placeholders belong to.
struct PlaceholderGame;

const fn placeholder<T>(value: T) -> Registration<T> {
    Registration::__new("", (module_path!(), file!(), line!()), Some(TypeId::of::<PlaceholderGame>), value)
}

// Section names come from these identifiers, so they must be unlike any other crate's.
slice! {
    ENGINE_SERVICE_REGISTRY: [Registration<ServiceEntry>] = placeholder(ServiceEntry {
        key: ServiceKey::of::<PlaceholderGame>,
        building: Building::Never,
        order: 0,
        transient: false,
        device: false,
        before: &[],
        after: &[],
    });
}
slice! {
    ENGINE_COMPONENT_REGISTRY: [Registration<ComponentEntry>] = placeholder(ComponentEntry::of::<super::context::hierarchy::Group>(false));
}
slice! {
    /// One entry for each `#[game]`, which proves that entries from its crate arrive.
    ENGINE_GAME_REGISTRY: [Registration<fn() -> TypeId>] = placeholder(TypeId::of::<PlaceholderGame>);
}
slice! {
    /// Those that `#[registry]` declares.
    ENGINE_REGISTRY_REGISTRY: [Registration<&'static dyn AnyRegistry>] = placeholder(&super::COMPONENT_KINDS);
}

/// `links_crates` is what `#[game]` says of its own work, and `None` for a game written by hand.
pub(crate) fn check_linking(game: ServiceKey, links_crates: Option<bool>) -> Result {
    let has_arrived = match links_crates {
        Some(_) => ENGINE_GAME_REGISTRY.iter().any(|entry| entry() == game.id),
        None => ENGINE_SERVICE_REGISTRY.iter().len() > 0,
    };
    let fault = if !has_arrived {
        "the linker has left out the registrations of #[startup], #[service] and #[component] types. Link with \
         `-C link-arg=-Wl,--no-gc-sections`, or on Windows use the MSVC toolchain"
    } else if links_crates == Some(false) {
        "#[game] could not tell which crates it depends on, so their registrations may be missing. Name them with \
         `#[game(plugins = [...])]`, which may be empty"
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::Registration, format!("`{}` cannot start: {fault}", game.name)))
}

pub(crate) struct Planned {
    pub plan: ServicePlan,
    pub is_outline: bool,
    pub entry: Option<&'static Registration<ServiceEntry>>,
}

impl Planned {
    pub fn unregistered(plan: ServicePlan) -> Self {
        Self { plan, is_outline: false, entry: None }
    }
}

/// Every service that the game can have, in the order of their hooks.
pub(crate) fn plan_services(scope: &Scope, mut added: Services) -> Result<(Vec<Planned>, MissingManualServices)> {
    let (mut listed, mut unsupplied) = (Vec::new(), Vec::new());
    for entry in scope.select(ENGINE_SERVICE_REGISTRY.iter()) {
        let key = (entry.key)();
        let supplied = added.plans.iter().position(|plan| plan.key.id == key.id).map(|index| added.plans.remove(index));
        let (plan, is_outline) = match (supplied, entry.building) {
            (Some(plan), _) => (plan, false),
            (None, Building::AtStartup(plan)) => (plan(), false),
            (None, Building::WhenNeeded(_)) => (ServicePlan::outline(key), true),
            (None, Building::Never) => {
                unsupplied.push((key.id, entry.place()));
                continue;
            }
        };
        listed.push(Planned { plan: entry.complete(plan), is_outline, entry: Some(entry) });
    }
    listed.extend(added.plans.into_iter().map(Planned::unregistered));
    sort_compactly(&mut listed, |it| it.entry.map_or(0, |entry| entry.order));

    let names =
        |keys: &[fn() -> ServiceKey], index: usize| keys.iter().any(|key| key().id == listed[index].plan.key.id);
    let must_precede = |a: usize, b: usize| {
        listed[a].entry.is_some_and(|entry| names(entry.before, b))
            || listed[b].entry.is_some_and(|entry| names(entry.after, a))
    };
    let mut order = Vec::new();
    topological_sort(listed.len(), &must_precede, &mut order, &mut Vec::new()).map_err(|cycle| {
        let describe = |&index: &usize| {
            listed[index].entry.map_or(format!("`{}`", listed[index].plan.key.name), ToString::to_string)
        };
        let chain: Vec<_> = cycle.iter().chain(&cycle[..1]).map(describe).collect();
        let message =
            format!("`before` and `after` form a cycle; remove one of them: {}", chain.join(" comes before "));
        Error::new(ErrorKind::Registration, message)
    })?;

    let mut listed: Vec<_> = listed.into_iter().map(Some).collect();
    Ok((order.into_iter().filter_map(|index| listed[index].take()).collect(), unsupplied))
}

/// All that the game would have, but for what its `configure` adds.
pub(crate) fn list(scope: &Scope) -> Vec<Discovered> {
    let planned = plan_services(scope, Services::new()).map(|(planned, _)| planned).unwrap_or_default();
    let mut services = scope.select(ENGINE_SERVICE_REGISTRY.iter());
    sort_compactly(&mut services, |entry| {
        planned.iter().position(|it| it.plan.key.id == (entry.key)().id).unwrap_or(usize::MAX)
    });
    let own = [
        Discovered::list("service", services),
        Discovered::list("component", scope.select(ENGINE_COMPONENT_REGISTRY.iter())),
    ];
    let others =
        scope.select(ENGINE_REGISTRY_REGISTRY.iter()).into_iter().map(|registry| registry.list(registry.name(), scope));
    own.into_iter().chain(others).flatten().collect()
}

/// Refuses to leave out a plugin that is not there, and two entries of one name where names must be unique.
pub(crate) fn check_plugins(scope: &Scope) -> Result {
    check_left_out(scope)?;
    check_unique(scope)
}

fn check_left_out(scope: &Scope) -> Result {
    if scope.left_out.is_empty() {
        return Ok(());
    }
    let everything = list(&Scope { left_out: Vec::new(), ..*scope });
    let mut plugins: Vec<_> = everything.iter().map(|found| found.crate_name).filter(|name| *name != ENGINE).collect();
    sort_compactly(&mut plugins, |&name| name);
    plugins.dedup();
    let Some(name) = scope.left_out.iter().find(|name| !plugins.contains(&name.as_str())) else { return Ok(()) };
    Err(Error::new(
        ErrorKind::InvalidOption,
        format!("there is no plugin `{name}` to leave out; there are {plugins:?}"),
    ))
}

fn check_unique(scope: &Scope) -> Result {
    for registry in scope.select(ENGINE_REGISTRY_REGISTRY.iter()).into_iter().filter(|registry| registry.is_unique()) {
        let mut entries = registry.list(registry.name(), scope);
        sort_compactly(&mut entries, |entry| entry.name);
        if let Some([one, other]) = entries.array_windows().find(|[one, other]| one.name == other.name) {
            let [first, second] =
                [one, other].map(|entry| format!("{}:{} in `{}`", entry.file, entry.line, entry.crate_name));
            let other_fix = if one.crate_name == other.crate_name { "" } else { ", or leave its plugin out" };
            let message = format!(
                "{} has `{}` twice, at {first} and at {second}; rename one{other_fix}",
                registry.name(),
                one.name
            );
            return Err(Error::new(ErrorKind::Registration, message));
        }
    }
    Ok(())
}
